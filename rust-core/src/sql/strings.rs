//! String literals and quoted names.

use std::fmt::Write;

use super::{Dialect, bad_sql};
use crate::error::{Error, Kind, Result};

/// A literal that every dialect reads as exactly `text`.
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

/// A name that stays a name. One that is already in backticks is taken as written.
pub fn quote_name(name: &str, dialect: Dialect) -> Result<String> {
    let name = without_backticks(name);
    let is_inexpressible = match dialect {
        Dialect::Impala => name.contains(['`', '\\']),
        Dialect::Hive | Dialect::Spark => name.contains("${"),
    };
    if name.is_empty() || is_inexpressible {
        return Err(bad_sql(format!(
            "The name '{name}' cannot be written in this server's SQL"
        )));
    }
    Ok(in_backticks(name))
}

/// As [`quote_name`], where the server is not known. Unless `always`, a plain word stays as it is.
pub fn quote_name_for_any(name: &str, always: bool) -> Result<String> {
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word && !always {
        return Ok(name.to_owned());
    }
    // Inside backticks, Impala reads a backslash as an escape and the others expand variables.
    let bare = without_backticks(name);
    if bare.is_empty() || bare.contains(['\\', '\0']) || bare.contains("${") {
        let message = format!("The name '{name}' cannot be quoted safely");
        return Err(Error::new(Kind::BadValue, message));
    }
    Ok(in_backticks(bare))
}

fn without_backticks(name: &str) -> &str {
    let bare = name
        .strip_prefix('`')
        .and_then(|name| name.strip_suffix('`'));
    bare.filter(|bare| !bare.contains('`')).unwrap_or(name)
}

fn in_backticks(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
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
        }
    }
}
