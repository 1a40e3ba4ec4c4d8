//! Bound values, written as literals. The servers have no parameters of their own.

use std::fmt::LowerExp;
use std::ops::Range;

use chrono::{DateTime, Datelike, NaiveDateTime};

use super::strings::quote;
use super::{Dialect, Syntax};
use crate::batch::Decimal;
use crate::error::{Error, Kind, Result};

const MOST_DIGITS: usize = 38;
/// 5 to 14 October 1582.
const SKIPPED_DAYS: Range<i64> = -141_437..-141_427;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    /// Stands in for a value that is not known yet, where only the statement's columns matter.
    Placeholder,
    Boolean(bool),
    Integer(i64),
    Float(f32),
    Double(f64),
    /// The unscaled value's digits, with their sign, and the scale.
    Decimal(String, i32),
    Text(String),
    Bytes(Vec<u8>),
    /// Days since 1970 in the proleptic calendar.
    Date(i64),
    /// The wall-clock time, counted as if it were UTC, and nanoseconds.
    Timestamp(i64, u32),
    Months(i64),
    /// Seconds, and nanoseconds to add to them.
    Duration(i64, u32),
    Array(Vec<Value>),
    /// Keys and values by turns.
    Map(Vec<Value>),
}

impl Value {
    /// A literal of the value's own type.
    pub(super) fn write(&self, syntax: Syntax, out: &mut String) -> Result<()> {
        let dialect = syntax.dialect;
        if syntax.skips_ten_days && self.day().is_some_and(|day| SKIPPED_DAYS.contains(&day)) {
            return Err(unfit(
                "lies between 5 and 14 October 1582, which this server's calendar lacks",
            ));
        }
        let literal = match self {
            Value::Null | Value::Placeholder => "NULL".to_owned(),
            Value::Boolean(value) => if *value { "TRUE" } else { "FALSE" }.to_owned(),
            // Hive reads the digits before the sign, and these alone do not fit.
            Value::Integer(i64::MIN) => cast(i64::MIN, "BIGINT"),
            Value::Integer(value) => value.to_string(),
            Value::Float(value) => cast(floating(*value, dialect), "FLOAT"),
            Value::Double(value) => match dialect {
                Dialect::Hive if value.is_normal() => format!("{value:e}"),
                Dialect::Spark if value.is_normal() => format!("{value:e}D"),
                _ => cast(floating(*value, dialect), "DOUBLE"),
            },
            Value::Decimal(digits, scale) => {
                let (text, precision, scale) = decimal(digits, *scale)?;
                cast(text, &format!("DECIMAL({precision},{scale})"))
            }
            // Hive 1.1 misreads `\u`, so an escape would not do.
            Value::Text(text)
                if syntax.text_goes_into_xml && text.contains(['\u{fffe}', '\u{ffff}']) =>
            {
                format!("decode(unhex('{}'), 'UTF-8')", hex::encode(text))
            }
            Value::Text(text) => {
                quote(text, out);
                return Ok(());
            }
            Value::Bytes(bytes) => {
                let text = format!("unhex('{}')", hex::encode(bytes));
                match dialect {
                    Dialect::Impala if syntax.has_binary => format!("CAST({text} AS BINARY)"),
                    _ => text,
                }
            }
            Value::Date(day) if syntax.has_date => format!("DATE '{}'", midnight(*day, 1)?.date()),
            Value::Date(day) => cast(midnight(*day, first_year(dialect))?, "TIMESTAMP"),
            Value::Timestamp(second, nanos) => {
                cast(moment(*second, *nanos, first_year(dialect))?, "TIMESTAMP")
            }
            Value::Months(_) | Value::Duration(..) | Value::Array(_) | Value::Map(_)
                if dialect == Dialect::Impala =>
            {
                return Err(unfit(
                    "is an interval, array or map, for which Impala has no literal",
                ));
            }
            Value::Months(months) => {
                let (sign, months) = (sign(*months < 0), months.unsigned_abs());
                format!(
                    "INTERVAL '{sign}{}-{}' YEAR TO MONTH",
                    months / 12,
                    months % 12
                )
            }
            Value::Duration(seconds, nanos) => duration(*seconds, *nanos),
            Value::Array(items) => return call("array", items, syntax, out),
            Value::Map(items) => return call("map", items, syntax, out),
        };
        *out += &literal;
        Ok(())
    }

