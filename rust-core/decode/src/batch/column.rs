//! A result column, as JDBC describes it.

use crate::wire::ColumnDesc;

/// How a column's values are laid out and converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    Boolean,
    TinyInt,
    SmallInt,
    Int,
    BigInt,
    Float,
    Double,
    Decimal,
    String,
    Binary,
    Date,
    Timestamp,
    ZonedTimestamp,
    YearMonth,
    DayTime,
    Array,
    Map,
    Struct,
    Union,
    Void,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub label: String,
    pub kind: ColumnKind,
    pub type_name: &'static str,
    /// A constant of `java.sql.Types`.
    pub jdbc_type: i32,
    pub precision: i32,
    pub scale: i32,
    pub display_size: i32,
}

const MAX: i32 = i32::MAX;
const OTHER: i32 = 1111;

/// By the server's type id: kind, name, JDBC type, precision, scale and display size.
#[rustfmt::skip]
const TYPES: [(ColumnKind, &str, i32, i32, i32, i32); 23] = {
    use ColumnKind::*;
    [
        (Boolean, "boolean", 16, 1, 0, 1),
        (TinyInt, "tinyint", -6, 3, 0, 4),
        (SmallInt, "smallint", 5, 5, 0, 6),
        (Int, "int", 4, 10, 0, 11),
        (BigInt, "bigint", -5, 19, 0, 20),
        (Float, "float", 6, 7, 7, 24),
        (Double, "double", 8, 15, 15, 25),
        (String, "string", 12, MAX, 0, MAX),
        (Timestamp, "timestamp", 93, 29, 9, 29),
        (Binary, "binary", -2, MAX, 0, MAX),
        (Array, "array", 2003, MAX, 0, MAX),
        (Map, "map", 2000, MAX, 0, MAX),
        (Struct, "struct", 2002, MAX, 0, MAX),
        (Union, "uniontype", OTHER, MAX, 0, MAX),
        (String, "user_defined", OTHER, MAX, 0, MAX),
        (Decimal, "decimal", 3, 10, 0, 12),
        (Void, "void", 0, 0, 0, 4),
        (Date, "date", 91, 10, 0, 10),
        (String, "varchar", 12, MAX, 0, MAX),
        (String, "char", 1, MAX, 0, MAX),
        (YearMonth, "interval_year_month", OTHER, 11, 0, 11),
        (DayTime, "interval_day_time", OTHER, 29, 0, 29),
        (ZonedTimestamp, "timestamp with local time zone", OTHER, MAX, 0, MAX),
    ]
};

const USER_DEFINED: usize = 14;

impl Column {
    /// A type that is newer than this driver is read as text.
    pub fn of_type(label: &str, type_id: Option<i32>) -> Self {
        let known = type_id.and_then(|id| TYPES.get(usize::try_from(id).ok()?));
        let &(kind, type_name, jdbc_type, precision, scale, display_size) =
            known.unwrap_or(&TYPES[USER_DEFINED]);
        Self {
            label: label.to_owned(),
            kind,
            type_name,
            jdbc_type,
            precision,
            scale,
            display_size,
        }
    }

    /// An unlabelled column of the type with this name, in any case and without parameters.
    pub fn of_type_name(name: &str) -> Option<Self> {
        let id = TYPES.iter().position(|t| t.1.eq_ignore_ascii_case(name))?;
        Some(Self::of_type("", Some(id as i32)))
    }

    /// The label without what stands before its last dot. Hive labels the columns of a `*` as
    /// `table.column`.
    pub fn name(&self) -> &str {
        self.label.rsplit('.').next().unwrap_or_default()
    }

    /// The `table` of such a label. Spark and Impala label an expression with its text, such as
    /// `avg(t.c)` or `1.5`, which names none.
    pub fn table(&self) -> Option<&str> {
        let (table, _) = self.label.rsplit_once('.')?;
        let in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
        (table.chars().all(in_name) && !table.chars().all(char::is_numeric)).then_some(table)
    }

    /// The most that one value can take in a reply, if its type sets a limit.
    pub fn max_bytes(&self) -> Option<usize> {
        use ColumnKind::{BigInt, Boolean, Double, Float, Int, SmallInt, TinyInt, Void};
        const MAX_UTF8: usize = 4;
        match self.kind {
            Boolean | TinyInt | SmallInt | Int | BigInt | Float | Double | Void => Some(8),
            _ if self.precision == MAX => None,
            _ => Some((usize::try_from(self.precision).ok()? + 1) * MAX_UTF8),
        }
    }

    pub fn described(desc: &ColumnDesc) -> Self {
        let entry = desc.type_desc.entries.first();
        let primitive = entry.and_then(|entry| entry.primitive.as_ref());
        let qualifier = |name| primitive?.qualifiers.as_ref()?.by_name.get(name)?.number;
        let mut column = Self::of_type(&desc.name, primitive.map(|p| p.id));
        if let Some(length) = qualifier("characterMaximumLength") {
            (column.precision, column.display_size) = (length, length);
        }
        if let (ColumnKind::Decimal, Some(precision)) = (column.kind, qualifier("precision")) {
            (column.precision, column.display_size) = (precision, precision.saturating_add(2));
            column.scale = qualifier("scale").unwrap_or(0);
        }
        column
    }
}
