//! A FLOAT travels as a double. Hive sends the one nearest to the float's digits; Impala widens its
//! bits, which would print 0.1 as 0.10000000149011612.

/// Every power of ten that a double holds exactly.
const POWERS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

#[inline]
pub fn as_written(sent: f64) -> f64 {
    let float = sent as f32;
    if f64::from(float) != sent || sent == 0.0 {
        return sent;
    }
    by_rounding(float).unwrap_or_else(|| by_printing(float))
}

#[inline(never)]
fn by_printing(float: f32) -> f64 {
    // The double nearest to a float's digits can be nearer to the next float.
    let written = float.to_string().parse().ok();
    written
        .filter(|&written: &f64| written as f32 == float)
        .unwrap_or(float.into())
}

/// The same value several times faster, for sizes from about 1e-12 to 1e7.
#[inline(always)]
fn by_rounding(float: f32) -> Option<f64> {
    let size = f64::from(float.abs());
    // At this many places the float's neighbours are less than a step away, so at most one decimal
    // fits. At two more, one always does.
    let last_bit = (float.to_bits() >> 23 & 0xff) as i32 - 150;
    let places = usize::try_from((-last_bit * 1233) >> 12).ok()?;
    let rounded = |power: f64| ((size * power + 0.5) as i64) as f64 / power;
    let [fewest, more, most] = POWERS.get(places..)?.first_chunk()?.map(rounded);
    let fits = |decimal: f64| decimal as f32 == float.abs();
    let longer = if fits(more) { more } else { most };
    Some(if fits(fewest) { fewest } else { longer }.copysign(float.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_gives_the_digits_that_printing_does() {
        let powers_of_two = (0..255).map(|exponent| exponent << 23);
        for float in (0..u32::MAX)
            .step_by(20_011)
            .chain(powers_of_two)
            .map(f32::from_bits)
        {
            let (quick, rule) = (as_written(float.into()), by_printing(float));
            assert!(
                quick.to_bits() == rule.to_bits() || float.is_nan(),
                "{float} {quick}"
            );
        }
    }

    #[test]
    fn only_a_widened_float_changes() {
        assert_eq!(by_rounding(-0.1), Some(-0.1));
        assert_eq!(as_written(7.038531e-26f32.into()) as f32, 7.038531e-26);
        assert_eq!(as_written(0.1f32.into()), 0.1);
        assert_eq!(as_written(0.123456789012), 0.123456789012);
    }
}
