//! Many rows as one string literal, which Hive takes apart as it runs. Hive spends far longer
//! compiling a literal than storing its value.

use super::cell::{Cell, NULL, ROW_END, VALUE_END};

/// Adds a row, in which each value is NULL or has its plain text.
pub(super) fn append_packed(row: &[Cell<'_>], rows: &mut String) {
    for cell in row {
        match cell.plain {
            Some(plain) => rows.push_str(plain),
            None => rows.push(NULL),
        }
        rows.push(VALUE_END);
    }
    rows.pop();
    rows.push(ROW_END);
}

/// One statement that inserts those `rows`. A column of nothing but NULL has no kind.
pub(super) fn write_packed(head: &str, rows: &str, kinds: &[Option<String>]) -> String {
    let text = rows.strip_suffix(ROW_END).unwrap_or(rows);
    let column = |(at, kind): (usize, &Option<String>)| {
        let Some(kind) = kind else {
            return "NULL".to_owned();
        };
        let text = format!("if(v[{at}] = '{NULL}', NULL, v[{at}])");
        match kind.as_str() {
            "STRING" => text,
            "unhex" => format!("unhex({text})"),
            "BOOLEAN" => format!("lower({text}) = 'true'"),
            kind => format!("CAST({text} AS {kind})"),
        }
    };
    let columns = Vec::from_iter(kinds.iter().enumerate().map(column)).join(", ");
    format!(
        "{head}SELECT {columns} FROM (SELECT split(r, '{VALUE_END}') v \
         FROM (SELECT explode(split('{text}', '{ROW_END}')) r) packed_rows) packed_values"
    )
}
