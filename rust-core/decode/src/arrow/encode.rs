//! Builds an array for each column of a run of rows.

use std::ops::Range;

use arrow_buffer::{ArrowNativeType, BooleanBuffer, BooleanBufferBuilder, Buffer, NullBuffer};
use arrow_data::ArrayData;
use arrow_schema::{ArrowError, DataType, TimeUnit};

use super::types::data_type;
use super::values::{self, Text, Unfit};
use crate::batch::{Column, Layout};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::{RowSet, Texts, Values, WireColumn};

/// One batch: an array for each field of the schema.
#[derive(Debug, Default, PartialEq)]
pub struct Arrays {
    /// The length of each.
    pub rows: usize,
    /// In the schema's order.
    pub columns: Vec<ArrayData>,
}

/// A batch whose texts are still binary. Checking them is a tenth of the work, which the reader's
/// thread has time for.
#[derive(Debug, Default)]
pub struct Draft(Arrays);

impl Draft {
    /// Of as many of `rows` as one slice would hold.
    pub fn of_some(
        layout: &Layout,
        set: &RowSet,
        rows: Range<usize>,
        unit: TimeUnit,
    ) -> Result<Self> {
        Self::of(&layout.columns, set, layout.fitting(set, rows).0, unit)
    }

    /// `set` has passed [`Layout::check`], and `unit` is microseconds or nanoseconds.
    pub fn of(
        columns: &[Column],
        set: &RowSet,
        rows: Range<usize>,
        unit: TimeUnit,
    ) -> Result<Self> {
        let pairs = columns.iter().zip(&set.columns);
        let arrays = pairs.map(|(column, sent)| array(column, sent, rows.clone(), unit));
        Ok(Self(Arrays {
            rows: rows.len(),
            columns: arrays.collect::<Result<_>>()?,
        }))
    }

    /// The length of each array.
    pub fn rows(&self) -> usize {
        self.0.rows
    }

    /// The memory that it holds.
    pub fn size(&self) -> usize {
        let sizes = self.0.columns.iter().map(ArrayData::get_array_memory_size);
        sizes.sum()
    }

    /// `columns` and `unit` are those that it was made with.
    pub fn finish(self, columns: &[Column], unit: TimeUnit) -> Result<Arrays> {
        let pairs = self.0.columns.into_iter().zip(columns);
        let arrays = pairs.map(|(array, column)| match data_type(column, unit) {
            DataType::Utf8 => checked(&array).map_err(|error| cannot_build(column, error)),
            _ => Ok(array),
        });
        Ok(Arrays {
            rows: self.0.rows,
            columns: arrays.collect::<Result<_>>()?,
        })
    }
}

/// Building checks the UTF-8. What is none is mended as `getString` mends it.
fn checked(binary: &ArrayData) -> std::result::Result<ArrayData, ArrowError> {
    let text = || binary.clone().into_builder().data_type(DataType::Utf8);
    text()
        .build()
        .or_else(|_| text().buffers(mended(binary)).build())
}

fn array(
    column: &Column,
    sent: &WireColumn,
    rows: Range<usize>,
    unit: TimeUnit,
) -> Result<ArrayData> {
    let (data_type, count) = (data_type(column, unit), rows.len());
    let nulls = nulls(sent, rows.clone());
    // Such a column may have travelled as any type.
    if nulls.as_ref().is_some_and(|all| all.null_count() == count) {
        return Ok(ArrayData::new_null(&data_type, count));
    }
    let build = |data_type, buffers| {
        let array = ArrayData::builder(data_type).len(count);
        let built = array.nulls(nulls.clone()).buffers(buffers).build();
        built.map_err(|error| cannot_build(column, error))
    };
    let values = match &sent.values {
        Values::Bool(all) => {
            BooleanBuffer::collect_bool(count, |row| all[rows.start + row] != 0).into_inner()
        }
        Values::I8(all) => numbers(all, rows, i8::from_be_bytes),
        Values::I16(all) => numbers(all, rows, i16::from_be_bytes),
        Values::I32(all) => numbers(all, rows, i32::from_be_bytes),
        Values::I64(all) => numbers(all, rows, i64::from_be_bytes),
        Values::F64(all) if data_type == DataType::Float32 => {
            numbers(all, rows, |bytes| f64::from_be_bytes(bytes) as f32)
        }
        Values::F64(all) => numbers(all, rows, f64::from_be_bytes),
        Values::Text(all) if matches!(data_type, DataType::Utf8 | DataType::Binary) => {
            return build(DataType::Binary, copied(all, rows));
        }
        Values::Text(all) => parsed(&data_type, all, rows, nulls.as_ref())
            .map_err(|why| cannot_hold(column, unit, why))?,
    };
    build(data_type, vec![values])
}

fn nulls(sent: &WireColumn, rows: Range<usize>) -> Option<NullBuffer> {
    let mut null_rows = sent.null_rows(rows.clone()).peekable();
    null_rows.peek()?;
    let mut valid = BooleanBufferBuilder::new(rows.len());
    valid.append_n(rows.len(), true);
    null_rows.for_each(|row| valid.set_bit(row - rows.start, false));
    Some(valid.finish().into())
}

