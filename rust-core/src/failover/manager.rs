//! A connection's present session, and all that a new one needs to stand in for it.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::host_chooser::{HostChooser, note_failure};
use super::journal::Journal;
use super::replay::Replay;
use crate::error::{Error, ErrorKind, Result};
use crate::session::{Server, Session};
use crate::settings::{ConfFile, Config, Key, Secrets};
use crate::sql::{Change, Dialect, ParsedSql};
use crate::transport::{ConnectStep, Context};
use crate::warnings::Warnings;
use crate::wire::Map;

const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

pub struct SessionManager {
    /// The connection's own, as opposed to a statement's.
    pub warnings: Warnings,
    context: Context,
    conf_file: &'static ConfFile,
    /// Held while a session is replaced, so that only one statement does it.
    reconnecting: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

struct State {
    /// `None` before opening and after closing.
    session: Option<Arc<Session>>,
    closed: bool,
    network_timeout: Option<Duration>,
    config: Arc<Config>,
    journal: Journal,
    client_info: Map<String>,
}

/// The session.
impl SessionManager {
    pub fn new(config: Config, context: Context, conf_file: &'static ConfFile) -> Self {
        let warnings = Warnings::default();
        warnings.extend(config.warnings.clone());
        Self {
            warnings,
            context,
            conf_file,
            reconnecting: Default::default(),
            state: Mutex::new(State {
                session: None,
                closed: false,
                network_timeout: config.network_timeout(),
                journal: Journal::new(config.first_database()),
                client_info: Map::new(),
                config: Arc::new(config),
            }),
        }
    }

    /// A first session, which is not the connection's until it is adopted.
    pub async fn find_first(&self, login_timeout: Duration) -> Result<Arc<Session>> {
        let chooser = HostChooser::new(self.config(), &self.context, None);
        let (session, detour) = chooser.open(Some(login_timeout)).await?;
        self.warnings.extend(detour.map(|why| self.logged(why)));
        Ok(session)
    }

    pub fn adopt(&self, session: Arc<Session>) -> Result<()> {
        let mut state = self.state.lock();
        if state.closed {
            return Err(Error::closed());
        }
        log::debug!(
            "Opened a session on {} ({:?})",
            session.route.address,
            session.server
        );
        session.rpc.set_timeout(state.network_timeout);
        state.session = Some(session);
        Ok(())
    }

    /// It may be dead.
    pub fn current(&self) -> Result<Arc<Session>> {
        let state = self.state.lock();
        let session = state.session.clone().filter(|_| !state.closed);
        session.ok_or_else(Error::closed)
    }

    pub fn server(&self) -> Result<Server> {
        Ok(self.current()?.server)
    }

    pub fn dialect(&self) -> Result<Dialect> {
        Ok(self.server()?.dialect())
    }

    /// The current session; or a new one in its state, with the warning that says so.
    pub async fn live(&self) -> Result<(Arc<Session>, Option<String>)> {
        let session = self.current()?;
        if session.close_reason().is_none() {
            return Ok((session, None));
        }
        let _alone = self.reconnecting.lock().await;
        let old = self.current()?;
        let Some(reason) = old.close_reason() else {
            return Ok((old, None));
        };
        note_failure(&old);
        // Boxed, since every statement would otherwise carry the room for it.
        let new = Box::pin(self.reopen(old.clone()))
            .await
            .map_err(|error| match error.kind {
                ErrorKind::StateLost => {
                    self.abort();
                    let closed =
                        "The connection is closed, since a new session would not be the same";
                    error.reworded(|why| format!("{reason}. {closed}: {why}"))
                }
                _ => error.reworded(|why| format!("{reason}. No server answers: {why}")),
            })?;
        // A result may still be read from a server that is shutting down.
        if old.rpc.close_reason().is_some() {
            old.close();
        }
        let warning = self.logged(format!("Reconnected to {}. {reason}", new.route.address));
        self.adopt(new.clone())?;
        self.warnings.push(warning.clone());
        Ok((new, Some(warning)))
    }

