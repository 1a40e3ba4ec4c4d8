//! What one execution's task shares with its caller.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use arrow_schema::TimeUnit;
use parking_lot::Mutex;

use super::cancel::CancelState;
use super::shared::Shared;
use super::statistics::Statistics;
use crate::error::Error;
use crate::failover::SessionManager;
use crate::impala;
use crate::policy::FetchOptions;
use crate::session::{ExecuteResult, Monitor, Operation, RowBatch, query_id};
use crate::settings::Key;
use crate::warnings::Warnings;

/// What holds for one execution.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Bounds the wait for the outcome, and then each wait for more rows.
    pub timeout: Option<Duration>,
    /// The rows past this many are dropped; 0 is no limit.
    pub max_rows: u64,
    /// The rows to ask for in each fetch; 0 leaves it to the URL, or else to the driver.
    pub fetch_size: u64,
    /// Whether the result may be rewound.
    pub scrollable: bool,
    /// Whether escapes such as `{fn ...}` are translated.
    pub escapes: bool,
    /// Whether the caller takes only rows. It then gets the empty result that Spark and Kyuubi give
    /// for a statement without any, in place of a count.
    pub wants_rows: bool,
    /// Whether its statistics go to the log when it ends. Their query id costs Hive a call.
    pub logs_statistics: bool,
    /// Whether the rows will be read as Arrow, and in no other way. Any result can be, but
    /// without this its first rows are encoded twice.
    pub arrow: bool,
}

/// What became of one entry of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchCount {
    /// It failed, was not reached, or has not ended yet.
    NotStored,
    /// It changed this many rows.
    Rows(u64),
    /// It succeeded, and the server did not say for how many rows.
    Unknown,
}

/// The results that come after an execution's own.
#[derive(Default)]
pub struct LaterResults {
    pub results: VecDeque<ExecuteResult>,
    /// The last statement's, whose rows are still on the server.
    pub operation: Option<Arc<Operation>>,
}

pub struct ExecutionContext {
    pub shared: Arc<Shared>,
    pub options: Options,
    pub cancel: CancelState,
    pub warnings: Warnings,
    pub monitor: Arc<Monitor>,
    /// What the monitor does not see.
    pub(super) statistics: Arc<Mutex<Statistics>>,
    pub(super) created: Instant,
    /// 0 leaves it to the driver. The reader may change it at any time.
    fetch_size: AtomicU64,
    /// Set once the rows are wanted as Arrow.
    pub(super) arrow_unit: OnceLock<TimeUnit>,
    /// Lines of the server's log that the caller has not taken.
    pub(super) log: Mutex<Vec<String>>,
    pub(super) counts: Mutex<Vec<BatchCount>>,
    pub(super) later: Mutex<LaterResults>,
    /// A result that was read whole, if it may be rewound.
    pub(super) whole: Mutex<Option<Arc<[RowBatch]>>>,
}

impl ExecutionContext {
    pub(super) fn new(shared: &Arc<Shared>, options: Options) -> Self {
        let context = Self {
            options,
            ..Self::internal(shared)
        };
        context.set_fetch_size(match options.fetch_size {
            0 => shared.sessions.config().number(Key::FetchSize).unwrap_or(0),
            rows => rows,
        });
        if options.arrow {
            context.switch_to_arrow();
        }
        context
    }

    /// For a statement of the driver's own.
    pub fn internal(shared: &Arc<Shared>) -> Self {
        Self {
            shared: shared.clone(),
            options: Options::default(),
            cancel: CancelState::default(),
            warnings: Warnings::default(),
            monitor: Arc::default(),
            statistics: Arc::default(),
            created: Instant::now(),
            fetch_size: AtomicU64::new(0),
            arrow_unit: OnceLock::new(),
            log: Mutex::default(),
            counts: Mutex::default(),
            later: Mutex::default(),
            whole: Mutex::default(),
        }
    }

    pub fn sessions(&self) -> &SessionManager {
        &self.shared.sessions
    }

    pub(super) fn fetch_size(&self) -> Option<u64> {
        Some(self.fetch_size.load(Ordering::Relaxed)).filter(|&rows| rows > 0)
    }

    pub(super) fn set_fetch_size(&self, rows: u64) {
        self.fetch_size.store(rows, Ordering::Relaxed);
    }

    /// The rows that are not yet queued will be Arrow's, with times in the unit returned.
    pub(super) fn switch_to_arrow(&self) -> TimeUnit {
        let unit = || self.sessions().config().arrow_time_unit();
        *self.arrow_unit.get_or_init(unit)
    }

    /// `narrow` says that the rows are known to be short.
    pub fn fetch_options(&self, narrow: bool) -> FetchOptions {
        FetchOptions {
            fetch_size: self.fetch_size(),
            max_rows: Some(self.options.max_rows).filter(|&rows| rows > 0),
            narrow,
        }
    }

    /// Ties a new operation to this execution.
    pub fn attach(&self, operation: &Arc<Operation>) {
        self.cancel.attach(operation);
        self.statistics.lock().server = Some(operation.session.route.address.to_string());
        if let (true, Ok(runtime)) = (self.options.logs_statistics, self.shared.runtime.handle()) {
            let (operation, statistics) = (operation.clone(), self.statistics.clone());
            runtime.spawn(async move {
                let id = query_id(&operation).await;
                statistics.lock().query_id = id.unwrap_or_default();
            });
        }
    }

    pub(super) fn statistics(&self) -> Statistics {
        let costs = self.monitor.costs();
        Statistics {
            compiling: costs.compiling,
            running: costs.running,
            bytes: costs.bytes,
            round_trips: costs.round_trips,
            ..self.statistics.lock().clone()
        }
    }

    /// Adds what Impala can tell of the present operation's failure.
    pub(super) async fn with_detail(&self, error: Error) -> Error {
        let config = self.sessions().config();
        // Boxed, since every statement's task would otherwise carry the room for it.
        Box::pin(impala::with_detail(
            error,
            self.cancel.operation(),
            &self.shared.impala,
            &config,
        ))
        .await
    }
}
