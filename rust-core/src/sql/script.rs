//! Finds the statements in a text that may hold several.

use std::ops::Range;

use super::lexer::{Dialect, Token, TokenKind, tokens};
use super::parsed::starts_command;

#[rustfmt::skip]
const VERBS: &[&str] = &[
    "ABORT", "ADD", "ALTER", "ANALYZE", "BEGIN", "CACHE", "CALL", "CLEAR", "COMMENT", "COMMIT",
    "COMPILE", "COMPUTE", "CREATE", "DECLARE", "DELETE", "DESC", "DESCRIBE", "DFS", "DROP", "EXECUTE",
    "EXPLAIN", "EXPORT", "FROM", "GRANT", "IMPORT", "INSERT", "INVALIDATE", "KILL", "LIST", "LOAD",
    "LOCK", "MERGE", "MSCK", "OPTIMIZE", "PREPARE", "REFRESH", "RELOAD", "REPAIR", "REPL", "REPLACE",
    "RESET", "REVOKE", "ROLLBACK", "SELECT", "SET", "SHOW", "START", "TRUNCATE", "UNCACHE", "UNLOCK",
    "UNSET", "UPDATE", "UPSERT", "USE", "VACUUM", "VALUES", "WITH",
];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// One statement of a text, without its semicolon.
struct Piece {
    /// It includes the comments before the statement.
    range: Range<usize>,
    /// Where its first word stands.
    verb_at: usize,
    has_verb: bool,
    is_command: bool,
    unclosed_at: Option<usize>,
    /// The `#` lines inside `range`.
    skipped: Vec<Range<usize>>,
}

/// The statements of `sql`. Text that holds one, or none, comes back whole.
pub fn split_statements(sql: &str, dialect: Dialect) -> Vec<&str> {
    let inner = sql.trim_end_matches(is_filler);
    if !inner.contains(';') {
        return vec![sql];
    }
    let all: Vec<_> = pieces(sql, dialect, false).map(|p| &sql[p.range]).collect();
    if all.len() < 2 { vec![sql] } else { all }
}

/// UTF-8, or UTF-16 with a byte order mark.
pub fn decode_script(bytes: &[u8]) -> Result<String, &'static str> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err("its encoding is unknown; save it as UTF-8"),
    }
}

/// The statements of a file, or the number of the first line that is not SQL.
///
/// With `needs_verbs`, a statement must start with a word that some server knows.
pub fn split_script(
    script: &str,
    dialect: Dialect,
    needs_verbs: bool,
) -> Result<Vec<String>, usize> {
    let text = script.replace("\r\n", "\n").replace('\r', "\n");
    let statement = |piece: Piece| {
        let not_sql = (needs_verbs && !piece.has_verb).then_some(piece.verb_at);
        match not_sql.or(piece.unclosed_at) {
            Some(at) => Err(text[..at].matches('\n').count() + 1),
            None if piece.is_command => Ok(without_remarks(&text[piece.verb_at..piece.range.end])),
            None => {
                let skipped = piece
                    .skipped
                    .iter()
                    .filter(|line| line.start > piece.verb_at);
                let (mut kept, mut from) = (String::new(), piece.verb_at);
                for line in skipped {
                    kept += &text[from..line.start];
                    from = line.end;
                }
                Ok(kept + text[from..piece.range.end].trim_end())
            }
        }
    };
    pieces(&text, dialect, true).map(statement).collect()
}

/// In a command, `--` is a comment only where it starts a line or stands between blanks.
fn without_remarks(command: &str) -> String {
    let is_remark = |line: &&str| ["#", "--"].iter().any(|s| line.trim_start().starts_with(s));
    let lines = command.lines().filter(|line| !is_remark(line)).map(|line| {
        let mut quotes = Quotes::of(line);
        let mut remarks = line.match_indices(" -- ").map(|(at, _)| at);
        &line[..remarks.find(|&at| !quotes.cover(at)).unwrap_or(line.len())]
    });
    Vec::from_iter(lines).join("\n").trim_end().to_owned()
}

fn pieces(text: &str, dialect: Dialect, skips_hash_lines: bool) -> impl Iterator<Item = Piece> {
    let mut scanner = Scanner {
        text,
        dialect,
        skips_hash_lines,
        at: 0,
        is_line_start: true,
        skipped: Vec::new(),
    };
    std::iter::from_fn(move || scanner.piece())
}

