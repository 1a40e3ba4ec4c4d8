//! Bound values, written as literals. The servers have no parameters of their own.

use std::fmt::{Display, LowerExp};
use std::ops::Range;

use chrono::{DateTime, Datelike, NaiveDateTime};

use super::place::{Arithmetic, Place};
use super::strings::{has_no_literal, string_literal};
use super::{Dialect, Syntax};
use crate::batch::Decimal;
use crate::error::{Error, ErrorKind, Result};

pub(super) const MAX_DIGITS: usize = 38;
/// 5 to 14 October 1582.
pub const SKIPPED_DAYS: Range<i64> = -141_437..-141_427;
/// From the year 1 to 9999.
const MAX_DAYS: u64 = 3_652_058;
/// A double holds any decimal of this many digits.
const DOUBLE_DIGITS: usize = 15;

/// A parameter, or a cell of a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Of any type.
    Null,
    /// Stands in for a value that is not known yet, where only the statement's columns matter.
    Placeholder,
    /// `BOOLEAN`.
    Boolean(bool),
    /// Of a type that has at most 32 bits.
    Integer(i64),
    /// `BIGINT`.
    Long(i64),
    /// `FLOAT`.
    Float(f32),
    /// `DOUBLE`.
    Double(f64),
    /// The unscaled value's digits, with their sign, and the scale.
    Decimal(String, i32),
    /// `STRING`, `VARCHAR` or `CHAR`.
    Text(String),
    /// `BINARY`.
    Bytes(Vec<u8>),
    /// Days since 1970 in the proleptic calendar.
    Date(i64),
    /// The wall-clock time, counted as if it were UTC, and nanoseconds.
    Timestamp(i64, u32),
    /// Seconds since 1970 in UTC, and nanoseconds. Spark's `TIMESTAMP` is one; the other servers get
    /// its wall-clock time in UTC.
    Instant(i64, u32),
    /// An interval of years and months.
    Months(i64),
    /// Seconds, and nanoseconds to add to them.
    Duration(i64, u32),
    /// Its elements have one type.
    Array(Vec<Value>),
    /// Keys and values by turns.
    Map(Vec<Value>),
}

impl Value {
    /// A bare number or a quoted date takes its meaning from what stands beside it, and applications
    /// rely on that. So a literal has a type of its own only where the plain form fails or misleads.
    pub(super) fn literal(&self, place: Place, syntax: Syntax) -> Result<String> {
        if syntax.skips_ten_days && self.day().is_some_and(|day| SKIPPED_DAYS.contains(&day)) {
            return Err(unfit(
                "lies between 5 and 14 October 1582, which this server's calendar lacks",
            ));
        }
        let dialect = syntax.dialect;
        // Impala puts no DOUBLE into a narrower column. Elsewhere one type lets a batch be merged.
        let stores_typed =
            place == Place::Stored && matches!(dialect, Dialect::Hive | Dialect::Spark);
        match (self, place) {
            (&Value::Instant(second, nanos), _) if dialect != Dialect::Spark => {
                Value::Timestamp(second, nanos).literal(place, syntax)
            }
            (_, Place::Column) => self.typed(syntax),
            (_, Place::Command | Place::Constant | Place::Count) => self.constant(place, syntax),
            (Value::Date(_) | Value::Timestamp(..), _) if time_needs_type(place, dialect) => {
                self.typed(syntax)
            }
            (Value::Long(value), Place::Operand(with)) if widens(*value, with, dialect) => {
                self.typed(syntax)
            }
            // A DOUBLE or DECIMAL column is to get 0.1, not 0.10000000149.
            (Value::Float(value), _) if stores_typed => {
                Value::Double(value.to_string().parse().unwrap_or(f64::NAN)).typed(syntax)
            }
            (Value::Double(_) | Value::Decimal(..), _) if stores_typed => self.typed(syntax),
            (Value::Decimal(digits, scale), _) => {
                let (text, precision, _) = decimal(digits, *scale)?;
                match text.parse() {
                    Ok(whole) => Value::Long(whole).literal(place, syntax),
                    // Old Hive reads these digits as a double.
                    _ if syntax.values_are_text && precision > DOUBLE_DIGITS => self.typed(syntax),
                    _ => Ok(text),
                }
            }
            _ => self.plain(syntax)?.map_or_else(|| self.typed(syntax), Ok),
        }
    }

