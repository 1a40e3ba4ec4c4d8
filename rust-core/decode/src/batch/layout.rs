//! Lays rows out so that a getter needs one array read.
//!
//! A row is `row_width` cells of 64 bits: one for each column, then a NULL bit for each column,
//! then the parsed form of each decimal, date and timestamp. A column's own cell holds its number,
//! or `offset << 32 | length` of its text in the slice's bytes, with the top bit set if that is
//! known to be ASCII. The Java class `Slice` reads this.

use std::ops::Range;

use super::column::{Column, ColumnKind};
use super::scalars::{Decimal, Timestamp, epoch_day, float_as_written};
use super::words;
use crate::error::{Error, Result};
use crate::wire::{RowSet, Texts, Values, WireColumn};

/// Small enough to stay in a core's cache from layout to getter. Only a single row can be larger.
const SLICE_BYTES: usize = 256 << 10;
const UNREADABLE: i64 = i64::MIN;
const ASCII: i64 = 1 << 63;

#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    pub columns: Vec<Column>,
    /// Where in a row each column's parsed form starts.
    pub extra_at: Vec<usize>,
    pub row_width: usize,
}

#[derive(Default)]
pub struct Slice {
    pub rows: usize,
    pub cells: Vec<i64>,
    pub bytes: Vec<u8>,
}

impl Slice {
    pub fn size(&self) -> usize {
        self.cells.capacity() * 8 + self.bytes.capacity()
    }
}

impl Layout {
    pub fn new(columns: Vec<Column>) -> Self {
        let mut row_width = columns.len() + columns.len().div_ceil(64);
        let mut place = |column: &Column| {
            let at = row_width;
            row_width += match column.kind {
                ColumnKind::Decimal => 3,
                ColumnKind::Timestamp => 2,
                ColumnKind::Date => 1,
                _ => 0,
            };
            at
        };
        let extra_at = columns.iter().map(&mut place).collect();
        Self {
            columns,
            extra_at,
            row_width,
        }
    }

    /// Refuses rows that the getters would misread.
    pub fn check(&self, set: &RowSet) -> Result<()> {
        if set.rows() > 0 && set.columns.len() != self.columns.len() {
            let (sent, described) = (set.columns.len(), self.columns.len());
            return Err(Error::malformed(format!(
                "its rows have {sent} columns, but the schema has {described}"
            )));
        }
        let mut pairs = self.columns.iter().zip(&set.columns);
        match pairs.find(|(column, sent)| !fits(column.kind, sent)) {
            None => Ok(()),
            Some((column, _)) => Err(Error::malformed(format!(
                "the values of column {} are not of its type, {}",
                column.label, column.type_name
            ))),
        }
    }

    /// Fills `slice` with as many of `rows` as suit one slice, and at least one.
    pub fn fill(&self, set: &RowSet, rows: Range<usize>, slice: &mut Slice) {
        let (rows, text_bytes) = self.fitting(set, rows);
        slice.rows = rows.len();
        slice.cells.resize(rows.len() * self.row_width, 0);
        slice.bytes.clear();
        slice.bytes.reserve_exact(text_bytes);
        self.mark_nulls(set, &rows, &mut slice.cells);
        for (at, column) in set.columns.iter().enumerate() {
            let cells = slice.cells.chunks_exact_mut(self.row_width);
            match &column.values {
                Values::Bool(all) => numbers(all, &rows, cells, at, |[b]| (b != 0).into()),
                Values::I8(all) => numbers(all, &rows, cells, at, |b| i8::from_be_bytes(b).into()),
                Values::I16(all) => {
                    numbers(all, &rows, cells, at, |b| i16::from_be_bytes(b).into())
                }
                Values::I32(all) => {
                    numbers(all, &rows, cells, at, |b| i32::from_be_bytes(b).into())
                }
                Values::F64(all) if self.columns[at].kind == ColumnKind::Float => {
                    numbers(all, &rows, cells, at, |b| {
                        float_as_written(f64::from_be_bytes(b)).to_bits() as i64
                    })
                }
                Values::I64(all) | Values::F64(all) => {
                    numbers(all, &rows, cells, at, i64::from_be_bytes)
                }
                Values::Text(all) => self.texts(all, &rows, slice, at),
            }
        }
    }

    fn fitting(&self, set: &RowSet, rows: Range<usize>) -> (Range<usize>, usize) {
        let row_bytes = self.row_width * 8;
        let mut count = rows.len().min(SLICE_BYTES / row_bytes).max(1);
        loop {
            let rows = rows.start..rows.start + count;
            let length = |column: &WireColumn| match &column.values {
                Values::Text(texts) => texts.span(rows.clone()).0.len(),
                _ => 0,
            };
            let text_bytes: usize = set.columns.iter().map(length).sum();
            if count == 1 || text_bytes <= SLICE_BYTES {
                return (rows, text_bytes);
            }
            count = (count * SLICE_BYTES / text_bytes).clamp(1, count * 3 / 4);
        }
    }

