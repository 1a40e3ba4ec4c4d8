//! Dates, times and intervals as the servers print them, and as people keep them in strings.

use std::ops::RangeInclusive;

use chrono::NaiveDate;

pub const SECONDS_PER_DAY: i64 = 86_400;
const MAX_ZONE_BYTES: usize = 64;

/// A date with perhaps a time of day and a zone.
#[derive(Debug, PartialEq, Eq)]
pub struct DateTime<'a> {
    /// The wall-clock time in the proleptic Gregorian calendar, counted from 1970 as if it were UTC.
    pub second: i64,
    /// The fraction of that second.
    pub nanos: u32,
    /// An offset or a region's name, as written.
    pub zone: Option<&'a str>,
}

impl<'a> DateTime<'a> {
    /// `2020-1-2`, perhaps followed by a blank or `T` and `3:4[:5[.678]]`, and that by a zone.
    #[inline(never)]
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let mut rest = Cursor(text);
        let midnight = rest.date()? * SECONDS_PER_DAY;
        let has_time = rest.take(b' ') || rest.take(b'T');
        let (of_day, nanos) = if has_time { rest.clock()? } else { (0, 0) };
        let zone = if has_time { rest.zone() } else { None };
        rest.end(Self {
            second: midnight + of_day,
            nanos,
            zone,
        })
    }

    /// As [`Self::parse`], but a time alone is taken too, on the first day of 1970.
    pub fn parse_with_time_alone(text: &'a [u8]) -> Option<Self> {
        let mut rest = Cursor(text);
        let alone = rest.clock().and_then(|(second, nanos)| {
            let zone = None;
            rest.end(Self {
                second,
                nanos,
                zone,
            })
        });
        alone.or_else(|| Self::parse(text))
    }
}

/// Days since 1970, of a date with no time.
#[inline(never)]
pub fn epoch_day(text: &[u8]) -> Option<i64> {
    let mut rest = Cursor(text);
    let day = rest.date()?;
    rest.end(day)
}

/// The years and months of `-1-2`. Both have the sign.
pub fn year_month(text: &[u8]) -> Option<(i64, i64)> {
    let mut rest = Cursor(text);
    let sign = rest.sign();
    let years = rest.number(1..=9)?;
    let months = rest.after(b'-')?.number(1..=2)?;
    rest.end((sign * years, sign * months))
}

/// The seconds of `-1 02:03:04.5`, and the nanoseconds to add to them.
pub fn day_time(text: &[u8]) -> Option<(i64, u32)> {
    let mut rest = Cursor(text);
    let sign = rest.sign();
    let days = rest.number(1..=12)?;
    let (of_day, nanos) = rest.after(b' ')?.clock()?;
    let seconds = sign * (days * SECONDS_PER_DAY + of_day);
    rest.end(match nanos {
        1.. if sign < 0 => (seconds - 1, 1_000_000_000 - nanos),
        _ => (seconds, nanos),
    })
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.0.first() == Some(&byte);
        self.0 = &self.0[usize::from(is_next)..];
        is_next
    }

    fn after(&mut self, byte: u8) -> Option<&mut Self> {
        self.take(byte).then_some(self)
    }

    fn end<T>(&self, value: T) -> Option<T> {
        self.0.is_empty().then_some(value)
    }

    fn sign(&mut self) -> i64 {
        if self.take(b'-') { -1 } else { 1 }
    }

    fn number(&mut self, lengths: RangeInclusive<usize>) -> Option<i64> {
        let length = self.0.iter().take_while(|b| b.is_ascii_digit()).count();
        let digits = lengths
            .contains(&length)
            .then(|| self.0.split_off(..length))??;
        Some(
            digits
                .iter()
                .fold(0, |sum, b| sum * 10 + i64::from(b - b'0')),
        )
    }

    fn below(&mut self, limit: i64) -> Option<i64> {
        self.number(1..=2).filter(|&number| number < limit)
    }

    fn date(&mut self) -> Option<i64> {
        let sign = if self.take(b'+') { 1 } else { self.sign() };
        // Hive pads a negative year to four characters, with its sign.
        let year = sign * self.number(if sign < 0 { 3..=6 } else { 4..=6 })?;
        let month = self.after(b'-')?.number(1..=2)?;
        let day = self.after(b'-')?.number(1..=2)?;
        let date = NaiveDate::from_ymd_opt(year as i32, month as u32, day as u32)?;
        Some(date.to_epoch_days().into())
    }

    /// The second of the day, and its nanoseconds.
    fn clock(&mut self) -> Option<(i64, u32)> {
        let minutes = self.below(24)? * 60 + self.after(b':')?.below(60)?;
        if !self.take(b':') {
            return Some((minutes * 60, 0));
        }
        let second = minutes * 60 + self.below(60)?;
        if !self.take(b'.') {
            return Some((second, 0));
        }
        let before = self.0.len();
        let fraction = self.number(1..=9)? as u32;
        let digits = (before - self.0.len()) as u32;
        Some((second, fraction * 10u32.pow(9 - digits)))
    }

    fn zone(&mut self) -> Option<&'a str> {
        self.take(b' ');
        let first = *self.0.first()?;
        let is_zone = (first.is_ascii_alphabetic() || matches!(first, b'+' | b'-'))
            && self.0.len() <= MAX_ZONE_BYTES
            && self.0.iter().all(u8::is_ascii_graphic);
        str::from_utf8(is_zone.then(|| std::mem::take(&mut self.0))?).ok()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parsed(text: &str) -> Option<(i64, u32, Option<&str>)> {
        DateTime::parse(text.as_bytes()).map(|time| (time.second, time.nanos, time.zone))
    }

    #[test]
    fn dates_count_from_1970() {
        assert_eq!(epoch_day(b"1970-01-02"), Some(1));
        assert_eq!(epoch_day(b"0001-01-01"), Some(-719_162));
        assert_eq!(epoch_day(b"+10000-01-01"), Some(2_932_897));
        assert_eq!(epoch_day(b"2023-02-29"), None);
        assert_eq!(epoch_day(b"20-01-02"), None);
    }

    #[test]
    fn a_time_may_be_short_and_may_name_a_zone() {
        assert_eq!(parsed("1970-1-1T1:2"), Some((3720, 0, None)));
        assert_eq!(
            parsed("1969-12-31 23:59:59.5Z"),
            Some((-1, 500_000_000, Some("Z")))
        );
        assert_eq!(
            parsed("1970-01-01 00:00:00.0 Etc/UTC"),
            Some((0, 0, Some("Etc/UTC")))
        );
        for wrong in [
            "1970-01-01 24:00",
            "1970-01-01 UTC",
            "1970-01-01 0:0 a b",
            "1:2",
        ] {
            assert_eq!(parsed(wrong), None, "{wrong}");
        }
        assert_eq!(
            DateTime::parse_with_time_alone(b"1:2").unwrap().second,
            3720
        );
    }

    #[test]
    fn an_intervals_sign_covers_all_of_it() {
        assert_eq!(year_month(b"-1-2"), Some((-1, -2)));
        assert_eq!(day_time(b"-0 00:00:01.25"), Some((-2, 750_000_000)));
        assert_eq!(day_time(b"1 02:03:04"), Some((93_784, 0)));
        assert_eq!(day_time(b"1 24:00:00"), None);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_timestamp_agrees_with_chrono(second in -62_135_596_800..253_402_300_799i64, nanos in 0..1_000_000_000u32) {
            let text = chrono::DateTime::from_timestamp(second, nanos).unwrap().naive_utc().to_string();
            prop_assert_eq!(parsed(&text), Some((second, nanos, None)));
        }
    }
}
