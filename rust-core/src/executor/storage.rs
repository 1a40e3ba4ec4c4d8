//! The file format of a table, and the values that it would change.

use crate::sql::{Dialect, SKIPPED_DAYS, Value};

/// The servers' default is text, in which a line break ends a row. So a new table is not.
pub(super) fn format_clause<'a>(
    dialect: Dialect,
    mut columns: impl Iterator<Item = &'a String>,
) -> &'static str {
    // Hive's Parquet writer cannot take such a name.
    let splits_name = |c: char| c.is_whitespace() || ",;{}()=".contains(c);
    match dialect {
        Dialect::Hive if columns.any(|name| name.contains(splits_name)) => " STORED AS ORC",
        Dialect::Hive | Dialect::Impala => " STORED AS PARQUET",
        Dialect::Spark => " USING PARQUET",
        _ => "",
    }
}

#[derive(Clone)]
pub(super) enum Storage {
    /// Its value is a folder's name, and an empty one or NULL gets a name of the server's own.
    Partition {
        keeps_null: bool,
    },
    HiveParquet,
    HiveOrc,
    Text {
        forbidden: Vec<char>,
        null: String,
    },
    Other,
}

impl Storage {
    /// That of the columns that are no partition's, from the rows of `DESCRIBE FORMATTED`.
    pub fn described(rows: &[Vec<String>], dialect: Dialect) -> Self {
        let property = |key: &str| property(rows, key);
        let serde = property("SerDe Library:").or_else(|| property("Serde Library"));
        // Spark's own formats may show Hive's default in its place.
        let serde = serde.filter(|_| property("Provider").is_none_or(|name| name == "hive"));
        match serde.unwrap_or_default().rsplit('.').next() {
            Some("ParquetHiveSerDe") if dialect == Dialect::Hive => Self::HiveParquet,
            Some("OrcSerde") if dialect == Dialect::Hive => Self::HiveOrc,
            Some("LazySimpleSerDe") => {
                let is_escaped = property("escape.delim").is_some();
                let format = property("InputFormat:").or_else(|| property("InputFormat"));
                let mut forbidden = Vec::new();
                if format.is_some_and(|name| name.ends_with("TextInputFormat"))
                    && !(is_escaped && property("serialization.escape.crlf") == Some("true"))
                {
                    forbidden.extend(['\n', '\r']);
                }
                if !is_escaped {
                    let text = property("field.delim").or_else(|| property("serialization.format"));
                    forbidden.push(text.map_or('\u{1}', delimiter));
                }
                let null = property("serialization.null.format").unwrap_or(r"\N");
                let null = null.replace(r"\\", r"\");
                Self::Text { forbidden, null }
            }
            _ => Self::Other,
        }
    }

    /// Ends the message about a value that it would not keep.
    pub fn place(&self) -> &'static str {
        match self {
            Self::Partition { .. } => " as a partition's name",
            Self::HiveParquet | Self::HiveOrc => " in Hive's calendar for this file format",
            Self::Text { .. } => {
                " in a text file: a line break, the delimiter or the sign for NULL"
            }
            Self::Other => "",
        }
    }

    /// Hive writes Parquet and ORC in a calendar that lacks ten days of 1582, and ORC reads the last
    /// second of 1969 back as the first of 1970.
    pub fn keeps(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Partition { keeps_null }, Value::Null) => *keeps_null,
            (Self::Partition { .. }, Value::Text(text)) => !text.is_empty(),
            (Self::Text { forbidden, null }, Value::Text(text)) => {
                text != null && !text.contains(&forbidden[..])
            }
            (Self::HiveOrc, Value::Timestamp(-1, 1_000_000..)) => false,
            (Self::HiveParquet | Self::HiveOrc, _) => {
                !value.day().is_some_and(|day| SKIPPED_DAYS.contains(&day))
            }
            _ => true,
        }
    }
}

/// Hive and Impala give it the cell after its key's. Spark lists a format's properties in one cell.
fn property<'a>(rows: &'a [Vec<String>], key: &str) -> Option<&'a str> {
    let mut pairs = rows.iter().flat_map(|row| row.windows(2));
    pairs.find_map(|pair| match pair[0].trim() {
        "Storage Properties" => {
            let mut listed = pair[1].strip_prefix('[')?.strip_suffix(']')?.split(", ");
            listed.find_map(|entry| entry.strip_prefix(key)?.strip_prefix('='))
        }
        name => (name == key).then(|| pair[1].trim_matches(' ')),
    })
}

/// It is shown as a byte's number, or as Java would write it in a string.
fn delimiter(text: &str) -> char {
    let code = match text.strip_prefix(r"\u") {
        Some(hex) => u32::from_str_radix(hex, 16).ok(),
        None if text == r"\t" => Some(9),
        None => text.parse().ok(),
    };
    let first = || text.chars().next();
    code.and_then(char::from_u32).or_else(first).unwrap_or(' ')
}
