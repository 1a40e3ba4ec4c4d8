//! Brings a result's rows from the server to its queue.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Instant;

use gs_decode::arrow::Draft;

use super::context::ExecutionContext;
use super::queue::{Chunk, Outcome, ResultQueue};
use crate::batch::Layout;
use crate::error::Result;
use crate::failover::given_up;
use crate::session::{ExecuteResult, Fetcher, RowBatch, close_early};
use crate::sql::Effect;
use crate::wire::RowSet;

/// As [`deliver`], with a failure explained.
pub async fn deliver_explaining(
    context: &ExecutionContext,
    result: ExecuteResult,
    effect: Effect,
    queue: &ResultQueue,
) -> Result<()> {
    match deliver(context, result, queue).await {
        Err(error) => Err(given_up(context.with_detail(error).await, effect)),
        done => done,
    }
}

pub async fn deliver(
    context: &ExecutionContext,
    result: ExecuteResult,
    queue: &ResultQueue,
) -> Result<()> {
    match result {
        ExecuteResult::Count(count) => queue.announce(match placeholder(context) {
            Some(layout) => Outcome::Rows(Arc::new(layout)),
            None => Outcome::Count(count),
        }),
        ExecuteResult::Rows(layout, fetcher) => {
            stream(context, Arc::new(layout), *fetcher, queue).await?
        }
        ExecuteResult::Whole(layout, all) => {
            let all: Arc<[RowBatch]> = all.into();
            *context.whole.lock() = context.options.scrollable.then(|| all.clone());
            deliver_whole(context, Arc::new(layout), &all, queue).await?;
        }
    }
    Ok(())
}

/// Programs written for Spark run every statement as a query, since each has a result there.
fn placeholder(context: &ExecutionContext) -> Option<Layout> {
    if !context.options.wants_rows {
        return None;
    }
    let column = context.sessions().server().ok()?.placeholder_column()?;
    Some(Layout::new(vec![column]))
}

async fn stream(
    context: &ExecutionContext,
    layout: Arc<Layout>,
    mut fetcher: Fetcher,
    queue: &ResultQueue,
) -> Result<()> {
    queue.announce(Outcome::Rows(layout.clone()));
    loop {
        let rows = fetcher.next().await?;
        // Many callers want one row of a large result, so fetching ahead waits for a sign.
        if !rows.is_last && queue.wants_more() {
            fetcher.set_fetch_size(context.fetch_size());
            fetcher.top_up();
            // Lets the socket's task send them before this one gets busy.
            tokio::task::yield_now().await;
        }
        tokio::select! {
            biased;
            queued = lay_out(context, &layout, &rows.response.reply, rows.wanted, queue) => queued?,
            never = keep_alive(&mut fetcher, queue) => match never {},
        }
        if rows.is_last {
            break;
        }
        drop(rows);
        if fetcher.is_idle() {
            let asked = Instant::now();
            tokio::select! {
                biased;
                () = queue.until_more_is_wanted() => {}
                never = keep_alive(&mut fetcher, queue) => match never {},
            }
            context.statistics.lock().waiting_for_application += asked.elapsed();
            fetcher.set_fetch_size(context.fetch_size());
        }
    }
    let operation = context.cancel.operation();
    let holds_memory = operation.filter(|op| op.session.server.runs_while_fetched());
    if let Some(operation) = holds_memory.filter(|_| !context.options.scrollable) {
        close_early(&operation);
    }
    Ok(())
}

/// A slow reader would otherwise leave the server, and any balancer, in silence for minutes.
async fn keep_alive(fetcher: &mut Fetcher, queue: &ResultQueue) -> Infallible {
    loop {
        queue.until_heartbeat().await;
        fetcher.keep_alive();
    }
}

pub async fn deliver_whole(
    context: &ExecutionContext,
    layout: Arc<Layout>,
    all: &[RowBatch],
    queue: &ResultQueue,
) -> Result<()> {
    queue.announce(Outcome::Rows(layout.clone()));
    for rows in all {
        lay_out(context, &layout, &rows.response.reply, rows.wanted, queue).await?;
    }
    Ok(())
}

/// Encodes the first `count` rows of `set`, and queues them. Every row leaves the core through here.
pub async fn lay_out(
    context: &ExecutionContext,
    layout: &Layout,
    set: &RowSet,
    count: usize,
    queue: &ResultQueue,
) -> Result<()> {
    layout.check(set)?;
    let mut done = 0;
    while done < count {
        let asked = Instant::now();
        queue.until_there_is_room().await;
        let waited = asked.elapsed();
        let chunk = match context.arrow_unit.get() {
            Some(&unit) => Chunk::Arrow(Draft::of_some(layout, set, done..count, unit)?),
            None => {
                let mut slice = queue.spare_slice();
                layout.fill(set, done..count, &mut slice);
                Chunk::Slice(slice)
            }
        };
        done += chunk.rows();
        {
            let mut statistics = context.statistics.lock();
            statistics.rows += chunk.rows() as u64;
            statistics.waiting_for_application += waited;
            statistics
                .to_first_row
                .get_or_insert_with(|| context.created.elapsed());
        }
        queue.push(chunk);
        // A reply of any size may come, and other connections share this thread.
        tokio::task::coop::consume_budget().await;
    }
    Ok(())
}
