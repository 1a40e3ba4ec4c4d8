//! The caller's side of an execution: waiting, reading, and every way of stopping.

use std::cell::LazyCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arrow_schema::TimeUnit;
use base64::prelude::{BASE64_STANDARD, Engine};
use parking_lot::Mutex;
use tokio::task::JoinHandle;

use super::context::{BatchCount, ExecutionContext, Options};
use super::deliver::{deliver, deliver_explaining, deliver_whole};
use super::queue::{Chunk, Next, Outcome, ResultQueue};
use super::shared::Shared;
use super::statistics::Statistics;
use crate::batch::{Layout, Slice};
use crate::error::{Error, ErrorKind, Result};
use crate::session::{
    Operation, Progress, Server, Stage, fraction_in_log, keep_alive, log, query_id, reread,
    save_log,
};
use crate::sql::Effect;
use crate::task::{BlockingTask, spawn_reporting};

const HEARTBEAT: Duration = Duration::from_secs(1);

/// One execution, which starts at once and runs beside its caller. Any thread may cancel it, and
/// dropping it closes it.
pub struct Statement {
    context: Arc<ExecutionContext>,
    reading: Mutex<Reading>,
    has_logged: AtomicBool,
}

/// One reading of the result from its first row.
struct Reading {
    queue: Arc<ResultQueue>,
    task: Option<JoinHandle<()>>,
    waiting_since: Option<Instant>,
    outcome: Option<Outcome>,
    had_rows: bool,
    /// It starts at the first rows, however long those took.
    last_heartbeat: Option<Instant>,
}

impl Reading {
    fn stop(&self, reason: Error) {
        self.queue.stop(reason);
        self.task.as_ref().inspect(|task| task.abort());
    }
}

