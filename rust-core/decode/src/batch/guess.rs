//! Many tables keep numbers and times in strings, and their readers call `getLong` or `getDate`.
//! The usual forms are read ahead; the getters convert any other text themselves.

use super::scalars::Decimal;
use super::words;

use crate::temporal::SECONDS_PER_DAY;

/// A sign, a point and the digits that always fit 64 bits.
const MAX_NUMBER_BYTES: usize = 20;

/// A number's unscaled value and its scale; or a wall-clock time's seconds, and its nanoseconds
/// with every bit flipped.
pub type Guess = (i64, i32);

/// Of the last `length` of `bytes`.
#[inline(always)]
pub fn guess(bytes: &[u8], length: usize) -> Option<Guess> {
    let text = &bytes[bytes.len() - length..];
    if text.get(4) == Some(&b'-') {
        return match words::epoch_day(text) {
            Some(day) => Some((day * SECONDS_PER_DAY, !0)),
            None => words::timestamp(bytes, length).map(|time| (time.second, !time.nanos as i32)),
        };
    }
    (length <= MAX_NUMBER_BYTES).then_some(())?;
    let Decimal { unscaled, scale } = Decimal::plain(text)?;
    // As a double, that would lose its sign.
    let is_negative_zero = unscaled == 0 && text[0] == b'-';
    (!is_negative_zero).then_some((unscaled.try_into().ok()?, scale as i32))
}