    /// A number's digits or a time's text, as Java prints them; `None` if they would not do.
    fn plain(&self, syntax: Syntax) -> Result<Option<String>> {
        let dialect = syntax.dialect;
        Ok(match self {
            // Hive reads the digits before the sign, and these alone do not fit.
            Value::Long(value) if *value != i64::MIN => Some(value.to_string()),
            Value::Float(value) if has_digits(f64::from(*value)) => Some(digits(*value, dialect)),
            Value::Double(value) if has_digits(*value) => Some(digits(*value, dialect)),
            Value::Decimal(digits, scale) => Some(decimal(digits, *scale)?.0),
            Value::Date(day) => {
                let first_year = if syntax.has_date {
                    1
                } else {
                    first_year(dialect)
                };
                Some(format!("'{}'", midnight(*day, first_year)?.date()))
            }
            Value::Timestamp(second, nanos) => {
                let whole = moment(*second, 0, first_year(dialect))?;
                if *nanos == 0 && syntax.compares_times_as_text {
                    return Ok(Some(format!("'{whole}'")));
                }
                let fraction = format!("{nanos:09}");
                Some(format!("'{whole}.{:0<1}'", fraction.trim_end_matches('0')))
            }
            _ => None,
        })
    }

    /// For where the grammar takes no expression.
    fn constant(&self, place: Place, syntax: Syntax) -> Result<String> {
        match self {
            Value::Placeholder => Ok("0".to_owned()),
            Value::Long(value) => Ok(value.to_string()),
            Value::Float(value) if place == Place::Count => Ok(value.to_string()),
            Value::Double(value) if place == Place::Count => Ok(value.to_string()),
            Value::Text(text) if has_no_literal(text, syntax) => Err(unfit(
                "holds a quote, a backslash or ${, which cannot be written in this place \
                 unless spark.sql.parser.escapedStringLiterals is false",
            )),
            Value::Text(text) => string_literal(text, syntax),
            _ => self.plain(syntax)?.map_or_else(|| self.typed(syntax), Ok),
        }
    }

