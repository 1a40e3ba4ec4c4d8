//! Writes one result, slice by slice.

use std::collections::HashSet;
use std::str::FromStr;
use std::sync::Arc;

use super::fields::Field;
use super::table::Table;
use crate::batch::{Column, Layout, Slice};
use crate::error::{Error, ErrorKind, Result};

/// Without it, Excel reads a file in the machine's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A form of text for rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For a terminal.
    Table,
    /// For spreadsheets: a text that could be taken for a formula gets a `'` before it.
    Csv,
    /// Exact, with backslash escapes.
    Tsv,
    /// Exact, with one JSON object for each row.
    Jsonl,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "table" => Self::Table,
            "csv" => Self::Csv,
            "tsv" => Self::Tsv,
            "jsonl" => Self::Jsonl,
            _ => {
                return Err(Error::new(
                    ErrorKind::BadValue,
                    "--format must be table, csv, tsv or jsonl",
                ));
            }
        })
    }
}

/// Turns a result into text of a [`Format`], in bounded memory.
pub struct RowWriter {
    format: Format,
    layout: Arc<Layout>,
    names: Vec<String>,
    table: Table,
}

impl RowWriter {
    /// Adds the heading to `out`. `is_first` says that no result stands before this one.
    pub fn new(
        format: Format,
        layout: Arc<Layout>,
        is_first: bool,
        out: &mut Vec<u8>,
    ) -> Result<Self> {
        let names = distinct_names(&layout.columns);
        let heading = || names.iter().map(|name| Field::Text(name.as_bytes().into()));
        let table = Table::new(heading().map(|name| name.shown()).collect());
        let mut writer = Self {
            format,
            layout,
            names: names.clone(),
            table,
        };
        if format == Format::Csv && is_first {
            out.extend(BYTE_ORDER_MARK.bytes());
        }
        if matches!(format, Format::Csv | Format::Tsv) {
            writer.write_row(heading(), out)?;
        }
        Ok(writer)
    }

    /// Adds a slice's rows to `out`.
    pub fn write(&mut self, slice: &Slice, out: &mut Vec<u8>) -> Result<()> {
        let layout = self.layout.clone();
        (0..slice.rows).try_for_each(|row| {
            let field = |(at, column): (usize, &Column)| {
                Field::of(layout.cell(slice, row, at), column.kind)
            };
            self.write_row(layout.columns.iter().enumerate().map(field), out)
        })
    }

    /// Adds what follows the last row.
    pub fn finish(mut self, out: &mut Vec<u8>) {
        if self.format == Format::Table {
            self.table.finish(out);
        }
    }

    fn write_row<'a>(
        &mut self,
        fields: impl Iterator<Item = Field<'a>>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let (start, separator, end) = match self.format {
            Format::Table => {
                self.table
                    .add(fields.map(|field| field.shown()).collect(), out);
                return Ok(());
            }
            Format::Csv => ("", b',', "\r\n"),
            Format::Tsv => ("", b'\t', "\n"),
            Format::Jsonl => ("{", b',', "}\n"),
        };
        out.extend(start.bytes());
        for (at, (field, name)) in fields.zip(&self.names).enumerate() {
            out.extend((at > 0).then_some(separator));
            match self.format {
                Format::Csv => field.write_csv(out),
                Format::Tsv => field.write_tsv(out),
                _ => {
                    Field::Text(name.as_bytes().into()).write_json(out);
                    out.push(b':');
                    field.write_json(out).ok_or_else(|| {
                        let message = format!(
                            "A value of column '{name}' is not UTF-8; use tsv, or cast it to binary"
                        );
                        Error::new(ErrorKind::Data, message)
                    })?;
                }
            }
        }
        out.extend(end.bytes());
        Ok(())
    }
}

/// Without the table's name where that is not needed, and numbered where even that is not enough.
fn distinct_names(columns: &[Column]) -> Vec<String> {
    let short = |column: &Column| {
        column
            .table()
            .map_or(&*column.label, |_| column.name())
            .to_owned()
    };
    let mut seen = HashSet::new();
    let repeated: HashSet<_> = columns
        .iter()
        .map(short)
        .filter(|name| !seen.insert(name.clone()))
        .collect();
    let mut taken = HashSet::new();
    let name = |(number, column): (usize, &Column)| {
        let mut name = Some(short(column))
            .filter(|name| !repeated.contains(name))
            .unwrap_or_else(|| column.label.clone());
        while !taken.insert(name.clone()) {
            name += &format!("_{number}");
        }
        name
    };
    (1..).zip(columns).map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::constant_rows;
    use crate::sql::Value;

    fn written(format: Format, labels: &[&str], rows: &[Vec<Value>]) -> String {
        let columns = Vec::from_iter(labels.iter().map(|label| Column::of_type(label, Some(7))));
        let set = constant_rows(&columns, rows);
        let (layout, mut slice, mut out) =
            (Arc::new(Layout::new(columns)), Slice::default(), Vec::new());
        layout.fill(&set, 0..rows.len(), &mut slice);
        let mut writer = RowWriter::new(format, layout, false, &mut out).unwrap();
        writer.write(&slice, &mut out).unwrap();
        writer.finish(&mut out);
        String::from_utf8(out).unwrap()
    }

    fn column(texts: &[&str]) -> Vec<Vec<Value>> {
        texts
            .iter()
            .map(|text| vec![Value::Text((*text).to_owned())])
            .collect()
    }

    #[test]
    fn in_csv_no_text_becomes_a_formula() {
        let rows = column(&["=1+1", " \t@x", "-2", "＋1", "a;=b;\n-c", "say \"=\"", ""]);
        assert_eq!(
            written(Format::Csv, &["=label"], &rows).replace("\r\n", " "),
            "'=label '=1+1 \" \t'@x\" '-2 '＋1 \"a;'=b;\n'-c\" \"say \"\"=\"\"\" \"\" "
        );
    }

    #[test]
    fn no_two_columns_share_a_key() {
        let row = vec![vec![Value::Null; 5]];
        assert_eq!(
            written(Format::Jsonl, &["t.a", "t.b", "u.b", "1.5", "1.5"], &row),
            "{\"a\":null,\"t.b\":null,\"u.b\":null,\"1.5\":null,\"1.5_5\":null}\n"
        );
    }

    #[test]
    fn a_table_is_aligned_by_width_and_holds_no_control_character() {
        assert_eq!(
            written(Format::Table, &["c"], &column(&["北京", "\x1b[m"])),
            "+------+\n| c    |\n+------+\n| 北京 |\n|  [m  |\n+------+\n"
        );
    }
}
