use arrow_buffer::IntervalMonthDayNano;
use arrow_data::ArrayData;
use arrow_schema::DataType;
use arrow_schema::TimeUnit::{self, Microsecond, Nanosecond};
use proptest::prelude::*;

use super::*;
use crate::batch::{Column, Layout, Slice};
use crate::wire::{RowSet, TextsBuilder, Values, WireColumn};

fn column(type_name: &str) -> Column {
    let label = "c".into();
    let plain = Column::of_type_name(type_name).unwrap();
    Column { label, ..plain }
}

fn decimal(precision: i32, scale: i32) -> Column {
    Column {
        precision,
        scale,
        ..column("decimal")
    }
}

fn texts(all: &[impl AsRef<[u8]>]) -> Values {
    let mut texts = TextsBuilder::default();
    all.iter().for_each(|text| texts.push(text.as_ref()));
    Values::Text(texts.finish())
}

fn encode(
    columns: &[Column],
    set: &RowSet,
    rows: std::ops::Range<usize>,
    unit: TimeUnit,
) -> crate::error::Result<Arrays> {
    Draft::of(columns, set, rows, unit)?.finish(columns, unit)
}

/// The array of a NULL and then `text`, or the error's message.
fn encoded(column: Column, text: impl AsRef<[u8]>, unit: TimeUnit) -> Result<ArrayData, String> {
    let columns = vec![WireColumn {
        values: texts(&[b"", text.as_ref()]),
        nulls: vec![1].into(),
    }];
    let arrays = encode(&[column], &RowSet { columns }, 0..2, unit);
    let array = arrays.map_err(|error| error.message)?.columns.remove(0);
    assert!(array.is_null(0) && array.is_valid(1));
    Ok(array)
}

fn time(type_name: &str, text: &str, unit: TimeUnit) -> Result<i64, String> {
    Ok(encoded(column(type_name), text, unit)?.buffer(0)[1])
}

#[test]
fn a_decimal_takes_its_declared_scale_or_is_refused() {
    let digits = |text| Ok::<i128, String>(encoded(decimal(5, 2), text, Microsecond)?.buffer(0)[1]);
    for (text, unscaled) in [
        ("-999.99", -99_999),
        ("1.5", 150),
        ("7", 700),
        ("1.2500", 125),
        ("0E-60", 0),
        ("1.2E+2", 12_000),
    ] {
        assert_eq!(digits(text), Ok(unscaled), "{text}");
    }
    for text in ["1.255", "1000.00", "1E-60", "1E38"] {
        let refusal = digits(text).unwrap_err();
        assert!(refusal.contains("'c' does not fit its declared type, decimal(5,2)"));
    }
    assert!(digits("NaN").unwrap_err().contains("is no decimal"));
}

#[test]
fn a_decimal_that_arrow_has_no_type_for_is_text() {
    for wide in [decimal(0, 0), decimal(39, 2), decimal(5, -1), decimal(2, 5)] {
        let array = encoded(wide, "1.25", Microsecond).unwrap();
        assert_eq!(array.data_type(), &DataType::Utf8);
        assert_eq!(array.buffers()[1].as_slice(), b"1.25");
    }
}

#[test]
fn a_time_is_held_exactly_or_the_error_names_the_key() {
    let (fine, late) = ("1969-12-31 23:59:59.999999999", "9999-12-31 23:59:59.5");
    assert_eq!(time("timestamp", fine, Nanosecond), Ok(-1));
    assert_eq!(
        time("timestamp", late, Microsecond),
        Ok(253_402_300_799_500_000)
    );
    assert_eq!(
        time("timestamp", "1677-09-21 00:12:43.145224192", Nanosecond),
        Ok(i64::MIN)
    );
    assert_eq!(
        time("interval_day_time", "-0 00:00:01.250000000", Microsecond),
        Ok(-1_250_000)
    );
    for (type_name, text, unit, remedy) in [
        ("timestamp", fine, Microsecond, "Unit=nanoseconds"),
        ("timestamp", late, Nanosecond, "Unit=microseconds"),
        ("timestamp", "12:00:00", Nanosecond, "is no timestamp"),
        (
            "interval_day_time",
            "999999999 00:00:00",
            Microsecond,
            "as a string",
        ),
    ] {
        let refusal = time(type_name, text, unit).unwrap_err();
        assert!(refusal.contains(remedy), "{refusal}");
    }
}

#[test]
fn a_zoned_timestamp_is_its_instant() {
    let instant = |text| time("timestamp with local time zone", text, Microsecond);
    assert_eq!(instant("1970-01-01 09:00:00.5 Asia/Tokyo"), Ok(500_000));
    assert!(instant("1970-01-01 09:00:00.5 Mars/Olympus").is_err_and(|e| e.contains("zone")));
}