    /// A literal of the value's own type.
    fn typed(&self, syntax: Syntax) -> Result<String> {
        let dialect = syntax.dialect;
        Ok(match self {
            Value::Null | Value::Placeholder => "NULL".to_owned(),
            Value::Boolean(value) => value.to_string(),
            Value::Integer(value) => value.to_string(),
            Value::Long(i64::MIN) => cast(i64::MIN, "BIGINT"),
            Value::Long(value) => format!("CAST({value} AS BIGINT)"),
            Value::Float(value) => match dialect {
                Dialect::Trino | Dialect::Postgres => cast(floating(*value, dialect), "REAL"),
                _ => cast(floating(*value, dialect), "FLOAT"),
            },
            Value::Double(value) => match dialect {
                Dialect::Hive if value.is_normal() => format!("{value:e}"),
                Dialect::Spark if value.is_normal() => format!("{value:e}D"),
                Dialect::Postgres => cast(floating(*value, dialect), "DOUBLE PRECISION"),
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
            Value::Text(text) => string_literal(text, syntax)?,
            Value::Bytes(bytes) => binary(&hex::encode(bytes), syntax),
            Value::Date(day) if syntax.has_date => format!("DATE '{}'", midnight(*day, 1)?.date()),
            Value::Date(day) => cast(midnight(*day, first_year(dialect))?, "TIMESTAMP"),
            Value::Timestamp(second, nanos) => {
                let moment = moment(*second, *nanos, first_year(dialect))?;
                match dialect {
                    _ if dialect.is_standard() => format!("TIMESTAMP '{moment}'"),
                    _ if syntax.has_timestamp_ntz => cast(moment, "TIMESTAMP_NTZ"),
                    _ => cast(moment, "TIMESTAMP"),
                }
            }
            Value::Instant(second, nanos) => cast(instant(*second, *nanos)?, "TIMESTAMP"),
            Value::Array(items) if dialect.is_standard() => {
                format!("ARRAY[{}]", list(items, syntax)?)
            }
            Value::Months(_) | Value::Duration(..) | Value::Array(_) | Value::Map(_)
                if !matches!(dialect, Dialect::Hive | Dialect::Spark) =>
            {
                return Err(unfit(format!(
                    "is an interval, array or map, for which the driver has no literal on {dialect:?}"
                )));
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
            Value::Array(items) => format!("array({})", list(items, syntax)?),
            Value::Map(items) => format!("map({})", list(items, syntax)?),
        })
    }

    pub(crate) fn day(&self) -> Option<i64> {
        match self {
            Value::Date(day) => Some(*day),
            Value::Timestamp(second, _) | Value::Instant(second, _) => {
                Some(second.div_euclid(86_400))
            }
            _ => None,
        }
    }
}

fn time_needs_type(place: Place, dialect: Dialect) -> bool {
    match (place, dialect) {
        // They never take a string for a time.
        (_, Dialect::Trino | Dialect::Flink) => true,
        // Spark stores no string in a column of another type, but adds an interval to one.
        (Place::Stored, Dialect::Spark) => true,
        (Place::Operand(with), Dialect::Spark) if with.is_with_interval => false,
        (Place::Operand(with), _) => !with.is_indirect,
        _ => false,
    }
}

/// Digits that fit 32 bits are read as an INT, and arithmetic on those overflows.
fn widens(value: i64, with: Arithmetic, dialect: Dialect) -> bool {
    let days = with
        .term_factor
        .map(|factor| factor.saturating_mul(value.unsigned_abs()));
    match dialect {
        _ if with.needs_int => false,
        // It widens each result itself.
        Dialect::Impala => false,
        // An INT can be added to a date, and a BIGINT cannot.
        _ => days.is_none_or(|days| days > MAX_DAYS),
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
    Error::new(ErrorKind::Data, why)
}

fn sign(negative: bool) -> &'static str {
    if negative { "-" } else { "" }
}

fn cast(text: impl Display, kind: &str) -> String {
    format!("CAST('{text}' AS {kind})")
}

/// A nested value has nothing beside it to take a type from.
fn list(items: &[Value], syntax: Syntax) -> Result<String> {
    let items = items.iter().map(|item| item.literal(Place::Column, syntax));
    Ok(items.collect::<Result<Vec<_>>>()?.join(", "))
}

fn binary(hex: &str, syntax: Syntax) -> String {
    match syntax.dialect {
        Dialect::Impala if syntax.has_binary => format!("CAST(unhex('{hex}') AS BINARY)"),
        Dialect::Postgres => format!(r"CAST(E'\\x{hex}' AS BYTEA)"),
        Dialect::Trino => format!("CAST(X'{hex}' AS VARBINARY)"),
        Dialect::Flink => format!("CAST(X'{hex}' AS BYTES)"),
        _ => format!("unhex('{hex}')"),
    }
}

fn floating(value: impl LowerExp, dialect: Dialect) -> String {
    let text = format!("{value:e}");
    match dialect {
        Dialect::Impala => text.to_lowercase(),
        _ => text.replace("inf", "Infinity"),
    }
}

/// Bare digits would lose the sign of a zero, and servers refuse them for a subnormal.
fn has_digits(value: f64) -> bool {
    value.is_normal() || value.to_bits() == 0
}

/// Hive and Spark read an exponent as a double, and other fractions as decimals. Impala reads both
/// as decimals, and its rows are merged only where they have no exponent.
fn digits<F: Display + LowerExp + Copy + Into<f64>>(value: F, dialect: Dialect) -> String {
    let with_point = |text: &str| format!("{text}{}", if text.contains('.') { "" } else { ".0" });
    let without_exponent = match dialect {
        Dialect::Impala => 1e-20..1e18,
        _ => 1e-3..1e7,
    };
    let size = value.into().abs();
    match format!("{value:e}").split_once('e') {
        Some((mantissa, exponent)) if size != 0.0 && !without_exponent.contains(&size) => {
            format!("{}E{exponent}", with_point(mantissa))
        }
        _ => with_point(&value.to_string()),
    }
}

/// The plain text, the precision and the scale.
fn decimal(signed: &str, scale: i32) -> Result<(String, usize, usize)> {
    let too_long = || {
        unfit(format!(
            "needs more than the {MAX_DIGITS} digits that a DECIMAL holds"
        ))
    };
    let mut digits = signed
        .trim_start_matches('-')
        .trim_start_matches('0')
        .to_owned();
    let mut scale = i64::from(scale);
    if digits.is_empty() {
        scale = scale.clamp(0, MAX_DIGITS as i64);
    }
    // Zeros at the end may go where they do not fit, since the value stays the same.
    while scale > 0 && scale.max(digits.len() as i64) > MAX_DIGITS as i64 && digits.ends_with('0') {
        digits.pop();
        scale -= 1;
    }
    let precision = (digits.len() as i64 - scale.min(0)).max(scale).max(1);
    if precision > MAX_DIGITS as i64 {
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

/// As Hive and Spark read it in any session's zone.
pub(crate) fn instant(second: i64, nanos: u32) -> Result<String> {
    Ok(format!("{} UTC", moment(second, nanos, 1)?))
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
        let literal = value.literal(Place::Column, syntax);
        literal.unwrap_or_else(|error| error.message)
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
