//! The Arrow type of each column.

use arrow_schema::{DECIMAL128_MAX_PRECISION, DataType, Field, IntervalUnit, Schema, TimeUnit};

use crate::batch::{Column, ColumnKind};

/// A nullable field for each column, under its label, with times in `unit`.
pub fn schema(columns: &[Column], unit: TimeUnit) -> Schema {
    let field = |column: &Column| Field::new(&column.label, data_type(column, unit), true);
    Schema::new(Vec::from_iter(columns.iter().map(field)))
}

pub fn data_type(column: &Column, unit: TimeUnit) -> DataType {
    let Column {
        precision, scale, ..
    } = *column;
    // A database behind Kyuubi may have longer decimals, or some with no declared precision.
    let is_decimal128 = (1..=DECIMAL128_MAX_PRECISION.into()).contains(&precision)
        && (0..=precision).contains(&scale);
    match column.kind {
        ColumnKind::Boolean => DataType::Boolean,
        ColumnKind::TinyInt => DataType::Int8,
        ColumnKind::SmallInt => DataType::Int16,
        ColumnKind::Int => DataType::Int32,
        ColumnKind::BigInt => DataType::Int64,
        ColumnKind::Float => DataType::Float32,
        ColumnKind::Double => DataType::Float64,
        ColumnKind::Decimal if is_decimal128 => DataType::Decimal128(precision as u8, scale as i8),
        ColumnKind::Binary => DataType::Binary,
        ColumnKind::Date => DataType::Date32,
        ColumnKind::Timestamp => DataType::Timestamp(unit, None),
        ColumnKind::ZonedTimestamp => DataType::Timestamp(unit, Some("UTC".into())),
        // The only one of Arrow's three intervals that pyarrow can turn into Python's values.
        ColumnKind::YearMonth => DataType::Interval(IntervalUnit::MonthDayNano),
        ColumnKind::DayTime => DataType::Duration(unit),
        ColumnKind::Void => DataType::Null,
        ColumnKind::Decimal
        | ColumnKind::String
        | ColumnKind::Array
        | ColumnKind::Map
        | ColumnKind::Struct
        | ColumnKind::Union => DataType::Utf8,
    }
}
