//! One open session: its socket, what is known of its server, and whether it still lives.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::cache::InfoCache;
use super::options::SessionOptions;
use super::permit::Permits;
use super::server::{Server, is_engine_lost};
use super::status::{DIED_WITH_SESSION, SESSION_LOST, UNAVAILABLE, check, starts_with_any};
use crate::error::{Error, ErrorKind, Result};
use crate::policy::FAR;
use crate::transport::{CallOptions, Route, RpcClient, open_rpc};
use crate::wire::{Call, CloseSession, GetInfo, OperationHandle, Reply, SessionHandle};

/// Dropping it closes it.
pub struct Session {
    pub rpc: Arc<RpcClient>,
    pub route: Route,
    pub server: Server,
    pub handle: SessionHandle,
    pub options: SessionOptions,
    pub cache: InfoCache,
    pub(super) permits: Arc<Permits>,
    pub(super) runtime: Handle,
    /// Whether a ping's credentials were refused, and no call has been answered since.
    pub(super) is_refused: AtomicBool,
    state: Mutex<SessionState>,
}

#[derive(Default)]
enum SessionState {
    #[default]
    Open,
    /// The server takes no more statements, though their results can still be fetched.
    Retired(Error),
    /// The server no longer knows the session.
    Forgotten,
    Closed,
}

impl Session {
    pub(super) fn new(
        rpc: RpcClient,
        route: Route,
        server: Server,
        handle: SessionHandle,
        options: SessionOptions,
    ) -> Self {
        let rpc = Arc::new(rpc);
        Self {
            permits: Permits::new(rpc.clone()),
            rpc,
            route,
            server,
            handle,
            options,
            cache: InfoCache::default(),
            runtime: Handle::current(),
            is_refused: AtomicBool::new(false),
            state: Mutex::default(),
        }
    }

    /// Why no statement can run here any more, if that is so.
    pub fn close_reason(&self) -> Option<Error> {
        match &*self.state.lock() {
            SessionState::Retired(why) => Some(why.clone()),
            _ => self.rpc.close_reason(),
        }
    }

    pub fn is_forgotten(&self) -> bool {
        matches!(*self.state.lock(), SessionState::Forgotten)
    }

    /// Makes a call and checks its status.
    pub async fn ask<C: Call<Reply: Reply>>(&self, call: &C) -> Result<C::Reply> {
        self.checked(self.rpc.call(call).reply().await?)
    }

    pub async fn info(&self, kind: i32) -> Result<String> {
        let session = self.handle.clone();
        let value = self.ask(&GetInfo { session, kind }).await?.value;
        let text = value.and_then(|value| value.text);
        text.ok_or_else(|| Error::malformed("GetInfo gave no text"))
    }

    /// A session that the server has lost takes its link along, so that nothing else is sent to it.
    pub(super) fn checked<R: Reply>(&self, reply: R) -> Result<R> {
        self.is_refused.store(false, Ordering::Relaxed);
        let Err(error) = check(reply.status()) else {
            return Ok(reply);
        };
        let address = &self.route.address;
        if starts_with_any(&error, UNAVAILABLE) {
            let error = error
                .reworded(|why| format!("{address} takes no statements: {why}"))
                .into_kind(ErrorKind::NotExecuted);
            *self.state.lock() = SessionState::Retired(error.clone());
            return Err(error);
        }
        if !starts_with_any(&error, SESSION_LOST) {
            return Err(self.of_engine(error));
        }
        Err(self.lost(error).into_kind(ErrorKind::NotExecuted))
    }

    /// Kyuubi keeps a session whose engine has died, and fails all that it is asked. The engine may
    /// have begun the work, as after a broken link.
    pub(super) fn of_engine(&self, error: Error) -> Error {
        if !self.server.is_kyuubi() || error.kind != ErrorKind::Server || !is_engine_lost(&error) {
            return error;
        }
        let address = &self.route.address;
        let lost = |why: &str| {
            let first_line = why.lines().next().unwrap_or(why);
            format!("Kyuubi at {address} has lost the session's engine: {first_line}")
        };
        let error = error.reworded(lost).into_kind(ErrorKind::Broken);
        *self.state.lock() = SessionState::Retired(error.clone());
        error
    }

    /// For a request that changes nothing outside the session. An engine that died before it gave
    /// a handle has left no trace of it.
    pub fn of_harmless_request(&self, error: Error) -> Error {
        if self.server.is_kyuubi()
            && error.kind == ErrorKind::Broken
            && self.rpc.close_reason().is_none()
        {
            return error.into_kind(ErrorKind::NotExecuted);
        }
        error
    }

    /// A query that ended with its session did not fail: it was cut short, as by a broken link.
    pub fn of_query_that_died(&self, error: Error) -> Error {
        if self.is_forgotten() || starts_with_any(&error, DIED_WITH_SESSION) {
            return self.lost(error).into_kind(ErrorKind::Broken);
        }
        error
    }

    fn lost(&self, error: Error) -> Error {
        let lost = error.reworded(|why| format!("the server has lost the session: {why}"));
        *self.state.lock() = SessionState::Forgotten;
        self.rpc
            .disconnect(lost.clone().into_kind(ErrorKind::Broken));
        lost.reworded(|why| format!("At {}, {why}", self.route.address))
    }

    pub(super) fn close_operation(&self, operation: OperationHandle) {
        // Else it has ended with its session, and the server would log an error.
        if !matches!(*self.state.lock(), SessionState::Closed) {
            self.permits.close_operation(operation);
        }
    }

    /// The task ends with the server's answer, which cannot change anything.
    pub fn close(&self) -> Option<JoinHandle<()>> {
        self.close_telling(None)
    }

    /// Whether a close is worth not waiting for, and the session would end even if it were lost.
    pub fn may_close_unawaited(&self) -> bool {
        self.rpc.round_trip() > FAR && !self.server.keeps_sessions_without_link()
    }

    /// As [`Self::close`]; `on_its_way` is that of [`CallOptions`].
    pub fn close_telling(&self, on_its_way: Option<oneshot::Sender<()>>) -> Option<JoinHandle<()>> {
        let state = std::mem::replace(&mut *self.state.lock(), SessionState::Closed);
        if matches!(state, SessionState::Forgotten | SessionState::Closed) {
            return None;
        }
        let request = CloseSession {
            session: self.handle.clone(),
        };
        let options = CallOptions {
            on_its_way,
            ..CallOptions::default()
        };
        let pending = self.rpc.call_with(&request, options);
        let (route, runtime) = (self.route.clone(), self.runtime.clone());
        let outlives_link = self.server.keeps_sessions_without_link() || route.config.is_http();
        Some(self.runtime.spawn(async move {
            // A second socket would present the refused credentials again.
            let is_lost = |error: Error| error.kind != ErrorKind::Authentication;
            if pending.reply().await.is_err_and(is_lost) && outlives_link {
                runtime.spawn(call_on_new_socket(route, request));
            }
        }))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}

/// After this, a call that cannot wait stops queueing behind those on the session's own socket.
pub(super) const QUEUE_TIMEOUT: Duration = Duration::from_millis(200);

/// Makes one call on a short-lived link of its own. Handles are not tied to a link.
pub(super) async fn call_on_new_socket<C: Call>(route: Route, call: C) -> Option<C::Reply> {
    const LIMIT: Duration = Duration::from_secs(10);
    // A second link would be a second embedded server.
    if route.config.is_embedded() {
        return None;
    }
    let aside = async { open_rpc(&route).await?.call(&call).reply().await };
    tokio::time::timeout(LIMIT, aside).await.ok()?.ok()
}
