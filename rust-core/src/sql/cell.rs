//! One value of `INSERT ... VALUES`, and its type as far as its form tells it.

use std::borrow::Cow;

use super::description::ColumnType;
use super::lexer::split_call;
use super::literal::MAX_DIGITS;
use super::strings::{quote, unquote};
use super::{Dialect, Token, TokenKind};

/// Deeper values are compared by their text.
const MAX_TYPE_DEPTH: usize = 16;
const BIGINT: &str = "BIGINT";
/// The start of the kinds of a bare number with a point, on Impala.
const FRACTION: &str = "fraction";
const SHORT_FRACTION: &str = "fraction, short";
/// Given strings, whole numbers and NULL, these give a string on every server.
const STRING_FUNCTIONS: &[&str] = &[
    "concat",
    "concat_ws",
    "initcap",
    "lcase",
    "lower",
    "lpad",
    "ltrim",
    "regexp_replace",
    "replace",
    "reverse",
    "rpad",
    "rtrim",
    "substr",
    "substring",
    "trim",
    "ucase",
    "upper",
];

/// The signs of packed rows, which no escape of [`quote`] stands for. A value that holds one is not packed.
pub(super) const ROW_END: char = '␞';
pub(super) const VALUE_END: char = '␟';
pub(super) const NULL: char = '␀';

type Kind = Cow<'static, str>;

pub(super) struct Cell<'a> {
    pub text: Cow<'a, str>,
    /// Values of one kind keep their meaning when a server gives them a common type.
    /// `None` is NULL, which goes with any.
    pub kind: Option<Kind>,
    /// The inside of a string literal that gives this very value when it is cast to its kind.
    pub plain: Option<&'a str>,
}

impl<'a> Cell<'a> {
    /// `column` is the type of the column that will store it.
    pub fn parse(
        sql: &'a str,
        tokens: &[Token<'a>],
        column: ColumnType,
        dialect: Dialect,
    ) -> Option<Self> {
        let text = &sql[tokens.first()?.start..tokens.last()?.end()];
        if matches!(tokens, [only] if only.is_word("NULL")) {
            return Some(Self {
                text: text.into(),
                kind: None,
                plain: None,
            });
        }
        let decimal = exact_decimal(tokens);
        // The column would round it in just this way, so values of any scale can go together.
        if let (Some(digits), ColumnType::Decimal(scale)) = (decimal, column)
            && dialect != Dialect::Impala
            && whole_digits(digits) + scale < MAX_DIGITS
        {
            let kind = format!("DECIMAL({MAX_DIGITS},{scale})");
            let text = ["CAST('", digits, "' AS ", &kind, ")"].concat().into();
            return Some(Self {
                text,
                kind: Some(kind.into()),
                plain: Some(digits),
            });
        }
        let kind = kind(tokens, dialect, 0);
        // Impala's common DECIMAL would change the last digit of a long fraction on its way to a double.
        if let ColumnType::Floating(name) = column
            && kind.starts_with(FRACTION)
            && text.parse::<f64>().is_ok()
        {
            return Some(Self {
                text: format!("CAST('{text}' AS {name})").into(),
                kind: Some(name.into()),
                plain: None,
            });
        }
        let kind = match kind {
            kind if kind.starts_with(FRACTION) && matches!(column, ColumnType::Decimal(_)) => {
                FRACTION.into()
            }
            kind if kind == "INT" => BIGINT.into(),
            kind => kind,
        };
        Some(Self {
            plain: decimal.or_else(|| plain(text, tokens, &kind)),
            text: text.into(),
            kind: Some(kind),
        })
    }

    /// Whether more rows could join this one if its column's type were known.
    pub fn needs_column_type(&self, dialect: Dialect) -> bool {
        self.kind.as_deref().is_some_and(|kind| match dialect {
            Dialect::Impala => kind.starts_with(FRACTION) && kind != SHORT_FRACTION,
            _ => kind.starts_with("DECIMAL("),
        })
    }

    pub fn is_packable(&self) -> bool {
        self.kind.is_none() || self.plain.is_some()
    }
}

fn plain<'a>(text: &'a str, tokens: &[Token<'a>], kind: &str) -> Option<&'a str> {
    match (kind, tokens) {
        (BIGINT, _) if text.parse::<i64>().is_ok() => Some(text),
        // Hive reads a string exactly only if it has an exponent.
        ("DOUBLE", _) if text.parse::<f64>().is_ok_and(f64::is_normal) => Some(text),
        ("BOOLEAN", [_]) => Some(text),
        ("STRING", [literal]) | ("unhex", [_, _, literal, _]) => inside(literal),
        ("DOUBLE", [cast, _, literal, _, _, _]) if cast.is_word("CAST") => inside(literal),
        _ => None,
    }
}

fn inside<'a>(literal: &Token<'a>) -> Option<&'a str> {
    let text = literal.text;
    (literal.kind == TokenKind::String && is_packable(text)).then(|| &text[1..text.len() - 1])
}

/// Whether `literal` is a string that means the same inside a longer one.
fn is_packable(literal: &str) -> bool {
    let is_as_we_write = || {
        let mut own = String::with_capacity(literal.len());
        quote(&unquote(literal), &mut own);
        own == literal
    };
    literal.starts_with('\'')
        && (literal.is_ascii() || !literal.contains([ROW_END, VALUE_END, NULL]))
        && !(literal.contains('$') && literal.contains("${"))
        && (!literal.contains('\\') || is_as_we_write())
}