#[test]
fn dates_are_proleptic_and_years_are_months() {
    let date = encoded(column("date"), "1582-10-10", Microsecond).unwrap();
    assert_eq!(date.buffer::<i32>(0)[1], -141_432);
    let span = encoded(column("interval_year_month"), "-1-2", Microsecond).unwrap();
    assert_eq!(
        span.buffer::<IntervalMonthDayNano>(0)[1],
        IntervalMonthDayNano::new(-14, 0, 0)
    );
}

#[test]
fn what_is_not_utf8_is_mended_in_a_string_and_kept_in_binary() {
    let bytes = |name| {
        encoded(column(name), b"a\xff", Microsecond)
            .unwrap()
            .buffers()[1]
            .to_vec()
    };
    assert_eq!(bytes("varchar"), "a\u{fffd}".as_bytes());
    assert_eq!(bytes("binary"), b"a\xff");
}

#[test]
fn a_column_of_nulls_may_travel_as_any_type() {
    let columns = [column("void"), column("timestamp"), column("int")];
    let sent = WireColumn {
        values: Values::Bool(vec![0; 3].into()),
        nulls: vec![0b111].into(),
    };
    let set = RowSet {
        columns: vec![sent; 3],
    };
    let arrays = encode(&columns, &set, 0..3, Microsecond).unwrap();
    let fields = schema(&columns, Microsecond).fields;
    for (array, field) in arrays.columns.iter().zip(&fields) {
        assert_eq!(array, &ArrayData::new_null(field.data_type(), 3));
    }
}

#[test]
fn a_batch_holds_what_a_slice_would() {
    let layout = Layout::new(vec![column("string")]);
    let columns = vec![WireColumn {
        values: texts(&vec![[b'x'; 10_000]; 100]),
        nulls: Default::default(),
    }];
    let (set, mut slice) = (RowSet { columns }, Slice::default());
    layout.fill(&set, 3..100, &mut slice);
    let draft = Draft::of_some(&layout, &set, 3..100, Microsecond).unwrap();
    let arrays = draft.finish(&layout.columns, Microsecond).unwrap();
    assert!(arrays.rows == slice.rows && arrays.rows < 50);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..crate::seeded() })]

    #[test]
    fn texts_of_any_length_stay_apart(all in prop::collection::vec("\\PC{0,40}", 2..9)) {
        let sent = WireColumn { values: texts(&all), nulls: Default::default() };
        let set = RowSet { columns: vec![sent] };
        let arrays = encode(&[column("string")], &set, 1..all.len(), Microsecond).unwrap();
        let (offsets, bytes) = (arrays.columns[0].buffer::<i32>(0), &arrays.columns[0].buffers()[1]);
        let found = offsets.windows(2).map(|ends| &bytes[ends[0] as usize..ends[1] as usize]);
        prop_assert!(found.eq(all[1..].iter().map(String::as_bytes)));
    }

    #[test]
    fn rows_that_were_laid_out_first_give_the_same_arrays(
        bytes in any::<[u8; 96]>(),
        nulls in any::<[u8; 2]>(),
        strings in ["\\PC{0,9}|[0-9]{1,4}"; 12],
        decimals in ["-?[0-9]{1,9}(\\.[0-9]{1,3}|E-2)?"; 12],
        times in ["20[0-9]{2}-02-2[0-8] 01:02:03(\\.[01]{1,9})?"; 12],
        from in 0..12usize,
    ) {
        let of = |width: usize| bytes[..12 * width].to_vec().into();
        let floats = bytes[..12].iter().flat_map(|&b| f64::from(f32::from(b) / 7.0).to_be_bytes());
        let (described, values): (Vec<_>, Vec<_>) = [
            (column("boolean"), Values::Bool(of(1))),
            (column("tinyint"), Values::I8(of(1))),
            (column("smallint"), Values::I16(of(2))),
            (column("int"), Values::I32(of(4))),
            (column("bigint"), Values::I64(of(8))),
            (column("float"), Values::F64(floats.collect())),
            (column("double"), Values::F64(of(8))),
            (column("string"), texts(&strings)),
            (column("binary"), texts(&Vec::from_iter(bytes.chunks(8)))),
            (decimal(12, 3), texts(&decimals)),
            (column("timestamp"), texts(&times)),
        ].into_iter().unzip();
        let sent = |values| WireColumn { values, nulls: nulls.to_vec().into() };
        let set = RowSet { columns: values.into_iter().map(sent).collect() };
        let (layout, mut slice) = (Layout::new(described), Slice::default());
        layout.fill(&set, from..12, &mut slice);
        let again = encode(&layout.columns, &layout.columns_of(&slice), 0..slice.rows, Nanosecond);
        prop_assert_eq!(again.unwrap(), encode(&layout.columns, &set, from..12, Nanosecond).unwrap());
    }
}
