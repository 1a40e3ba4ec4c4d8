//! Gathers a server's rows into JDBC's columns and order.

use super::cells::{self, Cell, CellType, Row, position};
use super::{MetadataQuery, Source, TypeCodes, normalize};
use crate::batch::{Column, Layout};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::RowSet;

const ROWS_PER_SET: usize = 4096;

pub struct MetadataRows {
    query: MetadataQuery,
    labels: Vec<&'static str>,
    types: Vec<CellType>,
    rows: Vec<Vec<Cell>>,
    /// The bytes that `rows` take, and the most that they may.
    held: usize,
    limit: usize,
    /// Seen in the rows, not assumed of a server: Spark's versions differ in it.
    counts_from_zero: bool,
    type_codes: Option<TypeCodes>,
}

impl MetadataRows {
    pub fn to(query: &MetadataQuery, limit: usize, type_codes: Option<TypeCodes>) -> Self {
        let (labels, types) = query.listing.columns().unzip();
        Self {
            query: query.clone(),
            labels,
            types,
            rows: Vec::new(),
            type_codes,
            held: 0,
            limit,
            counts_from_zero: false,
        }
    }

    pub fn layout(&self) -> Layout {
        let column = |(label, kind): (&&str, &CellType)| Column::of_type(label, Some(*kind as i32));
        Layout::new(self.labels.iter().zip(&self.types).map(column).collect())
    }

    /// Keeps the wanted rows of a reply whose columns are `described`.
    pub fn add(&mut self, described: &[Column], set: &RowSet) -> Result<()> {
        if set.rows() == 0 {
            return Ok(());
        }
        if set.columns.len() != described.len() {
            return Err(Error::malformed("a listing's rows do not fit its schema"));
        }
        // A row of one byte still takes a cell for each of JDBC's columns.
        let row_bytes = size_of::<Vec<Cell>>() + self.labels.len() * size_of::<Cell>();
        self.check_room(set.rows() * row_bytes)?;
        let sent = |label: &str| {
            let is_it =
                |column: &Column| normalize::label(&column.label).eq_ignore_ascii_case(label);
            described.iter().position(is_it).map(|at| &set.columns[at])
        };
        let read = |(label, kind): (&&str, &CellType)| {
            let cells = sent(label).map(|column| cells::read(column, *kind));
            cells.unwrap_or_default().into_iter()
        };
        let mut columns: Vec<_> = self.labels.iter().zip(&self.types).map(read).collect();
        for _ in 0..set.rows() {
            let cells = columns.iter_mut().map(|c| c.next().unwrap_or(Cell::Null));
            if let Some(cells) = self.normalized(cells.collect()) {
                self.held += row_bytes + cells.iter().map(|cell| cell.text().len()).sum::<usize>();
                self.rows.push(cells);
            }
        }
        self.check_room(0)
    }

    pub fn held(&self) -> usize {
        self.held
    }

    fn check_room(&self, more: usize) -> Result<()> {
        if self.held + more <= self.limit {
            return Ok(());
        }
        let message = format!(
            "The listing exceeds the limit of {} bytes; \
             ask for fewer schemas or tables, or raise thrift.client.max.message.size",
            self.limit
        );
        Err(Error::new(ErrorKind::Limit, message))
    }

    /// `None` if the row is not wanted.
    fn normalized(&mut self, mut cells: Vec<Cell>) -> Option<Vec<Cell>> {
        let source = self.query.listing.source;
        let mut row = Row {
            labels: &self.labels,
            cells: &mut cells,
        };
        normalize::row(&mut row, source, self.query.capabilities, self.type_codes);
        self.counts_from_zero |=
            source == Source::Columns && row.get("ORDINAL_POSITION").number() == Some(0);
        self.query.wants(&row).then_some(cells)
    }

    /// The schemas of a listing of tables.
    pub fn schemas(&self) -> Vec<String> {
        let at = position(&self.labels, "TABLE_SCHEM");
        self.rows
            .iter()
            .map(|row| row[at].text().to_owned())
            .collect()
    }

    /// All the rows, in order and each once.
    pub fn finish(mut self) -> impl Iterator<Item = RowSet> {
        if self.counts_from_zero {
            self.count_from_one();
        }
        if self.query.source() == Source::Functions && self.query.capabilities.repeats_functions {
            self.merge_functions();
        }
        let order = self.query.listing.order.iter();
        let order: Vec<_> = order.map(|label| position(&self.labels, label)).collect();
        self.rows.sort_unstable_by(|a, b| {
            let by_key = order
                .iter()
                .map(|&at| &a[at])
                .cmp(order.iter().map(|&at| &b[at]));
            by_key.then_with(|| a.cmp(b))
        });
        self.rows.dedup();
        let starts = (0..self.rows.len()).step_by(ROWS_PER_SET);
        starts.map(move |start| {
            let rows = self.rows[start..].iter().take(ROWS_PER_SET);
            let column = |(at, kind): (usize, &CellType)| {
                cells::write(rows.clone().map(move |row| &row[at]), *kind)
            };
            RowSet {
                columns: self.types.iter().enumerate().map(column).collect(),
            }
        })
    }

    fn count_from_one(&mut self) {
        let at = position(&self.labels, "ORDINAL_POSITION");
        for row in &mut self.rows {
            if let Cell::Number(ordinal) = &mut row[at] {
                *ordinal += 1;
            }
        }
    }

    /// A function that is listed alike under several schemas is built in, and belongs to none.
    fn merge_functions(&mut self) {
        let schema = position(&self.labels, "FUNCTION_SCHEM");
        let rest = schema + 1;
        self.rows.sort_unstable_by(|a, b| a[rest..].cmp(&b[rest..]));
        self.rows.dedup_by(|repeated, kept| {
            let is_same = repeated[rest..] == kept[rest..];
            if is_same && repeated[schema] != kept[schema] {
                kept[schema] = Cell::Null;
            }
            is_same
        });
    }
}
