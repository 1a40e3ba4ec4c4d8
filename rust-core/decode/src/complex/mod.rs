//! Reads the text that servers print for arrays, maps, structs and unions.
//!
//! It looks like JSON and is not: keys may be of any type, binary and intervals are printed
//! bare, and Spark escapes nothing and leaves dates bare too. No element types are sent, so text
//! that strays from what a well-typed value would print is refused rather than guessed at.
//!
//! The result is one token: a `Tag` byte, then what that tag describes. Numbers are big-endian.

/// Bounds recursion, here and in the Java decoder.
const MAX_DEPTH: usize = 64;
/// The servers' widest decimal. A longer run of digits can only be binary.
const MAX_PRECISION: usize = 38;
/// Enough for any double.
const MAX_EXPONENT_DIGITS: usize = 3;

/// What the outermost value is.
#[derive(Clone, Copy)]
pub enum Shape {
    /// An array.
    List,
    /// A map, struct or union.
    Map,
}

// Shapes of values without quotes, longest first. `9` stands for one digit and `#` for one or more.
const BARE_DATES: [&str; 3] = ["#-99-99 99:99:99.#", "#-99-99 99:99:99", "#-99-99"];
const BARE_INTERVALS: [&str; 2] = ["# 99:99:99.#", "#-#"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tag {
    Null = 0,
    False = 1,
    True = 2,
    /// An `i64`.
    Long = 3,
    /// A `u32` length and the number's text.
    Decimal = 4,
    /// An `f64`, for what a decimal cannot hold: NaN, the infinities and negative zero.
    Double = 5,
    /// A `u32` length and UTF-8.
    String = 6,
    /// A `u32` count, then for each element its token and the `u32` offset where its text ends.
    List = 7,
    /// A `u32` count, then a key's token and a value's token for each entry.
    Map = 8,
}

impl Tag {
    /// One tag for all those that values of a single type can have.
    fn family(self) -> Self {
        match self {
            Self::False => Self::True,
            Self::Long | Self::Double => Self::Decimal,
            other => other,
        }
    }
}

/// Turns a complex value's text into tokens.
///
/// # Errors
/// Says what is in doubt and at which byte, without quoting the text.
pub fn parse(text: &[u8], shape: Shape, escapes_quotes: bool) -> Result<Vec<u8>, String> {
    let opening = match shape {
        Shape::List => '[',
        Shape::Map => '{',
    };
    let text = str::from_utf8(text).map_err(|_| "the text is not UTF-8")?;
    let mut parser = Parser {
        text,
        rest: text,
        escapes_quotes,
        tokens: Vec::new(),
    };
    parser
        .whole_text(opening)
        .map_err(|doubt| format!("{doubt} at byte {}", parser.offset()))?;
    Ok(parser.tokens)
}

type Parsed<T> = Result<T, &'static str>;

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    escapes_quotes: bool,
    tokens: Vec<u8>,
}

