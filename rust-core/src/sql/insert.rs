//! `INSERT INTO ... VALUES`, taken apart and put together again.

use super::cell::Cell;
use super::description::ColumnType;
use super::lexer::{code_tokens, is_parenthesised, split_list};
use super::literal::optimizer_would_change;
use super::{Dialect, ParsedSql, Syntax, Token, TokenKind};

pub(super) struct Insert<'a> {
    /// All that stands before VALUES.
    pub head: &'a str,
    pub rows: Vec<Vec<Cell<'a>>>,
}

impl<'a> Insert<'a> {
    /// `None` for any other statement, and for rows that depend on a table or a variable.
    /// `types` are those of the columns that a row fills, or empty.
    pub fn parse(sql: &'a str, types: &[ColumnType], dialect: Dialect) -> Option<Self> {
        let code = code_tokens(sql, dialect);
        let is_opaque =
            |token: &Token<'_>| token.is_word("SELECT") || token.kind == TokenKind::Variable;
        if !code.first()?.is_word("INSERT") || code.iter().any(is_opaque) {
            return None;
        }
        let values = code.iter().position(|token| token.is_word("VALUES"))?;
        let row = |tokens: &[Token<'a>]| -> Option<Vec<Cell<'a>>> {
            let cells =
                is_parenthesised(tokens).then(|| split_list(&tokens[1..tokens.len() - 1]))?;
            let types = if types.len() == cells.len() {
                types
            } else {
                &[]
            };
            let cell = |(at, tokens): (usize, &&[Token<'a>])| {
                Cell::parse(
                    sql,
                    tokens,
                    types.get(at).copied().unwrap_or_default(),
                    dialect,
                )
            };
            cells.iter().enumerate().map(cell).collect()
        };
        let rows: Vec<_> = split_list(&code[values + 1..])
            .into_iter()
            .map(row)
            .collect::<Option<_>>()?;
        (!rows.is_empty()).then(|| Self {
            head: &sql[..code[values].start],
            rows,
        })
    }

    fn as_select(&self) -> String {
        let values = match &self.rows[..] {
            [only] => joined(only),
            rows => {
                // The rows' types must be the very same, so each NULL takes its column's.
                let mut kinds = vec![None; rows[0].len()];
                for row in rows {
                    for (kind, cell) in kinds.iter_mut().zip(row) {
                        *kind = kind.or(cell.kind.as_deref());
                    }
                }
                let typed = |(at, cell): (usize, &Cell<'_>)| {
                    let kind = cell.kind.as_deref().or(kinds.get(at).copied().flatten());
                    match kind.and_then(type_name) {
                        Some(name) => format!("CAST({} AS {name})", cell.text),
                        None => cell.text.to_string(),
                    }
                };
                let row = |row: &Vec<Cell<'_>>| {
                    Vec::from_iter(row.iter().enumerate().map(typed)).join(", ")
                };
                format!(
                    "inline(array(struct({})))",
                    Vec::from_iter(rows.iter().map(row)).join("), struct(")
                )
            }
        };
        format!("{}SELECT {values} FROM (SELECT 1) one_row", self.head)
    }
}

/// The SQL type, if the kind names one.
fn type_name(kind: &str) -> Option<&str> {
    match kind {
        "unhex" => Some("BINARY"),
        _ => kind
            .starts_with(|c: char| c.is_ascii_uppercase())
            .then_some(kind),
    }
}

fn joined(row: &[Cell<'_>]) -> String {
    Vec::from_iter(row.iter().map(|cell| &*cell.text)).join(", ")
}

/// Adds a row to the list that follows `VALUES`.
pub(super) fn append_values(row: &[Cell<'_>], rows: &mut String) {
    let start = if rows.is_empty() { "(" } else { ", (" };
    rows.extend([start, &joined(row), ")"]);
}

/// Keeps bound values whole where Hive would garble them.
pub fn for_bound_values(mut statement: ParsedSql, syntax: Syntax) -> ParsedSql {
    statement.unoptimized = optimizer_would_change(&statement.text, syntax.dialect);
    let insert = syntax
        .values_are_text
        .then(|| Insert::parse(&statement.text, &[], syntax.dialect));
    if let Some(insert) = insert.flatten() {
        statement.text = insert.as_select();
    }
    statement
}
