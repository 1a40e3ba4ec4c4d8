//! Many rows as one string literal, which Hive takes apart as it runs. Hive spends far longer
//! compiling a literal than storing its value.

use super::cell::{Cell, NULL, ROW_END, VALUE_END};

/// One statement that inserts `rows`, in which each value is NULL or has its plain text.
pub(super) fn write_packed(head: &str, rows: &[&[Cell<'_>]]) -> String {
    let mut text = String::new();
    for row in rows {
        for cell in *row {
            match cell.plain {
                Some(plain) => text.push_str(plain),
                None => text.push(NULL),
            }
            text.push(VALUE_END);
        }
        text.pop();
        text.push(ROW_END);
    }
    text.pop();
    let column = |at: usize| {
        let mut cells = rows.iter().map(|row| &row[at]);
        let Some(cell) = cells.find(|cell| cell.plain.is_some()) else {
            return "NULL".to_owned();
        };
        let text = format!("if(v[{at}] = '{NULL}', NULL, v[{at}])");
        match cell.kind.as_deref().unwrap_or_default() {
            "STRING" => text,
            "unhex" => format!("unhex({text})"),
            "BOOLEAN" => format!("lower({text}) = 'true'"),
            kind => format!("CAST({text} AS {kind})"),
        }
    };
    let columns = Vec::from_iter((0..rows[0].len()).map(column)).join(", ");
    format!(
        "{head}SELECT {columns} FROM (SELECT split(r, '{VALUE_END}') v \
         FROM (SELECT explode(split('{text}', '{ROW_END}')) r) packed_rows) packed_values"
    )
}
