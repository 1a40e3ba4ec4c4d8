//! Puts right what servers get wrong within one row.

use super::cells::{Cell, Row};
use super::{Capabilities, Source};
use crate::batch::{Column, ColumnKind};

// Constants of `java.sql.DatabaseMetaData`.
const KEY_NO_ACTION: i32 = 3;
const KEY_NOT_DEFERRABLE: i32 = 7;
const NULLABLE_UNKNOWN: i32 = 2;

const MAX_DECIMAL_DIGITS: i32 = 38;

/// The number by which a front end knows a column's type, for a listing's `DATA_TYPE`.
pub type TypeCodes = fn(&Column) -> i32;

fn set_type_code(row: &mut Row, column: &Column, codes: Option<TypeCodes>) {
    if let Some(code_of) = codes {
        row.set("DATA_TYPE", code_of(column));
    }
}

/// JDBC's name for a column that a server may misname.
pub fn label(sent: &str) -> &str {
    match sent {
        "TABLE_MD" => "TABLE_SCHEM",
        "IS_AUTO_INCREMENT" => "IS_AUTOINCREMENT",
        "KEQ_SEQ" => "KEY_SEQ",
        _ => sent,
    }
}

pub fn row(row: &mut Row, source: Source, capabilities: Capabilities, codes: Option<TypeCodes>) {
    // For "none", servers send NULL, an empty text or the metastore's own name. Programs compare a
    // catalog with the empty one of `Connection.getCatalog`, so that stays as it is sent.
    for (label, cell) in row.labels.iter().zip(row.cells.iter_mut()) {
        let is_catalog = label.ends_with("_CAT") || label.ends_with("_CATALOG");
        let names_none = match cell.text() {
            "" => label.ends_with("_SCHEM"),
            _ => is_catalog && !capabilities.has_catalogs,
        };
        if names_none {
            *cell = Cell::Null;
        }
    }
    match source {
        Source::Columns => column(row, codes),
        Source::Tables if row.get("TABLE_TYPE").text() == "BASE TABLE" => {
            row.set("TABLE_TYPE", "TABLE")
        }
        Source::Types => type_info(row),
        Source::Functions => function(row),
        Source::ForeignKeys => foreign_key(row),
        _ => {}
    }
    for misspelt in ["IS_AUTO_INCREMENT", "KEQ_SEQ"] {
        if row.labels.contains(&misspelt) {
            row.set(misspelt, row.get(label(misspelt)).clone());
        }
    }
}

fn column(row: &mut Row, codes: Option<TypeCodes>) {
    let lacks = |label| *row.get(label) == Cell::Null;
    if lacks("DATA_TYPE") && lacks("NULLABLE") && !lacks("IS_NULLABLE") {
        standard_column(row, codes);
    } else {
        column_type(row, codes);
    }
    row.set_if_null("NULLABLE", NULLABLE_UNKNOWN);
    let is_nullable = match row.get("NULLABLE").number() {
        Some(0) => "NO",
        Some(1) => "YES",
        _ => "",
    };
    row.set("IS_NULLABLE", is_nullable);
    row.set_if_null("IS_AUTOINCREMENT", "NO");
    row.set_if_null("IS_GENERATEDCOLUMN", "NO");
}

/// A row of `information_schema`, which names a type as its database does and gives it no number.
fn standard_column(row: &mut Row, codes: Option<TypeCodes>) {
    let name = row.get("TYPE_NAME").text().to_ascii_lowercase();
    let known = Column::of_type_name(match name.as_str() {
        "integer" | "mediumint" => "int",
        "real" => "float",
        "double precision" => "double",
        "numeric" => "decimal",
        "character" => "char",
        "character varying" | "text" => "varchar",
        "bytea" | "blob" | "varbinary" => "binary",
        "datetime" | "timestamp without time zone" | "timestamp with time zone" => "timestamp",
        name => name,
    });
    set_type_code(
        row,
        &known.unwrap_or_else(|| Column::of_type("", None)),
        codes,
    );
    let length = row.get("BUFFER_LENGTH").clone();
    row.set_if_null("COLUMN_SIZE", length);
    row.set("BUFFER_LENGTH", Cell::Null);
    match row.get("IS_NULLABLE").text() {
        "NO" => row.set("NULLABLE", 0),
        "YES" => row.set("NULLABLE", 1),
        _ => {}
    }
}

