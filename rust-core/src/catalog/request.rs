//! What can be listed.

use super::pattern::Pattern;

/// A listing of the server's catalog, in the columns and the order of ODBC's and JDBC's.
///
/// An absent argument narrows nothing. In a pattern, `%` and `_` are wildcards, and `\` escapes them.
#[derive(Clone, Debug)]
pub enum MetadataRequest {
    /// The catalogs, on a server that has them.
    Catalogs,
    /// The kinds of table.
    TableTypes,
    /// The types of column.
    TypeInfo,
    /// The databases, by a pattern. The name in the filter is not used.
    Schemas(NameFilter),
    /// The tables, by patterns, that have one of these types, or any type if there are none.
    Tables(NameFilter, Vec<String>),
    /// The columns that match a pattern, of the tables that match the filter's patterns.
    Columns(NameFilter, Option<String>),
    /// The functions, by patterns.
    Functions(NameFilter),
    /// The primary key of the table with exactly these names.
    PrimaryKeys(NameFilter),
    /// The foreign keys that the table has.
    ImportedKeys(NameFilter),
    /// The foreign keys that refer to the table.
    ExportedKeys(NameFilter),
    /// The foreign keys that refer to the first table from the second.
    CrossReference(NameFilter, NameFilter),
}

/// Names or patterns for the three parts of a qualified name.
#[derive(Clone, Debug, Default)]
pub struct NameFilter {
    /// Never a pattern. A server without catalogs ignores it.
    pub catalog: Option<String>,
    /// The database.
    pub schema: Option<String>,
    /// The table or function.
    pub name: Option<String>,
}

impl NameFilter {
    /// Whether `name` fits a pattern, for narrowing what no request does.
    pub fn matches(pattern: &str, name: &str) -> bool {
        Pattern::parse(pattern).matches(name)
    }
}
