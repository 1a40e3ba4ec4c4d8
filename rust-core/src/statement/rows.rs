//! A result's rows as values, for callers in Rust.

use std::sync::Arc;
use std::time::Duration;

use super::handle::Statement;
use super::queue::Next;
use crate::batch::{Cell, Column, ColumnKind, Decimal, Layout, Slice};
use crate::error::{Error, ErrorKind, Result};
use crate::sql::Value;
use crate::temporal::{self, DateTime};

/// The rows of a result, which are fetched ahead while they are read. After an error it gives no more.
///
/// A value has its column's type, except that zoned timestamps, arrays, maps, structs and unions
/// are the server's text.
pub struct Rows {
    statement: Statement,
    layout: Arc<Layout>,
    decoded: std::vec::IntoIter<Result<Vec<Value>>>,
    has_failed: bool,
}

impl Rows {
    /// Blocks until the statement has its first rows. One that gives no result set is an error.
    pub fn of(statement: Statement) -> Result<Self> {
        let layout = statement.wait_for_rows()?;
        Ok(Self {
            statement,
            layout,
            decoded: Default::default(),
            has_failed: false,
        })
    }

    /// In the order of each row's values.
    pub fn columns(&self) -> &[Column] {
        &self.layout.columns
    }

    /// For its warnings, its log and its id.
    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    fn next_row(&mut self) -> Result<Option<Vec<Value>>> {
        while self.decoded.len() == 0 {
            if self.statement.next_slice(Duration::MAX)? == Some(Next::End) {
                return Ok(None);
            }
            let decode = |slice: &Slice| {
                Vec::from_iter((0..slice.rows).map(|row| values(&self.layout, slice, row)))
            };
            self.decoded = self
                .statement
                .take_slice(decode)
                .unwrap_or_default()
                .into_iter();
        }
        self.statement.still_reading();
        self.decoded.next().transpose()
    }
}

impl Iterator for Rows {
    type Item = Result<Vec<Value>>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = (!self.has_failed).then(|| self.next_row())?;
        self.has_failed = row.is_err();
        row.transpose()
    }
}

fn values(layout: &Layout, slice: &Slice, row: usize) -> Result<Vec<Value>> {
    let value = |(at, column): (usize, &Column)| {
        Ok(match (layout.cell(slice, row, at), column.kind) {
            (Cell::Null, _) => Value::Null,
            (Cell::Whole(number), ColumnKind::Boolean) => Value::Boolean(number != 0),
            (Cell::Whole(number), ColumnKind::BigInt) => Value::Long(number),
            (Cell::Whole(number), _) => Value::Integer(number),
            (Cell::Real(number), ColumnKind::Float) => Value::Float(number as f32),
            (Cell::Real(number), _) => Value::Double(number),
            (Cell::Bytes(bytes), kind) => parsed(&bytes, kind).ok_or_else(|| {
                let message = format!(
                    "A value of column '{}' is no {}",
                    column.label, column.type_name
                );
                Error::new(ErrorKind::Data, message)
            })?,
        })
    };
    layout.columns.iter().enumerate().map(value).collect()
}

fn parsed(text: &[u8], kind: ColumnKind) -> Option<Value> {
    Some(match kind {
        ColumnKind::Binary => Value::Bytes(text.to_vec()),
        ColumnKind::Decimal => {
            let Decimal { unscaled, scale } = Decimal::plain(text)?;
            Value::Decimal(unscaled.to_string(), scale as i32)
        }
        ColumnKind::Date => Value::Date(temporal::epoch_day(text)?),
        ColumnKind::Timestamp => {
            DateTime::parse(text).map(|time| Value::Timestamp(time.second, time.nanos))?
        }
        ColumnKind::YearMonth => {
            temporal::year_month(text).map(|(years, months)| Value::Months(years * 12 + months))?
        }
        ColumnKind::DayTime => {
            temporal::day_time(text).map(|(seconds, nanos)| Value::Duration(seconds, nanos))?
        }
        _ => Value::Text(String::from_utf8_lossy(text).into_owned()),
    })
}