struct Scanner<'a> {
    text: &'a str,
    dialect: Dialect,
    skips_hash_lines: bool,
    at: usize,
    is_line_start: bool,
    skipped: Vec<Range<usize>>,
}

impl<'a> Scanner<'a> {
    fn code(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = &self.text[self.at..];
            let token = Token {
                start: self.at,
                ..tokens(rest, self.dialect).next()?
            };
            if self.skips_hash_lines && self.is_line_start && token.is_symbol('#') {
                self.at += rest.find(LINE_ENDS).unwrap_or(rest.len());
                self.skipped.push(token.start..self.at);
                continue;
            }
            self.at = token.end();
            self.is_line_start = token.kind == TokenKind::Space
                && (self.is_line_start || token.text.contains(LINE_ENDS));
            if token.is_code() {
                return Some(token);
            }
        }
    }

    fn piece(&mut self) -> Option<Piece> {
        let (start, verb) = loop {
            let (start, token) = (self.at, self.code()?);
            if !token.is_symbol(';') {
                break (start, token);
            }
        };
        let rest = &self.text[verb.start..];
        let is_command = starts_command(rest, self.dialect);
        let (end, unclosed_at) = if is_command {
            let end = verb.start + command_length(rest, self.dialect);
            self.at = self.text.len().min(end + 1);
            (end, None)
        } else {
            self.end_of_sql(verb)
        };
        Some(Piece {
            range: start..end,
            verb_at: verb.start,
            has_verb: verb.is_any(VERBS) || verb.is_symbol('('),
            is_command,
            unclosed_at,
            skipped: std::mem::take(&mut self.skipped),
        })
    }

    /// The semicolons between `BEGIN` and its `END` belong to one compound statement.
    fn end_of_sql(&mut self, verb: Token<'a>) -> (usize, Option<usize>) {
        let has_blocks = !matches!(self.dialect, Dialect::Hive | Dialect::Impala);
        let (mut depth, mut last) = (0usize, verb);
        while let Some(token) = self.code() {
            let opens_transaction = token.is_symbol(';') || token.is_any(&["TRANSACTION", "WORK"]);
            if has_blocks && last.is_word("BEGIN") && !opens_transaction {
                depth += 1;
            } else if last.is_word("END")
                && !token.is_any(&["IF", "FOR", "LOOP", "REPEAT", "WHILE"])
            {
                depth = depth.saturating_sub(1);
            }
            if depth > 0 && token.is_word("CASE") && !last.is_word("END") {
                depth += 1;
            }
            if depth == 0 && token.is_symbol(';') {
                return (token.start, None);
            }
            last = token;
        }
        let is_unclosed = last.kind == TokenKind::Unclosed;
        (self.text.len(), is_unclosed.then_some(last.start))
    }
}

/// A command's argument is free text, in which a `;` may be part of a value, as in `set list=a;b`.
/// One ends the command only if it ends its line or a statement follows it.
fn command_length(text: &str, dialect: Dialect) -> usize {
    let mut quotes = Quotes::of(text);
    let mut semicolons = text.match_indices(';').map(|(at, _)| at);
    let end = semicolons.find(|&at| !quotes.cover(at) && ends_command(&text[at + 1..], dialect));
    end.unwrap_or(text.len())
}

fn ends_command(after: &str, dialect: Dialect) -> bool {
    let word = after.trim_start_matches(|c: char| c.is_whitespace() && !LINE_ENDS.contains(&c));
    let is_spaced = word.len() < after.len();
    if word.is_empty() || word.starts_with(LINE_ENDS) || word.starts_with("--") {
        return true;
    }
    // Without a blank, these may be a path with a wildcard, or a list of them.
    if is_spaced && word.starts_with("/*") {
        return true;
    }
    let word = word.trim_start_matches('(');
    let length = word.find(|c: char| !c.is_ascii_alphabetic());
    let (verb, rest) = word.split_at(length.unwrap_or(word.len()));
    let goes_on = match tokens(rest.get(..1).unwrap_or(rest), dialect).next() {
        Some(token) if token.kind == TokenKind::Space => {
            is_spaced || !rest.trim_start_matches(is_filler).is_empty()
        }
        Some(token) if !token.is_symbol(';') => token.is_symbol('(') || token.is_symbol('*'),
        _ => is_spaced,
    };
    goes_on && VERBS.iter().any(|known| known.eq_ignore_ascii_case(verb))
}

fn is_filler(c: char) -> bool {
    c == ';' || c.is_whitespace()
}

