//! Lays out the columns that travel as text or bytes.
//!
//! Such a cell holds `offset << 32 | length` of its value in the slice's bytes. With [`ASCII`] set,
//! those need no decoding. With [`UTF16`] set, it refers to the slice's units instead. With both,
//! which is [`GUESSED`], it is ASCII and its bytes are followed by their [`guess`], big-endian.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::mem::convert_utf8_to_utf16_without_replacement as to_utf16;

use super::column::{Column, ColumnKind};
use super::guess::guess;
use super::scalars::{Decimal, Timestamp};
use super::slice::{SLICE_BYTES, Slice};
use super::words;
use crate::temporal::epoch_day;
use crate::wire::Texts;

const UNREADABLE: i64 = i64::MIN;
const ASCII: i64 = 1 << 63;
const UTF16: i64 = 1 << 31;
const GUESSED: i64 = ASCII | UTF16;

/// Where in each row of a slice a column's cells are.
pub struct Place {
    pub row_width: usize,
    pub at: usize,
    pub extra: usize,
}

pub fn fill(column: &Column, all: &Texts, rows: Range<usize>, place: Place, slice: &mut Slice) {
    let Place {
        row_width,
        at,
        extra,
    } = place;
    let Slice {
        cells,
        bytes,
        units,
        ..
    } = slice;
    let (span, starts) = all.span(rows);
    let each = cells
        .chunks_exact_mut(row_width)
        .zip(starts.windows(2))
        .map(|(row, ends)| {
            let (upto, length) = extent(span, starts, ends);
            (row, upto, length)
        });
    // A value larger than a slice is only copied, since decoding could double it.
    if span.len() <= SLICE_BYTES {
        if column.kind == ColumnKind::String && starts_with_a_guess(span, starts) {
            return each
                .for_each(|(row, upto, length)| row[at] = guessed(upto, length, bytes, units));
        }
        if is_read_as_text(column.kind) && needs_decoding(span) {
            return each.for_each(|(row, upto, length)| {
                row[at] = decoded(last(upto, length), bytes, units)
            });
        }
    }
    // The lengths between the texts are in this check too, so long texts go unmarked.
    let (base, mark) = (bytes.len(), if span.is_ascii() { ASCII } else { 0 });
    bytes.extend_from_slice(span);
    let each = each.map(|(row, upto, length)| {
        row[at] = reference(base + upto.len() - length, length) | mark;
        (row, upto, length)
    });
    let scale = column.scale as usize;
    match column.kind {
        ColumnKind::Decimal => each.for_each(|(row, upto, length)| {
            let parsed = unless_empty(length, || {
                words::decimal(upto, length, scale)
                    .or_else(|| unusual_decimal(last(upto, length), &mut row[at], bytes))
            });
            row[extra..extra + 3].copy_from_slice(&match parsed {
                Some(Decimal { unscaled, scale }) => {
                    [unscaled as i64, (unscaled >> 64) as i64, scale.into()]
                }
                None => [0, 0, UNREADABLE],
            });
        }),
        ColumnKind::Timestamp => each.for_each(|(row, upto, length)| {
            let text = last(upto, length);
            let parse = || words::timestamp(upto, length).or_else(|| Timestamp::parse(text));
            match unless_empty(length, parse) {
                Some(parsed) => {
                    (row[extra], row[extra + 1]) = (parsed.second, parsed.nanos.into());
                    timestamp_text(text, &parsed, &mut row[at], bytes);
                }
                None => row[extra] = UNREADABLE,
            }
        }),
        ColumnKind::Date => each.for_each(|(row, upto, length)| {
            let text = last(upto, length);
            row[extra] = unless_empty(length, || {
                words::epoch_day(text).or_else(|| epoch_day(text))
            })
            .unwrap_or(UNREADABLE);
        }),
        _ => each.for_each(drop),
    }
}

/// A NULL is empty, and would be tried by each slower parser in turn.
#[inline(always)]
fn unless_empty<T>(length: usize, parse: impl FnOnce() -> Option<T>) -> Option<T> {
    if length == 0 { None } else { parse() }
}

fn is_read_as_text(kind: ColumnKind) -> bool {
    use ColumnKind::{Array, Map, String, Struct, Union};
    matches!(kind, String | Array | Map | Struct | Union)
}

/// Judged by a sample, in which the odd high byte may be that of a length.
fn needs_decoding(span: &[u8]) -> bool {
    let sample = &span[..span.len().min(1024)];
    sample.iter().filter(|byte| !byte.is_ascii()).count() > sample.len() / 256
}

/// The first text that is not empty, as a NULL is, stands for the others.
fn starts_with_a_guess(span: &[u8], starts: &[u32]) -> bool {
    let first = starts
        .windows(2)
        .map(|ends| extent(span, starts, ends))
        .find(|&(_, length)| length > 0);
    first.is_some_and(|(upto, length)| guess(upto, length).is_some())
}

/// All the bytes up to a text's end, and its length.
#[inline(always)]
fn extent<'a>(span: &'a [u8], starts: &[u32], ends: &[u32]) -> (&'a [u8], usize) {
    let length = (ends[1] - ends[0]) as usize - Texts::PREFIX;
    (&span[..(ends[1] - starts[0]) as usize], length)
}

#[inline]
fn guessed(upto: &[u8], length: usize, bytes: &mut Vec<u8>, units: &mut Vec<u16>) -> i64 {
    let Some((value, detail)) = guess(upto, length) else {
        return decoded(last(upto, length), bytes, units);
    };
    let cell = reference(bytes.len(), length) | GUESSED;
    bytes.extend_from_slice(last(upto, length));
    bytes.extend(value.to_be_bytes());
    bytes.extend(detail.to_be_bytes());
    cell
}

/// Spares the getter the decoding. What is not UTF-8 stays as it came, for `getBytes`.
#[inline]
fn decoded(text: &[u8], bytes: &mut Vec<u8>, units: &mut Vec<u16>) -> i64 {
    let is_ascii = text.is_ascii();
    if !is_ascii {
        let start = units.len();
        units.resize(start + text.len(), 0);
        let length = to_utf16(text, &mut units[start..]);
        units.truncate(start + length.unwrap_or(0));
        if let Some(length) = length {
            return reference(start, length) | UTF16;
        }
    }
    bytes.extend_from_slice(text);
    reference(bytes.len() - text.len(), text.len()) | if is_ascii { ASCII } else { 0 }
}

pub fn referred_to(cell: i64, slice: &Slice) -> Cow<'_, [u8]> {
    let (offset, length) = (
        (cell & !ASCII) as usize >> 32,
        (cell & (UTF16 - 1)) as usize,
    );
    match cell & GUESSED {
        UTF16 => String::from_utf16_lossy(&slice.units[offset..][..length])
            .into_bytes()
            .into(),
        _ => slice.bytes[offset..][..length].into(),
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