impl<'a> Parser<'a> {
    fn whole_text(&mut self, opening: char) -> Parsed<()> {
        if !self.rest.starts_with(opening) {
            return Err("the opening bracket is missing");
        }
        self.value(0)?;
        if !self.rest.is_empty() {
            return Err("text follows the closing bracket");
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Parsed<Tag> {
        if depth > MAX_DEPTH {
            return Err("values are nested too deeply");
        }
        let tag_at = self.tokens.len();
        self.tokens.push(0);
        let tag = if self.eat("[") {
            self.list(depth)?
        } else if self.eat("{") {
            self.map(depth)?
        } else if self.eat("\"") {
            self.string()?
        } else {
            self.bare()?
        };
        self.tokens[tag_at] = tag as u8;
        Ok(tag)
    }

    fn list(&mut self, depth: usize) -> Parsed<Tag> {
        let mut element_type = Tag::Null;
        self.items("]", |parser| {
            unify(&mut element_type, parser.value(depth + 1)?)?;
            parser.tokens.extend(encode_size(parser.offset())?);
            Ok(())
        })?;
        Ok(Tag::List)
    }

    /// Structs print as maps do, so the values may differ in type.
    fn map(&mut self, depth: usize) -> Parsed<Tag> {
        let mut key_type = Tag::Null;
        self.items("}", |parser| {
            unify(&mut key_type, parser.value(depth + 1)?)?;
            parser.separator(":")?;
            parser.value(depth + 1).map(drop)
        })?;
        Ok(Tag::Map)
    }

    fn items(
        &mut self,
        closing: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        let count_at = self.tokens.len();
        self.tokens.extend([0; 4]);
        let mut count = 0;
        while !self.eat(closing) {
            if count > 0 {
                self.separator(",")?;
            }
            item(self)?;
            count += 1;
        }
        self.tokens[count_at..count_at + 4].copy_from_slice(&encode_size(count)?);
        Ok(())
    }

    fn separator(&mut self, separator: &str) -> Parsed<()> {
        if self.eat(separator) {
            Ok(())
        } else {
            Err("a value has no clear end (nested binary, or a quote that is not escaped)")
        }
    }

    /// Without escapes, a string ends at its next quote; if that quote was content, what follows
    /// almost never parses.
    fn string(&mut self) -> Parsed<Tag> {
        let escapes = self.escapes_quotes;
        let mut content = String::new();
        loop {
            let plain = self
                .rest
                .find(|c| c == '"' || (escapes && c == '\\'))
                .ok_or("a string is not closed")?;
            content.push_str(self.take(plain));
            if self.take(1) == "\"" {
                self.push_text(&content)?;
                return Ok(Tag::String);
            }
            content.push(self.escape().ok_or("an escape is malformed")?);
        }
    }

    fn escape(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.take(letter.len_utf8());
        match letter {
            '"' | '\\' | '/' => Some(letter),
            'b' => Some('\u{8}'),
            'f' => Some('\u{c}'),
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'u' => {
                let first = self.utf16_unit()?;
                let is_pair = (0xD800..0xDC00).contains(&first) && self.eat("\\u");
                let second = is_pair.then(|| self.utf16_unit()).flatten();
                char::decode_utf16([first].into_iter().chain(second))
                    .next()?
                    .ok()
            }
            _ => None,
        }
    }

    fn utf16_unit(&mut self) -> Option<u16> {
        let hex = self.rest.get(..4).filter(|hex| !hex.starts_with('+'))?;
        self.take(4);
        u16::from_str_radix(hex, 16).ok()
    }

    fn bare(&mut self) -> Parsed<Tag> {
        for (word, tag) in [
            ("null", Tag::Null),
            ("true", Tag::True),
            ("false", Tag::False),
        ] {
            if self.eat(word) {
                return Ok(tag);
            }
        }
        // Hive quotes dates, so there a bare one can only be binary.
        let dates: &[&str] = if self.escapes_quotes {
            &[]
        } else {
            &BARE_DATES
        };
        let mut shapes = dates.iter().chain(&BARE_INTERVALS);
        if let Some(length) = shapes.find_map(|shape| length_of_shape(self.rest, shape)) {
            let time = self.take(length);
            self.push_text(time)?;
            return Ok(Tag::String);
        }
        let length = self
            .rest
            .find([',', ':', ']', '}'])
            .unwrap_or(self.rest.len());
        let tag = self.number(&self.rest[..length])?;
        self.take(length);
        Ok(tag)
    }

    fn number(&mut self, word: &str) -> Parsed<Tag> {
        if let ("NaN" | "Infinity" | "-Infinity" | "-0.0", Ok(double)) = (word, word.parse::<f64>())
        {
            self.tokens.extend(double.to_be_bytes());
            Ok(Tag::Double)
        } else if !is_printed_number(word) {
            Err("a value without quotes is not a number (nested binary cannot be read)")
        } else if let Ok(long) = word.parse::<i64>() {
            self.tokens.extend(long.to_be_bytes());
            Ok(Tag::Long)
        } else {
            self.push_text(word)?;
            Ok(Tag::Decimal)
        }
    }

    fn push_text(&mut self, text: &str) -> Parsed<()> {
        self.tokens.extend(encode_size(text.len())?);
        self.tokens.extend(text.as_bytes());
        Ok(())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest.starts_with(prefix);
        if found {
            self.take(prefix.len());
        }
        found
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }
}

/// A list's elements have one type, as have a map's keys; a mixture means a misreading.
fn unify(seen: &mut Tag, next: Tag) -> Parsed<()> {
    if *seen == Tag::Null {
        *seen = next.family();
    } else if next != Tag::Null && next.family() != *seen {
        return Err("values of different types stand side by side");
    }
    Ok(())
}

fn encode_size(size: usize) -> Parsed<[u8; 4]> {
    i32::try_from(size)
        .map(i32::to_be_bytes)
        .map_err(|_| "the text is too long")
}

/// Whether a server could have printed this for a number. `007` and `+1` can only be binary.
fn is_printed_number(word: &str) -> bool {
    let all_digits = |text: &str| !text.is_empty() && leading_digits(text.as_bytes()) == text.len();
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['E', 'e']).unwrap_or((unsigned, "0"));
    let exponent = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
    let (whole, fraction) = mantissa.split_once('.').unzip();
    let whole = whole.unwrap_or(mantissa);
    let precision = whole.trim_start_matches('0').len() + fraction.map_or(0, str::len);
    all_digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && fraction.is_none_or(all_digits)
        && precision <= MAX_PRECISION
        && all_digits(exponent)
        && exponent.len() <= MAX_EXPONENT_DIGITS
}

fn length_of_shape(text: &str, shape: &str) -> Option<usize> {
    let text = text.as_bytes();
    let sign = usize::from(matches!(text.first(), Some(b'-' | b'+')));
    shape.bytes().try_fold(sign, |at, wanted| {
        let found = *text.get(at)?;
        match wanted {
            b'#' => found
                .is_ascii_digit()
                .then(|| at + leading_digits(&text[at..])),
            b'9' => found.is_ascii_digit().then_some(at + 1),
            _ => (found == wanted).then_some(at + 1),
        }
    })
}

fn leading_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

#[cfg(test)]
mod tests;
