//! Watches the operations of one execution: how far they are, and what they have cost.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::transport::Response;
use crate::wire::{GetOperationStatusResp, ProgressUpdateResp, state};

/// How a server says that it has no progress to tell.
const NOT_AVAILABLE: i32 = 2;

/// Where a statement is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// The server has not accepted it yet.
    #[default]
    Compiling,
    /// It waits for its turn on the server.
    Queued,
    /// The server works on it.
    Running,
    /// Its rows are being fetched.
    Fetching,
    /// It has succeeded, failed or been stopped.
    Ended,
}

/// How far a statement is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// Known on every server.
    pub stage: Stage,
    /// From 0 to 1, where the server tells it.
    pub fraction: Option<f64>,
    /// Tez's vertices, or Spark's stages behind Kyuubi.
    pub table: Option<ProgressTable>,
}

/// The lines of a server's progress bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgressTable {
    /// The columns' names.
    pub headers: Vec<String>,
    /// One for each vertex or stage.
    pub rows: Vec<Vec<String>>,
    /// The summary beside the bar.
    pub footer: String,
    /// When the work began, in milliseconds since 1970.
    pub start_millis: i64,
}

/// Sums over all of an execution's operations.
#[derive(Clone, Copy, Default)]
pub struct Costs {
    pub compiling: Duration,
    pub running: Duration,
    pub bytes: u64,
    pub round_trips: u64,
}

#[derive(Default)]
pub struct Monitor {
    /// A status call that asks for progress costs the server more, and Hive may hold it longer.
    wants_progress: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    progress: Progress,
    /// When the time that is not yet in `costs` began.
    since: Option<Instant>,
    costs: Costs,
    last_trip: u64,
}

impl State {
    fn enter(&mut self, stage: Stage) {
        self.costs = self.costs_so_far();
        (self.progress.stage, self.since) = (stage, Some(Instant::now()));
    }

    fn costs_so_far(&self) -> Costs {
        let (mut costs, spent) = (self.costs, self.since.map(|since| since.elapsed()));
        match self.progress.stage {
            Stage::Compiling => costs.compiling += spent.unwrap_or_default(),
            Stage::Queued | Stage::Running => costs.running += spent.unwrap_or_default(),
            Stage::Fetching | Stage::Ended => {}
        }
        costs
    }
}

impl Monitor {
    pub(super) fn request_sent(&self) {
        let mut state = self.state.lock();
        state.enter(Stage::Compiling);
        state.progress = Progress::default();
    }

    /// Nothing but a new request follows the end.
    pub fn enter(&self, stage: Stage) {
        let mut state = self.state.lock();
        if state.progress.stage != Stage::Ended {
            state.enter(stage);
        }
    }

    pub(super) fn received<T>(&self, response: &Response<T>) {
        let mut state = self.state.lock();
        state.costs.bytes += response.size as u64;
        let is_new_trip = std::mem::replace(&mut state.last_trip, response.trip) != response.trip;
        state.costs.round_trips += u64::from(is_new_trip);
    }

    pub(super) fn saw(&self, status: &mut GetOperationStatusResp) {
        let progress = &mut self.state.lock().progress;
        if matches!(progress.stage, Stage::Queued | Stage::Running) {
            let has_begun = matches!(status.state, Some(state::RUNNING | state::FINISHED));
            progress.stage = if has_begun {
                Stage::Running
            } else {
                Stage::Queued
            };
        }
        let update = status.progress.take();
        if let Some(update) = update.filter(|update| update.status != NOT_AVAILABLE) {
            let ProgressUpdateResp {
                headers,
                rows,
                fraction,
                footer,
                start_millis,
                ..
            } = update;
            progress.fraction = (!fraction.is_nan()).then(|| fraction.clamp(0.0, 1.0));
            progress.table = Some(ProgressTable {
                headers,
                rows,
                footer,
                start_millis,
            });
        }
    }

    pub(super) fn wants_progress(&self) -> bool {
        self.wants_progress.load(Ordering::Relaxed)
    }

    /// What is known now. From here on, the server is asked for more.
    pub fn progress(&self) -> Progress {
        self.wants_progress.store(true, Ordering::Relaxed);
        self.state.lock().progress.clone()
    }

    pub fn costs(&self) -> Costs {
        self.state.lock().costs_so_far()
    }
}
