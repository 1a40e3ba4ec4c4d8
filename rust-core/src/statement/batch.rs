//! Runs a batch, and keeps count of what it has stored.

use std::ops::Range;
use std::sync::Arc;

use super::context::{BatchCount, ExecutionContext};
use super::destination::destination;
use super::entries::{Batch, Entries, in_entry, name_entries};
use super::execute::execute;
use super::prepare::{prepare_with, syntax_for};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{block_if_long, off_worker};
use crate::session::ExecuteResult;
use crate::settings::Key;
use crate::sql::{Destination, Effect, Group, Syntax, Target, for_bound_values, merge_inserts};

/// Inserts are merged this much at a time, which bounds the statements that wait to be sent.
const MAX_RUN_BYTES: usize = 32 << 20;

/// Stops at the first failure.
pub async fn run_batch(context: &ExecutionContext, batch: Batch) -> Result<()> {
    let syntax = syntax_for(context, "", true).await?;
    let is_bound = matches!(batch, Batch::Prepared(..));
    let (shared, escapes) = (context.shared.clone(), context.options.escapes);
    let entries = off_worker(move || Entries::of(&shared.sessions, batch, escapes, syntax));
    let entries = Arc::new(entries.await??);
    *context.counts.lock() = vec![BatchCount::NotStored; entries.len()];
    let mut first = 0;
    while first < entries.len() {
        let (alike, destination) = into_one_table(context, &entries, first, syntax).await?;
        let destination = Arc::new(destination);
        while first < alike.end {
            let run = entries.leading(first..alike.end, MAX_RUN_BYTES);
            let (entries, destination) = (entries.clone(), destination.clone());
            first = run.end;
            let groups = off_worker(move || {
                let texts = Vec::from_iter(entries.texts(run.clone()));
                merge_inserts(&texts, run.start, &destination, syntax)
            });
            for group in groups.await? {
                run_group(context, group, is_bound, syntax).await?;
            }
        }
    }
    Ok(())
}

/// The entry `first`, and those after it that insert into the same table.
async fn into_one_table(
    context: &ExecutionContext,
    entries: &Entries,
    first: usize,
    syntax: Syntax,
) -> Result<(Range<usize>, Destination)> {
    let may_merge = context.sessions().config().flag(Key::RewriteBatches);
    let Some(target) = Target::of(entries.get(first), syntax.dialect).filter(|_| may_merge) else {
        return Ok((first..first + 1, Destination::ANY));
    };
    let rest = first + 1..entries.len();
    let count = block_if_long(rest.len() << 8, || {
        let texts = entries.texts(rest);
        texts
            .take_while(|sql| target.is_like(sql, syntax.dialect))
            .count()
    });
    let alike = first..first + 1 + count;
    let destination = match count {
        0 => Destination::ANY,
        _ => destination(context, &target, entries, alike.clone()).await?,
    };
    Ok((alike, destination))
}

async fn run_group(
    context: &ExecutionContext,
    group: Group,
    is_bound: bool,
    syntax: Syntax,
) -> Result<()> {
    let Group { text, entries } = group;
    let failed = |error| in_entry(error, entries[0].0, entries.len());
    let mut statement =
        prepare_with(context.sessions(), &text, None, false, syntax).map_err(failed)?;
    if is_bound {
        statement = block_if_long(text.len(), || for_bound_values(statement, syntax));
    }
    drop(text);
    if statement.effect == Effect::Reads {
        return Err(failed(Error::new(
            ErrorKind::Misuse,
            "a batch cannot hold a query",
        )));
    }
    context
        .cancel
        .name_write(name_entries(entries[0].0, entries.len()));
    let total = match execute(context, &statement).await.map_err(failed)? {
        ExecuteResult::Count(total) => total,
        ExecuteResult::Rows(..) | ExecuteResult::Whole(..) => 0,
    };
    let expected: Option<u64> = entries.iter().map(|(_, rows)| *rows).sum();
    let mut counts = context.counts.lock();
    for &(at, rows) in &entries {
        counts[at] = match rows {
            None => BatchCount::Rows(total),
            Some(rows) if expected == Some(total) => BatchCount::Rows(rows),
            Some(_) => BatchCount::Unknown,
        };
    }
    Ok(())
}
