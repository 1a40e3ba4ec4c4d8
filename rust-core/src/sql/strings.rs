//! String literals and quoted names.

use std::fmt::Write;

use super::{Dialect, Syntax, bad_sql};
use crate::error::{Error, ErrorKind, Result};

/// What this server reads as exactly `text`. It is an expression where no literal would be.
pub fn string_literal(text: &str, syntax: Syntax) -> Result<String> {
    let doubled = || text.replace('\'', "''");
    Ok(match syntax.dialect {
        Dialect::Unknown => return Err(unknown_dialect()),
        Dialect::Postgres if text.contains('\0') => {
            let message = "holds a NUL, which PostgreSQL's text cannot";
            return Err(Error::new(ErrorKind::Data, message));
        }
        // This form means the same whatever `standard_conforming_strings` is.
        Dialect::Postgres if text.contains('\\') => {
            format!("E'{}'", doubled().replace('\\', r"\\"))
        }
        Dialect::Postgres | Dialect::Trino | Dialect::Flink => format!("'{}'", doubled()),
        _ if has_no_literal(text, syntax) => format!("CAST(X'{}' AS STRING)", hex::encode(text)),
        _ if syntax.may_ignore_escapes => format!("'{text}'"),
        _ => {
            let mut literal = String::with_capacity(text.len() + 2);
            quote(text, &mut literal);
            literal
        }
    })
}

pub(super) fn has_no_literal(text: &str, syntax: Syntax) -> bool {
    syntax.may_ignore_escapes && (text.contains(['\\', '\'']) || text.contains("${"))
}

pub(super) fn unknown_dialect() -> Error {
    let message = "No value can be written safely for this Kyuubi engine, since the driver does not \
        know how it reads literals. It knows Spark, Hive, Impala, Trino, Flink and PostgreSQL, by the \
        name that kyuubi.server.info.provider=ENGINE reports. For another, send SQL without parameters";
    Error::new(ErrorKind::Unsupported, message)
}

/// A literal that Hive, Spark and Impala read as exactly `text`.
///
/// A doubled quote is no escape on these servers, and `${` is substituted even inside a literal.
pub fn quote(text: &str, out: &mut String) {
    out.push('\'');
    for (at, c) in text.char_indices() {
        match c {
            '\\' | '\'' => out.extend(['\\', c]),
            '$' if text[at..].starts_with("${") => out.push_str(r"\044"),
            '\0'..' ' => drop(write!(out, "\\{:03o}", u32::from(c))),
            _ => out.push(c),
        }
    }
    out.push('\'');
}

/// The value of a string token.
pub fn unquote(token: &str) -> String {
    if token.starts_with(['r', 'R']) {
        return token[2..token.len() - 1].to_owned();
    }
    let mut rest = &token[1..token.len() - 1];
    let mut value = String::with_capacity(rest.len());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        value += plain;
        let code =
            |digits: Option<&str>, radix| char::from_u32(u32::from_str_radix(digits?, radix).ok()?);
        let first = escaped.chars().next().unwrap_or('\\');
        let octal = code(escaped.get(..3), 8).filter(|c| c.is_ascii() && first != '+');
        let unicode = code(escaped.get(1..5), 16).filter(|_| first == 'u');
        let (c, length) = match (octal, unicode, first) {
            (Some(c), ..) => (c, 3),
            (_, Some(c), _) => (c, 5),
            (.., '0') => ('\0', 1),
            (.., 'b') => ('\u{8}', 1),
            (.., 'n') => ('\n', 1),
            (.., 'r') => ('\r', 1),
            (.., 't') => ('\t', 1),
            (.., 'Z') => ('\u{1a}', 1),
            // These keep their backslash, for LIKE.
            (.., '%' | '_') => ('\\', 0),
            (.., other) => (other, other.len_utf8()),
        };
        value.push(c);
        rest = escaped.get(length..).unwrap_or_default();
    }
    value + rest
}

