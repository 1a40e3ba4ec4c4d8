//! One open session on one server, and its operations.

mod facts;
mod fetcher;
mod greeting;
mod launch;
mod log;
mod open;
mod operation;
mod server;
mod start;
mod turn;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

pub use facts::Fact;
pub use fetcher::{Fetcher, Rows};
pub use launch::LAUNCH_STEP;
pub use operation::Operation;
use parking_lot::Mutex;
pub use server::{Overlay, Server, is_about_handle, refuses_keys};
pub use start::{Begun, Expected};
use tokio::runtime::Handle;
use tokio::sync::OnceCell;
use tokio::task::JoinHandle;
use turn::Turns;
pub use verdict::has_reason;

use crate::error::{Error, Kind, Result};
use crate::transport::{Link, Route};
use crate::wire::{Call, CloseSession, GetCatalogs, GetInfo, Reply, SessionHandle, info};

pub struct Session {
    known: facts::Known,
    pub link: Link,
    pub route: Route,
    pub server: Server,
    pub handle: SessionHandle,
    pub opening: open::Opening,
    result_cache: server::ResultCache,
    fetch_limit: server::FetchLimit,
    ignores_escapes: server::IgnoresEscapes,
    standing: Mutex<Standing>,
    version: OnceCell<String>,
    runtime: Handle,
    turns: Turns,
}

#[derive(Default)]
enum Standing {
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
    pub fn ending(&self) -> Option<Error> {
        match &*self.standing.lock() {
            Standing::Retired(why) => Some(why.clone()),
            _ => self.link.ending(),
        }
    }

    pub fn is_forgotten(&self) -> bool {
        matches!(*self.standing.lock(), Standing::Forgotten)
    }

    /// Makes a call and checks its status.
    pub async fn ask<C: Call<Reply: Reply>>(&self, call: &C) -> Result<C::Reply> {
        self.checked(self.link.call(call).reply().await?)
    }

    pub async fn info(&self, kind: i32) -> Result<String> {
        let session = self.handle.clone();
        let value = self.ask(&GetInfo { session, kind }).await?.value;
        let text = value.and_then(|value| value.text);
        text.ok_or_else(|| Error::malformed("GetInfo gave no text"))
    }

    /// Succeeds if the server would still take a statement in this session.
    pub async fn ping(self: &Arc<Self>) -> Result<()> {
        if let Some(ending) = self.ending() {
            return Err(ending);
        }
        if self.server.info_shows_health() {
            return self.info(info::SERVER_NAME).await.map(drop);
        }
        let session = self.handle.clone();
        match self.begin(&GetCatalogs { session }).await {
            // A lost session and a server that is stopping have kinds of their own.
            Err(error) if error.kind == Kind::Server => Ok(()),
            begun => begun.map(drop),
        }
    }

    /// Resets the idle timers of the session and its socket, without waiting.
    pub fn keep_alive(self: &Arc<Self>) {
        let this = self.clone();
        self.runtime.spawn(async move { this.ping().await });
    }

    /// The task ends with the server's answer, which cannot change anything.
    pub fn close(&self) -> Option<JoinHandle<()>> {
        let standing = std::mem::replace(&mut *self.standing.lock(), Standing::Closed);
        if matches!(standing, Standing::Forgotten | Standing::Closed) {
            return None;
        }
        let request = CloseSession {
            session: self.handle.clone(),
        };
        let pending = self.link.call(&request);
        let (route, runtime) = (self.route.clone(), self.runtime.clone());
        let outlives_link = self.server.keeps_sessions_without_link() || route.settings.is_http();
        Some(self.runtime.spawn(async move {
            if pending.reply().await.is_err() && outlives_link {
                runtime.spawn(call_aside(route, request));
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
const QUEUE_PATIENCE: Duration = Duration::from_millis(200);

/// Makes one call on a short-lived link of its own. Handles are not tied to a link.
async fn call_aside<C: Call>(route: Route, call: C) -> Option<C::Reply> {
    const LIMIT: Duration = Duration::from_secs(10);
    // A second link would be a second embedded server.
    if route.settings.is_embedded() {
        return None;
    }
    let aside = async { route.link().await?.call(&call).reply().await };
    tokio::time::timeout(LIMIT, aside).await.ok()?.ok()
}
