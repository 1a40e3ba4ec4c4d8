//! Runs a batch, and keeps count of what it has stored.

use std::sync::Arc;

use super::prepare::Values;
use super::queue::Outcome;
use super::run::ExecutionContext;
use super::{Connection, Options, Statement};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::block_if_long;
use crate::session::ExecuteResult;
use crate::settings::Key;
use crate::sql::{
    Dialect, Effect, Group, ParsedSql, Partitioning, Syntax, Target, for_bound_values,
    merge_inserts,
};

/// `java.sql.Statement`'s constants.
const SUCCESS_NO_INFO: i64 = -2;
const EXECUTE_FAILED: i64 = -3;
/// Each entry holds its own copy of a prepared statement, which the application never had to.
const MAX_BATCH_BYTES: usize = 1 << 30;

pub enum Batch {
    Statements(Vec<String>),
    Prepared(String, Vec<Values>),
}

impl Connection {
    /// Stops at the first failure.
    pub fn execute_batch(self: &Arc<Self>, batch: Batch, options: Options) -> Statement {
        Statement::spawn(self, options, |run, queue| async move {
            let syntax = run.syntax_for("", true).await?;
            let is_bound = matches!(batch, Batch::Prepared(..));
            let this = run.connection.clone();
            let statements =
                off_worker(move || this.prepare_batch(&batch, options.escapes, syntax));
            let statements: Arc<[ParsedSql]> = statements.await??.into();
            *run.counts.lock() = vec![EXECUTE_FAILED; statements.len()];
            let mut first = 0;
            while first < statements.len() {
                for mut group in run.merged(&statements, first, syntax.dialect).await? {
                    if is_bound {
                        let length = group.statement.text.len();
                        group.statement =
                            block_if_long(length, || for_bound_values(group.statement, syntax));
                    }
                    run_group(&run, &group).await?;
                    first += group.entries.len();
                }
            }
            queue.announce(Outcome::Count(0));
            Ok(())
        })
    }

    fn prepare_batch(
        &self,
        batch: &Batch,
        escapes: bool,
        syntax: Syntax,
    ) -> Result<Vec<ParsedSql>> {
        let entries: Vec<(&String, Option<&Values>)> = match batch {
            Batch::Statements(all) => all.iter().map(|sql| (sql, None)).collect(),
            Batch::Prepared(sql, rows) => rows.iter().map(|row| (sql, Some(row))).collect(),
        };
        let prepare = |(at, (sql, values)): (usize, (&String, _))| {
            let statement = match self.split(sql)?.len() {
                1 => self.prepare(sql, values, escapes, syntax),
                _ => Err(Error::new(
                    ErrorKind::Syntax,
                    "it holds several statements; add each by itself",
                )),
            };
            statement.map_err(|error| in_entry(error, at, 1))
        };
        within(
            MAX_BATCH_BYTES,
            entries.into_iter().enumerate().map(prepare),
        )
    }
}

impl ExecutionContext {
    /// The statements for the entry `first`, and for those after it that insert into the same table.
    async fn merged(
        &self,
        batch: &Arc<[ParsedSql]>,
        first: usize,
        dialect: Dialect,
    ) -> Result<Vec<Group>> {
        let may_merge = self.connection.config().flag(Key::RewriteBatches);
        let target = Target::of(&batch[first].text, dialect).filter(|_| may_merge);
        let is_alike = |statement: &&ParsedSql| {
            let both = target.as_ref().zip(Target::of(&statement.text, dialect));
            both.is_some_and(|(target, own)| target.is_like(&own))
        };
        let rest = &batch[first + 1..];
        let count = 1 + block_if_long(rest.len() << 8, || rest.iter().take_while(is_alike).count());
        let run = &batch[first..first + count];
        let partitioning = match target.filter(|_| count > 1) {
            Some(target) => {
                // Each row has a parenthesis.
                let most_rows = run.iter().map(|entry| entry.text.matches('(').count());
                self.partitioning(&target, most_rows.sum()).await?
            }
            None => Partitioning::NONE,
        };
        let batch = batch.clone();
        off_worker(move || {
            merge_inserts(&batch[first..first + count], first, &partitioning, dialect)
        })
        .await
    }
}

/// A large batch would hold up the other connections on this thread.
async fn off_worker<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|cause| Error::new(ErrorKind::Internal, cause.to_string()))
}

fn within(
    limit: usize,
    statements: impl Iterator<Item = Result<ParsedSql>>,
) -> Result<Vec<ParsedSql>> {
    let mut length = 0;
    let counted = statements.map(|statement| {
        length += statement
            .as_ref()
            .map_or(0, |statement| statement.text.len());
        if length > limit {
            let message = format!(
                "The batch's statements exceed the limit of {limit} bytes, so none was sent; \
                 call executeBatch more often"
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        statement
    });
    counted.collect()
}

async fn run_group(run: &ExecutionContext, group: &Group) -> Result<()> {
    let failed = |error| in_entry(error, group.entries[0].0, group.entries.len());
    if group.statement.effect == Effect::Reads {
        return Err(failed(Error::new(
            ErrorKind::Misuse,
            "a batch cannot hold a query",
        )));
    }
    run.cancel
        .name_write(entries(group.entries[0].0, group.entries.len()));
    let total = match run.perform(&group.statement).await.map_err(failed)? {
        ExecuteResult::Count(total) => total,
        ExecuteResult::Rows(..) | ExecuteResult::Whole(..) => 0,
    };
    let expected: Option<u64> = group.entries.iter().map(|(_, rows)| *rows).sum();
    let mut counts = run.counts.lock();
    for &(at, rows) in &group.entries {
        counts[at] = match rows {
            None => total as i64,
            Some(rows) if expected == Some(total) => rows as i64,
            Some(_) => SUCCESS_NO_INFO,
        };
    }
    Ok(())
}

fn entries(first: usize, count: usize) -> String {
    match count {
        1 => format!("Batch entry {}", first + 1),
        _ => format!("Batch entry {} and {} merged with it", first + 1, count - 1),
    }
}

fn in_entry(error: Error, first: usize, count: usize) -> Error {
    error.reworded(|why| format!("{} failed: {why}", entries(first, count)))
}

impl Statement {
    /// A batch's counts. After a failure they end with the last entry that was stored, unless
    /// merging left gaps before it: then there is one for every entry, as JDBC's other form has it.
    pub fn counts(&self) -> Vec<i64> {
        let mut counts = self.run.counts.lock().clone();
        let stored = counts
            .iter()
            .take_while(|&&count| count != EXECUTE_FAILED)
            .count();
        if counts[stored..]
            .iter()
            .all(|&count| count == EXECUTE_FAILED)
        {
            counts.truncate(stored);
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_stops_at_the_limit() {
        let endless = || std::iter::repeat_with(|| ParsedSql::verbatim("0123456789"));
        assert_eq!(within(100, endless().take(10)).unwrap().len(), 10);
        assert_eq!(within(100, endless()).unwrap_err().sql_state, "54000");
    }
}
