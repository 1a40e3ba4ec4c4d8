//! The three statements that pandas writes for a table, with names in the standard's double quotes.

use super::lexer::code_tokens;
use super::{Dialect, Token, quote_name};

/// pandas' statements are short, and others need not be read twice.
const MAX_BYTES: usize = 64 << 10;

/// `DROP TABLE "t"`, `DELETE FROM "t"` or `SELECT "a", "b" FROM "t"` in the server's own quotes;
/// `None` for anything else. As they stand these are syntax errors, since a string cannot name a
/// table, so no statement that works changes its meaning.
pub fn with_own_quotes(sql: &str, dialect: Dialect) -> Option<String> {
    if sql.len() > MAX_BYTES || !sql.ends_with('"') || dialect.identifier_quote() != Some('`') {
        return None;
    }
    let code = code_tokens(sql, dialect);
    let (head, table) = match &code[..] {
        [verb, noun, table @ ..] if verb.is_word("DROP") && noun.is_word("TABLE") => {
            ("DROP TABLE".to_owned(), table)
        }
        [verb, from, table @ ..] if verb.is_word("DELETE") && from.is_word("FROM") => {
            ("DELETE FROM".to_owned(), table)
        }
        [verb, rest @ ..] if verb.is_word("SELECT") => {
            let from = rest.iter().position(|token| token.is_word("FROM"))?;
            let columns = match &rest[..from] {
                [all] if all.is_symbol('*') => "*".to_owned(),
                list => names(list, ',', dialect)?,
            };
            (format!("SELECT {columns} FROM"), &rest[from + 1..])
        }
        _ => return None,
    };
    Some(format!("{head} {}", names(table, '.', dialect)?))
}

fn names(list: &[Token<'_>], between: char, dialect: Dialect) -> Option<String> {
    let name = |tokens: &[Token<'_>]| {
        let [only] = tokens else { return None };
        let name = only.text.strip_prefix('"')?.strip_suffix('"')?;
        let is_plain = !name.contains(['"', '\\', '`']);
        quote_name(name, dialect).ok().filter(|_| is_plain)
    };
    let names = list.split(|token| token.is_symbol(between)).map(name);
    Some(
        names
            .collect::<Option<Vec<_>>>()?
            .join(&between.to_string()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_statement_that_could_not_work_is_changed() {
        for (sql, expected) in [
            (r#"DROP TABLE "a"."b c""#, Some("DROP TABLE `a`.`b c`")),
            (r#"DELETE FROM "t""#, Some("DELETE FROM `t`")),
            (r#"SELECT * FROM "t""#, Some("SELECT * FROM `t`")),
            (
                r#"SELECT "a", "b" FROM "t""#,
                Some("SELECT `a`,`b` FROM `t`"),
            ),
            (r#"SELECT "a""#, None),
            (r#"SELECT "a" FROM t WHERE b = "c""#, None),
            (r#"DELETE FROM "t" WHERE b = "c""#, None),
            (r#"DROP TABLE "a""b""#, None),
        ] {
            assert_eq!(with_own_quotes(sql, Dialect::Hive).as_deref(), expected);
        }
        assert_eq!(with_own_quotes(r#"DROP TABLE "t""#, Dialect::Trino), None);
    }
}
