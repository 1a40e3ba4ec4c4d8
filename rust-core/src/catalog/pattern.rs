//! JDBC's search patterns. Case is ignored, as in the servers' SQL.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece {
    AnyText,
    AnyChar,
    Char(char),
}

use Piece::{AnyChar, AnyText, Char};

#[derive(Clone, Debug)]
pub struct Pattern(Vec<Piece>);

impl Pattern {
    pub fn parse(text: &str) -> Self {
        let mut chars = text.chars();
        let pieces = std::iter::from_fn(|| {
            Some(match chars.next()? {
                '%' => AnyText,
                '_' => AnyChar,
                '\\' => Char(chars.next().unwrap_or('\\')),
                other => Char(other),
            })
        });
        Self(pieces.collect())
    }

    /// As the servers read it, who also take `*` or `.*` for any text, `.` for any character and
    /// `|` between alternatives.
    pub fn alternatives(text: &str) -> Vec<Self> {
        let (mut all, mut pieces) = (Vec::new(), Vec::new());
        let mut chars = text.chars().peekable();
        while let Some(c) = chars.next() {
            match c {
                '|' => all.push(Self(std::mem::take(&mut pieces))),
                '.' if chars.peek() == Some(&'*') => {}
                '%' | '*' => pieces.push(AnyText),
                '_' | '.' => pieces.push(AnyChar),
                '\\' => pieces.push(Char(chars.next().unwrap_or('\\'))),
                other => pieces.push(Char(other)),
            }
        }
        all.push(Self(pieces));
        all
    }

    pub fn exactly(name: &str) -> Self {
        Self(name.chars().map(Char).collect())
    }

    pub fn matches(&self, name: &str) -> bool {
        let same = |a: char, b: char| a == b || a.to_lowercase().eq(b.to_lowercase());
        let (mut pieces, mut rest) = (self.0.iter(), name.chars());
        // Only the last `%` ever needs to take more.
        let mut last_any = None;
        loop {
            match pieces.next() {
                Some(AnyText) => {
                    last_any = Some((pieces.clone(), rest.clone()));
                    continue;
                }
                Some(AnyChar) if rest.next().is_some() => continue,
                Some(&Char(wanted)) if rest.next().is_some_and(|c| same(c, wanted)) => continue,
                None if rest.as_str().is_empty() => return true,
                _ => {}
            }
            let Some((after, from)) = &mut last_any else {
                return false;
            };
            if from.next().is_none() {
                return false;
            }
            (pieces, rest) = (after.clone(), from.clone());
        }
    }

    /// A pattern that matches at least as much on every server; `None` if that is everything.
    /// Servers paste it into a regular expression, and Hive misreads two wildcards in a row, so it
    /// has only letters, digits and lone wildcards.
    pub fn widened(&self) -> Option<String> {
        let plain = |piece: &Piece| matches!(piece, Char(c) if c.is_ascii_alphanumeric());
        let runs = self.0.chunk_by(|a, b| !plain(a) && !plain(b));
        let widen = |run: &[Piece]| match run {
            [piece @ Char(c)] if plain(piece) => *c,
            [AnyChar | Char('_')] => '_',
            _ => '%',
        };
        Some(runs.map(widen).collect()).filter(|text: &String| !matches!(&**text, "" | "%"))
    }
}
