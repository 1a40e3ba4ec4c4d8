//! The task's side of an execution.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use super::failover::given_up;
use super::feed::{Feed, Outcome};
use super::script::LaterResults;
use super::tether::Tether;
use super::{Connection, Options};
use crate::batch::Layout;
use crate::error::Result;
use crate::policy::Demand;
use crate::session::{Begun, Fetcher, Rows};
use crate::sql::Effect;
use crate::wire::RowSet;

/// What an execution's task shares with its caller.
pub struct Run {
    pub connection: Arc<Connection>,
    pub options: Options,
    pub tether: Tether,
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

impl Run {
    pub fn new(connection: &Arc<Connection>, options: Options) -> Self {
        Self {
            connection: connection.clone(),
            options,
            tether: Tether::default(),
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

    pub fn demand(&self, narrow: bool) -> Demand {
        Demand {
            fetch_size: self.fetch_size(),
            max_rows: Some(self.options.max_rows).filter(|&rows| rows > 0),
            narrow,
        }
    }

    pub fn warn(&self, warning: String) {
        self.warnings.lock().push(warning);
    }

    /// As [`Self::deliver`], with a failure explained.
    pub async fn deliver_rows(&self, begun: Begun, effect: Effect, feed: &Feed) -> Result<()> {
        match self.deliver(begun, feed).await {
            Err(error) => Err(given_up(self.with_detail(error).await, effect)),
            done => done,
        }
    }

    pub async fn deliver(&self, begun: Begun, feed: &Feed) -> Result<()> {
        match begun {
            Begun::Count(count) => feed.announce(Outcome::Count(count)),
            Begun::Rows(layout, fetcher) => self.stream(Arc::new(layout), *fetcher, feed).await?,
            Begun::Whole(layout, all) => {
                let all: Arc<[Rows]> = all.into();
                *self.whole.lock() = self.options.scrollable.then(|| all.clone());
                deliver_whole(Arc::new(layout), &all, feed).await?;
            }
        }
        Ok(())
    }

    async fn stream(&self, layout: Arc<Layout>, mut fetcher: Fetcher, feed: &Feed) -> Result<()> {
        feed.announce(Outcome::Rows(layout.clone()));
        loop {
            let rows = fetcher.next().await?;
            // Many callers want one row of a large result, so fetching ahead waits for a sign.
            if !rows.is_last && feed.reads_on() {
                fetcher.set_fetch_size(self.fetch_size());
                fetcher.top_up();
                // Lets the socket's task send them before this one gets busy.
                tokio::task::yield_now().await;
            }
            tokio::select! {
                biased;
                queued = lay_out(&layout, &rows.answer.reply, rows.wanted, feed) => queued?,
                never = keep_alive(&mut fetcher, feed) => match never {},
            }
            if rows.is_last {
                break;
            }
            drop(rows);
            if fetcher.is_idle() {
                tokio::select! {
                    biased;
                    () = feed.until_reader_reads_on() => {}
                    never = keep_alive(&mut fetcher, feed) => match never {},
                }
                fetcher.set_fetch_size(self.fetch_size());
            }
        }
        let operation = self.tether.operation();
        let holds_memory = operation.filter(|op| op.session.server.runs_while_fetched());
        if let Some(operation) = holds_memory.filter(|_| !self.options.scrollable) {
            operation.close_early();
        }
        Ok(())
    }
}

/// A slow reader would otherwise leave the server, and any balancer, in silence for minutes.
async fn keep_alive(fetcher: &mut Fetcher, feed: &Feed) -> Infallible {
    loop {
        feed.until_heartbeat().await;
        fetcher.keep_alive();
    }
}

pub async fn deliver_whole(layout: Arc<Layout>, all: &[Rows], feed: &Feed) -> Result<()> {
    feed.announce(Outcome::Rows(layout.clone()));
    for rows in all {
        lay_out(&layout, &rows.answer.reply, rows.wanted, feed).await?;
    }
    Ok(())
}

/// Queues the first `count` rows of `set`.
pub async fn lay_out(layout: &Layout, set: &RowSet, count: usize, feed: &Feed) -> Result<()> {
    layout.check(set)?;
    let mut done = 0;
    while done < count {
        let mut slice = feed.vacancy().await;
        layout.fill(set, done..count, &mut slice);
        done += slice.rows;
        feed.push(slice);
        // A reply of any size may come, and other connections share this thread.
        tokio::task::coop::consume_budget().await;
    }
    Ok(())
}
