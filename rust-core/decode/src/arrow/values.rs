//! Reads one value's text as Arrow's number, exactly or not at all.

use arrow_buffer::IntervalMonthDayNano;
use arrow_schema::TimeUnit;

use crate::batch::{Decimal, Timestamp, words};
use crate::temporal::{self, DateTime};
use crate::zone::Zone;

/// Why a value has no place in its array.
#[derive(Clone, Copy)]
pub enum Unfit {
    Unreadable,
    BeyondPrecision,
    FinerThanUnit,
    BeyondUnit,
    UnknownZone,
}

type Result<T> = std::result::Result<T, Unfit>;

/// A text with the bytes before it, since `words` reads back from the end in whole words.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub upto: &'a [u8],
    pub length: usize,
}

impl<'a> Text<'a> {
    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.upto[self.upto.len() - self.length..]
    }
}

/// The digits at `scale`, which must stay below `bound`.
#[inline(always)]
pub fn decimal(text: Text, scale: u32, bound: u128) -> Result<i128> {
    let unscaled = match words::decimal(text.upto, text.length, scale as usize) {
        Some(usual) => usual.unscaled,
        None => rescaled(text.bytes(), scale)?,
    };
    let fits = unscaled.unsigned_abs() < bound;
    fits.then_some(unscaled).ok_or(Unfit::BeyondPrecision)
}

/// Older Hives drop a decimal's last zeros, and older Sparks write exponents.
#[inline(never)]
fn rescaled(text: &[u8], wanted: u32) -> Result<i128> {
    let parsed = Decimal::plain(text).or_else(|| Decimal::scientific(text));
    let Decimal { unscaled, scale } = parsed.ok_or(Unfit::Unreadable)?;
    let exact = match 10i128.checked_pow(scale.abs_diff(wanted)) {
        _ if unscaled == 0 => Some(0),
        Some(factor) if scale <= wanted => unscaled.checked_mul(factor),
        Some(factor) if unscaled % factor == 0 => Some(unscaled / factor),
        _ => None,
    };
    exact.ok_or(Unfit::BeyondPrecision)
}

#[inline(always)]
pub fn date(text: Text) -> Result<i32> {
    let day = words::epoch_day(text.bytes()).or_else(|| temporal::epoch_day(text.bytes()));
    day.and_then(|day| day.try_into().ok())
        .ok_or(Unfit::Unreadable)
}

#[inline(always)]
pub fn timestamp(text: Text, unit: TimeUnit) -> Result<i64> {
    let parsed =
        words::timestamp(text.upto, text.length).or_else(|| Timestamp::parse(text.bytes()));
    let Timestamp { second, nanos, .. } = parsed.ok_or(Unfit::Unreadable)?;
    in_unit(second, nanos, unit)
}

/// `last` keeps the zone of the value before, which is nearly always the same.
pub fn instant<'a>(
    text: Text<'a>,
    unit: TimeUnit,
    last: &mut Option<(&'a str, Zone)>,
) -> Result<i64> {
    let time = DateTime::parse(text.bytes()).ok_or(Unfit::Unreadable)?;
    let name = time.zone.ok_or(Unfit::Unreadable)?;
    let (_, zone) = match last {
        Some(known) if known.0 == name => known,
        _ => last.insert((name, Zone::named(name).ok_or(Unfit::UnknownZone)?)),
    };
    let second = zone.instant_of(time.second).ok_or(Unfit::Unreadable)?;
    in_unit(second, time.nanos, unit)
}

pub fn months(text: Text) -> Result<IntervalMonthDayNano> {
    let (years, months) = temporal::year_month(text.bytes()).ok_or(Unfit::Unreadable)?;
    let months = i32::try_from(years * 12 + months).map_err(|_| Unfit::Unreadable)?;
    Ok(IntervalMonthDayNano::new(months, 0, 0))
}

pub fn duration(text: Text, unit: TimeUnit) -> Result<i64> {
    let (seconds, nanos) = temporal::day_time(text.bytes()).ok_or(Unfit::Unreadable)?;
    in_unit(seconds, nanos, unit)
}

#[inline(always)]
fn in_unit(seconds: i64, nanos: u32, unit: TimeUnit) -> Result<i64> {
    let (per_second, fraction) = match unit {
        TimeUnit::Nanosecond => (1_000_000_000, nanos),
        _ if nanos.is_multiple_of(1000) => (1_000_000, nanos / 1000),
        _ => return Err(Unfit::FinerThanUnit),
    };
    let count = i128::from(seconds) * per_second + i128::from(fraction);
    count.try_into().map_err(|_| Unfit::BeyondUnit)
}
