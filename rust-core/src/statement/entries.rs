//! The texts of a batch. All are written before any is sent, so that a bad value stores nothing.

use std::ops::Range;

use super::prepare::{Parameters, prepare_with, split};
use crate::error::{Error, ErrorKind, Result};
use crate::failover::SessionManager;
use crate::sql::{Syntax, Template, check_length};

/// Each entry holds its own copy of a prepared statement, which the application never had to.
const MAX_BATCH_BYTES: usize = 1 << 30;

/// Statements that run in order, and give no rows.
pub enum Batch {
    /// Each has a text of its own.
    Statements(Vec<String>),
    /// One text, with the values for each entry. They are taken one by one, and never all held.
    Prepared(String, Box<dyn Iterator<Item = Result<Parameters>> + Send>),
}

/// They share one allocation, which the system gets back whole. It would not get back a million small ones.
#[derive(Default)]
pub(super) struct Entries {
    text: String,
    ends: Vec<usize>,
}

impl Entries {
    pub fn of(
        sessions: &SessionManager,
        batch: Batch,
        escapes: bool,
        syntax: Syntax,
    ) -> Result<Self> {
        let prepare = |sql: &str, values: Option<&Parameters>| {
            prepare_with(sessions, sql, values, escapes, syntax)
        };
        let mut entries = Self::default();
        match batch {
            Batch::Statements(all) => {
                for sql in all {
                    entries.push(MAX_BATCH_BYTES, |text| {
                        check_single(sessions, &sql)?;
                        prepare(&sql, None).map(|statement| *text += &statement.text)
                    })?;
                }
            }
            Batch::Prepared(sql, rows) => {
                check_single(sessions, &sql).map_err(|error| in_entry(error, 0, 1))?;
                // Values change how a command or an escape is read. Any other text is read once.
                let plain = prepare_with(sessions, &sql, None, false, syntax).ok();
                let plain = plain.filter(|plain| !plain.is_command && !plain.text.contains('{'));
                let template = plain
                    .as_ref()
                    .map(|plain| Template::new(&plain.text, syntax));
                for row in rows {
                    let row = row?;
                    entries.push(MAX_BATCH_BYTES, |text| match &template {
                        Some(template) => template.bind(&row, text),
                        None => prepare(&sql, Some(&row)).map(|statement| *text += &statement.text),
                    })?;
                }
            }
        }
        Ok(entries)
    }

    fn push(&mut self, limit: usize, write: impl FnOnce(&mut String) -> Result<()>) -> Result<()> {
        let start = self.text.len();
        write(&mut self.text)
            .and_then(|()| check_length(&self.text[start..]))
            .map_err(|error| in_entry(error, self.len(), 1))?;
        if self.text.len() > limit {
            let message = format!(
                "The batch's statements exceed the limit of {limit} bytes, so none was sent; \
                 call executeBatch more often"
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.ends.push(self.text.len());
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, at: usize) -> &str {
        &self.text[self.start(at)..self.ends[at]]
    }

    pub fn texts(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        range.map(|at| self.get(at))
    }

    /// The first of `range`, and those after it that fit into `bytes`.
    pub fn leading(&self, range: Range<usize>, bytes: usize) -> Range<usize> {
        let limit = self.start(range.start) + bytes;
        let count = self.ends[range.clone()].partition_point(|&end| end <= limit);
        range.start..range.start + count.max(1)
    }

    fn start(&self, at: usize) -> usize {
        at.checked_sub(1).map_or(0, |before| self.ends[before])
    }
}

fn check_single(sessions: &SessionManager, sql: &str) -> Result<()> {
    if split(sessions, sql)?.len() > 1 {
        let why = "it holds several statements; add each by itself";
        return Err(Error::new(ErrorKind::Syntax, why));
    }
    Ok(())
}

pub(super) fn name_entries(first: usize, count: usize) -> String {
    match count {
        1 => format!("Batch entry {}", first + 1),
        _ => format!("Batch entry {} and {} merged with it", first + 1, count - 1),
    }
}

pub(super) fn in_entry(error: Error, first: usize, count: usize) -> Error {
    error.reworded(|why| format!("{} failed: {why}", name_entries(first, count)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn push(entries: &mut Entries, sql: &str) -> Result<()> {
        entries.push(100, |text| {
            *text += sql;
            Ok(())
        })
    }

    #[test]
    fn binding_stops_at_the_limit() {
        let mut entries = Entries::default();
        (0..10).for_each(|_| push(&mut entries, "0123456789").unwrap());
        assert_eq!(push(&mut entries, "0").unwrap_err().sql_state, "54000");
    }

    #[test]
    fn a_run_ends_before_the_entry_that_does_not_fit_but_is_never_empty() {
        let mut entries = Entries::default();
        for sql in ["a", "bb", "ccc", "dddd"] {
            push(&mut entries, sql).unwrap();
        }
        let run = |range, bytes| Vec::from_iter(entries.texts(entries.leading(range, bytes)));
        assert_eq!(run(1..4, 5), ["bb", "ccc"]);
        assert_eq!(run(0..2, 99), ["a", "bb"]);
        assert_eq!(run(3..4, 1), ["dddd"]);
    }
}