    async fn reopen(&self, old: Arc<Session>) -> Result<Arc<Session>> {
        let statements = self.state.lock().journal.replay();
        let replay = Replay {
            old,
            statements: statements.map_err(|why| Error::new(ErrorKind::StateLost, why))?,
            client_info: self.client_info(),
        };
        let chooser = HostChooser::new(self.config(), &self.context, Some(&replay));
        Ok(chooser.open(None).await?.0)
    }

    fn logged(&self, warning: String) -> String {
        let warning = self.secrets().redacted_text(warning);
        log::warn!("{warning}");
        warning
    }

    pub fn steps(&self) -> Vec<ConnectStep> {
        self.context.steps.all()
    }

    pub fn is_closed(&self) -> bool {
        self.state.lock().closed
    }

    /// Lets no more work begin. True if this is the first close.
    pub fn begin_close(&self) -> bool {
        !std::mem::replace(&mut self.state.lock().closed, true)
    }

    pub async fn finish_close(&self) {
        let session = self.state.lock().session.clone();
        if let Some(session) = session {
            let (sender, on_its_way) = oneshot::channel();
            let sender = session.may_close_unawaited().then_some(sender);
            if let Some(mut closing) = session.close_telling(sender) {
                tokio::select! {
                    _ = timeout(CLOSE_TIMEOUT, &mut closing) => {}
                    Ok(()) = on_its_way => {
                        self.state.lock().session = None;
                        tokio::spawn(async move {
                            let _ = timeout(CLOSE_TIMEOUT, closing).await;
                            session.rpc.disconnect(Error::closed());
                        });
                    }
                }
            }
        }
        self.abort();
    }

    pub fn abort(&self) {
        let mut state = self.state.lock();
        state.closed = true;
        if let Some(session) = state.session.take() {
            session.rpc.disconnect(Error::closed());
        }
    }
}

/// What is carried over.
impl SessionManager {
    /// As it stands now, after every `SET` and every reload of the file.
    pub fn config(&self) -> Arc<Config> {
        let mut state = self.state.lock();
        state.config = state.config.refreshed(self.conf_file);
        state.config.clone()
    }

    pub fn update_config(&self, update: impl FnOnce(&Config) -> Result<Config>) -> Result<()> {
        let mut state = self.state.lock();
        state.config = Arc::new(update(&state.config)?);
        Ok(())
    }

    /// Before the first session: begins again, from another reading of the URL.
    pub fn start_over(&self, config: Config) {
        let mut state = self.state.lock();
        state.journal = Journal::new(config.first_database());
        state.config = Arc::new(config);
    }

    pub fn secrets(&self) -> Secrets {
        self.context.sent_credentials.secrets(&self.config())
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

    pub fn client_info(&self) -> Map<String> {
        self.state.lock().client_info.clone()
    }

    pub fn set_client_info(&self, info: Map<String>) {
        self.state.lock().client_info = info;
    }

    /// `None` when only the server knows.
    pub fn database(&self) -> Option<String> {
        self.state.lock().journal.database.clone()
    }

    pub fn change_sent(&self, change: &Change) {
        self.state.lock().journal.sending(change);
    }

    /// `database` is the one from before the change.
    pub fn change_failed(&self, change: &Change, database: Option<String>) {
        let journal = &mut self.state.lock().journal;
        journal.withdraw(change);
        if matches!(change, Change::Use(_)) {
            journal.database = database;
        }
    }

    pub fn change_succeeded(&self, statement: &ParsedSql, dialect: Dialect) {
        let mut state = self.state.lock();
        state.journal.record(statement, dialect);
        state.config = Arc::new(match statement.change {
            Some(Change::Use(_)) => state.config.without_set(&[Key::Database]),
            Some(Change::Reset) => state.config.with_options_cleared(),
            _ => return,
        });
    }
}