/// The digits of `CAST('digits' AS DECIMAL(p,s))`, if that type holds them all.
fn exact_decimal<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let [cast, _, literal, _, name, _, precision, _, scale, _, _] = tokens else {
        return None;
    };
    let digits = inside(literal).filter(|_| cast.is_word("CAST") && name.is_word("DECIMAL"))?;
    let (precision, scale): (usize, usize) =
        (precision.text.parse().ok()?, scale.text.parse().ok()?);
    let unsigned = digits.strip_prefix('-').unwrap_or(digits);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_number = !whole.is_empty()
        && whole
            .bytes()
            .chain(fraction.bytes())
            .all(|b| b.is_ascii_digit());
    let fits = fraction.len() <= scale
        && whole_digits(digits).saturating_add(scale) <= precision
        && precision <= MAX_DIGITS;
    (is_number && fits).then_some(digits)
}

fn whole_digits(digits: &str) -> usize {
    let significant = digits.trim_start_matches(['-', '0']);
    significant.find('.').unwrap_or(significant.len())
}

/// The value's type where its form tells it, else its text: the same text has the same type.
fn kind(tokens: &[Token<'_>], dialect: Dialect, depth: usize) -> Kind {
    let upper = |tokens: &[Token<'_>]| {
        let mut text = String::with_capacity(tokens.iter().map(|token| token.text.len()).sum());
        text.extend(tokens.iter().map(|token| token.text));
        text.make_ascii_uppercase();
        text
    };
    let kinds = |items: &mut dyn Iterator<Item = &&[Token<'_>]>| {
        let kinds = items.map(|item| kind(item, dialect, depth + 1));
        Vec::from_iter(kinds.collect::<std::collections::BTreeSet<_>>()).join("|")
    };
    let known = match (
        tokens,
        split_call(tokens).filter(|_| depth < MAX_TYPE_DEPTH),
    ) {
        ([only], _) if only.kind == TokenKind::String => Some("STRING".into()),
        ([only], _) if only.is_any(&["TRUE", "FALSE"]) => Some("BOOLEAN".into()),
        ([name, text], _)
            if name.is_any(&["DATE", "TIMESTAMP"]) && text.kind == TokenKind::String =>
        {
            Some(upper(&tokens[..1]).into())
        }
        (_, Some((name, items))) if name.is_word("CAST") && items.len() == 1 => {
            let at = items[0].iter().rposition(|token| token.is_word("AS"));
            at.map(|at| widest_of_its_scale(upper(&items[0][at + 1..])).into())
        }
        (_, Some((name, items))) if name.is_word("decode") && items.len() == 2 => {
            Some("STRING".into())
        }
        (_, Some((name, items))) if name.is_any(STRING_FUNCTIONS) => {
            let is_simple = |item: &&[Token<'_>]| {
                matches!(item, [only] if only.is_word("NULL"))
                    || matches!(&*kind(item, dialect, depth + 1), "STRING" | "INT")
            };
            items.iter().all(is_simple).then(|| "STRING".into())
        }
        (_, Some((name, _))) if name.is_word("unhex") => Some("unhex".into()),
        (_, Some((name, items))) if name.is_word("array") => {
            Some(format!("array<{}>", kinds(&mut items.iter())).into())
        }
        (_, Some((name, items))) if name.is_word("map") => {
            let (keys, values) = (
                kinds(&mut items.iter().step_by(2)),
                kinds(&mut items.iter().skip(1).step_by(2)),
            );
            Some(format!("map<{keys},{values}>").into())
        }
        _ => number_kind(&upper(tokens), dialect),
    };
    known.unwrap_or_else(|| tokens.iter().flat_map(|token| [" ", token.text]).collect())
}

/// A common scale would add zeros to some values, which a STRING column would keep.
fn widest_of_its_scale(kind: String) -> String {
    match kind
        .strip_prefix("DECIMAL(")
        .and_then(|rest| rest.split_once(','))
    {
        Some((_, scale)) => format!("DECIMAL(38,{scale}"),
        None => kind,
    }
}

fn number_kind(text: &str, dialect: Dialect) -> Option<Kind> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let is_double = |text: &str| text.parse::<f64>().is_ok();
    Some(match digits.split_once('.') {
        _ if digits.parse::<i32>().is_ok() => "INT".into(),
        _ if digits.parse::<i64>().is_ok() => BIGINT.into(),
        _ if digits.strip_suffix('D').is_some_and(is_double) => "DOUBLE".into(),
        _ if dialect == Dialect::Hive && digits.contains('E') && is_double(digits) => {
            "DOUBLE".into()
        }
        // Impala stores no number as text, so a common scale is harmless while it fits a DECIMAL.
        // Only that of short ones still converts to a double exactly.
        Some((whole, fraction))
            if dialect == Dialect::Impala
                && (whole.len() <= 18 && fraction.len() <= 20)
                && (is_double(digits) && !digits.contains('E')) =>
        {
            let is_short = whole.len() <= 9 && fraction.len() <= 6;
            match is_short {
                true => SHORT_FRACTION.into(),
                false => format!("{FRACTION} of scale {}", fraction.len()).into(),
            }
        }
        // Hive drops a literal's final zeros and the others keep them, so both scales must agree.
        Some((whole, fraction))
            if digits.len() <= 38
                && [whole, fraction]
                    .concat()
                    .bytes()
                    .all(|b| b.is_ascii_digit()) =>
        {
            format!(
                "scale {} or {}",
                fraction.len(),
                fraction.trim_end_matches('0').len()
            )
            .into()
        }
        _ => return None,
    })
}