    fn mark_nulls(&self, set: &RowSet, rows: &Range<usize>, cells: &mut [i64]) {
        let count = self.columns.len();
        for word in count..count + count.div_ceil(64) {
            let rows = cells.chunks_exact_mut(self.row_width);
            rows.for_each(|row| row[word] = 0);
        }
        for (at, column) in set.columns.iter().enumerate() {
            for row in column.null_rows(rows.clone()) {
                cells[(row - rows.start) * self.row_width + count + at / 64] |= 1 << (at % 64);
            }
        }
    }

    fn texts(&self, all: &Texts, rows: &Range<usize>, slice: &mut Slice, at: usize) {
        let Slice { cells, bytes, .. } = slice;
        let (span, starts) = all.span(rows.clone());
        let base = bytes.len();
        bytes.extend_from_slice(span);
        let rows = cells.chunks_exact_mut(self.row_width);
        // The lengths between the texts are in this check too, so long texts go unmarked.
        let mark = if span.is_ascii() { ASCII } else { 0 };
        // Each text comes as its length, and all the bytes up to its end.
        let each = rows.zip(starts.windows(2)).map(|(row, ends)| {
            let from = (ends[0] - starts[0]) as usize + Texts::PREFIX;
            let to = (ends[1] - starts[0]) as usize;
            row[at] = reference(base + from, to - from) | mark;
            (row, &span[..to], to - from)
        });
        let (extra, scale) = (self.extra_at[at], self.columns[at].scale as usize);
        match self.columns[at].kind {
            ColumnKind::Decimal => each.for_each(|(row, upto, length)| {
                let parsed = words::decimal(upto, length, scale)
                    .or_else(|| unusual_decimal(last(upto, length), &mut row[at], bytes));
                row[extra..extra + 3].copy_from_slice(&match parsed {
                    Some(Decimal { unscaled, scale }) => {
                        [unscaled as i64, (unscaled >> 64) as i64, scale.into()]
                    }
                    None => [0, 0, UNREADABLE],
                });
            }),
            ColumnKind::Timestamp => each.for_each(|(row, upto, length)| {
                let text = last(upto, length);
                match words::timestamp(upto, length).or_else(|| Timestamp::parse(text)) {
                    Some(parsed) => {
                        (row[extra], row[extra + 1]) = (parsed.second, parsed.nanos.into());
                        timestamp_text(text, &parsed, &mut row[at], bytes);
                    }
                    None => row[extra] = UNREADABLE,
                }
            }),
            ColumnKind::Date => each.for_each(|(row, upto, length)| {
                let text = last(upto, length);
                row[extra] = words::epoch_day(text)
                    .or_else(|| epoch_day(text))
                    .unwrap_or(UNREADABLE);
            }),
            _ => each.for_each(drop),
        }
    }
}

fn fits(kind: ColumnKind, sent: &WireColumn) -> bool {
    use ColumnKind::{BigInt, Boolean, Double, Float, Int, SmallInt, TinyInt, Void};
    let rows = sent.rows();
    let same_type = match kind {
        Boolean => matches!(sent.values, Values::Bool(_)),
        TinyInt => matches!(sent.values, Values::I8(_)),
        SmallInt => matches!(sent.values, Values::I16(_)),
        Int => matches!(sent.values, Values::I32(_)),
        BigInt => matches!(sent.values, Values::I64(_)),
        Float | Double => matches!(sent.values, Values::F64(_)),
        Void => false,
        _ => matches!(sent.values, Values::Text(_)),
    };
    same_type || sent.null_rows(0..rows).count() == rows
}

fn numbers<'a, const N: usize>(
    all: &[u8],
    rows: &Range<usize>,
    cells: impl Iterator<Item = &'a mut [i64]>,
    at: usize,
    read: impl Fn([u8; N]) -> i64,
) {
    for (row, value) in cells.zip(&all.as_chunks().0[rows.clone()]) {
        row[at] = read(*value);
    }
}

fn reference(offset: usize, length: usize) -> i64 {
    (offset as i64) << 32 | length as i64
}

fn last(bytes: &[u8], length: usize) -> &[u8] {
    &bytes[bytes.len() - length..]
}

/// One with an exponent gets a plain text.
#[inline(never)]
fn unusual_decimal(text: &[u8], cell: &mut i64, bytes: &mut Vec<u8>) -> Option<Decimal> {
    Decimal::plain(text).or_else(|| {
        let parsed = Decimal::scientific(text)?;
        let plain = parsed.to_plain();
        *cell = reference(bytes.len(), plain.len()) | ASCII;
        bytes.extend_from_slice(plain.as_bytes());
        Some(parsed)
    })
}

/// The text becomes that of `java.sql.Timestamp`, which programs know from Apache's driver.
#[inline]
fn timestamp_text(text: &[u8], parsed: &Timestamp, cell: &mut i64, bytes: &mut Vec<u8>) {
    match parsed.trimmed {
        Some(length) => *cell -= (text.len() - length) as i64,
        None => {
            *cell = reference(bytes.len(), text.len() + 2) | ASCII;
            bytes.extend_from_slice(text);
            bytes.extend_from_slice(b".0");
        }
    }
}
