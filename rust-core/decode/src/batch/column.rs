//! A result column.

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
    pub precision: i32,
    pub scale: i32,
}

const MAX: i32 = i32::MAX;

/// By the server's type id: kind, name, precision and scale.
#[rustfmt::skip]
const TYPES: [(ColumnKind, &str, i32, i32); 23] = {
    use ColumnKind::*;
    [
        (Boolean, "boolean", 1, 0),
        (TinyInt, "tinyint", 3, 0),
        (SmallInt, "smallint", 5, 0),
        (Int, "int", 10, 0),
        (BigInt, "bigint", 19, 0),
        (Float, "float", 7, 7),
        (Double, "double", 15, 15),
        (String, "string", MAX, 0),
        (Timestamp, "timestamp", 29, 9),
        (Binary, "binary", MAX, 0),
        (Array, "array", MAX, 0),
        (Map, "map", MAX, 0),
        (Struct, "struct", MAX, 0),
        (Union, "uniontype", MAX, 0),
        (String, "user_defined", MAX, 0),
        (Decimal, "decimal", 10, 0),
        (Void, "void", 0, 0),
        (Date, "date", 10, 0),
        (String, "varchar", MAX, 0),
        (String, "char", MAX, 0),
        (YearMonth, "interval_year_month", 11, 0),
        (DayTime, "interval_day_time", 29, 0),
        (ZonedTimestamp, "timestamp with local time zone", MAX, 0),
    ]
};

const USER_DEFINED: usize = 14;

impl Column {
    /// A type that is newer than this driver is read as text.
    pub fn of_type(label: &str, type_id: Option<i32>) -> Self {
        let known = type_id.and_then(|id| TYPES.get(usize::try_from(id).ok()?));
        let &(kind, type_name, precision, scale) = known.unwrap_or(&TYPES[USER_DEFINED]);
        Self {
            label: label.to_owned(),
            kind,
            type_name,
            precision,
            scale,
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
        let qualifier = |name| desc.qualifier(name)?.number;
        let mut column = Self::of_type(&desc.name, desc.primitive().map(|p| p.id));
        if let Some(length) = qualifier("characterMaximumLength") {
            column.precision = length;
        }
        if let (ColumnKind::Decimal, Some(precision)) = (column.kind, qualifier("precision")) {
            column.precision = precision;
            column.scale = qualifier("scale").unwrap_or(0);
        }
        column
    }
}
