//! JDBC's escapes: `{d}`, `{t}`, `{ts}`, `{fn}`, `{oj}`, `{escape}` and `{limit}`.

use std::borrow::Cow;

use super::lexer::code_tokens;
use super::strings::{quote, string_literal, unquote};
use super::{Dialect, Syntax, TokenKind, bad_sql, functions, tokens};
use crate::error::{Error, ErrorKind, Result};

const MAX_DEPTH: usize = 64;

/// Braces that are none of these are left for the server to judge.
pub fn translate_escapes(sql: &str, syntax: Syntax) -> Result<Cow<'_, str>> {
    // Kyuubi reaches these through their own JDBC drivers, which translate escapes themselves.
    if !sql.contains('{') || matches!(syntax.dialect, Dialect::Postgres | Dialect::Unknown) {
        return Ok(sql.into());
    }
    // The text so far, and that of each brace around it.
    let (mut current, mut outer) = (Text::default(), Vec::<Text>::new());
    for token in tokens(sql, syntax.dialect) {
        if token.kind == TokenKind::BackslashEscape {
            current.apply_like_escape('\\', syntax)?;
        } else if token.is_symbol('{') {
            if outer.len() == MAX_DEPTH {
                return Err(Error::new(
                    ErrorKind::Limit,
                    format!("Escapes nest more than {MAX_DEPTH} deep"),
                ));
            }
            outer.push(std::mem::take(&mut current));
        } else if let Some(around) = outer.pop_if(|_| token.is_symbol('}')) {
            let inner = std::mem::replace(&mut current, around).text;
            current.append_escape(&inner, syntax)?;
        } else {
            if token.is_word("LIKE") {
                current.last_like = Some(current.text.len());
            }
            current.text += token.text;
        }
    }
    outer.push(current);
    let parts: Vec<String> = outer.into_iter().map(|part| part.text).collect();
    Ok(parts.join("{").into())
}

#[derive(Default)]
struct Text {
    text: String,
    last_like: Option<usize>,
}

impl Text {
    fn append_escape(&mut self, inner: &str, syntax: Syntax) -> Result<()> {
        let code = code_tokens(inner, syntax.dialect);
        let keyword = code.first().map(|token| token.text.to_ascii_lowercase());
        let body = match &code[..] {
            [_, first, ..] => &inner[first.start..code[code.len() - 1].end()],
            _ => "",
        };
        let is_string = matches!(&code[..], [_, only] if only.kind == TokenKind::String);
        let translated = match keyword.as_deref().filter(|_| !body.is_empty()) {
            Some("d") if is_string && syntax.has_date => format!("DATE {body}"),
            Some("d") if syntax.has_date => format!("CAST({body} AS DATE)"),
            // A cast would round it to their default precision.
            Some("ts") if is_string && syntax.dialect.is_standard() => format!("TIMESTAMP {body}"),
            Some("t") if is_string && syntax.dialect.is_standard() => format!("TIME {body}"),
            Some("escape") if syntax.dialect.is_standard() => format!("ESCAPE {body}"),
            Some("d" | "ts") => format!("CAST({body} AS TIMESTAMP)"),
            // The servers have no type for a time of day.
            Some("t" | "oj") => body.to_owned(),
            Some("limit") => format!("LIMIT {body}"),
            Some("fn") => functions::translate(body, syntax),
            Some("escape") => {
                let character = is_string.then(|| unquote(body).parse().ok()).flatten();
                let character =
                    character.ok_or_else(|| bad_sql("{escape} takes a string of one character"))?;
                return self.apply_like_escape(character, syntax);
            }
            _ => {
                self.text += &format!("{{{inner}}}");
                return Ok(());
            }
        };
        self.text += &format!(" {translated} ");
        Ok(())
    }

    /// Only Spark has an ESCAPE clause, and Hive's LIKE cannot escape its own backslash. So the
    /// pattern becomes a regular expression.
    fn apply_like_escape(&mut self, escape: char, syntax: Syntax) -> Result<()> {
        let dialect = syntax.dialect;
        let like = self
            .last_like
            .take()
            .ok_or_else(|| bad_sql("{escape} must follow a LIKE pattern"))?;
        let pattern = match code_tokens(&self.text[like..], dialect)[..] {
            _ if syntax.may_ignore_escapes => None,
            [_, only] if only.kind == TokenKind::String && !only.text.contains("${") => {
                Some(unquote(only.text))
            }
            // Nothing is like NULL, whatever the escape.
            [_, only] if only.is_word("NULL") => return Ok(()),
            _ => None,
        };
        match pattern {
            Some(pattern) => {
                self.text.truncate(like);
                self.text += "RLIKE ";
                quote(&regular_expression(&pattern, escape)?, &mut self.text);
            }
            None if escape == '\\' => {}
            None if dialect == Dialect::Spark => {
                self.text += " ESCAPE ";
                self.text += &string_literal(&escape.to_string(), syntax)?;
            }
            None => {
                return Err(bad_sql(
                    "On this server, {escape} needs the pattern as one literal or parameter",
                ));
            }
        }
        self.text.push(' ');
        Ok(())
    }
}

