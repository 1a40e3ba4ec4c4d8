//! Splits SQL into tokens that, joined, give the text back.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Hive,
    Spark,
    Impala,
    Trino,
    Flink,
    Postgres,
    /// An engine behind Kyuubi whose literals are not known. Its text is split as Hive's is.
    Unknown,
}

impl Dialect {
    /// Whether a backslash in a string is plain text, and only `''` writes a quote.
    pub fn is_standard(self) -> bool {
        matches!(self, Self::Trino | Self::Flink | Self::Postgres)
    }

    pub fn identifier_quote(self) -> Option<char> {
        match self {
            Self::Hive | Self::Spark | Self::Impala | Self::Flink => Some('`'),
            Self::Trino | Self::Postgres => Some('"'),
            Self::Unknown => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Space,
    Comment,
    /// A keyword, a name or the digits of a number.
    Word,
    String,
    QuotedName,
    /// `${...}`, which the server substitutes.
    Variable,
    /// `{escape '\'}`, which is JDBC's usual spelling, though the string would never close here.
    BackslashEscape,
    /// Any other single character.
    Symbol,
    /// A string, name or comment that is never closed. It runs to the end of the text.
    Unclosed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn is_code(&self) -> bool {
        !matches!(self.kind, TokenKind::Space | TokenKind::Comment)
    }

    pub fn is_symbol(&self, symbol: char) -> bool {
        debug_assert!(symbol.is_ascii());
        self.kind == TokenKind::Symbol && self.text.as_bytes()[0] == symbol as u8
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.kind == TokenKind::Word && self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is_word(word))
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub fn tokens(sql: &str, dialect: Dialect) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &sql[start..];
        let (kind, length) = next(rest, rest.chars().next()?, dialect);
        let token = Token {
            kind,
            text: &rest[..length],
            start,
        };
        start += length;
        Some(token)
    })
}

pub(super) fn code_tokens(sql: &str, dialect: Dialect) -> Vec<Token<'_>> {
    // A short text is lexed often, and its list then never has to grow.
    let mut code = Vec::with_capacity((sql.len() / 3).min(256));
    code.extend(tokens(sql, dialect).filter(Token::is_code));
    code
}

/// Each token with the number of parentheses that are open after it.
fn with_depth<'t, 'a>(code: &'t [Token<'a>]) -> impl Iterator<Item = (&'t Token<'a>, isize)> {
    code.iter().scan(0, |depth, token| {
        *depth += isize::from(token.is_symbol('(')) - isize::from(token.is_symbol(')'));
        Some((token, *depth))
    })
}

/// Whether `code` is one pair of parentheses and what they hold.
pub(super) fn is_parenthesised(code: &[Token<'_>]) -> bool {
    code.len() > 1 && with_depth(code).position(|(_, depth)| depth <= 0) == Some(code.len() - 1)
}

/// Splits at the commas outside parentheses.
pub(super) fn split_list<'t, 'a>(code: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut items = Vec::new();
    let mut start = 0;
    for (at, (token, depth)) in with_depth(code).enumerate() {
        if depth == 0 && token.is_symbol(',') {
            items.push(&code[start..at]);
            start = at + 1;
        }
    }
    items.extend((!code.is_empty()).then(|| &code[start..]));
    items
}

/// The name and arguments, if `code` is exactly one call.
pub(super) fn split_call<'t, 'a>(
    code: &'t [Token<'a>],
) -> Option<(&'t Token<'a>, Vec<&'t [Token<'a>]>)> {
    let (name, rest) = code.split_first()?;
    let is_call = name.kind == TokenKind::Word && is_parenthesised(rest);
    is_call.then(|| (name, split_list(&rest[1..rest.len() - 1])))
}