/// The quoted values of a command. A quote counts only if it opens before a word and closes after
/// one on the same line, since the apostrophe of `it's` does neither.
struct Quotes<'a> {
    text: &'a [u8],
    /// All before this has been read, and any quote that opened there has closed.
    read: usize,
}

impl<'a> Quotes<'a> {
    fn of(text: &'a str) -> Self {
        let text = text.as_bytes();
        Self { text, read: 0 }
    }

    /// The positions that are asked about must rise.
    fn cover(&mut self, position: usize) -> bool {
        while self.read < position {
            self.read = self.closing(self.read).unwrap_or(self.read) + 1;
        }
        self.read > position
    }

    fn closing(&self, opening: usize) -> Option<usize> {
        let quote = self.text[opening];
        let may_open = matches!(quote, b'\'' | b'"')
            && matches!(self.text[..opening].last(), Some(b' ' | b'=' | b'(' | b','));
        let rest = may_open.then(|| &self.text[opening + 1..])?;
        let ends = |&byte: &u8| byte == quote || byte == b'\n' || byte == b'\r';
        let at = rest.iter().position(ends)?;
        let is_opening =
            rest[..at].ends_with(b" ") || rest.get(at + 1).is_some_and(u8::is_ascii_alphanumeric);
        (rest[at] == quote && !is_opening).then_some(opening + 1 + at)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn split(sql: &str, dialect: Dialect) -> Vec<&str> {
        let all = split_statements(sql, dialect);
        all.into_iter().map(str::trim).collect()
    }

    const COMMANDS: &[&str] = &[
        "set my.list=a;b",
        "set ops=insert;update;delete",
        "set type=text/plain; charset=utf-8",
        "set opts=-Xmx1g --add-opens=x",
        "set glob=/a/*;/b/*",
        "set name=it's",
        "set year='90s",
        "set q='a; select 1'",
        "set q=\"a; use b\"",
        "add jar /tmp/o'brien/*.jar",
        "delete jar /tmp/a--b.jar",
        "dfs -ls /tmp/*",
    ];
    const SQL: &[&str] = &[
        "use sales",
        "select ';', `;` /* ; */ from t",
        "select 1 -- ; it's\n+ 2",
        "(select 1)",
        "delete from t where a = ';'",
    ];

    #[test]
    fn one_statement_comes_back_whole() {
        for sql in COMMANDS.iter().chain(SQL) {
            for close_reason in ["", ";", " ;\n;", "; -- done", ";\n/* done */"] {
                let sql = format!("{sql}{close_reason}");
                assert_eq!(split_statements(&sql, Dialect::Hive), [&sql]);
            }
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn joined_statements_come_apart_as_they_were(
            all in prop::collection::vec(prop::sample::select([COMMANDS, SQL].concat()), 2..6),
            glue in prop::sample::select(&[";\n", ";\r\n", ";\r", "; ", ";"][..]),
        ) {
            let text = all.join(glue);
            prop_assert_eq!(&split(&text, Dialect::Hive), &all);
            prop_assert_eq!(split_script(&text, Dialect::Hive, true).unwrap(), all);
        }
    }

    #[test]
    fn a_misspelt_statement_is_not_swallowed_by_the_command_above_it() {
        let parts = split("set a=1;\ncreat table t", Dialect::Hive);
        assert_eq!(parts, ["set a=1", "creat table t"]);
    }

    #[test]
    fn a_compound_statement_is_one() {
        let block = "begin if a then select case when b then 1 end; end if; select 2; end";
        let parts = format!("{block}; begin; select 3");
        assert_eq!(split(&parts, Dialect::Spark), [block, "begin", "select 3"]);
    }

    #[test]
    fn a_file_loses_its_comment_lines() {
        let script = "\u{feff}# it's a note\r\nset a=1 -- one\r\n# two\r\n;\r-- b; c\n\
                      select ';\n# x',\n# it's\n2;;\n  # end\nuse d";
        assert_eq!(
            split_script(script, Dialect::Hive, true).unwrap(),
            ["set a=1", "select ';\n# x',\n\n2", "use d"]
        );
    }

    #[test]
    fn a_file_that_is_not_all_sql_gives_the_line() {
        assert_eq!(split_script("root:x:0:0", Dialect::Hive, true), Err(1));
        assert_eq!(
            split_script("set d=1;\r\rkey=1", Dialect::Hive, true),
            Err(3)
        );
        assert_eq!(
            split_script("use d;\nselect 'a", Dialect::Hive, true),
            Err(2)
        );
    }
}
