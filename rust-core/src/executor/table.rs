//! A table's name and columns, and what the servers say of one that is missing or is there.

use arrow_schema::Schema;

use super::handle::Executor;
use crate::batch::Column;
use crate::error::{Error, ErrorKind, Result};
use crate::sql::{Dialect, quote_name};

/// A table's exact names, not yet quoted. An absent or empty part is the session's.
#[derive(Clone, Debug, Default)]
pub struct TablePath {
    /// On a server that has catalogs.
    pub catalog: Option<String>,
    /// The database.
    pub schema: Option<String>,
    /// The table itself.
    pub name: String,
}

impl TablePath {
    pub(super) fn quoted(&self, dialect: Dialect) -> Result<String> {
        let [catalog, schema] =
            [&self.catalog, &self.schema].map(|part| part.as_deref().filter(|p| !p.is_empty()));
        if let Some(catalog) = catalog {
            if matches!(dialect, Dialect::Hive | Dialect::Impala) {
                let message = format!("The catalog {catalog} does not exist: this server has none");
                return Err(with_state(MISSING, message));
            }
            if schema.is_none() {
                let message = format!("A table in the catalog {catalog} needs its database too");
                return Err(Error::new(ErrorKind::BadValue, message));
            }
        }
        // Hive splits a name at its dots even inside backticks, and would find another table.
        if dialect == Dialect::Hive && self.name.contains('.') {
            let message = format!(
                "The table name '{}' holds a dot; give its database separately",
                self.name
            );
            return Err(Error::new(ErrorKind::BadValue, message));
        }
        let parts = [catalog, schema, Some(&self.name)].into_iter().flatten();
        let parts = parts.map(|part| quote_name(part, dialect));
        Ok(parts.collect::<Result<Vec<_>>>()?.join("."))
    }

    pub(super) fn sibling(&self, name: String) -> Self {
        Self {
            name,
            ..self.clone()
        }
    }
}

impl Executor {
    /// The schema that a query of all of the table's columns has.
    pub fn table_schema(&self, table: &TablePath) -> Result<Schema> {
        self.schema_of(&self.table_columns(table)?)
    }

    pub(super) fn table_columns(&self, table: &TablePath) -> Result<Vec<Column>> {
        let dialect = self.connection()?.dialect()?;
        let sql = format!("SELECT * FROM {}", table.quoted(dialect)?);
        self.columns_of(sql, Vec::new())
    }
}

const MISSING: &str = "42S02";
pub(super) const EXISTING: &str = "42S01";

pub(super) fn with_state(sql_state: &str, message: String) -> Error {
    Error {
        sql_state: sql_state.to_owned(),
        ..Error::new(ErrorKind::Syntax, message)
    }
}

/// Whether a statement failed for lack of a table or its database.
pub fn is_missing_table(error: &Error) -> bool {
    const TEXTS: &[&str] = &[
        "Table not found",
        "Table or view not found",
        "TABLE_OR_VIEW_NOT_FOUND",
        "Could not resolve table reference",
        "does not exist",
    ];
    [MISSING, "42P01"].contains(&&*error.sql_state) || says(error, TEXTS)
}

/// Whether a statement failed since a table is already there.
pub fn is_existing_table(error: &Error) -> bool {
    [EXISTING, "42P07"].contains(&&*error.sql_state) || says(error, &["already exists"])
}

/// Most servers give these failures no SQLState of their own.
fn says(error: &Error, texts: &[&str]) -> bool {
    let first_line = error.message.lines().next().unwrap_or_default();
    error.kind == ErrorKind::Server && texts.iter().any(|text| first_line.contains(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_is_quoted_and_stays_one_name() {
        let path = TablePath {
            catalog: Some(String::new()),
            schema: Some("a b".to_owned()),
            name: "x`; drop table y".to_owned(),
        };
        let quoted = path.quoted(Dialect::Hive).unwrap();
        assert_eq!(quoted, "`a b`.`x``; drop table y`");
        assert!(path.sibling("a.b".into()).quoted(Dialect::Hive).is_err());
    }
}