fn next(rest: &str, first: char, dialect: Dialect) -> (TokenKind, usize) {
    let bytes = rest.as_bytes();
    let closed = |kind, length: Option<usize>| match length {
        Some(length) => (kind, length),
        None => (TokenKind::Unclosed, rest.len()),
    };
    match bytes {
        [b'-', b'-', ..] => (TokenKind::Comment, line_comment(bytes, dialect)),
        [b'/', b'*', ..] => closed(TokenKind::Comment, block_comment(bytes, dialect)),
        [b'\'', ..] if dialect.is_standard() => closed(TokenKind::String, doubled(bytes, false)),
        [b'"', ..] if dialect.is_standard() => closed(TokenKind::QuotedName, doubled(bytes, false)),
        [b'e' | b'E', b'\'', ..] if dialect == Dialect::Postgres => closed(
            TokenKind::String,
            doubled(&bytes[1..], true).map(|length| length + 1),
        ),
        [b'$', ..] if dialect.is_standard() => match dollar_tag(rest) {
            Some(tag) => {
                let end = rest[tag.len()..].find(tag);
                closed(TokenKind::String, end.map(|at| at + 2 * tag.len()))
            }
            None => (TokenKind::Symbol, 1),
        },
        [b'`', ..] if dialect == Dialect::Postgres => (TokenKind::Symbol, 1),
        [b'\'' | b'"', ..] => closed(TokenKind::String, quoted(bytes, true)),
        [b'r' | b'R', b'\'' | b'"', ..] if dialect == Dialect::Spark => closed(
            TokenKind::String,
            quoted(&bytes[1..], false).map(|length| length + 1),
        ),
        // A doubled backtick reads as two names in a row, which is as good for every use here.
        [b'`', ..] => closed(
            TokenKind::QuotedName,
            quoted(bytes, dialect == Dialect::Impala),
        ),
        [b'$', b'{', ..] => variable(bytes).map_or((TokenKind::Symbol, 1), |length| {
            (TokenKind::Variable, length)
        }),
        [b'{', ..] if !dialect.is_standard() => backslash_escape(rest)
            .map_or((TokenKind::Symbol, 1), |length| {
                (TokenKind::BackslashEscape, length)
            }),
        _ if is_space(first) => (TokenKind::Space, run(rest, is_space)),
        // Inside a name, `$` starts no string.
        _ if is_in_word(first) && dialect.is_standard() => {
            (TokenKind::Word, run(rest, |c| is_in_word(c) || c == '$'))
        }
        _ if is_in_word(first) => (TokenKind::Word, run(rest, is_in_word)),
        _ => (TokenKind::Symbol, first.len_utf8()),
    }
}

/// The length of the characters at the start that are `inside`.
fn run(text: &str, inside: impl Fn(char) -> bool) -> usize {
    let is_inside = |&byte: &u8| byte.is_ascii() && inside(byte.into());
    let ascii = text.bytes().take_while(is_inside).count();
    match text.as_bytes().get(ascii) {
        Some(0x80..) => text.len() - text[ascii..].trim_start_matches(inside).len(),
        _ => ascii,
    }
}

#[inline]
fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

#[inline]
fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || (!c.is_ascii() && c.is_alphanumeric())
}

