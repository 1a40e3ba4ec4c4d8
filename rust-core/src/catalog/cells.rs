//! Single values, to and from a reply's columns.

use bytes::Bytes;

use crate::batch::{Column, ColumnKind};
use crate::sql::Value;
use crate::wire::{RowSet, Values, WireColumn};

/// The numbers are the protocol's type ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellType {
    Boolean = 0,
    Short = 2,
    Int = 3,
    Long = 4,
    Text = 7,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Null,
    /// A boolean is 0 or 1.
    Number(i64),
    Text(Box<str>),
}

impl Cell {
    /// NULL reads as empty, which is how JDBC's arguments say "without one".
    pub fn text(&self) -> &str {
        match self {
            Cell::Text(text) => text,
            _ => "",
        }
    }

    pub fn number(&self) -> Option<i64> {
        match self {
            Cell::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// NULL if the type cannot hold it.
    fn into_type(self, wanted: CellType) -> Self {
        let fits = |number: &i64| match wanted {
            CellType::Short => i16::try_from(*number).is_ok(),
            CellType::Int => i32::try_from(*number).is_ok(),
            _ => true,
        };
        match (self, wanted) {
            (Cell::Number(number), CellType::Text) => number.to_string().as_str().into(),
            (cell, CellType::Text) => cell,
            (cell, _) => {
                let number = cell.number().or_else(|| cell.text().parse().ok());
                number.filter(fits).map_or(Cell::Null, Cell::Number)
            }
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Cell::Text(text.into())
    }
}

impl From<i32> for Cell {
    fn from(number: i32) -> Self {
        Cell::Number(number.into())
    }
}

pub fn read(column: &WireColumn, wanted: CellType) -> Vec<Cell> {
    fn numbers<const N: usize>(all: &[u8], read: fn([u8; N]) -> i64) -> Vec<Cell> {
        let values = all.as_chunks().0.iter();
        values.map(|value| Cell::Number(read(*value))).collect()
    }
    let rows = 0..column.rows();
    let mut cells = match &column.values {
        Values::Bool(all) | Values::I8(all) => numbers(all, |b| i8::from_be_bytes(b).into()),
        Values::I16(all) => numbers(all, |b| i16::from_be_bytes(b).into()),
        Values::I32(all) => numbers(all, |b| i32::from_be_bytes(b).into()),
        Values::I64(all) => numbers(all, i64::from_be_bytes),
        Values::F64(all) => numbers(all, |b| f64::from_be_bytes(b) as i64),
        Values::Text(all) => {
            let text = |row| Cell::Text(String::from_utf8_lossy(all.get(row)).into());
            rows.clone().map(text).collect()
        }
    };
    column
        .null_rows(rows)
        .for_each(|row| cells[row] = Cell::Null);
    cells
        .into_iter()
        .map(|cell| cell.into_type(wanted))
        .collect()
}

pub fn write<'a>(cells: impl Iterator<Item = &'a Cell> + Clone, kind: CellType) -> WireColumn {
    let mut nulls = vec![0; cells.clone().count().div_ceil(8)];
    for (row, cell) in cells.clone().enumerate() {
        nulls[row / 8] |= u8::from(*cell == Cell::Null) << (row % 8);
    }
    let numbers = |width: usize| -> Bytes {
        let all = cells.clone().map(|cell| cell.number().unwrap_or(0));
        all.flat_map(|n| n.to_be_bytes().into_iter().skip(8 - width))
            .collect()
    };
    let values = match kind {
        CellType::Boolean => Values::Bool(numbers(1)),
        CellType::Short => Values::I16(numbers(2)),
        CellType::Int => Values::I32(numbers(4)),
        CellType::Long => Values::I64(numbers(8)),
        CellType::Text => Values::Text(cells.map(Cell::text).collect()),
    };
    WireColumn {
        values,
        nulls: nulls.into(),
    }
}

/// Rows of texts, whole numbers and booleans, as a server would send them. Any other value is NULL.
pub fn constant_rows(columns: &[Column], rows: &[Vec<Value>]) -> RowSet {
    let column = |(at, column): (usize, &Column)| {
        let cell = |row: &Vec<Value>| match row.get(at) {
            Some(Value::Text(text)) => text.as_str().into(),
            Some(Value::Integer(number) | Value::Long(number)) => Cell::Number(*number),
            Some(Value::Boolean(flag)) => Cell::Number((*flag).into()),
            _ => Cell::Null,
        };
        let kind = match column.kind {
            ColumnKind::Boolean => CellType::Boolean,
            ColumnKind::SmallInt => CellType::Short,
            ColumnKind::Int => CellType::Int,
            ColumnKind::BigInt => CellType::Long,
            _ => CellType::Text,
        };
        write(Vec::from_iter(rows.iter().map(cell)).iter(), kind)
    };
    RowSet {
        columns: columns.iter().enumerate().map(column).collect(),
    }
}

/// A row whose cells are found by label.
pub struct Row<'a> {
    pub labels: &'a [&'static str],
    pub cells: &'a mut [Cell],
}

/// The labels are this crate's own, so a wrong one is a bug.
pub fn position(labels: &[&str], label: &str) -> usize {
    let found = labels.iter().position(|known| *known == label);
    found.expect("the listing has this column")
}

impl Row<'_> {
    pub fn get(&self, label: &str) -> &Cell {
        &self.cells[position(self.labels, label)]
    }

    pub fn set(&mut self, label: &str, value: impl Into<Cell>) {
        self.cells[position(self.labels, label)] = value.into();
    }

    pub fn set_if_null(&mut self, label: &str, value: impl Into<Cell>) {
        if *self.get(label) == Cell::Null {
            self.set(label, value);
        }
    }
}
