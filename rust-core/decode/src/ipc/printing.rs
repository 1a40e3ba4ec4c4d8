//! Writes values as Spark does in the Thrift format. `None` is a value beyond the calendar.

use chrono::{Datelike, NaiveDate};

use crate::temporal::SECONDS_PER_DAY;
use crate::zone::Zone;

const MICROS: i64 = 1_000_000;
/// A sign, a point, and the 39 digits of the largest 128-bit number.
pub const MAX_BYTES: usize = 41;

/// One value's text, which grows from its end as digits come from a number.
pub struct Printed {
    bytes: [u8; MAX_BYTES],
    start: usize,
}

impl Default for Printed {
    fn default() -> Self {
        Self {
            bytes: [0; MAX_BYTES],
            start: MAX_BYTES,
        }
    }
}

impl Printed {
    #[inline]
    pub fn take(&mut self) -> &[u8] {
        &self.bytes[std::mem::replace(&mut self.start, MAX_BYTES)..]
    }

    /// `scale` is at most 38.
    pub fn decimal(&mut self, unscaled: i128, scale: u32) {
        let (size, one) = (unscaled.unsigned_abs(), 10u128.pow(scale));
        let whole = size / one;
        if scale > 0 {
            self.long_number(size - whole * one, scale as usize);
            self.byte(b'.');
        }
        self.long_number(whole, 1);
        self.sign(unscaled < 0);
    }

    pub fn date(&mut self, epoch_day: i64) -> Option<()> {
        let date = NaiveDate::from_epoch_days(epoch_day.try_into().ok()?)?;
        self.field(b'-', date.day().into(), 2);
        self.field(b'-', date.month().into(), 2);
        self.number(date.year().unsigned_abs().into(), 4);
        self.sign(date.year() < 0);
        Some(())
    }

    /// With a zone, `micros` is an instant, and the text is what that zone's clocks showed.
    pub fn timestamp(&mut self, micros: i64, zone: Option<&Zone>) -> Option<()> {
        let (mut second, mut fraction) = (micros.div_euclid(MICROS), micros.rem_euclid(MICROS));
        second += zone.map_or(Some(0), |zone| zone.offset_at(second))?;
        if fraction > 0 {
            let mut digits = 6;
            while fraction % 10 == 0 {
                (fraction, digits) = (fraction / 10, digits - 1);
            }
            self.field(b'.', fraction as u64, digits);
        }
        self.clock(second.rem_euclid(SECONDS_PER_DAY) as u64);
        self.date(second.div_euclid(SECONDS_PER_DAY))
    }

    pub fn year_month(&mut self, months: i32) {
        let size = u64::from(months.unsigned_abs());
        self.field(b'-', size % 12, 1);
        self.number(size / 12, 1);
        self.sign(months < 0);
    }

    pub fn day_time(&mut self, micros: i64) {
        let size = micros.unsigned_abs();
        let seconds = size / MICROS as u64;
        self.field(b'.', size % MICROS as u64 * 1000, 9);
        self.clock(seconds % SECONDS_PER_DAY as u64);
        self.number(seconds / SECONDS_PER_DAY as u64, 1);
        self.sign(micros < 0);
    }

    fn clock(&mut self, second_of_day: u64) {
        self.field(b':', second_of_day % 60, 2);
        self.field(b':', second_of_day / 60 % 60, 2);
        self.field(b' ', second_of_day / 3600, 2);
    }

    fn field(&mut self, separator: u8, number: u64, digits: usize) {
        self.number(number, digits);
        self.byte(separator);
    }

    /// Dividing 128 bits is slow, so it is done once for many digits.
    fn long_number(&mut self, mut number: u128, mut digits: usize) {
        const PART: u32 = 19;
        while number > u64::MAX.into() {
            self.number((number % 10u128.pow(PART)) as u64, PART as usize);
            number /= 10u128.pow(PART);
            digits = digits.saturating_sub(PART as usize);
        }
        self.number(number as u64, digits);
    }

    /// With zeros before it, up to `digits`.
    fn number(&mut self, mut number: u64, digits: usize) {
        let padded = self.start - digits;
        while number > 0 || self.start > padded {
            self.byte(b'0' + (number % 10) as u8);
            number /= 10;
        }
    }

    fn sign(&mut self, is_negative: bool) {
        if is_negative {
            self.byte(b'-');
        }
    }

    fn byte(&mut self, byte: u8) {
        self.start -= 1;
        self.bytes[self.start] = byte;
    }
}
