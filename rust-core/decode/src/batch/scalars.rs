//! Reads the decimals and timestamps that servers send as text.

use crate::temporal::DateTime;

const MAX_SCALE: i32 = 100;

#[derive(Debug, PartialEq, Eq)]
pub struct Decimal {
    pub unscaled: i128,
    pub scale: u32,
}

impl Decimal {
    /// Digits with an optional sign and point.
    #[inline]
    pub fn plain(text: &[u8]) -> Option<Self> {
        let (negative, digits) = match text {
            [b'-', digits @ ..] => (true, digits),
            digits => (false, digits),
        };
        // The head cannot overflow, and is nearly always all there is.
        let (head, tail) = digits.split_at(digits.len().min(18));
        let mut point = None;
        let mut digit = |at: usize, byte: u8| match byte {
            b'0'..=b'9' => Some((10u8, byte - b'0')),
            b'.' if point.replace(at).is_none() => Some((1, 0)),
            _ => None,
        };
        let mut small = 0u64;
        for (at, &byte) in head.iter().enumerate() {
            let (shift, value) = digit(at, byte)?;
            small = small * u64::from(shift) + u64::from(value);
        }
        let mut unscaled = i128::from(small);
        for (at, &byte) in tail.iter().enumerate() {
            let (shift, value) = digit(head.len() + at, byte)?;
            unscaled = unscaled
                .checked_mul(shift.into())?
                .checked_add(value.into())?;
        }
        let scale = point.map_or(0, |at| digits.len() - at - 1);
        (digits.len() > usize::from(point.is_some()) && scale <= MAX_SCALE as usize).then(|| Self {
            unscaled: if negative { -unscaled } else { unscaled },
            scale: scale as u32,
        })
    }

    /// Older Spark writes `0E-10`.
    pub fn scientific(text: &[u8]) -> Option<Self> {
        let (mantissa, exponent) = str::from_utf8(text).ok()?.split_once(['E', 'e'])?;
        let Self { unscaled, scale } = Self::plain(mantissa.as_bytes())?;
        match (scale as i32).checked_sub(exponent.parse().ok()?)? {
            scale @ 0..=MAX_SCALE => Some(Self {
                unscaled,
                scale: scale as u32,
            }),
            scale @ ..0 => Some(Self {
                unscaled: unscaled.checked_mul(10i128.checked_pow(scale.unsigned_abs())?)?,
                scale: 0,
            }),
            _ => None,
        }
    }

    pub fn to_plain(&self) -> String {
        let scale = self.scale as usize;
        let digits = format!("{:0>1$}", self.unscaled.unsigned_abs(), scale + 1);
        let (whole, fraction) = digits.split_at(digits.len() - scale);
        let sign = if self.unscaled < 0 { "-" } else { "" };
        let point = if scale > 0 { "." } else { "" };
        format!("{sign}{whole}{point}{fraction}")
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Timestamp {
    /// The wall-clock time, counted as if it were UTC.
    pub second: i64,
    pub nanos: u32,
    /// The text's length without the fraction's needless zeros; `None` when it has no fraction.
    pub trimmed: Option<usize>,
}

impl Timestamp {
    /// A `TIMESTAMP` has its seconds and no zone.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let DateTime {
            second,
            nanos,
            zone: None,
        } = DateTime::parse(text)?
        else {
            return None;
        };
        let trimmed = text.iter().position(|&byte| byte == b'.').map(|point| {
            let needless = text[point + 2..].iter().rev().take_while(|&&b| b == b'0');
            text.len() - needless.count()
        });
        let has_seconds = text.iter().filter(|&&byte| byte == b':').count() == 2;
        has_seconds.then_some(Self {
            second,
            nanos,
            trimmed,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn scientific_decimals_become_plain() {
        for (sent, plain) in [
            ("0E-10", "0.0000000000"),
            ("-1.5E-7", "-0.00000015"),
            ("1.2E+3", "1200"),
        ] {
            assert_eq!(
                Decimal::scientific(sent.as_bytes()).unwrap().to_plain(),
                plain
            );
        }
    }

    #[test]
    fn text_that_is_no_decimal_is_unreadable() {
        for text in [
            "",
            "-",
            ".",
            "1.2.3",
            "1x",
            "1E999999999",
            "1E-999999999",
            &"9".repeat(40),
        ] {
            let text = text.as_bytes();
            assert_eq!(
                Decimal::plain(text).or_else(|| Decimal::scientific(text)),
                None
            );
        }
    }

    #[test]
    fn a_timestamp_keeps_its_nanoseconds_and_one_digit_of_fraction() {
        let parsed =
            |text: &str| Timestamp::parse(text.as_bytes()).map(|t| (t.second, t.nanos, t.trimmed));
        assert_eq!(parsed("1969-12-31 23:59:59"), Some((-1, 0, None)));
        assert_eq!(
            parsed("1970-01-01 01:00:00.000000001"),
            Some((3600, 1, Some(29)))
        );
        assert_eq!(
            parsed("1970-01-01 00:00:00.120000000"),
            Some((0, 120_000_000, Some(22)))
        );
        assert_eq!(parsed("1970-01-01 00:00:00.000"), Some((0, 0, Some(21))));
        assert_eq!(parsed("1970-01-01 24:00:00"), None);
        assert_eq!(parsed("1970-01-01 00:00:00 UTC"), None);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_decimal_survives_its_text(wide in any::<i128>(), shift in 1..127u32, scale in 0..39u32) {
            let decimal = Decimal { unscaled: wide >> shift, scale };
            prop_assert_eq!(Decimal::plain(decimal.to_plain().as_bytes()), Some(decimal));
        }
    }
}