fn quoted(bytes: &[u8], backslash_escapes: bool) -> Option<usize> {
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'\\' if backslash_escapes => at += 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// As [`quoted`], where a doubled quote stands for one.
fn doubled(bytes: &[u8], backslash_escapes: bool) -> Option<usize> {
    let mut end = quoted(bytes, backslash_escapes)?;
    while bytes.get(end) == bytes.first() {
        end += quoted(&bytes[end..], backslash_escapes)?;
    }
    Some(end)
}

/// The `$$` or `$tag$` that opens a string and closes it.
fn dollar_tag(rest: &str) -> Option<&str> {
    let after = rest[1..].trim_start_matches(is_in_word).strip_prefix('$')?;
    let is_number = rest[1..].starts_with(|c: char| c.is_ascii_digit());
    (!is_number).then(|| &rest[..rest.len() - after.len()])
}

fn line_comment(bytes: &[u8], dialect: Dialect) -> usize {
    let continued = |at: usize| dialect == Dialect::Spark && bytes[at - 1] == b'\\';
    (2..bytes.len())
        .find(|&at| bytes[at] == b'\r' || (bytes[at] == b'\n' && !continued(at)))
        .unwrap_or(bytes.len())
}

fn block_comment(bytes: &[u8], dialect: Dialect) -> Option<usize> {
    let nests = !matches!(dialect, Dialect::Impala | Dialect::Trino | Dialect::Flink);
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match bytes.get(at..at + 2)? {
            b"*/" => (at, depth) = (at + 2, depth - 1),
            b"/*" if nests => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
    Some(at)
}

fn backslash_escape(rest: &str) -> Option<usize> {
    let (word, after) = rest[1..].trim_start().split_at_checked("escape".len())?;
    let after = after
        .trim_start()
        .strip_prefix(r"'\'")?
        .trim_start()
        .strip_prefix('}')?;
    word.eq_ignore_ascii_case("escape")
        .then_some(rest.len() - after.len())
}

/// Servers take no blank and no `$` in a variable's name.
fn variable(bytes: &[u8]) -> Option<usize> {
    let ends = |byte: &u8| matches!(byte, b'}' | b'$') || byte.is_ascii_whitespace();
    let at = 2 + bytes[2..].iter().position(ends)?;
    (bytes[at] == b'}').then_some(at + 1)
}

#[cfg(test)]
mod tests {
    use super::Dialect::{Flink, Hive, Impala, Postgres, Spark, Trino};
    use super::*;
    use proptest::prelude::*;

    fn code(sql: &str, dialect: Dialect) -> Vec<&str> {
        let code = tokens(sql, dialect).filter(Token::is_code);
        code.map(|token| token.text).collect()
    }

    #[test]
    fn strings_hide_quotes_and_comment_marks() {
        assert_eq!(
            code(r#"a'x\'--'"/*\\"?"#, Hive),
            ["a", r"'x\'--'", r#""/*\\""#, "?"]
        );
    }

    #[test]
    fn block_comments_nest_except_on_impala() {
        assert_eq!(code("/* /* */ a */ b", Hive), ["b"]);
        assert_eq!(code("/* /* */ a */ b", Impala), ["a", "*", "/", "b"]);
    }

    #[test]
    fn a_backslash_continues_a_line_comment_only_on_spark() {
        assert_eq!(code("-- x\\\na\nb", Spark), ["b"]);
        assert_eq!(code("-- x\\\na\r\nb", Hive), ["a", "b"]);
    }

    #[test]
    fn raw_strings_exist_only_on_spark() {
        assert_eq!(code(r"r'\' ?", Spark), [r"r'\'", "?"]);
        assert_eq!(code(r"r'\' ?", Hive), ["r", r"'\' ?"]);
        assert_eq!(code(r"or'\' ?'", Spark), ["or", r"'\' ?'"]);
    }

    #[test]
    fn a_backslash_shields_a_backtick_only_on_impala() {
        assert_eq!(code(r"`a\` ?", Hive), [r"`a\`", "?"]);
        assert_eq!(code(r"`a\` ?`", Impala), [r"`a\` ?`"]);
    }

    #[test]
    fn standard_sql_doubles_quotes_and_has_no_backslash_escape() {
        assert_eq!(
            code(r#"'a\' ? 'b''?' "c""?""#, Trino),
            [r"'a\'", "?", "'b''?'", r#""c""?""#]
        );
        assert_eq!(
            code(r"E'\'?' $x$'?$x$ a$$ ?", Postgres),
            [r"E'\'?'", "$x$'?$x$", "a$$", "?"]
        );
    }

    #[test]
    fn a_variable_is_one_token() {
        assert_eq!(code("${env:A}${ b", Hive), ["${env:A}", "$", "{", "b"]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn tokens_join_to_the_text(sql in "([a-e'\"`\\\\/*$ {}\n;?r-]|é|😀){0,40}") {
            for dialect in [Hive, Spark, Impala, Trino, Flink, Postgres] {
                let joined: String = tokens(&sql, dialect).map(|token| token.text).collect();
                prop_assert_eq!(&joined, &sql);
            }
        }
    }
}
