//! The file format of a new table. The servers' default is text, in which a line break ends a row.

use crate::sql::{Dialect, SKIPPED_DAYS, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Storage {
    HiveParquet,
    /// For the names of columns that Hive's Parquet writer cannot take.
    HiveOrc,
    ImpalaParquet,
    SparkParquet,
    /// The engine's own choice.
    Default,
}

impl Storage {
    pub fn of<'a>(dialect: Dialect, mut columns: impl Iterator<Item = &'a String>) -> Self {
        let splits_name = |c: char| c.is_whitespace() || ",;{}()=".contains(c);
        match dialect {
            Dialect::Hive if columns.any(|name| name.contains(splits_name)) => Self::HiveOrc,
            Dialect::Hive => Self::HiveParquet,
            Dialect::Impala => Self::ImpalaParquet,
            Dialect::Spark => Self::SparkParquet,
            _ => Self::Default,
        }
    }

    pub fn clause(self) -> &'static str {
        match self {
            Self::HiveParquet | Self::ImpalaParquet => " STORED AS PARQUET",
            Self::HiveOrc => " STORED AS ORC",
            Self::SparkParquet => " USING PARQUET",
            Self::Default => "",
        }
    }

    /// Hive writes both formats in a calendar that lacks ten days of 1582, and ORC reads the last
    /// second of 1969 back as the first of 1970.
    pub fn keeps(self, value: &Value) -> bool {
        match (self, value) {
            (Self::HiveOrc, Value::Timestamp(-1, 1_000_000..)) => false,
            (Self::HiveParquet | Self::HiveOrc, _) => {
                !value.day().is_some_and(|day| SKIPPED_DAYS.contains(&day))
            }
            _ => true,
        }
    }
}
