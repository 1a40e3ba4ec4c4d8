//! Lays rows out so that a getter needs one array read.
//!
//! A row is `row_width` cells of 64 bits: one for each column, then a NULL bit for each column,
//! then the parsed form of each decimal, date and timestamp. A column's own cell holds its number,
//! or refers to its text, as `texts` describes. The Java class `Slice` reads this.

use std::borrow::Cow;
use std::ops::Range;

use bytes::Bytes;

use super::column::{Column, ColumnKind};
use super::floats;
use super::slice::{SLICE_BYTES, Slice};
use super::texts::{self, Place};
use crate::error::{Error, Result};
use crate::wire::{RowSet, TextsBuilder, Values, WireColumn};

#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    pub columns: Vec<Column>,
    /// Where in a row each column's parsed form starts.
    pub extra_at: Vec<usize>,
    pub row_width: usize,
}

/// A value as a slice holds it. All but numbers and booleans are the server's text.
pub enum Cell<'a> {
    Null,
    Whole(i64),
    Real(f64),
    Bytes(Cow<'a, [u8]>),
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
        slice.units.clear();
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
                        floats::as_written(f64::from_be_bytes(b)).to_bits() as i64
                    })
                }
                Values::I64(all) | Values::F64(all) => {
                    numbers(all, &rows, cells, at, i64::from_be_bytes)
                }
                Values::Text(all) => {
                    let place = Place {
                        row_width: self.row_width,
                        at,
                        extra: self.extra_at[at],
                    };
                    texts::fill(&self.columns[at], all, rows.clone(), place, slice)
                }
            }
        }
    }

    /// One cell of a slice that this layout has filled.
    pub fn cell<'a>(&self, slice: &'a Slice, row: usize, at: usize) -> Cell<'a> {
        use ColumnKind::{BigInt, Boolean, Double, Float, Int, SmallInt, TinyInt};
        let row = &slice.cells[row * self.row_width..];
        if row[self.columns.len() + at / 64] >> (at % 64) & 1 == 1 {
            return Cell::Null;
        }
        match self.columns[at].kind {
            Boolean | TinyInt | SmallInt | Int | BigInt => Cell::Whole(row[at]),
            Float | Double => Cell::Real(f64::from_bits(row[at] as u64)),
            _ => Cell::Bytes(texts::referred_to(row[at], slice)),
        }
    }

    /// The columns from which such a slice could have been filled.
    pub fn columns_of(&self, slice: &Slice) -> RowSet {
        let column = |(at, column): (usize, &Column)| {
            let (mut numbers, mut texts) = (Vec::new(), TextsBuilder::default());
            let mut nulls = vec![0; slice.rows.div_ceil(8)];
            let (width, values): (usize, fn(Bytes) -> Values) = match column.kind {
                ColumnKind::Boolean => (1, Values::Bool),
                ColumnKind::TinyInt => (1, Values::I8),
                ColumnKind::SmallInt => (2, Values::I16),
                ColumnKind::Int => (4, Values::I32),
                ColumnKind::BigInt => (8, Values::I64),
                ColumnKind::Float | ColumnKind::Double => (8, Values::F64),
                _ => (0, Values::I8),
            };
            for row in 0..slice.rows {
                let cell = self.cell(slice, row, at);
                nulls[row / 8] |= u8::from(matches!(cell, Cell::Null)) << (row % 8);
                match cell {
                    Cell::Bytes(text) => texts.push(&text),
                    _ if width == 0 => texts.push(b""),
                    _ => {
                        let number = slice.cells[row * self.row_width + at];
                        numbers.extend_from_slice(&number.to_be_bytes()[8 - width..]);
                    }
                }
            }
            let values = match width {
                0 => Values::Text(texts.finish()),
                _ => values(numbers.into()),
            };
            let nulls = nulls.into();
            WireColumn { values, nulls }
        };
        let columns = self.columns.iter().enumerate().map(column).collect();
        RowSet { columns }
    }

    /// As many of `rows` as suit one slice, at least one, and the bytes of their texts.
    pub(crate) fn fitting(&self, set: &RowSet, rows: Range<usize>) -> (Range<usize>, usize) {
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
