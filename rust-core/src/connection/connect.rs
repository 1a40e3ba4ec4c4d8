//! Opens a connection's first session.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};

use super::run::ExecutionContext;
use super::{BlockingTask, Connection};
use crate::error::{Error, ErrorKind, Result};
use crate::policy::Journal;
use crate::session::{LAUNCH_STEP, Session};
use crate::settings::Key;

impl Connection {
    /// `login_timeout` is the application's, if it set one.
    pub fn open(self: &Arc<Self>, login_timeout: Option<Duration>) -> BlockingTask<()> {
        self.job(|this| async move {
            let limit = this
                .config()
                .login_timeout(login_timeout)
                .unwrap_or(Duration::MAX);
            let started = Instant::now();
            let too_late = |what: &str| {
                let message = format!(
                    "{what} within the login timeout of {} seconds",
                    limit.as_secs()
                );
                Error::new(ErrorKind::LoginTimedOut, message)
            };
            let opened = timeout(limit, this.first_session(limit)).await;
            let session = opened.unwrap_or_else(|_| Err(too_late(this.unfinished())));
            this.adopt(session.map_err(|error| this.not_opened(error))?, None)?;
            let run = ExecutionContext::internal(&this);
            let ran = timeout(limit.saturating_sub(started.elapsed()), run.run_init_file()).await;
            let ran = ran.unwrap_or_else(|_| Err(too_late("initFile did not end")));
            ran.map_err(|error| run.cancel.qualified(error))
        })
    }

    /// Settles what the URL leaves to the server, or to ZooKeeper.
    async fn first_session(&self, limit: Duration) -> Result<Arc<Session>> {
        let mut session = self.open_with_retries(limit).await?;
        if !session.server.capabilities().has_catalogs
            && let Some(config) = self.config().with_catalog_as_database()
        {
            if let Some(closing) = session.close() {
                // A server may allow a user only so many sessions.
                let _ = closing.await;
            }
            self.state.lock().journal = Journal::new(config.first_database());
            self.state.lock().config = Arc::new(config);
            session = self.open_with_retries(limit).await?;
        }
        // The unit of socketTimeout goes by the transport.
        self.set_network_timeout(session.connector.config.network_timeout());
        Ok(session)
    }

    async fn open_with_retries(&self, limit: Duration) -> Result<Arc<Session>> {
        let config = self.config();
        let pause = Duration::from_millis(config.number(Key::RetryInterval).unwrap_or(0));
        for _ in 1..config.number(Key::Retries).unwrap_or(1) {
            match self.search(None, Some(limit)).await {
                Err(error) if error.kind == ErrorKind::Unreachable => sleep(pause).await,
                opened => return opened,
            }
        }
        self.search(None, Some(limit)).await
    }

    /// What the login timeout has cut short.
    fn unfinished(&self) -> &'static str {
        match self.steps().last() {
            Some(step) if step.name == LAUNCH_STEP && step.failed => {
                "Kyuubi did not launch the engine"
            }
            _ => "no session",
        }
    }

    /// The text starts as Apache's does. It leaves out the URL's keys, where secrets stand.
    fn not_opened(&self, error: Error) -> Error {
        let config = self.config();
        let place = config
            .shown_url
            .split([';', '?', '#'])
            .next()
            .unwrap_or_default();
        error.reworded(|why| {
            format!("Could not open client transport with JDBC Uri: {place}: {why}")
        })
    }
}
