//! Sends any number of rows through batches, a bounded part at a time.

use super::handle::Executor;
use crate::error::{Error, Result};
use crate::sql::Value;
use crate::statement::{Batch, BatchCount, Parameters};

/// A part is bound whole before any of it is sent. Its text may be four times this, since escapes
/// are longer than what they stand for, and so stays within a batch's limit.
const MAX_PART_BYTES: usize = 128 << 20;

/// How far a load has come.
#[derive(Default)]
pub(super) struct Loaded {
    pub entries: u64,
    changed: u64,
    has_unknown_count: bool,
}

impl Loaded {
    /// The rows that the entries have changed, if the server has said.
    pub fn changed(&self) -> Option<u64> {
        (!self.has_unknown_count).then_some(self.changed)
    }

    /// The servers have no transactions, so the caller must learn what a failure leaves behind.
    pub fn qualified(&self, error: Error) -> Error {
        match self.entries {
            0 => error,
            rows => error.reworded(|why| format!("{why}. {rows} rows had been stored, and stay")),
        }
    }
}

impl Executor {
    /// Runs `sql` once for each row, merging inserts.
    pub(super) fn load(
        &self,
        sql: &str,
        rows: impl Iterator<Item = Result<Parameters>>,
        loaded: &mut Loaded,
    ) -> Result<()> {
        let (mut part, mut bytes) = (Vec::new(), 0);
        for row in rows {
            self.check()?;
            let row = row?;
            bytes += sql.len() + row.iter().flatten().map(size).sum::<usize>();
            part.push(row);
            if bytes >= MAX_PART_BYTES {
                self.send(sql, std::mem::take(&mut part), loaded)?;
                bytes = 0;
            }
        }
        if part.is_empty() {
            return Ok(());
        }
        self.send(sql, part, loaded)
    }

    fn send(&self, sql: &str, part: Vec<Parameters>, loaded: &mut Loaded) -> Result<()> {
        let batch = Batch::Prepared(sql.to_owned(), Box::new(part.into_iter().map(Ok)));
        let statement = self.connection()?.execute_batch(batch, self.options);
        let (before, outcome) = (loaded.entries, self.outcome(&statement));
        for count in statement.batch_counts() {
            match count {
                BatchCount::NotStored => continue,
                BatchCount::Rows(rows) => loaded.changed += rows,
                BatchCount::Unknown => loaded.has_unknown_count = true,
            }
            loaded.entries += 1;
        }
        outcome.map(drop).map_err(|error| match before {
            0 => error,
            _ => error.reworded(|why| format!("In the batch after row {before}: {why}")),
        })
    }
}

/// Roughly what a value takes in memory, and again as a literal.
fn size(value: &Value) -> usize {
    let inner = match value {
        Value::Text(text) | Value::Decimal(text, _) => text.len(),
        Value::Bytes(bytes) => bytes.len(),
        Value::Array(items) | Value::Map(items) => items.iter().map(size).sum(),
        _ => 0,
    };
    size_of::<Value>() + inner
}
