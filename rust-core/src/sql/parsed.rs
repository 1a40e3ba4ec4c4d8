//! One statement as it is sent, and what running it can do.

use super::change::{Change, RESOURCES};
use super::lexer::{Dialect, Token, TokenKind, tokens};
use crate::error::{Error, ErrorKind, Result};

/// Hive's own limit on a string in a request.
pub const MAX_STATEMENT_BYTES: usize = 100 << 20;

const QUERY_VERBS: &[&str] = &["SELECT", "VALUES", "WITH"];
const LISTING_VERBS: &[&str] = &["SHOW", "DESCRIBE", "DESC", "EXPLAIN"];
const SESSION_VERBS: &[&str] = &["SET", "RESET", "UNSET", "USE", "ADD", "LIST"];
/// Hive splits these at blanks instead of parsing them, so it knows no comment before them.
const COMMAND_VERBS: &[&str] = &["SET", "RESET", "ADD", "LIST", "DFS", "RELOAD", "COMPILE"];
const WRITING_WORDS: &[&str] = &["INSERT", "UPSERT", "UPDATE", "DELETE", "MERGE", "TRANSFORM"];
/// These run any Java method.
const OPEN_FUNCTIONS: &[&str] = &["reflect", "reflect2", "try_reflect", "java_method"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Certainly changes nothing.
    Reads,
    /// Changes at most the session.
    Session,
    /// May change anything.
    Writes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedSql {
    pub text: String,
    pub effect: Effect,
    /// Whether its rows, if any, are lines that the server wrote rather than users' data.
    pub is_listing: bool,
    /// Whether what follows its verb is not SQL.
    pub is_command: bool,
    /// Whether Hive must run it without its cost-based optimizer.
    pub unoptimized: bool,
    /// Whether it inserts, updates or deletes rows, and so has a count.
    pub changes_rows: bool,
    pub change: Option<Change>,
}

impl ParsedSql {
    /// Takes the text as people type it: Hive refuses a final `;`, and a comment before a command.
    pub fn parse(sql: &str, dialect: Dialect) -> Result<Self> {
        check_length(sql)?;
        let code = tokens(sql, dialect).filter(Token::is_code);
        let mut lead = code.clone().skip_while(|token| token.is_symbol('('));
        let Some(verb) = lead.next().filter(|verb| !verb.is_symbol(';')) else {
            return Err(Error::new(ErrorKind::Syntax, "The statement holds no SQL"));
        };
        let is_command = starts_command(&sql[verb.start..], dialect);
        let drops_resource = is_command && verb.is_word("DELETE");
        let end = end_of_code(sql, code.clone());
        let text = &sql[..end];
        let text = if is_command {
            // A command's argument is not SQL, so a quote or `/*` in it may hide the final `;`.
            text[verb.start..].trim_end_matches(|c: char| c == ';' || c.is_whitespace())
        } else {
            text.trim_start_matches(|c: char| c == '\u{feff}' || c.is_whitespace())
        };
        let reads = (verb.is_any(QUERY_VERBS) || verb.is_any(LISTING_VERBS))
            && (dialect == Dialect::Impala || !sql.contains("${"))
            && !code.clone().any(|token| may_write(&token, &verb));
        let effect = if reads {
            Effect::Reads
        } else if verb.is_any(SESSION_VERBS) || drops_resource {
            Effect::Session
        } else {
            Effect::Writes
        };
        Ok(Self {
            text: text.to_owned(),
            effect,
            is_listing: is_command || verb.is_any(LISTING_VERBS),
            is_command,
            unoptimized: false,
            changes_rows: effect == Effect::Writes
                && (verb.is_any(WRITING_WORDS) || verb.is_word("WITH")),
            change: Change::of(&sql[verb.start..end], code),
        })
    }

    /// Text in a language that the lexer does not know.
    pub fn verbatim(sql: &str) -> Result<Self> {
        check_length(sql)?;
        Ok(Self {
            text: sql.to_owned(),
            effect: Effect::Writes,
            is_listing: false,
            is_command: false,
            unoptimized: false,
            changes_rows: false,
            change: Some(Change::Unknown),
        })
    }
}

/// Whether `text`, from its verb on, is a command such as `SET`, whose argument is not SQL.
pub(super) fn starts_command(text: &str, dialect: Dialect) -> bool {
    let mut code = tokens(text, dialect).filter(Token::is_code);
    code.next().is_some_and(|verb| {
        verb.is_any(COMMAND_VERBS)
            || (verb.is_word("DELETE") && code.next().is_some_and(|next| next.is_any(RESOURCES)))
    })
}

pub fn check_length(sql: &str) -> Result<()> {
    if sql.len() > MAX_STATEMENT_BYTES {
        let message = "The statement is longer than the limit of 100 MiB";
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

/// Where the final semicolons start, or else the text's end.
fn end_of_code<'a>(sql: &str, code: impl Iterator<Item = Token<'a>>) -> usize {
    let end = code.fold(None, |end, token| {
        token.is_symbol(';').then(|| end.unwrap_or(token.start))
    });
    end.unwrap_or(sql.len())
}

fn may_write(token: &Token<'_>, verb: &Token<'_>) -> bool {
    let name = token.text.trim_matches('`');
    token.kind == TokenKind::Unclosed
        || token.is_any(WRITING_WORDS)
        || (verb.is_word("EXPLAIN") && token.is_word("ANALYZE"))
        || OPEN_FUNCTIONS.iter().any(|f| f.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hive(sql: &str) -> ParsedSql {
        ParsedSql::parse(sql, Dialect::Hive).unwrap()
    }

    #[test]
    fn text_is_sent_as_the_server_takes_it() {
        for (typed, sent) in [
            ("select 1;", "select 1"),
            ("\u{feff}select 1 ;; -- done\r\n", "select 1 "),
            ("/* tag */ select ';'", "/* tag */ select ';'"),
            ("select 1 -- a;", "select 1 -- a;"),
            ("/* a */ -- b\n SET x=1; -- c", "SET x=1"),
            ("set x=it's;\r\n", "set x=it's"),
            ("dfs -ls /tmp/*;", "dfs -ls /tmp/*"),
            ("/* a */ delete jar x.jar;", "delete jar x.jar"),
        ] {
            assert_eq!(hive(typed).text, sent);
        }
    }

    #[test]
    fn text_without_sql_is_refused() {
        for sql in ["", " ;", "-- only a comment"] {
            let error = ParsedSql::parse(sql, Dialect::Hive).unwrap_err();
            assert_eq!(error.kind, ErrorKind::Syntax);
        }
    }

    #[test]
    fn a_statement_reads_only_when_that_is_certain() {
        for (sql, effect) in [
            ("((select 'insert'))", Effect::Reads),
            ("with a as (select `update` from t) select 1", Effect::Reads),
            ("desc t", Effect::Reads),
            ("explain select 1", Effect::Reads),
            ("explain analyze select 1", Effect::Writes),
            (
                "with a as (select 1) insert into t select * from a",
                Effect::Writes,
            ),
            ("select transform(a) using 'cat' from t", Effect::Writes),
            ("select `Reflect`('a', 'b')", Effect::Writes),
            ("select '${x}'", Effect::Writes),
            ("from t select a", Effect::Writes),
            ("delete from t", Effect::Writes),
            ("use d", Effect::Session),
            ("delete jar x", Effect::Session),
        ] {
            assert_eq!(hive(sql).effect, effect, "{sql}");
        }
        let impala = ParsedSql::parse("select '${x}'", Dialect::Impala).unwrap();
        assert_eq!(impala.effect, Effect::Reads);
    }
}
