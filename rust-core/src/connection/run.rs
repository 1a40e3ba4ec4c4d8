//! The task's side of an execution.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use super::cancel::CancelState;
use super::failover::given_up;
use super::queue::{Outcome, ResultQueue};
use super::script::LaterResults;
use super::{Connection, Options};
use crate::batch::Layout;
use crate::error::Result;
use crate::policy::FetchOptions;
use crate::session::{ExecuteResult, Fetcher, Rows};
use crate::sql::Effect;
use crate::wire::RowSet;

/// What an execution's task shares with its caller.
pub struct ExecutionContext {
    pub connection: Arc<Connection>,
    pub options: Options,
    pub cancel: CancelState,
    /// 0 leaves it to the driver. The reader may change it at any time.
    pub fetch_size: AtomicU64,
    pub warnings: Mutex<Vec<String>>,
    /// Lines of the server's log that the caller has not taken.
    pub log: Mutex<Vec<String>>,
    pub counts: Mutex<Vec<i64>>,
    pub later: Mutex<LaterResults>,
    /// A result that was read whole, if it may be rewound.
    pub whole: Mutex<Option<Arc<[Rows]>>>,
}

impl ExecutionContext {
    pub fn new(connection: &Arc<Connection>, options: Options) -> Self {
        Self {
            connection: connection.clone(),
            options,
            cancel: CancelState::default(),
            fetch_size: AtomicU64::new(options.fetch_size),
            warnings: Mutex::default(),
            log: Mutex::default(),
            counts: Mutex::default(),
            later: Mutex::default(),
            whole: Mutex::default(),
        }
    }

    /// For a statement of the driver's own.
    pub fn internal(connection: &Arc<Connection>) -> Self {
        Self::new(connection, Options::default())
    }

    fn fetch_size(&self) -> Option<u64> {
        Some(self.fetch_size.load(Ordering::Relaxed)).filter(|&rows| rows > 0)
    }

    pub fn fetch_options(&self, narrow: bool) -> FetchOptions {
        FetchOptions {
            fetch_size: self.fetch_size(),
            max_rows: Some(self.options.max_rows).filter(|&rows| rows > 0),
            narrow,
        }
    }

    pub fn warn(&self, warning: String) {
        self.warnings.lock().push(warning);
    }

    /// As [`Self::deliver`], with a failure explained.
    pub async fn deliver_rows(
        &self,
        result: ExecuteResult,
        effect: Effect,
        queue: &ResultQueue,
    ) -> Result<()> {
        match self.deliver(result, queue).await {
            Err(error) => Err(given_up(self.with_detail(error).await, effect)),
            done => done,
        }
    }

    pub async fn deliver(&self, result: ExecuteResult, queue: &ResultQueue) -> Result<()> {
        match result {
            ExecuteResult::Count(count) => queue.announce(Outcome::Count(count)),
            ExecuteResult::Rows(layout, fetcher) => {
                self.stream(Arc::new(layout), *fetcher, queue).await?
            }
            ExecuteResult::Whole(layout, all) => {
                let all: Arc<[Rows]> = all.into();
                *self.whole.lock() = self.options.scrollable.then(|| all.clone());
                deliver_whole(Arc::new(layout), &all, queue).await?;
            }
        }
        Ok(())
    }

    async fn stream(
        &self,
        layout: Arc<Layout>,
        mut fetcher: Fetcher,
        queue: &ResultQueue,
    ) -> Result<()> {
        queue.announce(Outcome::Rows(layout.clone()));
        loop {
            let rows = fetcher.next().await?;
            // Many callers want one row of a large result, so fetching ahead waits for a sign.
            if !rows.is_last && queue.reads_on() {
                fetcher.set_fetch_size(self.fetch_size());
                fetcher.top_up();
                // Lets the socket's task send them before this one gets busy.
                tokio::task::yield_now().await;
            }
            tokio::select! {
                biased;
                queued = lay_out(&layout, &rows.response.reply, rows.wanted, queue) => queued?,
                never = keep_alive(&mut fetcher, queue) => match never {},
            }
            if rows.is_last {
                break;
            }
            drop(rows);
            if fetcher.is_idle() {
                tokio::select! {
                    biased;
                    () = queue.until_reader_reads_on() => {}
                    never = keep_alive(&mut fetcher, queue) => match never {},
                }
                fetcher.set_fetch_size(self.fetch_size());
            }
        }
        let operation = self.cancel.operation();
        let holds_memory = operation.filter(|op| op.session.server.runs_while_fetched());
        if let Some(operation) = holds_memory.filter(|_| !self.options.scrollable) {
            operation.close_early();
        }
        Ok(())
    }
}

/// A slow reader would otherwise leave the server, and any balancer, in silence for minutes.
async fn keep_alive(fetcher: &mut Fetcher, queue: &ResultQueue) -> Infallible {
    loop {
        queue.until_heartbeat().await;
        fetcher.keep_alive();
    }
}

pub async fn deliver_whole(layout: Arc<Layout>, all: &[Rows], queue: &ResultQueue) -> Result<()> {
    queue.announce(Outcome::Rows(layout.clone()));
    for rows in all {
        lay_out(&layout, &rows.response.reply, rows.wanted, queue).await?;
    }
    Ok(())
}

/// Queues the first `count` rows of `set`.
pub async fn lay_out(
    layout: &Layout,
    set: &RowSet,
    count: usize,
    queue: &ResultQueue,
) -> Result<()> {
    layout.check(set)?;
    let mut done = 0;
    while done < count {
        let mut slice = queue.vacancy().await;
        layout.fill(set, done..count, &mut slice);
        done += slice.rows;
        queue.push(slice);
        // A reply of any size may come, and other connections share this thread.
        tokio::task::coop::consume_budget().await;
    }
    Ok(())
}
