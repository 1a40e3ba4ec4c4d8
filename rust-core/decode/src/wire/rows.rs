//! A reply's columns. Their values stay in the reply's bytes.

use std::num::NonZero;
use std::ops::Range;

use bytes::Bytes;
use thrift::protocol::{TInputProtocol, TType};

use super::codec::{
    Decode, Input, Typed, expect, read_fields, read_into, skip, take, truncated, unread,
};
use super::scanner::length;
use crate::error::{Error, Result};

/// Columns of equal length.
#[derive(Clone, Default)]
pub struct RowSet {
    pub columns: Vec<WireColumn>,
}

#[derive(Clone)]
pub struct WireColumn {
    pub values: Values,
    /// A bit for each row, lowest first. It may stop after the last NULL.
    pub nulls: Bytes,
}

/// Big-endian values, back to back.
#[derive(Clone)]
pub enum Values {
    Bool(Bytes),
    I8(Bytes),
    I16(Bytes),
    I32(Bytes),
    I64(Bytes),
    F64(Bytes),
    Text(Texts),
}

/// Strings, each behind its length.
#[derive(Clone)]
pub struct Texts {
    bytes: Bytes,
    /// Where each string's length stands, and then the end.
    starts: Vec<u32>,
}

impl Texts {
    pub const PREFIX: usize = 4;

    /// The bytes of these rows, and where in the column each row starts and the last one ends.
    pub fn span(&self, rows: Range<usize>) -> (&[u8], &[u32]) {
        let starts = &self.starts[rows.start..=rows.end];
        let (from, to) = (self.starts[rows.start], self.starts[rows.end]);
        (&self.bytes[from as usize..to as usize], starts)
    }

    pub fn get(&self, row: usize) -> &[u8] {
        &self.span(row..row + 1).0[Self::PREFIX..]
    }

    fn read(count: usize, input: &mut Input) -> Result<Self> {
        let bytes = unread(input);
        let mut starts = Vec::with_capacity(count.min(bytes.len() / Self::PREFIX) + 1);
        let mut at = 0;
        for _ in 0..count {
            starts.push(at as u32);
            let prefix = bytes.get(at..).and_then(<[u8]>::first_chunk);
            at += Self::PREFIX + length(*prefix.ok_or_else(truncated)?)?;
        }
        starts.push(at as u32);
        let bytes = take(at, input)?;
        Ok(Self { bytes, starts })
    }
}

impl<'a> FromIterator<&'a str> for Texts {
    fn from_iter<I: IntoIterator<Item = &'a str>>(texts: I) -> Self {
        let mut all = TextsBuilder::default();
        texts.into_iter().for_each(|text| all.push(text.as_bytes()));
        all.finish()
    }
}

/// Makes the [`Texts`] of rows that did not come as such.
#[derive(Default)]
pub struct TextsBuilder {
    bytes: Vec<u8>,
    starts: Vec<u32>,
}

impl TextsBuilder {
    /// With room for `count` texts of `size` bytes in all.
    pub fn with_capacity(count: usize, size: usize) -> Self {
        Self {
            bytes: Vec::with_capacity(count * Texts::PREFIX + size),
            starts: Vec::with_capacity(count + 1),
        }
    }

    #[inline]
    pub fn push(&mut self, text: &[u8]) {
        self.starts.push(self.bytes.len() as u32);
        self.bytes.extend((text.len() as u32).to_be_bytes());
        self.bytes.extend_from_slice(text);
    }

    pub fn finish(self) -> Texts {
        let Self { bytes, mut starts } = self;
        starts.push(bytes.len() as u32);
        let bytes = bytes.into();
        Texts { bytes, starts }
    }
}

impl RowSet {
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, WireColumn::rows)
    }
}

impl WireColumn {
    pub fn rows(&self) -> usize {
        match &self.values {
            Values::Bool(bytes) | Values::I8(bytes) => bytes.len(),
            Values::I16(bytes) => bytes.len() / 2,
            Values::I32(bytes) => bytes.len() / 4,
            Values::I64(bytes) | Values::F64(bytes) => bytes.len() / 8,
            Values::Text(texts) => texts.starts.len() - 1,
        }
    }

    /// Those of `rows` that are NULL.
    pub fn null_rows(&self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        let bytes = self.nulls.iter().enumerate();
        let bytes = bytes.take(rows.end.div_ceil(8)).skip(rows.start / 8);
        let set_bits = |(at, &(mut bits)): (usize, &u8)| {
            std::iter::from_fn(move || {
                let bit = NonZero::new(bits)?.trailing_zeros() as usize;
                bits &= bits - 1;
                Some(at * 8 + bit)
            })
        };
        bytes
            .flat_map(set_bits)
            .filter(move |row| rows.contains(row))
    }
}

impl Typed for RowSet {
    const TYPE: TType = TType::Struct;
}

impl Decode for RowSet {
    fn decode(input: &mut Input) -> Result<Self> {
        // Skipping rows in a form that was not asked for would look like the end of the result.
        let other_form = || Error::malformed("its rows are not in columns");
        let mut columns: Option<Vec<WireColumn>> = None;
        read_fields(input, |id, kind, input| match id {
            2 => {
                expect(TType::List, kind)?;
                let is_empty = input.read_list_begin()?.size == 0;
                is_empty.then_some(()).ok_or_else(other_form)
            }
            3 => read_into(&mut columns, kind, input),
            4 => Err(other_form()),
            _ => skip(input),
        })?;
        let set = Self {
            columns: columns.unwrap_or_default(),
        };
        if set.columns.iter().any(|c| c.rows() != set.rows()) {
            return Err(Error::malformed("its columns differ in length"));
        }
        Ok(set)
    }
}

impl Typed for WireColumn {
    const TYPE: TType = TType::Struct;
}

impl Decode for WireColumn {
    /// A union with an arm for each type. The list inside names the type as well.
    fn decode(input: &mut Input) -> Result<Self> {
        let (mut values, mut nulls) = (None, None);
        read_fields(input, |_, arm, input| {
            expect(TType::Struct, arm)?;
            read_fields(input, |id, kind, input| match id {
                1 => read_into(&mut values, kind, input),
                2 => read_into(&mut nulls, kind, input),
                _ => skip(input),
            })
        })?;
        match (values, nulls) {
            (Some(values), Some(nulls)) => Ok(Self { values, nulls }),
            _ => Err(Error::malformed("a column lacks its values or its NULLs")),
        }
    }
}

impl Typed for Values {
    const TYPE: TType = TType::List;
}

impl Decode for Values {
    fn decode(input: &mut Input) -> Result<Self> {
        let list = input.read_list_begin()?;
        let count = length(list.size.to_be_bytes())?;
        Ok(match list.element_type {
            TType::Bool => Values::Bool(take(count, input)?),
            TType::I08 => Values::I8(take(count, input)?),
            TType::I16 => Values::I16(take(count * 2, input)?),
            TType::I32 => Values::I32(take(count * 4, input)?),
            TType::I64 => Values::I64(take(count * 8, input)?),
            TType::Double => Values::F64(take(count * 8, input)?),
            TType::String => Values::Text(Texts::read(count, input)?),
            other => return Err(Error::malformed(format!("it has a column of {other}"))),
        })
    }
}
