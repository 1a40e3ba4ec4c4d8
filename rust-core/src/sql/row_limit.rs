//! Tells a server how few rows the application will read, so that it does not compute the rest.

use super::lexer::code_tokens;
use super::{Dialect, Token};

/// A view may hide an order, and Spark then sets memory aside for as many rows as the limit says.
const MAX_LIMIT: i32 = 100_000;

/// With any of these, a limit may choose other rows than the first, or lose the server a shortcut,
/// such as counting from statistics.
const NOT_PLAIN: &[&str] = &[
    "AVG",
    "CLUSTER",
    "COUNT",
    "DISTINCT",
    "DISTRIBUTE",
    "EXCEPT",
    "FETCH",
    "GROUP",
    "HAVING",
    "INTERSECT",
    "JOIN",
    "LIMIT",
    "MAX",
    "MIN",
    "MINUS",
    "OFFSET",
    "ORDER",
    "OVER",
    "PIVOT",
    "SELECT",
    "SORT",
    "SUM",
    "TABLESAMPLE",
    "UNION",
    "VALUES",
    "WINDOW",
];

/// `query` with a limit of `rows`, if it is one plain `SELECT ... FROM` without a lower one.
pub fn with_row_limit(query: &str, rows: u64, dialect: Dialect) -> Option<String> {
    // Impala computes rows as they are fetched, and other engines have other grammars.
    if !matches!(dialect, Dialect::Hive | Dialect::Spark) {
        return None;
    }
    let rows = i32::try_from(rows)
        .ok()
        .filter(|rows| (1..=MAX_LIMIT).contains(rows))?;
    let code = code_tokens(query, dialect);
    let (body, own) = match &code[..] {
        [select, body @ .., limit, own] if select.is_word("SELECT") && limit.is_word("LIMIT") => {
            (body, Some(own))
        }
        [select, body @ ..] if select.is_word("SELECT") => (body, None),
        _ => return None,
    };
    let is_special = |token: &Token<'_>| token.is_any(NOT_PLAIN) || token.is_symbol('|');
    let from = body.iter().position(|token| token.is_word("FROM"))?;
    let mut tables = body[from..]
        .iter()
        .take_while(|token| !token.is_word("WHERE"));
    if body.iter().any(is_special) || tables.any(|token| token.is_symbol(',')) {
        return None;
    }
    match own {
        None => Some(format!("{query}\nLIMIT {rows}")),
        Some(own) => (own.text.parse::<i32>().ok()? > rows)
            .then(|| format!("{}{rows}{}", &query[..own.start], &query[own.end()..])),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limited(query: &str) -> Option<String> {
        with_row_limit(query, 200, Dialect::Hive)
    }

    #[test]
    fn a_plain_query_gets_the_limit_or_has_its_own_lowered() {
        assert_eq!(
            limited("select a, upper(b) from t where c = 'order by' -- x").unwrap(),
            "select a, upper(b) from t where c = 'order by' -- x\nLIMIT 200"
        );
        assert_eq!(
            limited("SELECT * FROM t limit 5000 -- x").unwrap(),
            "SELECT * FROM t limit 200 -- x"
        );
    }

    #[test]
    fn any_other_stays_as_it_is() {
        for query in [
            "select 1",
            "select * from t limit 200",
            "select * from t limit 5, 5000",
            "select * from t limit 5000 offset 5",
            "select * from t limit all",
            "select * from t limit 99999999999",
            "select * from t order by a",
            "select * from t sort by a limit 5000",
            "select * from (select * from t) u",
            "select * from t union all select * from u",
            "select count(*) from t",
            "select * from t, u",
            "select distinct a from t",
            "with u as (select 1) select * from u",
            "explain select * from t",
        ] {
            assert_eq!(limited(query), None, "{query}");
        }
        let query = "select * from t";
        assert_eq!(with_row_limit(query, 200, Dialect::Impala), None);
        assert_eq!(with_row_limit(query, 0, Dialect::Hive), None);
        assert_eq!(with_row_limit(query, 100_001, Dialect::Hive), None);
    }
}