impl Statement {
    pub(crate) fn spawn<F>(
        shared: &Arc<Shared>,
        options: Options,
        work: impl FnOnce(Arc<ExecutionContext>, Arc<ResultQueue>) -> F,
    ) -> Self
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let (context, queue) = (
            Arc::new(ExecutionContext::new(shared, options)),
            Arc::<ResultQueue>::default(),
        );
        let reading = Reading {
            task: spawn_filling(&context, &queue, work(context.clone(), queue.clone())),
            queue,
            waiting_since: Some(Instant::now()),
            outcome: None,
            had_rows: false,
            last_heartbeat: None,
        };
        Self {
            context,
            reading: Mutex::new(reading),
            has_logged: AtomicBool::new(false),
        }
    }

    /// Blocks until there are first rows, or the statement has ended.
    pub fn wait(&self) -> Result<Outcome> {
        loop {
            if let Some(outcome) = self.outcome(Duration::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// As [`Self::wait`], for a caller that needs a result set.
    pub(super) fn wait_for_rows(&self) -> Result<Arc<Layout>> {
        match self.wait()? {
            Outcome::Rows(layout) => Ok(layout),
            Outcome::Count(_) => Err(Error::new(
                ErrorKind::Misuse,
                "The statement has run, and gave no result set",
            )),
        }
    }

    /// Comes with the first rows or the end; `None` if that takes longer than `max_wait`.
    pub fn outcome(&self, max_wait: Duration) -> Result<Option<Outcome>> {
        let outcome = self.wait_for(max_wait, ResultQueue::outcome)?;
        self.reading.lock().outcome.clone_from(&outcome);
        if let Some(Outcome::Count(_)) = outcome {
            self.log_statistics();
        }
        Ok(outcome)
    }

    /// What comes next; `None` if that is not known within `max_wait`.
    pub fn next_slice(&self, max_wait: Duration) -> Result<Option<Next>> {
        self.wait_for(max_wait, ResultQueue::next)
    }

    /// Hands the slice that [`Self::next_slice`] announced to `read`; `None` if it was stopped meanwhile.
    pub fn take_slice<T>(&self, read: impl FnOnce(&Slice) -> T) -> Option<T> {
        self.take_chunk(|chunk| match chunk {
            Chunk::Slice(slice) => Some(read(slice)),
            Chunk::Arrow(_) => None,
        })?
    }

    pub(super) fn switch_to_arrow(&self) -> TimeUnit {
        self.context.switch_to_arrow()
    }

    pub(super) fn has_next_chunk(&self, max_wait: Duration) -> Result<Option<bool>> {
        self.wait_for(max_wait, ResultQueue::has_next)
    }

    pub(super) fn take_chunk<T>(&self, read: impl FnOnce(&mut Chunk) -> T) -> Option<T> {
        let mut reading = self.reading.lock();
        reading.had_rows = true;
        let queue = reading.queue.clone();
        drop(reading);
        self.still_reading();
        queue.take(read)
    }

    /// For the reader to call every few hundred rows. While it does, the server hears from us.
    pub fn still_reading(&self) {
        let mut reading = self.reading.lock();
        if reading
            .last_heartbeat
            .get_or_insert_with(Instant::now)
            .elapsed()
            < HEARTBEAT
        {
            return;
        }
        reading.last_heartbeat = Some(Instant::now());
        match self.context.sessions().current() {
            Ok(session) if reading.queue.has_ended() => keep_alive(&session),
            _ => reading.queue.send_heartbeat(),
        }
    }

    fn wait_for<T>(
        &self,
        max_wait: Duration,
        wait: impl Fn(&ResultQueue, Duration) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let found = self.wait_within_timeout(max_wait, wait);
        if !matches!(found, Ok(None)) {
            let since = self.reading.lock().waiting_since.take();
            self.context.statistics.lock().waiting_for_server +=
                since.map(|since| since.elapsed()).unwrap_or_default();
        }
        if found.is_err() {
            self.log_statistics();
        }
        found
    }

    fn wait_within_timeout<T>(
        &self,
        max_wait: Duration,
        wait: impl Fn(&ResultQueue, Duration) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut reading = self.reading.lock();
        let (queue, since) = (
            reading.queue.clone(),
            *reading.waiting_since.get_or_insert_with(Instant::now),
        );
        drop(reading);
        let timeout = self.context.options.timeout.unwrap_or(Duration::MAX);
        let mut found = wait(
            &queue,
            max_wait.min(timeout.saturating_sub(since.elapsed())),
        )?;
        if found.is_none() {
            self.context.shared.runtime.handle()?;
        }
        if found.is_none() && since.elapsed() >= timeout {
            let message = format!("Query timed out after {} seconds", timeout.as_secs());
            self.stop(Error::new(ErrorKind::TimedOut, message));
            found = wait(&queue, Duration::ZERO)?;
        }
        Ok(found)
    }

    /// Whether this server escapes the quotes inside the text of an array, map or struct.
    pub fn escapes_nested_quotes(&self) -> bool {
        self.context
            .sessions()
            .server()
            .is_ok_and(Server::escapes_nested_quotes)
    }

    /// Changes [`Options::fetch_size`] for the fetches to come.
    pub fn set_fetch_size(&self, rows: u64) {
        self.context.set_fetch_size(rows);
    }

    /// Whether there will be rows, as soon as the server has accepted the statement.
    pub fn accepted(&self, max_wait: Duration) -> Result<Option<bool>> {
        const GLANCE: Duration = Duration::from_millis(2);
        Ok(match self.outcome(max_wait.min(GLANCE))? {
            Some(outcome) => Some(matches!(outcome, Outcome::Rows(_))),
            None => self
                .context
                .cancel
                .operation()
                .map(|operation| operation.handle.has_result_set),
        })
    }

    /// Stops the server's work. Whoever waits gets [`ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.stop(Error::new(ErrorKind::Cancelled, "Query was cancelled"));
    }

    /// The same, with [`ErrorKind::Interrupted`].
    pub fn interrupt(&self) {
        self.stop(Error::new(ErrorKind::Interrupted, "Query was interrupted"));
    }

    /// Does nothing once all of the result has come.
    fn stop(&self, reason: Error) {
        let reading = self.reading.lock();
        if !reading.queue.has_ended() {
            self.halt(&reading, reason)
                .inspect(|operation| operation.cancel());
        }
    }

    /// Drops the rows. The statement's id, log and later results stay until [`Self::close`].
    pub fn close_result(&self) {
        let reading = self.reading.lock();
        let streams = |operation: &Arc<Operation>| {
            operation.session.server.runs_while_fetched()
                && self.context.later.lock().results.is_empty()
        };
        if let Some(operation) = self.context.cancel.operation().filter(streams) {
            save_log(&operation);
            if !reading.queue.has_ended() {
                operation.cancel();
            }
            operation.close();
        }
        reading.stop(Error::new(
            ErrorKind::Cancelled,
            "Query was cancelled by closing its result",
        ));
        *self.context.whole.lock() = None;
        self.context.monitor.enter(Stage::Ended);
        self.log_statistics();
    }

    /// Cancels what still runs and frees the rest on the server, without waiting.
    pub fn close(&self) {
        let reading = self.reading.lock();
        self.log_statistics();
        let later = std::mem::take(&mut *self.context.later.lock());
        let has_ended = reading.queue.has_ended() && later.results.is_empty();
        let reason = Error::new(
            ErrorKind::Cancelled,
            "Query was cancelled by closing its statement",
        );
        if let Some(operation) = self.halt(&reading, reason) {
            let is_fetched = !has_ended && operation.session.server.runs_while_fetched();
            if operation.is_running() || is_fetched {
                operation.cancel();
            }
            operation.close();
        }
    }

    fn halt(&self, reading: &Reading, reason: Error) -> Option<Arc<Operation>> {
        self.context.monitor.enter(Stage::Ended);
        let operation = self.context.cancel.cancel();
        reading.stop(self.context.cancel.qualified(reason));
        operation
    }

    /// What has become of each entry of a batch so far, also after a failure.
    pub fn batch_counts(&self) -> Vec<BatchCount> {
        self.context.counts.lock().clone()
    }

    /// The result of the next statement in the same text, which takes over those after it.
    pub fn next_result(&self) -> Option<Self> {
        let mut later = std::mem::take(&mut *self.context.later.lock());
        let result = later.results.pop_front()?;
        self.context.cancel.detach();
        Some(Self::spawn(
            &self.context.shared,
            self.context.options,
            |context, queue| {
                later
                    .operation
                    .iter()
                    .for_each(|last| context.cancel.attach(last));
                *context.later.lock() = later;
                async move { deliver_explaining(&context, result, Effect::Reads, &queue).await }
            },
        ))
    }

    /// Starts the result again from its first row.
    pub fn rewind(&self) -> Result<()> {
        let mut reading = self.reading.lock();
        if !reading.had_rows {
            return Ok(());
        }
        if let Some(failure) = reading.queue.failure() {
            return Err(failure);
        }
        let unrepeatable = || Error::new(ErrorKind::Misuse, "This result cannot be read again");
        let Some(Outcome::Rows(layout)) = reading.outcome.clone() else {
            return Err(unrepeatable());
        };
        let earlier = reading.task.take().inspect(JoinHandle::abort);
        let (context, queue) = (self.context.clone(), Arc::<ResultQueue>::default());
        reading.queue = queue.clone();
        reading.task = spawn_filling(&self.context, &reading.queue, async move {
            // A fetch of the earlier pass that went out after ours would leave a gap.
            if let Some(earlier) = earlier {
                let _ = earlier.await;
            }
            let whole = context.whole.lock().clone();
            if let Some(all) = whole {
                return deliver_whole(&context, layout, &all, &queue).await;
            }
            let operation = context.cancel.operation().ok_or_else(unrepeatable)?;
            let layout = Layout::new(layout.columns.clone());
            let result = reread(&operation, layout, context.fetch_options(false)).await?;
            deliver(&context, result, &queue).await
        });
        reading.had_rows = false;
        Ok(())
    }
}

/// Its progress, statistics, warnings, log and ids.
impl Statement {
    /// The server is asked for a fraction only from the first call on, so that one may have none.
    pub fn progress(&self) -> BlockingTask<Progress> {
        let (mut progress, operation) = (
            self.context.monitor.progress(),
            self.context.cancel.operation(),
        );
        self.context.shared.spawn(|_| async move {
            if let Some(operation) = operation.filter(|_| progress.fraction.is_none()) {
                progress.fraction = fraction_in_log(&operation).await;
            }
            Ok(progress)
        })
    }

    /// Its costs so far.
    pub fn statistics(&self) -> BlockingTask<Statistics> {
        let (mut statistics, operation) =
            (self.context.statistics(), self.context.cancel.operation());
        self.context.shared.spawn(|_| async move {
            if let Some(operation) = operation.filter(|_| statistics.query_id.is_none()) {
                // They are wanted most when the server has failed.
                statistics.query_id = query_id(&operation).await.unwrap_or_default();
            }
            Ok(statistics)
        })
    }

    fn log_statistics(&self) {
        if self.context.options.logs_statistics && !self.has_logged.swap(true, Ordering::Relaxed) {
            log::debug!("Statement {}", self.context.statistics());
        }
    }

    /// Fetches lines for [`Self::take_log`]. They are kept even if the caller stops waiting, as
    /// Beeline's log thread does when it is interrupted.
    pub fn fetch_log(&self, from_start: bool, max_lines: u64) -> BlockingTask<()> {
        let context = self.context.clone();
        let fetching = self.on_operation(move |operation| async move {
            let lines = log(&operation, from_start, max_lines).await?;
            let mut unread = context.log.lock();
            if from_start {
                unread.clear();
            }
            unread.extend(lines);
            Ok(())
        });
        fetching.detached()
    }

    /// The lines that have been fetched and not yet taken.
    pub fn take_log(&self) -> Vec<String> {
        self.redacted(std::mem::take(&mut self.context.log.lock()))
    }

    /// Those since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        self.redacted(self.context.warnings.take())
    }

    fn redacted(&self, texts: Vec<String>) -> Vec<String> {
        let secrets = LazyCell::new(|| self.context.sessions().secrets());
        texts
            .into_iter()
            .map(|text| secrets.redacted_text(text))
            .collect()
    }

    /// `None` until the server has accepted the statement, and on servers that have no ids.
    pub fn query_id(&self) -> BlockingTask<Option<String>> {
        self.on_operation(|operation| async move { query_id(&operation).await })
    }

    /// The public half of the operation's handle, as Hive gives it to YARN's timeline server.
    pub fn operation_id(&self) -> Option<String> {
        Some(BASE64_STANDARD.encode(&self.context.cancel.operation()?.handle.id.guid))
    }

    fn on_operation<T, F>(&self, work: impl FnOnce(Arc<Operation>) -> F) -> BlockingTask<T>
    where
        T: Default + Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let work = self.context.cancel.operation().map(work);
        self.context.shared.spawn(|_| async move {
            match work {
                Some(work) => work.await,
                None => Ok(T::default()),
            }
        })
    }
}

fn spawn_filling(
    context: &Arc<ExecutionContext>,
    queue: &Arc<ResultQueue>,
    work: impl Future<Output = Result<()>> + Send + 'static,
) -> Option<JoinHandle<()>> {
    let (theirs, queue) = (context.clone(), queue.clone());
    spawn_reporting(context.shared.runtime.handle(), work, move |end| {
        let reported = |error| {
            theirs
                .sessions()
                .secrets()
                .redacted(theirs.cancel.qualified(error))
        };
        if let Err(error) = &end {
            // The message may quote the SQL.
            log::debug!("A statement failed with SQLState {}", error.sql_state);
        }
        theirs.monitor.enter(Stage::Ended);
        queue.finish(end.map_err(reported));
    })
}

impl Drop for Statement {
    fn drop(&mut self) {
        self.close();
    }
}
