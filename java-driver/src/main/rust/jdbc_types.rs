//! A column as `java.sql` describes it. The values are those of Apache's driver.

use gs_core::{Column, ColumnKind};

/// A constant of `java.sql.Types`.
pub fn jdbc_type(column: &Column) -> i32 {
    match column.type_name {
        "boolean" => 16,
        "tinyint" => -6,
        "smallint" => 5,
        "int" => 4,
        "bigint" => -5,
        "float" => 6,
        "double" => 8,
        "decimal" => 3,
        "string" | "varchar" => 12,
        "char" => 1,
        "binary" => -2,
        "date" => 91,
        "timestamp" => 93,
        "array" => 2003,
        "map" => 2000,
        "struct" => 2002,
        "void" => 0,
        _ => 1111,
    }
}

pub fn display_size(column: &Column) -> i32 {
    use ColumnKind::{BigInt, Decimal, Double, Float, Int, SmallInt, TinyInt, Void};
    match column.kind {
        TinyInt | SmallInt | Int | BigInt => column.precision + 1,
        Decimal => column.precision.saturating_add(2),
        Float => 24,
        Double => 25,
        Void => 4,
        _ => column.precision,
    }
}
