//! An operation on the server, from its request to its close.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use gs_decode::ipc::ArrowFormat;
use parking_lot::Mutex;
use tokio::time::timeout;

use super::monitor::{Monitor, Stage};
use super::permit::SessionPermit;
use super::state::{QUEUE_TIMEOUT, Session, call_on_new_socket};
use super::status;
use crate::error::{Error, Result};
use crate::transport::{CallOptions, Pending};
use crate::wire::{
    Call, CancelOperation, ExecuteStatement, GetLog, GetOperationStatus, OperationHandle,
    OperationResp,
};

/// Impala sends the whole text each time, and none after the close.
#[derive(Default)]
pub struct WholeLog {
    pub(super) before_close: Option<Pending<GetLog>>,
    pub(super) lines: Vec<String>,
    pub(super) given: HashSet<String>,
}

/// Dropping it closes it.
pub struct Operation {
    pub session: Arc<Session>,
    pub handle: OperationHandle,
    pub warnings: Vec<String>,
    /// Set with the schema, if its rows come as Arrow.
    pub(super) arrow_format: OnceLock<ArrowFormat>,
    pub(super) whole_log: Mutex<WholeLog>,
    pub(super) monitor: Arc<Monitor>,
    requested: Instant,
    /// Whether the server may still be working on it.
    running: AtomicBool,
    closed: AtomicBool,
    /// Held until the operation is followed or closed.
    permit: Mutex<Option<SessionPermit>>,
}

/// A request whose handle has not come yet. Hive gives none while it compiles, so there is nothing
/// to cancel; if this is dropped, a task cancels and closes the handle when it comes, and the
/// next request queues behind that.
struct Awaited<C: Call<Reply = OperationResp> + 'static> {
    session: Arc<Session>,
    waiting: Option<(Pending<C>, SessionPermit)>,
}

impl<C: Call<Reply = OperationResp> + 'static> Drop for Awaited<C> {
    fn drop(&mut self) {
        let Some((pending, permit)) = self.waiting.take() else {
            return;
        };
        let session = self.session.clone();
        self.session.runtime.spawn(async move {
            let started = pending.reply().await;
            if let Ok(operation) = started.and_then(|s| Operation::new(&session, s, Instant::now()))
            {
                operation.cancel();
            }
            drop(permit);
        });
    }
}

impl Operation {
    pub async fn start<C>(session: &Arc<Session>, request: &C) -> Result<Arc<Self>>
    where
        C: Call<Reply = OperationResp> + 'static,
    {
        Self::start_if(session, request, &Arc::default(), || Ok(()), |_| {}).await
    }

    /// `may_send` has the last word before the request goes out, and `keep` sees the operation
    /// before any other can begin.
    pub async fn start_if<C>(
        session: &Arc<Session>,
        request: &C,
        monitor: &Arc<Monitor>,
        may_send: impl FnOnce() -> Result<()>,
        keep: impl FnOnce(&Arc<Self>),
    ) -> Result<Arc<Self>>
    where
        C: Call<Reply = OperationResp> + 'static,
    {
        let permit = session.permits.acquire(may_send).await?;
        let requested = Instant::now();
        monitor.request_sent();
        let mut awaited = Awaited {
            session: session.clone(),
            waiting: None,
        };
        let (pending, _) = awaited.waiting.insert((session.rpc.call(request), permit));
        let response = pending.response().await;
        let permit = awaited.waiting.take().map(|(_, permit)| permit);
        let response = response?;
        monitor.received(&response);
        monitor.enter(Stage::Running);
        let mut operation = match Self::new(session, response.reply, requested) {
            Err(error) if C::METHOD != ExecuteStatement::METHOD => {
                return Err(session.of_harmless_request(error));
            }
            operation => operation?,
        };
        operation.monitor = monitor.clone();
        let operation = Arc::new(operation);
        *operation.permit.lock() = permit;
        keep(&operation);
        Ok(operation)
    }

    fn new(session: &Arc<Session>, started: OperationResp, requested: Instant) -> Result<Self> {
        let started = session.checked(started)?;
        let handle = started.operation;
        let handle = handle.ok_or_else(|| Error::malformed("it holds no operation"))?;
        let mut operation = Self::with_handle(session, handle, requested);
        operation.warnings = status::warnings(&started.status);
        Ok(operation)
    }

    pub(super) fn with_handle(
        session: &Arc<Session>,
        handle: OperationHandle,
        requested: Instant,
    ) -> Self {
        Self {
            session: session.clone(),
            warnings: Vec::new(),
            handle,
            arrow_format: OnceLock::new(),
            whole_log: Mutex::default(),
            monitor: Arc::default(),
            requested,
            running: AtomicBool::new(true),
            closed: AtomicBool::new(false),
            permit: Mutex::default(),
        }
    }

    pub fn age(&self) -> Duration {
        self.requested.elapsed()
    }

    pub(super) fn status(&self) -> Pending<GetOperationStatus> {
        let operation = self.handle.clone();
        let wants_progress = self.monitor.wants_progress();
        let options = CallOptions {
            held_for: self.session.server.status_hold(self.age(), wants_progress),
            ..CallOptions::default()
        };
        self.session.rpc.call_with(
            &GetOperationStatus {
                operation,
                wants_progress: wants_progress.then_some(true),
            },
            options,
        )
    }

    /// Waits for a call of this operation, and counts it.
    pub(super) async fn reply<C: Call>(&self, mut pending: Pending<C>) -> Result<C::Reply> {
        let response = pending.response().await?;
        self.monitor.received(&response);
        Ok(response.reply)
    }

    pub(super) fn release_permit(&self) {
        *self.permit.lock() = None;
    }

    pub(super) fn mark_ended(&self) {
        self.running.store(false, Ordering::Relaxed);
        self.monitor.enter(Stage::Fetching);
    }

    pub fn is_running(&self) -> bool {
        self.running.load(Ordering::Relaxed)
    }

    pub(super) fn mark_closed(&self) {
        self.closed.store(true, Ordering::Relaxed);
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// Stops the server's work and closes the operation, without waiting.
    pub fn cancel(&self) {
        if self.is_closed() {
            return;
        }
        let request = CancelOperation {
            operation: self.handle.clone(),
        };
        let pending = self.session.rpc.call(&request);
        self.close();
        let route = self.session.route.clone();
        self.session.runtime.spawn(async move {
            // A link that broke meanwhile may have left the work running, as on Impala.
            if !matches!(timeout(QUEUE_TIMEOUT, pending.reply()).await, Ok(Ok(_))) {
                call_on_new_socket(route, request).await;
            }
        });
    }

    /// Does not wait for the server.
    pub fn close(&self) {
        if !self.closed.swap(true, Ordering::Relaxed) {
            self.session.close_operation(self.handle.clone());
            self.release_permit();
        }
    }
}

impl Drop for Operation {
    fn drop(&mut self) {
        self.close();
    }
}