/// Spark gives sizes in bytes. The type and size become those that a query of the column reports.
/// The name keeps any parameters, since programs written for Spark read the size from there.
fn column_type(row: &mut Row, codes: Option<TypeCodes>) {
    let declared = row.get("TYPE_NAME").text().to_ascii_uppercase();
    let (name, parameters) = declared.split_once('(').unwrap_or((&declared, ""));
    let Some(known) = Column::of_type_name(name.trim()) else {
        return;
    };
    let mut parameters = parameters
        .split([',', ')'])
        .map(|p| p.trim().parse::<i32>().ok());
    let (size, scale) = (parameters.next().flatten(), parameters.next().flatten());
    row.set("TYPE_NAME", declared.trim());
    set_type_code(row, &known, codes);
    match size {
        Some(size) => row.set("COLUMN_SIZE", size),
        None if create_parameters(&known).is_some() || known.kind == ColumnKind::Boolean => {}
        None => row.set("COLUMN_SIZE", known.precision),
    }
    if known.kind == ColumnKind::Decimal && size.is_some() {
        row.set("DECIMAL_DIGITS", scale.unwrap_or(0));
    }
}

/// What a type takes in parentheses, and the highest value of the first.
fn create_parameters(known: &Column) -> Option<(&'static str, i32)> {
    match known.type_name {
        "decimal" => Some(("precision,scale", MAX_DECIMAL_DIGITS)),
        "varchar" => Some(("length", 65535)),
        "char" => Some(("length", 255)),
        _ => None,
    }
}

/// Servers leave out what a tool needs to write DDL and literals, and call a decimal unsigned.
fn type_info(row: &mut Row) {
    use ColumnKind::{BigInt, Decimal, Double, Float, Int, SmallInt, String, TinyInt};
    let Some(known) = Column::of_type_name(row.get("TYPE_NAME").text()) else {
        return;
    };
    if let Some((parameters, most)) = create_parameters(&known) {
        row.set_if_null("CREATE_PARAMS", parameters);
        row.set_if_null("PRECISION", most);
    }
    row.set_if_null("PRECISION", known.precision);
    if matches!(
        known.kind,
        TinyInt | SmallInt | Int | BigInt | Float | Double | Decimal
    ) {
        row.set("UNSIGNED_ATTRIBUTE", 0);
    }
    if known.kind == Decimal {
        row.set("MAXIMUM_SCALE", MAX_DECIMAL_DIGITS);
    }
    if known.kind == String && known.type_name != "user_defined" {
        row.set_if_null("LITERAL_PREFIX", "'");
        row.set_if_null("LITERAL_SUFFIX", "'");
        row.set("CASE_SENSITIVE", 1);
    }
}

/// Hive names a permanent function `database.name`, and gives it no schema.
fn function(row: &mut Row) {
    let whole = row.get("FUNCTION_NAME").clone();
    if let (Cell::Null, Some((schema, name))) =
        (row.get("FUNCTION_SCHEM"), whole.text().split_once('.'))
    {
        row.set("FUNCTION_SCHEM", schema);
        row.set("FUNCTION_NAME", name);
    }
}

/// No server enforces a key, but they send zeros, which would mean "cascade".
fn foreign_key(row: &mut Row) {
    row.set("UPDATE_RULE", KEY_NO_ACTION);
    row.set("DELETE_RULE", KEY_NO_ACTION);
    row.set("DEFERRABILITY", KEY_NOT_DEFERRABLE);
}
