//! The caller's side of an execution: waiting, reading, and every way of stopping.

use std::cell::LazyCell;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::task::JoinHandle;

use super::Connection;
use super::job::spawn_reporting;
use super::queue::{Next, Outcome, ResultQueue};
use super::run::{ExecutionContext, deliver_whole};
use crate::batch::{Layout, Slice};
use crate::error::{Error, ErrorKind, Result};
use crate::session::{Operation, Server};

const HEARTBEAT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Bounds the wait for the outcome, and then each wait for more rows.
    pub timeout: Option<Duration>,
    /// 0 is no limit.
    pub max_rows: u64,
    /// 0 leaves it to the driver.
    pub fetch_size: u64,
    pub scrollable: bool,
    /// Whether JDBC's escapes are translated.
    pub escapes: bool,
}

/// Dropping it closes it.
pub struct Statement {
    pub(super) run: Arc<ExecutionContext>,
    pass: Mutex<Pass>,
}

/// One reading of the result from its first row.
struct Pass {
    queue: Arc<ResultQueue>,
    task: Option<JoinHandle<()>>,
    waiting_since: Option<Instant>,
    outcome: Option<Outcome>,
    had_rows: bool,
    /// It starts at the first rows, however long those took.
    last_heartbeat: Option<Instant>,
}

impl Pass {
    fn stop(&self, reason: Error) {
        self.queue.stop(reason);
        self.task.as_ref().inspect(|task| task.abort());
    }
}