fn numbers<const N: usize, T: ArrowNativeType>(
    all: &[u8],
    rows: Range<usize>,
    read: impl Fn([u8; N]) -> T,
) -> Buffer {
    let values = all.as_chunks().0[rows].iter();
    Buffer::from_vec(values.map(|&bytes| read(bytes)).collect())
}

#[inline(always)]
fn texts(all: &Texts, rows: Range<usize>) -> impl ExactSizeIterator<Item = Text<'_>> {
    let (span, starts) = all.span(rows);
    starts.windows(2).map(move |ends| Text {
        upto: &span[..(ends[1] - starts[0]) as usize],
        length: (ends[1] - ends[0]) as usize - Texts::PREFIX,
    })
}

/// The offsets and the bytes. A reply has less than 2 GiB, so they fit.
fn copied(all: &Texts, rows: Range<usize>) -> Vec<Buffer> {
    // Copying a fixed length is quicker than a call, and the next text overwrites the excess.
    const SHORT: usize = 32;
    let (span, starts) = all.span(rows.clone());
    let mut bytes = Vec::with_capacity(span.len() - rows.len() * Texts::PREFIX + SHORT);
    let mut offsets = vec![0; starts.len()];
    for (offset, ends) in offsets[1..].iter_mut().zip(starts.windows(2)) {
        let from = &span[(ends[0] - starts[0]) as usize + Texts::PREFIX..];
        let length = (ends[1] - ends[0]) as usize - Texts::PREFIX;
        let end = bytes.len() + length;
        match from.first_chunk::<SHORT>() {
            Some(short) if length <= SHORT => bytes.extend_from_slice(short),
            _ => bytes.extend_from_slice(&from[..length]),
        }
        bytes.truncate(end);
        *offset = end as i32;
    }
    vec![Buffer::from_vec(offsets), Buffer::from_vec(bytes)]
}

/// These can be longer. An offset that overflows is caught when the array is built.
#[cold]
fn mended(binary: &ArrayData) -> Vec<Buffer> {
    let (mut offsets, mut bytes) = (vec![0], Vec::new());
    for ends in binary.buffer::<i32>(0).windows(2) {
        let text = &binary.buffers()[1][ends[0] as usize..ends[1] as usize];
        bytes.extend_from_slice(String::from_utf8_lossy(text).as_bytes());
        offsets.push(i32::try_from(bytes.len()).unwrap_or(-1));
    }
    vec![Buffer::from_vec(offsets), Buffer::from_vec(bytes)]
}

fn parsed(
    data_type: &DataType,
    all: &Texts,
    rows: Range<usize>,
    nulls: Option<&NullBuffer>,
) -> std::result::Result<Buffer, Unfit> {
    let texts = texts(all, rows);
    match *data_type {
        DataType::Decimal128(precision, scale) => {
            let bound = 10u128.pow(precision.into());
            each(texts, nulls, |t| values::decimal(t, scale as u32, bound))
        }
        DataType::Date32 => each(texts, nulls, values::date),
        DataType::Timestamp(unit, None) => each(texts, nulls, |t| values::timestamp(t, unit)),
        DataType::Timestamp(unit, Some(_)) => {
            let mut zone = None;
            each(texts, nulls, |t| values::instant(t, unit, &mut zone))
        }
        DataType::Interval(_) => each(texts, nulls, values::months),
        DataType::Duration(unit) => each(texts, nulls, |t| values::duration(t, unit)),
        _ => Err(Unfit::Unreadable),
    }
}

#[inline(always)]
fn each<'a, T: ArrowNativeType>(
    texts: impl ExactSizeIterator<Item = Text<'a>>,
    nulls: Option<&NullBuffer>,
    mut read: impl FnMut(Text<'a>) -> std::result::Result<T, Unfit>,
) -> std::result::Result<Buffer, Unfit> {
    let mut values = Vec::with_capacity(texts.len());
    for (row, text) in texts.enumerate() {
        let is_null = nulls.is_some_and(|nulls| nulls.is_null(row));
        values.push(if is_null { T::default() } else { read(text)? });
    }
    Ok(Buffer::from_vec(values))
}

fn cannot_hold(column: &Column, unit: TimeUnit, why: Unfit) -> Error {
    let problem = match why {
        Unfit::Unreadable => format!("is no {}; select it as a string", column.type_name),
        Unfit::BeyondPrecision => format!(
            "does not fit its declared type, decimal({},{}); cast it to a wider one",
            column.precision, column.scale
        ),
        Unfit::FinerThanUnit => {
            "has digits beyond microseconds; set arrowTimestampUnit=nanoseconds".into()
        }
        Unfit::BeyondUnit if unit == TimeUnit::Nanosecond => {
            "is beyond the 292 years each way that nanoseconds hold; \
             set arrowTimestampUnit=microseconds"
                .into()
        }
        Unfit::BeyondUnit => {
            "is too large for any arrowTimestampUnit; select it as a string".into()
        }
        Unfit::UnknownZone => "names an unknown time zone; set the session's to UTC".into(),
    };
    let message = format!("A value of column '{}' {problem}", column.label);
    Error::new(ErrorKind::Data, message)
}

fn cannot_build(column: &Column, why: impl std::fmt::Display) -> Error {
    let message = format!("Column '{}' makes no Arrow array: {why}", column.label);
    Error::new(ErrorKind::Data, message)
}
