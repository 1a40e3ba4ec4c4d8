//! Reads a batch's buffers by the Thrift schema, since Kyuubi sends no Arrow schema.

use bytes::Bytes;

use super::message::{Message, REMEDY};
use super::printing::{self, Printed};
use crate::batch::{Column, ColumnKind};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::{ColumnDesc, RowSet, TextsBuilder, Values, WireColumn};
use crate::zone::Zone;

const IS_ARROW: &str = "__kyuubi_operation_result_format__=arrow";
const TIMESTAMPS_AS_NUMBERS: &str = "__kyuubi_operation_result_arrow_timestampAsString__=false";
/// Every cell takes a bit of its batch, except one of type `void`. This many may take none.
const FREE_CELLS: usize = 1 << 22;
/// What a text takes beside its bytes: its length and its place.
const TEXT_OVERHEAD: usize = 8;

/// How the batches of one result are read.
pub struct ArrowFormat {
    fields: Vec<Field>,
}

struct Field {
    column: Column,
    source: Source,
}

enum Source {
    /// Bits or numbers, as the column's type implies.
    Fixed,
    /// Microseconds since 1970 in UTC, to be shown in the zone of this name.
    Instants(String, Option<Zone>),
    Bytes,
    /// Text that the engine has printed, where it writes NULL as `null`.
    Printed,
    Nothing,
}

impl ArrowFormat {
    /// `None` unless the `hints` that came with the schema say that the rows are Arrow.
    pub fn announced(hints: &[String], columns: &[ColumnDesc]) -> Option<Self> {
        let has = |wanted: &str| hints.iter().any(|hint| hint == wanted);
        let prints_instants = !has(TIMESTAMPS_AS_NUMBERS);
        let field = |desc: &ColumnDesc| {
            // Only a timestamp that is an instant has one.
            let zone = desc.qualifier("session.timeZone");
            let zone = zone.and_then(|zone| zone.text.clone());
            Field::new(Column::described(desc), zone, prints_instants)
        };
        has(IS_ARROW).then(|| Self {
            fields: columns.iter().map(field).collect(),
        })
    }

