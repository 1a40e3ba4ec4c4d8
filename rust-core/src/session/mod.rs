//! One open session on one server, and its operations.

mod fetcher;
mod handshake;
mod launch;
mod log;
mod open;
mod operation;
mod permit;
mod server;
mod server_info;
mod start;
mod status;

use std::sync::Arc;
use std::time::Duration;

pub use fetcher::{Fetcher, Rows};
pub use launch::LAUNCH_STEP;
pub use operation::Operation;
use parking_lot::Mutex;
use permit::Permits;
pub use server::{Overlay, Server, is_about_handle, refuses_keys};
pub use server_info::ServerInfo;
pub use start::{ExecuteResult, Expected};
pub use status::has_reason;
use tokio::runtime::Handle;
use tokio::sync::OnceCell;
use tokio::task::JoinHandle;

use crate::error::{Error, ErrorKind, Result};
use crate::transport::{Connector, RpcClient};
use crate::wire::{Call, CloseSession, GetCatalogs, GetInfo, Reply, SessionHandle, info};

pub struct Session {
    known: server_info::InfoCache,
    pub rpc: RpcClient,
    pub connector: Connector,
    pub server: Server,
    pub handle: SessionHandle,
    pub opening: open::SessionOptions,
    result_cache: server::ResultCache,
    fetch_limit: server::FetchLimit,
    ignores_escapes: server::IgnoresEscapes,
    state: Mutex<SessionState>,
    version: OnceCell<String>,
    runtime: Handle,
    permits: Permits,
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

    /// Succeeds if the server would still take a statement in this session.
    pub async fn ping(self: &Arc<Self>) -> Result<()> {
        if let Some(close_reason) = self.close_reason() {
            return Err(close_reason);
        }
        if self.server.info_shows_health() {
            return self.info(info::SERVER_NAME).await.map(drop);
        }
        let session = self.handle.clone();
        match self.begin(&GetCatalogs { session }).await {
            // A lost session and a server that is stopping have kinds of their own.
            Err(error) if error.kind == ErrorKind::Server => Ok(()),
            result => result.map(drop),
        }
    }

    /// Resets the idle timers of the session and its socket, without waiting.
    pub fn keep_alive(self: &Arc<Self>) {
        let this = self.clone();
        self.runtime.spawn(async move { this.ping().await });
    }

    /// The task ends with the server's answer, which cannot change anything.
    pub fn close(&self) -> Option<JoinHandle<()>> {
        let state = std::mem::replace(&mut *self.state.lock(), SessionState::Closed);
        if matches!(state, SessionState::Forgotten | SessionState::Closed) {
            return None;
        }
        let request = CloseSession {
            session: self.handle.clone(),
        };
        let pending = self.rpc.call(&request);
        let (connector, runtime) = (self.connector.clone(), self.runtime.clone());
        let outlives_link = self.server.keeps_sessions_without_link() || connector.config.is_http();
        Some(self.runtime.spawn(async move {
            if pending.reply().await.is_err() && outlives_link {
                runtime.spawn(call_on_new_socket(connector, request));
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
const QUEUE_TIMEOUT: Duration = Duration::from_millis(200);

/// Makes one call on a short-lived link of its own. Handles are not tied to a link.
async fn call_on_new_socket<C: Call>(connector: Connector, call: C) -> Option<C::Reply> {
    const LIMIT: Duration = Duration::from_secs(10);
    // A second link would be a second embedded server.
    if connector.config.is_embedded() {
        return None;
    }
    let aside = async { connector.rpc().await?.call(&call).reply().await };
    tokio::time::timeout(LIMIT, aside).await.ok()?.ok()
}
