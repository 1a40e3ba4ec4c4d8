//! `INSERT INTO ... VALUES`, taken apart and put together again.

use super::lexer::{code_tokens, is_parenthesised, split_call, split_list};
use super::literal::optimizer_would_change;
use super::{Dialect, ParsedSql, Syntax, Token, TokenKind};

/// Deeper values are compared by their text.
const MAX_TYPE_DEPTH: usize = 16;
const BIGINT: &str = "BIGINT";

pub(super) struct Insert<'a> {
    /// All that stands before VALUES.
    pub head: &'a str,
    pub rows: Vec<Vec<Cell<'a>>>,
}

pub(super) struct Cell<'a> {
    pub text: &'a str,
    /// Values of one kind keep their meaning when a server gives them a common type.
    /// `None` is NULL, which goes with any.
    pub kind: Option<String>,
}

impl<'a> Insert<'a> {
    /// `None` for any other statement, and for rows that depend on a table or a variable.
    pub fn parse(sql: &'a str, dialect: Dialect) -> Option<Self> {
        let code = code_tokens(sql, dialect);
        let is_opaque =
            |token: &Token<'_>| token.is_word("SELECT") || token.kind == TokenKind::Variable;
        if !code.first()?.is_word("INSERT") || code.iter().any(is_opaque) {
            return None;
        }
        let values = code.iter().position(|token| token.is_word("VALUES"))?;
        let cell = |tokens: &[Token<'a>]| {
            let text = &sql[tokens.first()?.start..tokens.last()?.end()];
            let is_null = matches!(tokens, [only] if only.is_word("NULL"));
            let kind = (!is_null).then(|| match kind(tokens, dialect, 0) {
                kind if kind == "INT" => BIGINT.to_owned(),
                kind => kind,
            });
            Some(Cell { text, kind })
        };
        let row = |tokens: &[Token<'a>]| -> Option<Vec<Cell<'a>>> {
            let cells =
                is_parenthesised(tokens).then(|| split_list(&tokens[1..tokens.len() - 1]))?;
            cells.into_iter().map(cell).collect()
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
            [only] => joined(only, |cell| cell.text.to_owned()),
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
                        None => cell.text.to_owned(),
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

fn joined(row: &[Cell<'_>], write: fn(&Cell<'_>) -> String) -> String {
    row.iter().map(write).collect::<Vec<_>>().join(", ")
}

/// One statement that inserts `rows`.
pub(super) fn write_insert(head: &str, rows: &[&[Cell<'_>]]) -> String {
    let rows: Vec<_> = rows
        .iter()
        .map(|row| joined(row, |cell| cell.text.to_owned()))
        .collect();
    format!("{head}VALUES ({})", rows.join("), ("))
}

/// Keeps bound values whole where Hive would garble them.
pub fn for_bound_values(mut statement: ParsedSql, syntax: Syntax) -> ParsedSql {
    statement.unoptimized = optimizer_would_change(&statement.text, syntax.dialect);
    let insert = syntax
        .values_are_text
        .then(|| Insert::parse(&statement.text, syntax.dialect));
    if let Some(insert) = insert.flatten() {
        statement.text = insert.as_select();
    }
    statement
}

/// The value's type where its form tells it, else its text: the same text has the same type.
fn kind(tokens: &[Token<'_>], dialect: Dialect, depth: usize) -> String {
    let upper = |tokens: &[Token<'_>]| {
        tokens
            .iter()
            .map(|t| t.text.to_ascii_uppercase())
            .collect::<String>()
    };
    let kinds = |items: &mut dyn Iterator<Item = &&[Token<'_>]>| {
        let kinds = items.map(|item| kind(item, dialect, depth + 1));
        Vec::from_iter(kinds.collect::<std::collections::BTreeSet<_>>()).join("|")
    };
    let known = match (
        tokens,
        split_call(tokens).filter(|_| depth < MAX_TYPE_DEPTH),
    ) {
        ([only], _) if only.kind == TokenKind::String => Some("STRING".to_owned()),
        ([only], _) if only.is_any(&["TRUE", "FALSE"]) => Some("BOOLEAN".to_owned()),
        ([name, text], _)
            if name.is_any(&["DATE", "TIMESTAMP"]) && text.kind == TokenKind::String =>
        {
            Some(upper(&tokens[..1]))
        }
        (_, Some((name, items))) if name.is_word("CAST") && items.len() == 1 => {
            let at = items[0].iter().rposition(|token| token.is_word("AS"));
            at.map(|at| widest_of_its_scale(upper(&items[0][at + 1..])))
        }
        (_, Some((name, items))) if name.is_word("decode") && items.len() == 2 => {
            Some("STRING".to_owned())
        }
        (_, Some((name, _))) if name.is_word("unhex") => Some("unhex".to_owned()),
        (_, Some((name, items))) if name.is_word("array") => {
            Some(format!("array<{}>", kinds(&mut items.iter())))
        }
        (_, Some((name, items))) if name.is_word("map") => {
            let (keys, values) = (
                kinds(&mut items.iter().step_by(2)),
                kinds(&mut items.iter().skip(1).step_by(2)),
            );
            Some(format!("map<{keys},{values}>"))
        }
        _ => number_kind(&upper(tokens), dialect),
    };
    known.unwrap_or_else(|| tokens.iter().flat_map(|token| [" ", token.text]).collect())
}

/// A common scale would add zeros to some values, which a STRING column would keep.
fn widest_of_its_scale(kind: String) -> String {
    match kind
        .strip_prefix("DECIMAL(")
        .and_then(|rest| rest.split_once(','))
    {
        Some((_, scale)) => format!("DECIMAL(38,{scale}"),
        None => kind,
    }
}

fn number_kind(text: &str, dialect: Dialect) -> Option<String> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let is_double = |text: &str| text.parse::<f64>().is_ok();
    Some(match digits.split_once('.') {
        _ if digits.parse::<i32>().is_ok() => "INT".to_owned(),
        _ if digits.parse::<i64>().is_ok() => BIGINT.to_owned(),
        _ if digits.strip_suffix('D').is_some_and(is_double) => "DOUBLE".to_owned(),
        _ if dialect == Dialect::Hive && digits.contains('E') && is_double(digits) => {
            "DOUBLE".to_owned()
        }
        // Impala stores no number as text, so a common scale is harmless while it fits a DECIMAL.
        // Short ones stay apart, since their common type still converts to a double exactly.
        Some((whole, fraction))
            if dialect == Dialect::Impala
                && (whole.len() <= 18 && fraction.len() <= 20)
                && (is_double(digits) && !digits.contains('E')) =>
        {
            let is_short = whole.len() <= 9 && fraction.len() <= 6;
            if is_short {
                "short fraction"
            } else {
                "long fraction"
            }
            .to_owned()
        }
        // Hive drops a literal's final zeros and the others keep them, so both scales must agree.
        Some((whole, fraction))
            if digits.len() <= 38
                && [whole, fraction]
                    .concat()
                    .bytes()
                    .all(|b| b.is_ascii_digit()) =>
        {
            format!(
                "scale {} or {}",
                fraction.len(),
                fraction.trim_end_matches('0').len()
            )
        }
        _ => return None,
    })
}