    /// The rows in a reply's one cell, and the most bytes that they take, which `limit` bounds.
    pub fn unpack(&self, sent: &RowSet, limit: usize) -> Result<(RowSet, usize)> {
        let bytes = match (&sent.columns[..], sent.rows()) {
            (_, 0) => return Ok(Default::default()),
            (
                [
                    WireColumn {
                        values: Values::Text(cells),
                        ..
                    },
                ],
                1,
            ) => cells.get(0),
            _ => return Err(Error::malformed("its rows are not one Arrow batch")),
        };
        let Message {
            rows,
            has_nulls,
            buffers,
        } = Message::read(bytes)?;
        if rows == 0 {
            return Ok(Default::default());
        }
        let expected: usize = self.fields.iter().map(Field::buffer_count).sum();
        if has_nulls.is_empty() || (has_nulls.len(), buffers.len()) != (self.fields.len(), expected)
        {
            let message = format!("A type in this result cannot be read from Arrow; {REMEDY}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        if rows.saturating_mul(self.fields.len()) > bytes.len() * 8 + FREE_CELLS {
            return Err(Error::malformed(
                "its Arrow batch has more rows than bytes for them",
            ));
        }
        let row_bytes: usize = self.fields.iter().map(Field::added_bytes).sum();
        let size = rows * row_bytes + bytes.len();
        if size > limit {
            let message = "The rows of an Arrow batch exceed thrift.client.max.message.size; \
                           lower spark.sql.execution.arrow.maxRecordsPerBatch";
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let mut rest = &buffers[..];
        let column = |(field, has_nulls): (&Field, bool)| {
            let own;
            (own, rest) = rest.split_at(field.buffer_count());
            field.read(own, rows, has_nulls)
        };
        let columns = self.fields.iter().zip(has_nulls).map(column);
        let columns = columns.collect::<Result<_>>()?;
        Ok((RowSet { columns }, size))
    }
}

impl Field {
    fn new(column: Column, zone: Option<String>, prints_instants: bool) -> Self {
        use ColumnKind::{Array, Binary, Map, String, Struct, Timestamp, Void};
        let source = match (column.kind, zone) {
            (Timestamp, Some(_)) if prints_instants => Source::Printed,
            (Timestamp, Some(name)) => {
                let zone = Zone::named(&name);
                Source::Instants(name, zone)
            }
            (Array | Map | Struct, _) => Source::Printed,
            (String | Binary, _) => Source::Bytes,
            (Void, _) => Source::Nothing,
            _ => Source::Fixed,
        };
        Self { column, source }
    }

    fn buffer_count(&self) -> usize {
        match self.source {
            Source::Nothing => 0,
            Source::Fixed | Source::Instants(..) => 2,
            Source::Bytes | Source::Printed => 3,
        }
    }

    /// The most by which a value grows when it is read.
    fn added_bytes(&self) -> usize {
        use ColumnKind::{Date, DayTime, Decimal, Timestamp, YearMonth};
        match self.column.kind {
            Date | DayTime | Decimal | Timestamp | YearMonth => printing::MAX_BYTES + TEXT_OVERHEAD,
            _ => 4,
        }
    }

    fn read(&self, buffers: &[&[u8]], rows: usize, has_nulls: bool) -> Result<WireColumn> {
        if let Source::Instants(name, None) = &self.source {
            let message = format!(
                "The session's time zone, {name}, is unknown; \
                 set kyuubi.operation.result.arrow.timestampAsString=true"
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.try_read(buffers, rows, has_nulls).ok_or_else(|| {
            let Column {
                label, type_name, ..
            } = &self.column;
            Error::malformed(format!(
                "the Arrow values of column {label} cannot be read as {type_name}; {REMEDY}"
            ))
        })
    }

    fn try_read(&self, buffers: &[&[u8]], rows: usize, has_nulls: bool) -> Option<WireColumn> {
        let bitmap_bytes = rows.div_ceil(8);
        let mut nulls = match buffers.first() {
            None => vec![0xff; bitmap_bytes],
            Some(valid) if has_nulls => valid.get(..bitmap_bytes)?.iter().map(|b| !b).collect(),
            Some(_) => vec![0; bitmap_bytes],
        };
        let values = match *buffers {
            [_, values] => self.fixed(values, rows, &nulls)?,
            [_, offsets, bytes] => self.texts(first(offsets, rows + 1)?, bytes, &mut nulls)?,
            _ => Values::Bool(vec![0; rows].into()),
        };
        let nulls = nulls.into();
        Some(WireColumn { values, nulls })
    }

    fn texts(&self, offsets: &[[u8; 4]], bytes: &[u8], nulls: &mut [u8]) -> Option<Values> {
        let is_printed = matches!(self.source, Source::Printed);
        let mut texts = TextsBuilder::with_capacity(offsets.len(), bytes.len());
        for (row, ends) in offsets.windows(2).enumerate() {
            let [from, to] = [ends[0], ends[1]].map(|end| u32::from_le_bytes(end) as usize);
            let text = bytes.get(from..to)?;
            nulls[row / 8] |= u8::from(is_printed && text == b"null") << (row % 8);
            texts.push(if bit(nulls, row) { b"" } else { text });
        }
        Some(Values::Text(texts.finish()))
    }

    fn fixed(&self, all: &[u8], rows: usize, nulls: &[u8]) -> Option<Values> {
        match self.column.kind {
            ColumnKind::Boolean => {
                let bits = all.get(..rows.div_ceil(8))?;
                Some(Values::Bool(
                    (0..rows).map(|row| bit(bits, row).into()).collect(),
                ))
            }
            ColumnKind::TinyInt => numbers(all, rows, reversed::<1>).map(Values::I8),
            ColumnKind::SmallInt => numbers(all, rows, reversed::<2>).map(Values::I16),
            ColumnKind::Int => numbers(all, rows, reversed::<4>).map(Values::I32),
            ColumnKind::BigInt => numbers(all, rows, reversed::<8>).map(Values::I64),
            ColumnKind::Double => numbers(all, rows, reversed::<8>).map(Values::F64),
            ColumnKind::Float => {
                let widened = |bytes| f64::from(f32::from_le_bytes(bytes)).to_be_bytes();
                numbers(all, rows, widened).map(Values::F64)
            }
            ColumnKind::Decimal => {
                let scale = u32::try_from(self.column.scale).ok().filter(|&s| s <= 38)?;
                printed(first(all, rows)?, nulls, |text, bytes| {
                    text.decimal(i128::from_le_bytes(bytes), scale);
                    Some(())
                })
            }
            ColumnKind::Date => printed(first(all, rows)?, nulls, |text, bytes| {
                text.date(i32::from_le_bytes(bytes).into())
            }),
            ColumnKind::Timestamp => {
                let zone = match &self.source {
                    Source::Instants(_, zone) => zone.as_ref(),
                    _ => None,
                };
                printed(first(all, rows)?, nulls, |text, bytes| {
                    text.timestamp(i64::from_le_bytes(bytes), zone)
                })
            }
            ColumnKind::YearMonth => printed(first(all, rows)?, nulls, |text, bytes| {
                text.year_month(i32::from_le_bytes(bytes));
                Some(())
            }),
            ColumnKind::DayTime => printed(first(all, rows)?, nulls, |text, bytes| {
                text.day_time(i64::from_le_bytes(bytes));
                Some(())
            }),
            _ => None,
        }
    }
}

fn bit(bits: &[u8], at: usize) -> bool {
    bits[at / 8] >> (at % 8) & 1 == 1
}

fn first<const N: usize>(all: &[u8], count: usize) -> Option<&[[u8; N]]> {
    all.as_chunks().0.get(..count)
}

fn reversed<const N: usize>(mut bytes: [u8; N]) -> [u8; N] {
    bytes.reverse();
    bytes
}

fn numbers<const N: usize, const M: usize>(
    all: &[u8],
    rows: usize,
    convert: impl Fn([u8; N]) -> [u8; M],
) -> Option<Bytes> {
    let converted = Vec::from_iter(first(all, rows)?.iter().map(|&bytes| convert(bytes)));
    Some(converted.into_flattened().into())
}

fn printed<const N: usize>(
    all: &[[u8; N]],
    nulls: &[u8],
    print: impl Fn(&mut Printed, [u8; N]) -> Option<()>,
) -> Option<Values> {
    let mut texts = TextsBuilder::with_capacity(all.len(), all.len() * printing::MAX_BYTES);
    let mut text = Printed::default();
    for (row, &bytes) in all.iter().enumerate() {
        if !bit(nulls, row) {
            print(&mut text, bytes)?;
        }
        texts.push(text.take());
    }
    Some(Values::Text(texts.finish()))
}
