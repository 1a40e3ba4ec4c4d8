//! Whether a column keeps a value. Hive stores NULL for one that it cannot convert, wraps a number
//! and cuts a text, all without a word.

use std::fmt::LowerExp;
use std::str::FromStr;

use crate::batch::{Column, ColumnKind};
use crate::sql::{Dialect, Value, instant};
use crate::temporal::{DateTime, SECONDS_PER_DAY, epoch_day};

/// The value to write; `None` if the column would hold another. A floating-point number may be
/// rounded to the column's precision, unless that is a whole number's.
pub(super) fn fit(value: Value, column: &Column, dialect: Dialect) -> Option<Value> {
    use ColumnKind as Kind;
    let keeps = match (&value, column.kind) {
        (Value::Null, _) => true,
        (_, Kind::TinyInt) => return whole::<i8>(&value).map(Value::Integer),
        (_, Kind::SmallInt) => return whole::<i16>(&value).map(Value::Integer),
        (_, Kind::Int) => return whole::<i32>(&value).map(Value::Integer),
        (_, Kind::BigInt) => return whole::<i64>(&value).map(Value::Long),
        (Value::Double(number), Kind::Float) => (*number as f32).is_finite() == number.is_finite(),
        (Value::Float(_) | Value::Double(_), Kind::Float | Kind::Double) => true,
        (_, Kind::Float) => survives::<f32>(&value),
        (_, Kind::Double) => survives::<f64>(&value),
        (&Value::Instant(second, nanos), Kind::ZonedTimestamp) if dialect == Dialect::Hive => {
            return instant(second, nanos).ok().map(Value::Text);
        }
        (Value::Instant(_, nanos), Kind::Timestamp | Kind::ZonedTimestamp)
            if dialect == Dialect::Spark =>
        {
            nanos % 1000 == 0
        }
        (&Value::Instant(second, nanos), _) => {
            return fit(Value::Timestamp(second, nanos), column, dialect);
        }
        (_, Kind::Decimal) => fits_decimal(&value, column),
        (Value::Boolean(_), Kind::Boolean) | (Value::Date(_), Kind::Date | Kind::Timestamp) => true,
        (Value::Timestamp(second, 0), Kind::Date) if second % SECONDS_PER_DAY == 0 => {
            return Some(Value::Date(second / SECONDS_PER_DAY));
        }
        (Value::Timestamp(_, nanos), Kind::Timestamp | Kind::ZonedTimestamp) => {
            nanos % 1000 == 0 || matches!(dialect, Dialect::Hive | Dialect::Impala)
        }
        (Value::Text(text), Kind::Date) => return epoch_day(text.as_bytes()).map(Value::Date),
        (Value::Text(text), Kind::Timestamp) => {
            let time = DateTime::parse(text.as_bytes()).filter(|time| time.zone.is_none())?;
            return fit(Value::Timestamp(time.second, time.nanos), column, dialect);
        }
        (Value::Text(text), Kind::String) => {
            // An engine may report a length of 0 for a type without one.
            let limit = usize::try_from(column.precision).unwrap_or(0);
            limit == 0 || text.len() <= limit || text.chars().count() <= limit
        }
        (Value::Integer(number) | Value::Long(number), Kind::String) => {
            return fit(Value::Text(number.to_string()), column, dialect);
        }
        (Value::Bytes(_), Kind::String) => dialect == Dialect::Impala,
        (Value::Bytes(_) | Value::Text(_), Kind::Binary) => true,
        (Value::Array(_), Kind::Array) | (Value::Map(_), Kind::Map) => true,
        // Spark and Kyuubi report TIMESTAMP_NTZ under another type, and check a store themselves.
        (Value::Timestamp(_, nanos), Kind::String) => {
            dialect == Dialect::Spark && nanos % 1000 == 0
        }
        _ => false,
    };
    keeps.then_some(value)
}

fn is_number(value: &Value) -> bool {
    use Value::{Decimal, Double, Float, Integer, Long};
    matches!(
        value,
        Integer(_) | Long(_) | Float(_) | Double(_) | Decimal(..)
    )
}

/// Whether an exact number is the same as a float, or is printed the same.
fn survives<F: FromStr + LowerExp + Copy + Into<f64>>(value: &Value) -> bool {
    let (digits, scale) = match value {
        Value::Integer(number) | Value::Long(number) => (number.to_string(), 0),
        Value::Decimal(digits, scale) => (digits.clone(), *scale),
        _ => return false,
    };
    let significant = |text: &str| text.replace(['-', '.'], "").trim_matches('0').to_owned();
    let Ok(float) = format!("{digits}e{}", -i64::from(scale)).parse::<F>() else {
        return false;
    };
    let is_printed_so = format!("{float:e}")
        .split_once('e')
        .is_some_and(|(mantissa, _)| significant(mantissa) == significant(&digits));
    is_printed_so || unscaled(value, 0) == Some(float.into() as i128)
}

