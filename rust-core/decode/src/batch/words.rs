//! The usual forms of decimals, dates and timestamps, read eight digits at a time. Values differ in
//! length from row to row, so a loop over their bytes would mispredict in every cell. `None` only
//! means "not the usual form": `scalars` and `temporal` have the rules.

use super::scalars::{Decimal, Timestamp};

const ONES: u128 = u128::MAX / 0xff;
const ZEROS: u128 = ONES * b'0' as u128;

/// The 16 bytes that end `bytes`, the first lowest, with all but the last `length` turned into `0`.
#[inline(always)]
fn tail(bytes: &[u8], length: usize) -> Option<u128> {
    let word = u128::from_le_bytes(*bytes.last_chunk()?);
    let kept = u128::MAX
        .checked_shl(8 * 16usize.checked_sub(length)? as u32)
        .unwrap_or(0);
    Some(word & kept | ZEROS & !kept)
}

/// Eight digits, the first lowest, as four numbers of two digits in every other byte.
#[inline(always)]
fn pairs(word: u64) -> Option<u64> {
    let digits = word ^ ZEROS as u64;
    let above_nine = (digits | digits.wrapping_add(ONES as u64 * 0x76)) & (ONES as u64 * 0x80);
    (above_nine == 0).then(|| digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff)
}

#[inline(always)]
fn eight(word: u64) -> Option<u64> {
    let fours = pairs(word)?.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    Some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

#[inline(always)]
fn number(word: u128) -> Option<u64> {
    Some(eight(word as u64)? * 100_000_000 + eight((word >> 64) as u64)?)
}

/// The last `length` of `bytes`, if that is at most 16 digits with `scale` of them after a point.
#[inline(always)]
pub fn decimal(bytes: &[u8], length: usize, scale: usize) -> Option<Decimal> {
    let negative = *bytes.get(bytes.len().checked_sub(length)?)? == b'-';
    let length = length - usize::from(negative);
    let mut word = tail(bytes, length)?;
    if scale > 0 {
        let point = 8 * 15usize.checked_sub(scale)?;
        ((word >> point) as u8 == b'.').then_some(())?;
        let before = (1 << point) - 1;
        word = (word & before) << 8 | word & !before << 8 | u128::from(b'0');
    }
    let unscaled = i128::from(number(word)?);
    (length > 0).then_some(Decimal {
        unscaled: if negative { -unscaled } else { unscaled },
        scale: scale as u32,
    })
}

/// `yyyy-MM-dd`, but for the 29th of February.
#[inline(always)]
pub fn epoch_day(text: &[u8]) -> Option<i64> {
    const DAYS_IN: [u8; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    /// With the year starting in March, the leap day is its last.
    const SINCE_MARCH: [u16; 12] = [306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275];
    const EPOCH: i64 = 719_469;
    let &[y1, y2, y3, y4, b'-', m1, m2, b'-', d1, d2] = text else {
        return None;
    };
    let [century, _, year, _, month, _, day, _] =
        pairs(u64::from_le_bytes([y1, y2, y3, y4, m1, m2, d1, d2]))?.to_le_bytes();
    let at = usize::from(month).wrapping_sub(1);
    (day.wrapping_sub(1) < *DAYS_IN.get(at)?).then_some(())?;
    let years = (u32::from(century) * 100 + u32::from(year)).checked_sub(u32::from(month < 3))?;
    let days = years * 365 + years / 4 - years / 100
        + years / 400
        + u32::from(SINCE_MARCH[at])
        + u32::from(day);
    Some(i64::from(days) - EPOCH)
}

/// The last `length` of `bytes`, if that is `yyyy-MM-dd HH:mm:ss` and perhaps a fraction.
#[inline(always)]
pub fn timestamp(bytes: &[u8], length: usize) -> Option<Timestamp> {
    const WHOLE: usize = 19;
    const TO_NANOS: [u32; 10] = [
        0,
        100_000_000,
        10_000_000,
        1_000_000,
        100_000,
        10_000,
        1000,
        100,
        10,
        1,
    ];
    let (date, rest) = bytes
        .get(bytes.len().checked_sub(length)?..)?
        .split_first_chunk::<10>()?;
    let (&[b' ', h1, h2, b':', m1, m2, b':', s1, s2], fraction) = rest.split_first_chunk()? else {
        return None;
    };
    let [hour, _, minute, _, second, ..] =
        pairs(u64::from_le_bytes([h1, h2, m1, m2, s1, s2, b'0', b'0']))?.to_le_bytes();
    (hour < 24 && minute < 60 && second < 60).then_some(())?;
    let of_day = (i64::from(hour) * 60 + i64::from(minute)) * 60 + i64::from(second);
    let digits = fraction.len().saturating_sub(1);
    (fraction.is_empty() || (fraction[0] == b'.' && digits > 0)).then_some(())?;
    let word = tail(bytes, digits)?;
    let zeros = ((word ^ ZEROS).leading_zeros() / 8) as usize;
    Some(Timestamp {
        second: epoch_day(date)? * 86_400 + of_day,
        nanos: (number(word)? as u32).wrapping_mul(*TO_NANOS.get(digits)?),
        trimmed: (length > WHOLE).then(|| length - zeros.min(digits - 1)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn padded(text: &str) -> Vec<u8> {
        format!("1234567.90-2345.{text}").into_bytes()
    }

    #[test]
    fn every_date_is_read_as_the_rules_read_it_or_left_to_them() {
        let mut left = 0;
        for year in (0..2500).chain(9990..10_000) {
            for (month, day) in
                (0..14).flat_map(|month| [0, 1, 28, 29, 30, 31, 32].map(|day| (month, day)))
            {
                let text = format!("{year:04}-{month:02}-{day:02}").into_bytes();
                match (epoch_day(&text), crate::temporal::epoch_day(&text)) {
                    (None, Some(_)) => left += 1,
                    (quick, rule) => assert_eq!(quick, rule),
                }
            }
        }
        assert!(
            left < 620,
            "only leap days and the first months of the year 0 are left"
        );
    }

    #[test]
    fn the_usual_forms_are_taken() {
        assert_eq!(decimal(&padded("-12.50"), 6, 2), Decimal::plain(b"-12.50"));
        assert_eq!(decimal(&padded("7"), 1, 0), Decimal::plain(b"7"));
        for text in ["2020-01-02 03:04:05", "2020-01-02 03:04:05.120"] {
            assert_eq!(
                timestamp(&padded(text), text.len()),
                Timestamp::parse(text.as_bytes())
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, ..crate::seeded() })]

        #[test]
        fn a_decimal_is_read_as_the_rules_read_it(text in "-?[0-9]{0,17}[.:/-]?[0-9]{0,3}", scale in 0..4usize) {
            if let Some(quick) = decimal(&padded(&text), text.len(), scale) {
                prop_assert_eq!(Some(quick), Decimal::plain(text.as_bytes()));
            }
        }

        #[test]
        fn a_timestamp_is_read_as_the_rules_read_it(text in "20[0-9]{2}-0[1-9]-[0-3][0-9] [0-2][0-9]:[0-6][0-9]:[0-6][0-9:]\\.?[019]{0,11}") {
            if let Some(quick) = timestamp(&padded(&text), text.len()) {
                prop_assert_eq!(Some(quick), Timestamp::parse(text.as_bytes()));
            }
        }
    }
}