impl Statement {
    pub(super) fn spawn<F>(
        connection: &Arc<Connection>,
        options: Options,
        work: impl FnOnce(Arc<ExecutionContext>, Arc<ResultQueue>) -> F,
    ) -> Self
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let options = connection.with_defaults(options);
        let (run, queue) = (
            Arc::new(ExecutionContext::new(connection, options)),
            Arc::<ResultQueue>::default(),
        );
        let pass = Pass {
            task: spawn_feeding(&run, &queue, work(run.clone(), queue.clone())),
            queue,
            waiting_since: Some(Instant::now()),
            outcome: None,
            had_rows: false,
            last_heartbeat: None,
        };
        Self {
            run,
            pass: Mutex::new(pass),
        }
    }

    /// Comes with the first rows or the end; `None` if that takes longer than `patience`.
    pub fn outcome(&self, max_wait: Duration) -> Result<Option<Outcome>> {
        let outcome = self.wait(max_wait, ResultQueue::outcome)?;
        self.pass.lock().outcome.clone_from(&outcome);
        Ok(outcome)
    }

    /// What comes next; `None` if that is not known within `patience`.
    pub fn next(&self, max_wait: Duration) -> Result<Option<Next>> {
        self.wait(max_wait, ResultQueue::next)
    }

    /// Hands the slice that `next` announced to `read`; `None` if it was stopped meanwhile.
    pub fn take<T>(&self, read: impl FnOnce(&Slice) -> T) -> Option<T> {
        let mut pass = self.pass.lock();
        pass.had_rows = true;
        let queue = pass.queue.clone();
        drop(pass);
        self.still_reading();
        queue.take(read)
    }

    /// For the reader to call every few hundred rows. While it does, the server hears from us.
    pub fn still_reading(&self) {
        let mut pass = self.pass.lock();
        if pass
            .last_heartbeat
            .get_or_insert_with(Instant::now)
            .elapsed()
            < HEARTBEAT
        {
            return;
        }
        pass.last_heartbeat = Some(Instant::now());
        match self.run.connection.session() {
            Ok(session) if pass.queue.has_ended() => session.keep_alive(),
            _ => pass.queue.beat(),
        }
    }

    fn wait<T>(
        &self,
        max_wait: Duration,
        wait: impl Fn(&ResultQueue, Duration) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut pass = self.pass.lock();
        let (queue, since) = (
            pass.queue.clone(),
            *pass.waiting_since.get_or_insert_with(Instant::now),
        );
        drop(pass);
        let timeout = self.run.options.timeout.unwrap_or(Duration::MAX);
        let mut found = wait(
            &queue,
            max_wait.min(timeout.saturating_sub(since.elapsed())),
        )?;
        if found.is_none() {
            self.run.connection.lease.handle()?;
        }
        if found.is_none() && since.elapsed() >= timeout {
            let message = format!("Query timed out after {} seconds", timeout.as_secs());
            self.stop(Error::new(ErrorKind::TimedOut, message));
            found = wait(&queue, Duration::ZERO)?;
        }
        if found.is_some() {
            self.pass.lock().waiting_since = None;
        }
        Ok(found)
    }

    /// Whether this server escapes the quotes inside the text of an array, map or struct.
    pub fn escapes_nested_quotes(&self) -> bool {
        self.run
            .connection
            .server()
            .is_ok_and(Server::escapes_nested_quotes)
    }

    pub fn set_fetch_size(&self, rows: u64) {
        self.run.fetch_size.store(rows, Ordering::Relaxed);
    }

    /// Whether there will be rows, as soon as the server has accepted the statement.
    pub fn accepted(&self, max_wait: Duration) -> Result<Option<bool>> {
        const GLANCE: Duration = Duration::from_millis(2);
        Ok(match self.outcome(max_wait.min(GLANCE))? {
            Some(outcome) => Some(matches!(outcome, Outcome::Rows(_))),
            None => self
                .run
                .cancel
                .operation()
                .map(|operation| operation.handle.has_result_set),
        })
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.take_redacted(&self.run.warnings)
    }

    pub(super) fn take_redacted(&self, texts: &Mutex<Vec<String>>) -> Vec<String> {
        let texts = std::mem::take(&mut *texts.lock());
        let secrets = LazyCell::new(|| self.run.connection.secrets());
        texts
            .into_iter()
            .map(|text| secrets.redacted_text(text))
            .collect()
    }

    pub fn cancel(&self) {
        self.stop(Error::new(ErrorKind::Cancelled, "Query was cancelled"));
    }

    pub fn interrupt(&self) {
        self.stop(Error::new(ErrorKind::Interrupted, "Query was interrupted"));
    }

    /// Does nothing once all of the result has come.
    fn stop(&self, reason: Error) {
        let pass = self.pass.lock();
        if !pass.queue.has_ended() {
            self.halt(&pass, reason)
                .inspect(|operation| operation.cancel());
        }
    }

    /// Drops the rows. The statement's id, log and later results stay until [`Self::close`].
    pub fn close_result(&self) {
        let pass = self.pass.lock();
        let streams = |operation: &Arc<Operation>| {
            operation.session.server.runs_while_fetched() && self.run.later.lock().is_empty()
        };
        if let Some(operation) = self.run.cancel.operation().filter(streams) {
            operation.save_log();
            if !pass.queue.has_ended() {
                operation.cancel();
            }
            operation.close();
        }
        pass.stop(Error::new(
            ErrorKind::Cancelled,
            "Query was cancelled by closing its result",
        ));
        *self.run.whole.lock() = None;
    }

    pub fn close(&self) {
        let pass = self.pass.lock();
        let later = std::mem::take(&mut *self.run.later.lock());
        let has_ended = pass.queue.has_ended() && later.is_empty();
        let reason = Error::new(
            ErrorKind::Cancelled,
            "Query was cancelled by closing its statement",
        );
        if let Some(operation) = self.halt(&pass, reason) {
            let is_fetched = !has_ended && operation.session.server.runs_while_fetched();
            if operation.is_running() || is_fetched {
                operation.cancel();
            }
            operation.close();
        }
    }

    fn halt(&self, pass: &Pass, reason: Error) -> Option<Arc<Operation>> {
        let operation = self.run.cancel.cut();
        pass.stop(self.run.cancel.qualified(reason));
        operation
    }

    /// Starts the result again from its first row.
    pub fn rewind(&self) -> Result<()> {
        let mut pass = self.pass.lock();
        if !pass.had_rows {
            return Ok(());
        }
        if let Some(failure) = pass.queue.failure() {
            return Err(failure);
        }
        let unrepeatable = || Error::new(ErrorKind::Misuse, "This result cannot be read again");
        let Some(Outcome::Rows(layout)) = pass.outcome.clone() else {
            return Err(unrepeatable());
        };
        let earlier = pass.task.take().inspect(JoinHandle::abort);
        let (run, queue) = (self.run.clone(), Arc::<ResultQueue>::default());
        pass.queue = queue.clone();
        pass.task = spawn_feeding(&self.run, &pass.queue, async move {
            // A fetch of the earlier pass that went out after ours would leave a gap.
            if let Some(earlier) = earlier {
                let _ = earlier.await;
            }
            let whole = run.whole.lock().clone();
            if let Some(all) = whole {
                return deliver_whole(layout, &all, &queue).await;
            }
            let operation = run.cancel.operation().ok_or_else(unrepeatable)?;
            let layout = Layout::new(layout.columns.clone());
            let result = operation.reread(layout, run.fetch_options(false)).await?;
            run.deliver(result, &queue).await
        });
        pass.had_rows = false;
        Ok(())
    }
}

fn spawn_feeding(
    run: &Arc<ExecutionContext>,
    queue: &Arc<ResultQueue>,
    work: impl Future<Output = Result<()>> + Send + 'static,
) -> Option<JoinHandle<()>> {
    let (theirs, queue) = (run.clone(), queue.clone());
    spawn_reporting(run.connection.lease.handle(), work, move |end| {
        let reported = |error| {
            theirs
                .connection
                .secrets()
                .redacted(theirs.cancel.qualified(error))
        };
        if let Err(error) = &end {
            // The message may quote the SQL.
            log::debug!("A statement failed with SQLState {}", error.sql_state);
        }
        queue.finish(end.map_err(reported));
    })
}

impl Drop for Statement {
    fn drop(&mut self) {
        self.close();
    }
}
