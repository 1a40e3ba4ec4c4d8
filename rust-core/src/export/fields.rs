//! One value in each of the formats.

use std::borrow::Cow;

use crate::batch::{Cell, ColumnKind, Decimal};

/// Spreadsheets in many countries split at `;`. They then miss our quotes, so any of these may start a cell.
const CELL_ENDS: [char; 4] = [';', '\t', '\r', '\n'];

/// A value's text, by how a format has to treat it.
pub enum Field<'a> {
    Null,
    /// A finite number or a boolean.
    Plain(Cow<'a, [u8]>),
    /// Bytes in hexadecimal, which need no escape.
    Hex(Cow<'a, [u8]>),
    /// What users have stored, which may hold any bytes.
    Text(Cow<'a, [u8]>),
}

impl<'a> Field<'a> {
    pub fn of(cell: Cell<'a>, kind: ColumnKind) -> Self {
        let plain = |text: String| Self::Plain(text.into_bytes().into());
        match (cell, kind) {
            (Cell::Null, _) => Self::Null,
            (Cell::Whole(number), ColumnKind::Boolean) => plain((number != 0).to_string()),
            (Cell::Whole(number), _) => plain(number.to_string()),
            (Cell::Real(number), _) if number.is_finite() => plain(format!("{number:?}")),
            (Cell::Real(number), _) => Self::Text(
                number
                    .to_string()
                    .replace("inf", "Infinity")
                    .into_bytes()
                    .into(),
            ),
            (Cell::Bytes(text), ColumnKind::Decimal) if Decimal::plain(&text).is_some() => {
                Self::Plain(text)
            }
            (Cell::Bytes(bytes), ColumnKind::Binary) => {
                Self::Hex(format!("0x{}", hex::encode(bytes)).into_bytes().into())
            }
            (Cell::Bytes(text), _) => Self::Text(text),
        }
    }

    /// RFC 4180. NULL is nothing, and an empty text is `""`.
    pub fn write_csv(&self, out: &mut Vec<u8>) {
        match self {
            Self::Null => {}
            Self::Plain(text) | Self::Hex(text) => out.extend_from_slice(text),
            Self::Text(text) if is_plain_in_csv(text) => out.extend_from_slice(text),
            Self::Text(text) => {
                let text = without_formulas(&String::from_utf8_lossy(text));
                if needs_quotes(text.as_bytes()) {
                    out.extend(format!("\"{}\"", text.replace('"', "\"\"")).bytes());
                } else {
                    out.extend(text.bytes());
                }
            }
        }
    }

    /// As PostgreSQL's and MySQL's text files. NULL is `\N`.
    pub fn write_tsv(&self, out: &mut Vec<u8>) {
        let (Self::Plain(text) | Self::Hex(text) | Self::Text(text)) = self else {
            return out.extend(br"\N");
        };
        for &byte in text.iter() {
            match byte {
                b'\\' => out.extend(br"\\"),
                b'\t' => out.extend(br"\t"),
                b'\n' => out.extend(br"\n"),
                b'\r' => out.extend(br"\r"),
                _ => out.push(byte),
            }
        }
    }

    /// `None` for a text that is not UTF-8, which JSON cannot hold.
    pub fn write_json(&self, out: &mut Vec<u8>) -> Option<()> {
        match self {
            Self::Null => out.extend(b"null"),
            Self::Plain(text) => out.extend_from_slice(text),
            Self::Hex(text) | Self::Text(text) => {
                serde_json::to_writer(out, str::from_utf8(text).ok()?).ok()?
            }
        }
        Some(())
    }

    /// A control character in the data must not reach the terminal.
    pub fn shown(&self) -> String {
        match self {
            Self::Null => "NULL".to_owned(),
            Self::Plain(text) | Self::Hex(text) | Self::Text(text) => {
                String::from_utf8_lossy(text).replace(char::is_control, " ")
            }
        }
    }
}

/// True for most texts, which need neither quotes nor a guard.
fn is_plain_in_csv(text: &[u8]) -> bool {
    !needs_quotes(text) && str::from_utf8(text).is_ok_and(|text| !may_be_formula(text))
}

fn needs_quotes(text: &[u8]) -> bool {
    let is_special = |byte: u8| {
        let ends_cell = CELL_ENDS
            .iter()
            .fold(false, |any, &end| any | (byte == end as u8));
        ends_cell | (byte == b'"') | (byte == b',')
    };
    // With no early exit, this is vectorised.
    text.is_empty() || text.iter().fold(false, |any, &byte| any | is_special(byte))
}

fn without_formulas(text: &str) -> String {
    let guard = |part| [if may_be_formula(part) { "'" } else { "" }, part];
    text.split_inclusive(CELL_ENDS).flat_map(guard).collect()
}

/// Spreadsheets pass over blanks and quotes, and some take the full-width signs too.
fn may_be_formula(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
