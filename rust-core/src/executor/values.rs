//! Arrow's rows as values to bind.

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Date32Type, Date64Type, Decimal32Type, Decimal64Type, Decimal128Type, Decimal256Type,
    DurationMicrosecondType, DurationMillisecondType, DurationNanosecondType, DurationSecondType,
    Float16Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type,
    IntervalYearMonthType, TimestampMicrosecondType, TimestampMillisecondType,
    TimestampNanosecondType, TimestampSecondType, UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{Array, RecordBatch, RecordBatchReader, downcast_dictionary_array};
use arrow_schema::{DataType, IntervalUnit, TimeUnit};

use crate::error::{Error, ErrorKind, Result};
use crate::sql::Value;
use crate::statement::Parameters;

const MILLIS_PER_DAY: i64 = 86_400_000;

/// Rows to bind or to load. They are read only on the caller's thread, as R's must be.
pub type Source = Box<dyn RecordBatchReader + Send>;

/// A source's rows, one by one.
pub(super) struct BoundRows {
    source: Source,
    batch: Option<RecordBatch>,
    next: usize,
}

impl BoundRows {
    pub fn of(source: Source) -> Self {
        Self {
            source,
            batch: None,
            next: 0,
        }
    }
}

impl Iterator for BoundRows {
    type Item = Result<Parameters>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(batch) = self.batch.as_ref().filter(|b| self.next < b.num_rows()) {
                self.next += 1;
                return Some(row(batch, self.next - 1));
            }
            match self.source.next()? {
                Ok(batch) => (self.batch, self.next) = (Some(batch), 0),
                Err(cause) => {
                    let message = format!("The bound rows cannot be read: {cause}");
                    return Some(Err(Error::new(ErrorKind::Data, message)));
                }
            }
        }
    }
}

fn row(batch: &RecordBatch, at: usize) -> Result<Parameters> {
    let columns = batch.schema_ref().fields().iter().zip(batch.columns());
    let cells = columns.map(|(field, array)| match value(array, at) {
        Some(value) => Ok(Some(value)),
        None => Err(unsupported(field.name(), field.data_type())),
    });
    cells.collect()
}

pub(super) fn unsupported(column: &str, kind: &DataType) -> Error {
    let message = format!(
        "Column '{column}' has the Arrow type {kind}, which cannot be written here; \
         cast it to a string first"
    );
    Error::new(ErrorKind::Unsupported, message)
}

