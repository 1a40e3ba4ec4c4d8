//! Runs a batch, and keeps count of what it has stored.

use std::sync::Arc;

use super::context::{BatchCount, ExecutionContext};
use super::destination::destination;
use super::execute::execute;
use super::prepare::{Parameters, prepare_with, split, syntax_for};
use crate::error::{Error, ErrorKind, Result};
use crate::failover::SessionManager;
use crate::runtime::{block_if_long, off_worker};
use crate::session::ExecuteResult;
use crate::settings::Key;
use crate::sql::{
    Destination, Effect, Group, ParsedSql, Syntax, Target, for_bound_values, merge_inserts,
};

/// Each entry holds its own copy of a prepared statement, which the application never had to.
const MAX_BATCH_BYTES: usize = 1 << 30;

/// Inserts are merged this much at a time, since they take several times their size when taken apart.
const MAX_RUN_BYTES: usize = 16 << 20;

/// Statements that run in order, and give no rows.
pub enum Batch {
    /// Each has a text of its own.
    Statements(Vec<String>),
    /// One text, with the values for each entry. They are taken one by one, and never all held.
    Prepared(String, Box<dyn Iterator<Item = Result<Parameters>> + Send>),
}

/// Stops at the first failure.
pub async fn run_batch(context: &ExecutionContext, batch: Batch) -> Result<()> {
    let syntax = syntax_for(context, "", true).await?;
    let is_bound = matches!(batch, Batch::Prepared(..));
    let (shared, escapes) = (context.shared.clone(), context.options.escapes);
    let statements = off_worker(move || prepare_batch(&shared.sessions, batch, escapes, syntax));
    let statements = Arc::new(statements.await??);
    *context.counts.lock() = vec![BatchCount::NotStored; statements.len()];
    let mut first = 0;
    while first < statements.len() {
        for mut group in merged(context, &statements, first, syntax).await? {
            if is_bound {
                let length = group.statement.text.len();
                group.statement =
                    block_if_long(length, || for_bound_values(group.statement, syntax));
            }
            run_group(context, &group).await?;
            first += group.entries.len();
        }
    }
    Ok(())
}

fn prepare_batch(
    sessions: &SessionManager,
    batch: Batch,
    escapes: bool,
    syntax: Syntax,
) -> Result<Vec<ParsedSql>> {
    let prepare = |at: usize, sql: &str, values: Option<&Parameters>| {
        let statement = match split(sessions, sql)?.len() {
            1 => prepare_with(sessions, sql, values, escapes, syntax),
            _ => Err(Error::new(
                ErrorKind::Syntax,
                "it holds several statements; add each by itself",
            )),
        };
        let mut statement = statement.map_err(|error| in_entry(error, at, 1))?;
        statement.text.shrink_to_fit();
        Ok(statement)
    };
    // Each entry is freed as soon as it has its text.
    match batch {
        Batch::Statements(all) => {
            let entries = all.into_iter().enumerate();
            within(
                MAX_BATCH_BYTES,
                entries.map(|(at, sql)| prepare(at, &sql, None)),
            )
        }
        Batch::Prepared(sql, rows) => {
            let entries = rows.enumerate();
            within(
                MAX_BATCH_BYTES,
                entries.map(|(at, row)| prepare(at, &sql, Some(&row?))),
            )
        }
    }
}

/// The statements for the entry `first`, and for those after it that insert into the same table.
async fn merged(
    context: &ExecutionContext,
    batch: &Arc<Vec<ParsedSql>>,
    first: usize,
    syntax: Syntax,
) -> Result<Vec<Group>> {
    let dialect = syntax.dialect;
    let may_merge = context.sessions().config().flag(Key::RewriteBatches);
    let target = Target::of(&batch[first].text, dialect).filter(|_| may_merge);
    let is_alike = |statement: &&ParsedSql| {
        let both = target.as_ref().zip(Target::of(&statement.text, dialect));
        both.is_some_and(|(target, own)| target.is_like(&own))
    };
    let rest = &batch[first + 1..];
    let mut length = 0;
    let in_reach = rest.iter().take_while(|statement| {
        length += statement.text.len();
        length <= MAX_RUN_BYTES
    });
    let count = 1 + block_if_long(rest.len() << 8, || in_reach.take_while(is_alike).count());
    let destination = match target.filter(|_| count > 1) {
        Some(target) => destination(context, &target, &batch[first..first + count]).await?,
        None => Destination::ANY,
    };
    let batch = batch.clone();
    off_worker(move || merge_inserts(&batch[first..first + count], first, &destination, syntax))
        .await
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

async fn run_group(context: &ExecutionContext, group: &Group) -> Result<()> {
    let failed = |error| in_entry(error, group.entries[0].0, group.entries.len());
    if group.statement.effect == Effect::Reads {
        return Err(failed(Error::new(
            ErrorKind::Misuse,
            "a batch cannot hold a query",
        )));
    }
    context
        .cancel
        .name_write(entries(group.entries[0].0, group.entries.len()));
    let total = match execute(context, &group.statement).await.map_err(failed)? {
        ExecuteResult::Count(total) => total,
        ExecuteResult::Rows(..) | ExecuteResult::Whole(..) => 0,
    };
    let expected: Option<u64> = group.entries.iter().map(|(_, rows)| *rows).sum();
    let mut counts = context.counts.lock();
    for &(at, rows) in &group.entries {
        counts[at] = match rows {
            None => BatchCount::Rows(total),
            Some(rows) if expected == Some(total) => BatchCount::Rows(rows),
            Some(_) => BatchCount::Unknown,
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
