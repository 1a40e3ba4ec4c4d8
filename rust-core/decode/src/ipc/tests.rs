use polars_arrow_format::ipc::{self, planus};
use proptest::prelude::*;

use super::ArrowFormat;
use super::printing::Printed;
use crate::batch::{Column, Decimal, Layout, Slice};
use crate::error::{ErrorKind, Result};
use crate::temporal;
use crate::wire::{
    ColumnDesc, PrimitiveType, RowSet, TextsBuilder, TypeDesc, TypeEntry, Values, WireColumn,
};

const INT: i32 = 3;
const STRING: i32 = 7;
const VOID: i32 = 16;

fn described(type_id: &i32) -> ColumnDesc {
    let primitive = Some(PrimitiveType {
        id: *type_id,
        qualifiers: None,
    });
    let entries = vec![TypeEntry { primitive }];
    ColumnDesc {
        name: "c".into(),
        type_desc: TypeDesc { entries },
    }
}

/// A batch whose buffers are these places in `body`, as offset and length.
fn batch(rows: i64, columns: usize, places: &[(i64, i64)]) -> ipc::RecordBatch {
    let node = ipc::FieldNode {
        length: rows,
        null_count: 1,
    };
    let buffer = |&(offset, length): &_| ipc::Buffer { offset, length };
    ipc::RecordBatch {
        length: rows,
        nodes: Some(vec![node; columns]),
        buffers: Some(places.iter().map(buffer).collect()),
        ..Default::default()
    }
}

fn framed(batch: ipc::RecordBatch, body: &[u8]) -> Vec<u8> {
    let message = ipc::Message {
        header: Some(ipc::MessageHeader::RecordBatch(batch.into())),
        body_length: body.len() as i64,
        ..Default::default()
    };
    let head = planus::Builder::new().finish(message, None).to_vec();
    [
        &[0xff; 4],
        &(head.len() as u32).to_le_bytes()[..],
        &head,
        body,
    ]
    .concat()
}

/// The number of rows, after laying them out as the getters need them.
fn read(types: &[i32], bytes: &[u8], limit: usize) -> Result<usize> {
    let columns = Vec::from_iter(types.iter().map(described));
    let hints = ["__kyuubi_operation_result_format__=arrow".to_owned()];
    let format = ArrowFormat::announced(&hints, &columns).unwrap();
    let mut cell = TextsBuilder::default();
    cell.push(bytes);
    let sent = RowSet {
        columns: vec![WireColumn {
            values: Values::Text(cell.finish()),
            nulls: Default::default(),
        }],
    };
    let (set, _) = format.unpack(&sent, limit)?;
    let layout = Layout::new(columns.iter().map(Column::described).collect());
    layout.check(&set).unwrap();
    if set.rows() > 0 {
        layout.fill(&set, 0..set.rows(), &mut Slice::default());
    }
    Ok(set.rows())
}

#[test]
fn a_batch_that_claims_more_than_it_holds_is_refused() {
    let body = [0xff; 16];
    let kind = |types, batch| read(types, &framed(batch, &body), 1 << 30).map_err(|e| e.kind);
    let (sound, twice) = ([(0, 1), (8, 8)], [(0, 1), (8, 8), (0, 1), (8, 8)]);
    assert_eq!(kind(&[INT], batch(2, 1, &sound)), Ok(2));
    assert_eq!(kind(&[VOID], batch(1000, 1, &[])), Ok(1000));
    for (types, lying) in [
        (&[INT][..], batch(3, 1, &sound)),
        (&[INT], batch(-1, 1, &sound)),
        (&[INT], batch(2, 1, &[(0, 0), (8, 8)])),
        (&[INT], batch(2, 1, &[(0, 1), (8, i64::MAX)])),
        (&[INT, INT], batch(2, 2, &twice)),
        (&[STRING], batch(1, 1, &[(0, 1), (1, 8), (9, 7)])),
        (&[VOID], batch(1 << 28, 1, &[])),
        (&[VOID, VOID], batch(i64::MAX, 2, &[])),
    ] {
        assert_eq!(kind(types, lying), Err(ErrorKind::Malformed));
    }
}

#[test]
fn what_cannot_be_read_names_its_remedy() {
    let ints = batch(2, 1, &[(0, 1), (8, 8)]);
    let compressed = ipc::RecordBatch {
        compression: Some(Default::default()),
        ..ints.clone()
    };
    let (plain, compressed) = (framed(ints, &[0; 16]), framed(compressed, &[0; 16]));
    for (type_id, bytes, limit, words) in [
        (INT, &compressed, 1000, "compressed Arrow; set kyuubi"),
        (STRING, &plain, 1000, "result.format=thrift"),
        (INT, &plain, 100, "maxRecordsPerBatch"),
        (INT, &plain.repeat(2), 1000, "cannot be read"),
    ] {
        let refusal = read(&[type_id], bytes, limit).unwrap_err().message;
        assert!(refusal.contains(words), "{refusal}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_damaged_batch_of_any_type_is_read_or_refused(
        type_id in 0..23,
        body in any::<[u8; 48]>(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4),
    ) {
        for places in [&[][..], &[(0, 1), (8, 40)], &[(0, 1), (8, 12), (24, 24)]] {
            let mut bytes = framed(batch(2, 1, places), &body);
            for (at, byte) in &damage {
                *at.get_mut(&mut bytes) = *byte;
            }
            prop_assert!(read(&[type_id], &bytes, 1 << 20).unwrap_or(0) <= 2);
        }
    }

    #[test]
    fn a_decimal_is_printed_plainly(wide in any::<i128>(), shift in 0..128u32, scale in 0..39u32) {
        let (decimal, mut text) = (Decimal { unscaled: wide >> shift, scale }, Printed::default());
        text.decimal(decimal.unscaled, scale);
        prop_assert_eq!(text.take(), decimal.to_plain().into_bytes());
    }

    #[test]
    fn a_time_survives_its_text(wide in any::<i64>(), shift in 1..64u32, months in any::<i32>()) {
        let (micros, mut text) = (wide >> shift, Printed::default());
        let parts = (micros.div_euclid(1_000_000), micros.rem_euclid(1_000_000) as u32 * 1000);
        text.timestamp(micros, None).unwrap();
        let time = temporal::DateTime::parse(text.take()).unwrap();
        prop_assert_eq!((time.second, time.nanos), parts);
        text.day_time(micros);
        prop_assert_eq!(temporal::day_time(text.take()), Some(parts));
        text.year_month(months);
        let (years, rest) = temporal::year_month(text.take()).unwrap();
        prop_assert_eq!(years * 12 + rest, i64::from(months));
    }
}