/// A name that stays a name. One that is already quoted is taken as written.
pub fn quote_name(name: &str, dialect: Dialect) -> Result<String> {
    let quote = dialect.identifier_quote();
    let name = quote.map_or(name, |quote| without_quotes(name, quote));
    let is_inexpressible = match dialect {
        Dialect::Impala => name.contains(['`', '\\']),
        Dialect::Hive | Dialect::Spark => name.contains("${"),
        Dialect::Trino | Dialect::Flink | Dialect::Postgres => name.contains('\0'),
        Dialect::Unknown => !is_word(name),
    };
    if name.is_empty() || is_inexpressible {
        return Err(bad_sql(format!(
            "The name '{name}' cannot be written in this server's SQL"
        )));
    }
    Ok(quote.map_or_else(|| name.to_owned(), |quote| in_quotes(name, quote)))
}

/// As [`quote_name`], but unless `always`, a plain word stays as it is.
pub fn quote_name_if_needed(name: &str, always: bool, dialect: Dialect) -> Result<String> {
    match dialect {
        Dialect::Hive | Dialect::Spark | Dialect::Impala => quote_name_for_any(name, always),
        _ if is_word(name) && !always => Ok(name.to_owned()),
        _ => quote_name(name, dialect),
    }
}

/// The name that a word or a quoted name stands for.
pub fn unquote_name(token: &str) -> String {
    match token.chars().next().filter(|c| matches!(c, '"' | '`')) {
        Some(quote) => token[1..token.len() - 1].replace(&format!("{quote}{quote}"), &token[..1]),
        None => token.to_owned(),
    }
}

/// As [`quote_name_if_needed`], for any of Hive, Spark and Impala.
pub fn quote_name_for_any(name: &str, always: bool) -> Result<String> {
    if is_word(name) && !always {
        return Ok(name.to_owned());
    }
    // Inside backticks, Impala reads a backslash as an escape and the others expand variables.
    let bare = without_quotes(name, '`');
    if bare.is_empty() || bare.contains(['\\', '\0']) || bare.contains("${") {
        let message = format!("The name '{name}' cannot be quoted safely");
        return Err(Error::new(ErrorKind::BadValue, message));
    }
    Ok(in_quotes(bare, '`'))
}

fn is_word(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn without_quotes(name: &str, quote: char) -> &str {
    let bare = name
        .strip_prefix(quote)
        .and_then(|name| name.strip_suffix(quote));
    bare.filter(|bare| !bare.contains(quote)).unwrap_or(name)
}

fn in_quotes(name: &str, quote: char) -> String {
    let inner = name.replace(quote, &format!("{quote}{quote}"));
    format!("{quote}{inner}{quote}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sql::{TokenKind, tokens};
    use proptest::prelude::*;

    #[test]
    fn escapes_are_read_as_the_servers_read_them() {
        assert_eq!(unquote(r"'\101\u4e2d\n\0\8\%\\\''"), "A中\n\08\\%\\'");
        assert_eq!(unquote(r"r'\n'"), r"\n");
    }

    #[test]
    fn a_name_cannot_leave_its_backticks() {
        assert_eq!(
            quote_name("a`; drop", Dialect::Hive).unwrap(),
            "`a``; drop`"
        );
        assert_eq!(quote_name("`db`", Dialect::Hive).unwrap(), "`db`");
        assert!(quote_name("a`b", Dialect::Impala).is_err());
        assert!(quote_name("${env:HOME}", Dialect::Spark).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_quoted_value_is_one_token_that_reads_back(text in "([\\\\'\"$ {}%_0-7u\\x00\n-]|😀){0,20}") {
            let mut literal = String::new();
            quote(&text, &mut literal);
            let has_variable = literal.contains("${");
            prop_assert!(!has_variable);
            prop_assert_eq!(&unquote(&literal), &text);
            for dialect in [Dialect::Hive, Dialect::Spark, Dialect::Impala] {
                let kinds: Vec<_> = tokens(&literal, dialect).map(|token| token.kind).collect();
                prop_assert_eq!(kinds, [TokenKind::String]);
            }
            for dialect in [Dialect::Trino, Dialect::Flink, Dialect::Postgres] {
                let literal = string_literal(&text.replace('\0', ""), Syntax::current(dialect)).unwrap();
                let kinds: Vec<_> = tokens(&literal, dialect).map(|token| token.kind).collect();
                prop_assert_eq!(kinds, [TokenKind::String]);
            }
        }
    }
}
