//! What a statement does to its session, as far as a new session has to repeat it.

use super::{Dialect, Token, TokenKind, tokens};

/// Enough tokens for the longest introduction to a name.
const LOOKAHEAD: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The database, if the text alone tells it.
    Use(Option<String>),
    /// The value is as typed, quotes included.
    Set {
        key: String,
        value: String,
    },
    Role,
    Reset,
    AddResource,
    CreateFunction(String),
    DropFunction(String),
    /// A temporary table, view or variable.
    CreateTemporary(Name),
    Drop(Name),
    Rename(Name, Name),
    Other,
    /// Anything at all, in a language that the lexer does not know.
    Unknown,
}

/// A name's dotted parts, in lower case.
pub type Name = Vec<String>;

impl Change {
    /// `text` is the statement from its verb on, and `code` its tokens.
    pub(super) fn of<'a>(text: &str, code: impl Iterator<Item = Token<'a>>) -> Option<Self> {
        let code: Vec<_> = code
            .filter(|token| !token.is_symbol(';'))
            .take(LOOKAHEAD)
            .collect();
        let (verb, rest) = code
            .split_first()
            .filter(|(verb, _)| verb.kind == TokenKind::Word)?;
        let mut words = Words(rest);
        match verb.text.to_ascii_uppercase().as_str() {
            "USE" => Some(Change::Use(match &words.name()?[..] {
                [only] if words.0.is_empty() && !only.contains("${") => Some(only.clone()),
                _ => None,
            })),
            "SET" => set(&text[verb.text.len()..], words),
            "RESET" | "UNSET" => Some(Change::Reset),
            "ADD" => Some(Change::AddResource),
            "DELETE" => words.take(RESOURCES).then_some(Change::Other),
            "CREATE" => create(words),
            "CACHE" => {
                words.skip(&["LAZY", "TABLE"]);
                let name = words.name()?;
                (!words.0.is_empty()).then_some(Change::CreateTemporary(name))
            }
            "DECLARE" => {
                words.skip(&["OR", "REPLACE", "VARIABLE", "VAR"]);
                words.name().map(Change::CreateTemporary)
            }
            "DROP" => {
                let temporary = words.take(TEMPORARY);
                if words.take(FUNCTIONS) {
                    return words
                        .object()
                        .filter(|_| temporary)
                        .map(|name| Change::DropFunction(name.join(".")));
                }
                words
                    .take(&["TABLE", "VIEW", "VARIABLE", "VAR"])
                    .then(|| words.object().map(Change::Drop))?
            }
            "ALTER" if words.take(&["TABLE", "VIEW"]) => {
                let old = words.name()?;
                (words.take(&["RENAME"]) && words.take(&["TO"]))
                    .then(|| Some(Change::Rename(old, words.name()?)))?
            }
            _ => None,
        }
    }
}

pub(super) const RESOURCES: &[&str] = &["JAR", "JARS", "FILE", "FILES", "ARCHIVE", "ARCHIVES"];
const TEMPORARY: &[&str] = &["TEMPORARY", "TEMP"];
const FUNCTIONS: &[&str] = &["FUNCTION", "MACRO"];

fn set(argument: &str, mut words: Words<'_, '_>) -> Option<Change> {
    let argument = without_comments(argument);
    match argument.split_once('=') {
        Some((key, value)) if !key.trim().contains(char::is_whitespace) => Some(Change::Set {
            key: key.trim().to_owned(),
            value: value.trim().to_owned(),
        }),
        None if words.0.len() > 1 && words.take(&["ROLE"]) => Some(Change::Role),
        None if words.0.len() > 1 && words.take(&["CATALOG"]) => Some(Change::Use(None)),
        // `SET`, `SET key` and `SET -v` only show.
        None if !argument.trim().contains(char::is_whitespace) => None,
        _ => Some(Change::Other),
    }
}

/// A comment counts as one only after a blank, since a value may hold `--`.
fn without_comments(text: &str) -> String {
    let is_comment = |token: &Token<'_>| {
        token.kind == TokenKind::Comment && text[..token.start].ends_with(char::is_whitespace)
    };
    let kept = tokens(text, Dialect::Impala).filter(|token| !is_comment(token));
    kept.map(|token| token.text).collect()
}