/// `None` for a type that the servers lack.
fn value(array: &dyn Array, at: usize) -> Option<Value> {
    macro_rules! get {
        ($kind:ty) => {
            array.as_primitive::<$kind>().value(at)
        };
    }
    let decimal =
        |digits: &dyn ToString, scale: &i8| Value::Decimal(digits.to_string(), i32::from(*scale));
    Some(match array.data_type() {
        DataType::Null => Value::Null,
        _ if array.is_null(at) => Value::Null,
        DataType::Boolean => Value::Boolean(array.as_boolean().value(at)),
        DataType::Int8 => Value::Integer(get!(Int8Type).into()),
        DataType::Int16 => Value::Integer(get!(Int16Type).into()),
        DataType::Int32 => Value::Integer(get!(Int32Type).into()),
        DataType::Int64 => Value::Long(get!(Int64Type)),
        DataType::UInt8 => Value::Integer(get!(UInt8Type).into()),
        DataType::UInt16 => Value::Integer(get!(UInt16Type).into()),
        DataType::UInt32 => Value::Long(get!(UInt32Type).into()),
        DataType::UInt64 => decimal(&get!(UInt64Type), &0),
        DataType::Float16 => Value::Float(get!(Float16Type).to_f32()),
        DataType::Float32 => Value::Float(get!(Float32Type)),
        DataType::Float64 => Value::Double(get!(Float64Type)),
        DataType::Decimal32(_, scale) => decimal(&get!(Decimal32Type), scale),
        DataType::Decimal64(_, scale) => decimal(&get!(Decimal64Type), scale),
        DataType::Decimal128(_, scale) => decimal(&get!(Decimal128Type), scale),
        DataType::Decimal256(_, scale) => decimal(&get!(Decimal256Type), scale),
        DataType::Utf8 => Value::Text(array.as_string::<i32>().value(at).into()),
        DataType::LargeUtf8 => Value::Text(array.as_string::<i64>().value(at).into()),
        DataType::Utf8View => Value::Text(array.as_string_view().value(at).into()),
        DataType::Binary => Value::Bytes(array.as_binary::<i32>().value(at).into()),
        DataType::LargeBinary => Value::Bytes(array.as_binary::<i64>().value(at).into()),
        DataType::BinaryView => Value::Bytes(array.as_binary_view().value(at).into()),
        DataType::FixedSizeBinary(_) => Value::Bytes(array.as_fixed_size_binary().value(at).into()),
        DataType::Date32 => Value::Date(get!(Date32Type).into()),
        DataType::Date64 => Value::Date(get!(Date64Type).div_euclid(MILLIS_PER_DAY)),
        DataType::Timestamp(unit, zone) => {
            let (second, nanos) = match unit {
                TimeUnit::Second => split(get!(TimestampSecondType), 0),
                TimeUnit::Millisecond => split(get!(TimestampMillisecondType), 3),
                TimeUnit::Microsecond => split(get!(TimestampMicrosecondType), 6),
                TimeUnit::Nanosecond => split(get!(TimestampNanosecondType), 9),
            };
            match zone {
                Some(_) => Value::Instant(second, nanos),
                None => Value::Timestamp(second, nanos),
            }
        }
        DataType::Duration(unit) => {
            let (seconds, nanos) = match unit {
                TimeUnit::Second => split(get!(DurationSecondType), 0),
                TimeUnit::Millisecond => split(get!(DurationMillisecondType), 3),
                TimeUnit::Microsecond => split(get!(DurationMicrosecondType), 6),
                TimeUnit::Nanosecond => split(get!(DurationNanosecondType), 9),
            };
            Value::Duration(seconds, nanos)
        }
        DataType::Interval(IntervalUnit::YearMonth) => {
            Value::Months(get!(IntervalYearMonthType).into())
        }
        DataType::List(_) => Value::Array(all(&array.as_list::<i32>().value(at))?),
        DataType::LargeList(_) => Value::Array(all(&array.as_list::<i64>().value(at))?),
        DataType::FixedSizeList(..) => Value::Array(all(&array.as_fixed_size_list().value(at))?),
        DataType::Map(..) => {
            let entries = array.as_map().value(at);
            let (keys, values) = (all(entries.column(0))?, all(entries.column(1))?);
            let pairs = keys.into_iter().zip(values);
            Value::Map(pairs.flat_map(<[Value; 2]>::from).collect())
        }
        _ => downcast_dictionary_array! {
            array => value(array.values(), array.key(at).filter(|&key| key < array.values().len())?)?,
            _ => return None,
        },
    })
}

fn all(array: &dyn Array) -> Option<Vec<Value>> {
    (0..array.len()).map(|at| value(array, at)).collect()
}

/// Seconds and nanoseconds, from a count with this many digits of a second.
fn split(count: i64, digits: u32) -> (i64, u32) {
    let per_second = 10_i64.pow(digits);
    let nanos = count.rem_euclid(per_second) as u32 * 10_u32.pow(9 - digits);
    (count.div_euclid(per_second), nanos)
}

#[cfg(test)]
mod tests {
    use arrow_array::{DictionaryArray, Time32SecondArray, TimestampMillisecondArray, UInt64Array};

    use super::*;

    #[test]
    fn a_time_before_1970_keeps_its_fraction() {
        let times = TimestampMillisecondArray::from(vec![-1]);
        assert_eq!(value(&times, 0), Some(Value::Timestamp(-1, 999_000_000)));
    }

    #[test]
    fn the_largest_unsigned_number_does_not_wrap() {
        let expected = Value::Decimal("18446744073709551615".to_owned(), 0);
        assert_eq!(value(&UInt64Array::from(vec![u64::MAX]), 0), Some(expected));
    }

    #[test]
    fn a_slice_of_a_dictionary_gives_its_own_values() {
        let words = DictionaryArray::<Int8Type>::from_iter([Some("a"), None, Some("b")]);
        let expected = vec![Value::Null, Value::Text("b".to_owned())];
        assert_eq!(all(&words.slice(1, 2)), Some(expected));
    }

    #[test]
    fn a_time_of_day_has_no_value() {
        assert_eq!(value(&Time32SecondArray::from(vec![1]), 0), None);
    }
}