    /// For where the grammar takes only a plain number or string, as after LIMIT or in a PARTITION.
    pub(super) fn write_plain(&self, syntax: Syntax, out: &mut String) -> Result<()> {
        *out += &match self {
            Value::Placeholder => "0".to_owned(),
            Value::Float(value) if value.is_finite() => value.to_string(),
            Value::Double(value) if value.is_finite() => value.to_string(),
            Value::Decimal(digits, scale) => decimal(digits, *scale)?.0,
            Value::Date(day) => format!("'{}'", midnight(*day, 1)?.date()),
            Value::Timestamp(second, nanos) => format!("'{}'", moment(*second, *nanos, 1)?),
            Value::Text(text) => {
                quote(text, out);
                return Ok(());
            }
            _ => return self.write(syntax, out),
        };
        Ok(())
    }

    fn day(&self) -> Option<i64> {
        match self {
            Value::Date(day) => Some(*day),
            Value::Timestamp(second, _) => Some(second.div_euclid(86_400)),
            _ => None,
        }
    }
}

/// Hive's optimizer writes constants out and reads them back. That turns -0.0 into 0.0, and a NUL
/// before two digits into an octal escape.
pub(super) fn optimizer_would_change(bound_sql: &str, dialect: Dialect) -> bool {
    let starts_octal = |rest: &str| matches!(rest.as_bytes(), [b'0'..=b'7', b'0'..=b'7', ..]);
    dialect == Dialect::Hive
        && (bound_sql.contains("'-0e0'") || bound_sql.split(r"\000").skip(1).any(starts_octal))
}

fn unfit(why: impl Into<String>) -> Error {
    Error::new(Kind::Data, why)
}

fn sign(negative: bool) -> &'static str {
    if negative { "-" } else { "" }
}

fn cast(text: impl std::fmt::Display, kind: &str) -> String {
    format!("CAST('{text}' AS {kind})")
}

fn call(function: &str, items: &[Value], syntax: Syntax, out: &mut String) -> Result<()> {
    *out += function;
    out.push('(');
    for (at, item) in items.iter().enumerate() {
        if at > 0 {
            *out += ", ";
        }
        item.write(syntax, out)?;
    }
    out.push(')');
    Ok(())
}

fn floating(value: impl LowerExp, dialect: Dialect) -> String {
    let text = format!("{value:e}");
    match dialect {
        Dialect::Impala => text.to_lowercase(),
        Dialect::Hive | Dialect::Spark => text.replace("inf", "Infinity"),
    }
}

/// The plain text, the precision and the scale.
fn decimal(signed: &str, scale: i32) -> Result<(String, usize, usize)> {
    let too_long = || {
        unfit(format!(
            "needs more than the {MOST_DIGITS} digits that a DECIMAL holds"
        ))
    };
    let mut digits = signed
        .trim_start_matches('-')
        .trim_start_matches('0')
        .to_owned();
    let mut scale = i64::from(scale);
    if digits.is_empty() {
        scale = scale.clamp(0, MOST_DIGITS as i64);
    }
    // Zeros at the end may go where they do not fit, since the value stays the same.
    while scale > 0 && scale.max(digits.len() as i64) > MOST_DIGITS as i64 && digits.ends_with('0')
    {
        digits.pop();
        scale -= 1;
    }
    let precision = (digits.len() as i64 - scale.min(0)).max(scale).max(1);
    if precision > MOST_DIGITS as i64 {
        return Err(too_long());
    }
    digits += &"0".repeat(-scale.min(0) as usize);
    let scale = scale.max(0) as usize;
    let unscaled = if digits.is_empty() {
        Ok(0)
    } else {
        digits.parse::<i128>()
    };
    let unscaled = unscaled.map_err(|_| too_long())?;
    let decimal = Decimal {
        unscaled: if signed.starts_with('-') {
            -unscaled
        } else {
            unscaled
        },
        scale: scale as u32,
    };
    Ok((decimal.to_plain(), precision as usize, scale))
}

