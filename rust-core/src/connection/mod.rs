//! A connection as an application sees it. Nothing here blocks for longer than its caller allows:
//! the work runs on the shared runtime, and callers wait for it in slices of their own choosing.

mod attributes;
mod batch;
mod cancel;
mod catalog;
mod connect;
mod detail;
mod endpoints;
mod execution;
mod failover;
mod init_file;
mod job;
mod log;
mod memory;
mod partitions;
mod perform;
mod prepare;
mod queue;
mod run;
mod script;
mod search;
mod tokens;
mod transaction;

use std::sync::Arc;
use std::time::Duration;

pub use batch::Batch;
pub use execution::{Options, Statement};
pub use job::BlockingTask;
use parking_lot::Mutex;
pub use prepare::Values;
pub use queue::{Next, Outcome};
use tokio::time::timeout;
pub use transaction::Transaction;

use crate::error::{Error, Result};
use crate::host::Host;
use crate::policy::Journal;
use crate::runtime::RuntimeGuard;
use crate::session::{Server, Session};
use crate::settings::{Config, Key, Secrets};
pub use crate::transport::ConnectStep;
use crate::transport::Context;
use crate::wire::Map;
use once_cell::sync::OnceCell;

const CLOSE_LIMIT: Duration = Duration::from_secs(5);

pub struct Connection {
    pub transaction: Transaction,
    context: Context,
    /// Held while a session is replaced, so that only one statement does it.
    reconnecting: tokio::sync::Mutex<()>,
    side_client: OnceCell<reqwest::Client>,
    state: Mutex<State>,
    lease: RuntimeGuard,
}

struct State {
    /// `None` before opening and after closing.
    session: Option<Arc<Session>>,
    closed: bool,
    network_timeout: Option<Duration>,
    warnings: Vec<String>,
    config: Arc<Config>,
    journal: Journal,
    client_info: Map<String>,
}

impl Connection {
    /// A connection that is not open yet.
    pub fn new(config: Config, host: Arc<dyn Host>) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            context: Context::new(host),
            reconnecting: Default::default(),
            side_client: OnceCell::new(),
            transaction: Transaction::default(),
            state: Mutex::new(State {
                session: None,
                closed: false,
                network_timeout: config.network_timeout(),
                warnings: config.warnings.clone(),
                journal: Journal::new(config.first_database()),
                client_info: Map::new(),
                config: Arc::new(config),
            }),
            lease: RuntimeGuard::acquire()?,
        }))
    }

    /// As they stand now, after every `SET` and every reload of the file.
    pub fn config(&self) -> Arc<Config> {
        let mut state = self.state.lock();
        state.config = state.config.refreshed();
        state.config.clone()
    }

    fn secrets(&self) -> Secrets {
        self.context.sent_credentials.secrets(&self.config())
    }

    pub fn steps(&self) -> Vec<ConnectStep> {
        self.context.steps.all()
    }

    /// The driver closes a connection itself when its state cannot be carried over.
    pub fn is_closed(&self) -> bool {
        self.state.lock().closed
    }

    /// The current session, which may be dead.
    fn session(&self) -> Result<Arc<Session>> {
        let state = self.state.lock();
        let session = state.session.clone().filter(|_| !state.closed);
        session.ok_or_else(Error::closed)
    }

    fn server(&self) -> Result<Server> {
        Ok(self.session()?.server)
    }

    fn job<T, F>(self: &Arc<Self>, work: impl FnOnce(Arc<Self>) -> F) -> BlockingTask<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let (this, work) = (self.clone(), work(self.clone()));
        let redacted = async move { work.await.map_err(|error| this.secrets().redacted(error)) };
        BlockingTask::spawn(self.lease.handle(), redacted)
    }

    fn with_defaults(&self, mut options: Options) -> Options {
        if options.fetch_size == 0 {
            options.fetch_size = self.config().number(Key::FetchSize).unwrap_or(0);
        }
        options
    }

    /// Whether the server knows this very session. It never opens another.
    pub fn is_valid(self: &Arc<Self>, limit: Option<Duration>) -> BlockingTask<bool> {
        self.job(|this| async move {
            let ping = async { this.session()?.ping().await };
            let answer = timeout(limit.unwrap_or(Duration::MAX), ping).await;
            Ok(matches!(answer, Ok(Ok(()))))
        })
    }

    pub fn network_timeout(&self) -> Option<Duration> {
        self.state.lock().network_timeout
    }

    pub fn set_network_timeout(&self, timeout: Option<Duration>) {
        let mut state = self.state.lock();
        state.network_timeout = timeout;
        if let Some(session) = &state.session {
            session.rpc.set_timeout(timeout);
        }
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().warnings)
    }

    /// Ends the session, whether or not anyone waits for the job.
    pub fn close(self: &Arc<Self>) -> BlockingTask<()> {
        let was_closed = std::mem::replace(&mut self.state.lock().closed, true);
        let closing = self.job(|this| async move {
            let session = this.state.lock().session.clone();
            if let Some(session) = session.filter(|_| !was_closed) {
                if let Some(closing) = session.close() {
                    let _ = timeout(CLOSE_LIMIT, closing).await;
                }
                this.abort();
            }
            Ok(())
        });
        closing.detached()
    }

    /// Drops the socket at once, also while a close is waiting.
    pub fn abort(&self) {
        let mut state = self.state.lock();
        state.closed = true;
        if let Some(session) = state.session.take() {
            session.rpc.disconnect(Error::closed());
        }
    }
}