fn create(mut words: Words<'_, '_>) -> Option<Change> {
    words.skip(&["OR", "REPLACE", "GLOBAL"]);
    words.take(TEMPORARY).then_some(())?;
    if words.take(FUNCTIONS) {
        return Some(Change::CreateFunction(words.object()?.join(".")));
    }
    words.skip(&["EXTERNAL", "TRANSACTIONAL", "MANAGED"]);
    words.take(&["TABLE", "VIEW"]);
    words.object().map(Change::CreateTemporary)
}

struct Words<'t, 'a>(&'t [Token<'a>]);

impl Words<'_, '_> {
    fn take(&mut self, any: &[&str]) -> bool {
        let found = self.0.first().is_some_and(|token| token.is_any(any));
        self.0 = &self.0[usize::from(found)..];
        found
    }

    fn skip(&mut self, any: &[&str]) {
        while self.take(any) {}
    }

    /// A name after an optional `IF [NOT] EXISTS`.
    fn object(&mut self) -> Option<Name> {
        self.skip(&["IF", "NOT", "EXISTS"]);
        self.name()
    }

    fn name(&mut self) -> Option<Name> {
        let in_name = |token: &Token<'_>| {
            matches!(
                token.kind,
                TokenKind::Word | TokenKind::QuotedName | TokenKind::Variable
            ) || token.is_symbol('.')
        };
        let joined = |pair: &[Token<'_>]| {
            pair[0].end() == pair[1].start || pair.iter().any(|t| t.is_symbol('.'))
        };
        in_name(self.0.first()?).then_some(())?;
        let length = 1 + self
            .0
            .windows(2)
            .take_while(|pair| in_name(&pair[1]) && joined(pair))
            .count();
        let (name, rest) = self.0.split_at(length);
        self.0 = rest;
        let text: String = name
            .iter()
            .map(|token| token.text.trim_matches('`'))
            .collect();
        Some(text.to_lowercase().split('.').map(str::to_owned).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::Change::*;
    use crate::sql::{Dialect, ParsedSql};

    #[test]
    fn a_statement_tells_its_change() {
        let name = |text: &str| text.split('.').map(str::to_owned).collect::<Vec<_>>();
        let set = |key: &str, value: &str| {
            Some(Set {
                key: key.into(),
                value: value.into(),
            })
        };
        for (sql, change) in [
            ("USE `Db`;", Some(Use(Some("db".into())))),
            ("use a.b", Some(Use(None))),
            ("use x_${y}", Some(Use(None))),
            ("/* c */ set hivevar:a = 'x=y' ;", set("hivevar:a", "'x=y'")),
            ("set /* a=b */ k /* c */ = x--y", set("k", "x--y")),
            ("set role=1", set("role", "1")),
            ("set role admin", Some(Role)),
            ("set time zone 'UTC'", Some(Other)),
            ("set a.b", None),
            ("set -v", None),
            ("delete jar x", Some(Other)),
            ("delete from jar", None),
            (
                "create temporary function F as 'a.B'",
                Some(CreateFunction("f".into())),
            ),
            (
                "drop temporary macro if exists f",
                Some(DropFunction("f".into())),
            ),
            ("drop function f", None),
            (
                "create temporary external table if not exists d.`T`(a int)",
                Some(CreateTemporary(name("d.t"))),
            ),
            (
                "create or replace global temp view v as select 1",
                Some(CreateTemporary(name("v"))),
            ),
            (
                "cache table c as select 1",
                Some(CreateTemporary(name("c"))),
            ),
            ("cache table c", None),
            ("create table temporary (a int)", None),
            ("drop table if exists d . t purge", Some(Drop(name("d.t")))),
            (
                "alter table a rename to b",
                Some(Rename(name("a"), name("b"))),
            ),
            ("select 1", None),
        ] {
            assert_eq!(
                ParsedSql::parse(sql, Dialect::Hive).unwrap().change,
                change,
                "{sql}"
            );
        }
    }
}