fn first_year(dialect: Dialect) -> i32 {
    if dialect == Dialect::Impala { 1400 } else { 1 }
}

/// A server turns a time outside its range into NULL, or into another time.
fn moment(second: i64, nanos: u32, first_year: i32) -> Result<NaiveDateTime> {
    let moment = DateTime::from_timestamp(second, nanos).map(|moment| moment.naive_utc());
    let moment = moment.filter(|moment| (first_year..=9999).contains(&moment.year()));
    moment.ok_or_else(|| unfit(format!("lies outside the years {first_year} to 9999")))
}

fn midnight(day: i64, first_year: i32) -> Result<NaiveDateTime> {
    moment(day.saturating_mul(86_400), 0, first_year)
}

fn duration(seconds: i64, nanos: u32) -> String {
    const BILLION: u128 = 1_000_000_000;
    let total = i128::from(seconds) * BILLION as i128 + i128::from(nanos);
    let (sign, total) = (sign(total < 0), total.unsigned_abs());
    let (seconds, nanos) = (total / BILLION, total % BILLION);
    let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
    let seconds = seconds % 60;
    format!("INTERVAL '{sign}{days} {hours:02}:{minutes:02}:{seconds:02}.{nanos:09}' DAY TO SECOND")
}

#[cfg(test)]
mod tests {
    use super::Dialect::{Hive, Impala, Spark};
    use super::*;

    fn written(value: Value, syntax: Syntax) -> String {
        let mut out = String::new();
        value
            .write(syntax, &mut out)
            .map_or_else(|error| error.message, |()| out)
    }

    #[test]
    fn each_dialect_gets_a_literal_of_the_values_type() {
        for (value, dialect, literal) in [
            (Value::Double(1.5), Hive, "1.5e0"),
            (Value::Double(1.5), Spark, "1.5e0D"),
            (Value::Double(1.5), Impala, "CAST('1.5e0' AS DOUBLE)"),
            (Value::Double(f64::NAN), Impala, "CAST('nan' AS DOUBLE)"),
            (
                Value::Float(f32::NEG_INFINITY),
                Hive,
                "CAST('-Infinity' AS FLOAT)",
            ),
            (
                Value::Bytes(vec![0, 255]),
                Impala,
                "CAST(unhex('00ff') AS BINARY)",
            ),
            (
                Value::Timestamp(-1, 5),
                Impala,
                "CAST('1969-12-31 23:59:59.000000005' AS TIMESTAMP)",
            ),
            (
                Value::Timestamp(-20_000_000_000, 0),
                Impala,
                "lies outside the years 1400 to 9999",
            ),
            (
                Value::Date(i64::MAX),
                Hive,
                "lies outside the years 1 to 9999",
            ),
            (
                Value::Duration(-2, 500_000_000),
                Hive,
                "INTERVAL '-0 00:00:01.500000000' DAY TO SECOND",
            ),
        ] {
            assert_eq!(written(value, Syntax::current(dialect)), literal);
        }
    }

    #[test]
    fn old_impala_gets_the_nearest_type_that_it_has() {
        let old = Syntax {
            has_date: false,
            has_binary: false,
            ..Syntax::current(Impala)
        };
        assert_eq!(
            written(Value::Date(1), old),
            "CAST('1970-01-02 00:00:00' AS TIMESTAMP)"
        );
        assert_eq!(written(Value::Bytes(vec![1]), old), "unhex('01')");
    }

    #[test]
    fn a_decimal_keeps_its_value_or_is_refused() {
        let text = |digits: &str, scale| decimal(digits, scale).ok();
        assert_eq!(text("-5", 3), Some(("-0.005".into(), 3, 3)));
        assert_eq!(text("12", -2), Some(("1200".into(), 4, 0)));
        assert_eq!(text("0", i32::MIN), Some(("0".into(), 1, 0)));
        let one = format!("1{}", "0".repeat(40));
        assert_eq!(
            text(&one, 40),
            Some((format!("1.{}", "0".repeat(37)), 38, 37))
        );
        assert_eq!(
            (text("1", 39), text("1", -38), text("1", i32::MIN)),
            (None, None, None)
        );
    }
}