/// pandas holds whole numbers as floats as soon as one is missing.
fn whole<T: TryFrom<i128> + Into<i64>>(value: &Value) -> Option<i64> {
    let number = match value {
        Value::Float(number) => return whole::<T>(&Value::Double(f64::from(*number))),
        Value::Double(number) if number.fract() == 0.0 => *number as i128,
        _ => unscaled(value, 0)?,
    };
    T::try_from(number).ok().map(T::into)
}

/// An exact number's digits at this scale, if none is lost.
fn unscaled(value: &Value, wanted: i32) -> Option<i128> {
    let (digits, scale) = match value {
        Value::Integer(number) | Value::Long(number) => (i128::from(*number), 0),
        Value::Decimal(digits, scale) => (digits.parse().ok()?, *scale),
        _ => return None,
    };
    let factor = 10_i128.checked_pow(wanted.abs_diff(scale))?;
    if wanted >= scale {
        return digits.checked_mul(factor);
    }
    (digits % factor == 0).then(|| digits / factor)
}

fn fits_decimal(value: &Value, column: &Column) -> bool {
    let (precision, scale) = (column.precision, column.scale);
    let rounds_within =
        |number: f64| (number.abs() * 10_f64.powi(scale)).round() < 10_f64.powi(precision);
    match value {
        // PostgreSQL's NUMERIC has no limit, unless it is given one.
        _ if !(1..=38).contains(&precision) => is_number(value),
        Value::Float(number) => rounds_within(f64::from(*number)),
        Value::Double(number) => rounds_within(*number),
        _ => unscaled(value, scale)
            .is_some_and(|digits| digits.unsigned_abs() < 10_u128.pow(precision as u32)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(name: &str, precision: i32, scale: i32) -> Column {
        Column {
            precision,
            scale,
            ..Column::of_type_name(name).unwrap()
        }
    }

    fn decimal(digits: &str, scale: i32) -> Value {
        Value::Decimal(digits.to_owned(), scale)
    }

    fn text(text: &str) -> Value {
        Value::Text(text.to_owned())
    }

    #[test]
    fn a_value_that_the_column_would_change_is_refused() {
        for (value, column) in [
            (Value::Long(128), column("tinyint", 3, 0)),
            (Value::Double(1.5), column("int", 10, 0)),
            (Value::Double(f64::NAN), column("bigint", 19, 0)),
            (Value::Double(9.3e18), column("bigint", 19, 0)),
            (Value::Double(1e39), column("float", 7, 7)),
            (text("x"), column("double", 15, 15)),
            (Value::Long((1 << 53) + 1), column("double", 15, 15)),
            (Value::Integer((1 << 24) + 1), column("float", 7, 7)),
            (
                decimal("10000000000000000001", 19),
                column("double", 15, 15),
            ),
            (decimal("1", 60), column("float", 7, 7)),
            (decimal("1234", 3), column("decimal", 9, 2)),
            (Value::Long(1000), column("decimal", 5, 2)),
            (Value::Double(999.999), column("decimal", 5, 2)),
            (text("abcd"), column("varchar", 3, 0)),
            (text("2024-02-30"), column("date", 10, 0)),
            (Value::Timestamp(1, 0), column("date", 10, 0)),
        ] {
            assert_eq!(
                fit(value.clone(), &column, Dialect::Hive),
                None,
                "{value:?}"
            );
        }
        let nanos = Value::Timestamp(0, 1);
        assert_eq!(
            fit(nanos, &column("timestamp", 29, 9), Dialect::Spark),
            None
        );
    }

    #[test]
    fn a_value_of_another_type_is_kept_where_it_stays_the_same() {
        for (value, column, expected) in [
            (Value::Double(3.0), column("int", 10, 0), Value::Integer(3)),
            (decimal("300", 2), column("bigint", 19, 0), Value::Long(3)),
            (
                decimal("120", 3),
                column("decimal", 2, 2),
                decimal("120", 3),
            ),
            (text("中文字"), column("varchar", 3, 0), text("中文字")),
            (text("1970-01-02"), column("date", 10, 0), Value::Date(1)),
            (Value::Long(7), column("varchar", 1, 0), text("7")),
            (
                Value::Long(1 << 60),
                column("float", 7, 7),
                Value::Long(1 << 60),
            ),
            (Value::Long(0), column("float", 7, 7), Value::Long(0)),
            (
                decimal("-110", 3),
                column("float", 7, 7),
                decimal("-110", 3),
            ),
        ] {
            assert_eq!(fit(value, &column, Dialect::Hive), Some(expected));
        }
    }
}