fn regular_expression(pattern: &str, escape: char) -> Result<String> {
    let mut expression = String::from(r"(?s)\A");
    let mut characters = pattern.chars();
    while let Some(c) = characters.next() {
        let literal = match c {
            _ if c == escape => characters
                .next()
                .ok_or_else(|| bad_sql("A LIKE pattern ends in its escape character"))?,
            '%' | '_' => {
                expression += if c == '%' { ".*" } else { "." };
                continue;
            }
            _ => c,
        };
        if literal.is_ascii_punctuation() {
            expression.push('\\');
        }
        expression.push(literal);
    }
    Ok(expression + r"\z")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn hive(sql: &str) -> String {
        match translate_escapes(sql, Syntax::current(Dialect::Hive)) {
            Ok(sql) => sql.split_whitespace().collect::<Vec<_>>().join(" "),
            Err(error) => error.message,
        }
    }

    #[test]
    fn each_escape_is_translated() {
        for (escaped, native) in [
            ("a={D '2020-01-02'}", "a= DATE '2020-01-02'"),
            (
                "{ts '2020-01-02 03:04:05'}",
                "CAST('2020-01-02 03:04:05' AS TIMESTAMP)",
            ),
            (
                "from{oj a left join b on x -- }\n}",
                "from a left join b on x",
            ),
            ("{limit 1 offset 2}", "LIMIT 1 offset 2"),
            (
                "{fn UCASE({fn left(concat(a, b), 2)})}",
                "UCASE( substr(concat(a, b), 1, 2) )",
            ),
            ("{fn CONVERT(a, SQL_VARCHAR)}", "CAST(a AS STRING)"),
            ("like 'a!%_.' {escape '!'}", r"RLIKE '(?s)\\Aa\\%.\\.\\z'"),
            ("like NULL {escape '!'} or b", "like NULL or b"),
            (r"like b { ESCAPE '\' } and c = '?'", "like b and c = '?'"),
        ] {
            assert_eq!(hive(escaped), native);
        }
    }

    #[test]
    fn standard_sql_keeps_its_own_like_and_times() {
        let sql = r"{fn UCASE(a)} like 'a\%' {escape '\'} {ts '2020-01-02 03:04:05.123456'}";
        let of = |dialect| translate_escapes(sql, Syntax::current(dialect)).unwrap();
        assert_eq!(
            of(Dialect::Trino),
            r" upper(a)  like 'a\%'  ESCAPE '\'   TIMESTAMP '2020-01-02 03:04:05.123456' "
        );
        assert_eq!(of(Dialect::Postgres), sql);
    }

    #[test]
    fn other_braces_are_left_alone() {
        for sql in [
            "${hiveconf:d} '{d 1}' `{fn a}` /* {d 1} */",
            "{x {y} z",
            "a } {} {d}",
        ] {
            assert_eq!(hive(sql), sql);
        }
    }

    #[test]
    fn an_escape_that_cannot_be_translated_is_refused() {
        assert!(hive("like b {escape '!'}").contains("needs the pattern as one literal"));
        assert!(hive("like 'a!' {escape '!'}").contains("ends in its escape"));
        assert!(hive(&"{fn ".repeat(100)).contains("nest more than"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn text_without_an_escapes_keyword_stays_the_same(sql in "([{}'`$ a,()\\\\]|--|like|é){0,24}") {
            prop_assert_eq!(translate_escapes(&sql, Syntax::current(Dialect::Hive)).unwrap(), sql.as_str());
        }

        #[test]
        fn a_broken_escape_is_translated_or_refused(sql in "([{}' a,()]|\\{fn |left|convert|\\{escape |like |\\{d ){0,16}") {
            if let Err(error) = translate_escapes(&sql, Syntax::current(Dialect::Impala)) {
                prop_assert_eq!(error.kind, ErrorKind::Syntax);
            }
        }
    }
}
