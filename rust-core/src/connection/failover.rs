//! Replaces a session that is gone, and decides what becomes of the statement that noticed.

use std::sync::Arc;

use super::Connection;
use super::run::ExecutionContext;
use super::search::note_failure;
use crate::error::{Error, ErrorKind, Result};
use crate::policy::{FetchOptions, Recovery, recovery};
use crate::session::{Expected, Overlay, Session};
use crate::settings::Key;
use crate::sql::{Effect, ParsedSql};
use crate::wire::SetClientInfo;

/// With discovery the number of servers is not known here.
const MIN_TRIES: usize = 3;

/// One statement's way through the servers.
pub struct Failover<'a> {
    run: &'a ExecutionContext,
    effect: Effect,
    session: Option<Arc<Session>>,
    failures: Vec<String>,
}

impl<'a> Failover<'a> {
    pub fn new(run: &'a ExecutionContext, effect: Effect) -> Self {
        Self {
            run,
            effect,
            session: None,
            failures: Vec::new(),
        }
    }

    /// A session that was alive a moment ago.
    pub async fn session(&mut self) -> Result<Arc<Session>> {
        let (session, warning) = self.run.connection.live_session().await?;
        self.run.warnings.lock().extend(warning);
        Ok(self.session.insert(session).clone())
    }

    /// Returns only if the statement is to run again.
    pub fn failed(&mut self, error: Error) -> Result<()> {
        let config = self.run.connection.config();
        if let Some(session) = &self.session {
            note_failure(session);
        }
        let has_tries_left =
            self.failures.len() < (config.hosts.len() + config.backups(1).len()).max(MIN_TRIES);
        match recovery(
            error.kind,
            self.effect,
            config.flag(Key::RetryReads) && has_tries_left,
        ) {
            Recovery::RunAgain if has_tries_left => {
                self.failures.push(error.message);
                Ok(())
            }
            Recovery::RunAgain => {
                self.failures.push(error.message);
                self.failures.dedup();
                Err(Error::new(
                    ErrorKind::Unreachable,
                    format!("No server took the statement: {}", self.failures.join("; ")),
                ))
            }
            Recovery::Fail(_) => Err(given_up(error, self.effect)),
        }
    }
}

/// The error of a statement that is not run again.
pub fn given_up(error: Error, effect: Effect) -> Error {
    match recovery(error.kind, effect, false) {
        Recovery::Fail(ErrorKind::ReadInterrupted) => {
            let error = error.reworded(|why| {
                format!(
                    "{why}. The query was cut short; the next statement looks for a live server"
                )
            });
            error.into_kind(ErrorKind::ReadInterrupted)
        }
        Recovery::Fail(ErrorKind::OutcomeUnknown) if effect == Effect::Session => {
            let error = error.reworded(|why| {
                format!(
                    "{why}. The statement's outcome is unknown, and a new session will not have it"
                )
            });
            error.into_kind(ErrorKind::OutcomeUnknown)
        }
        Recovery::Fail(ErrorKind::OutcomeUnknown) => error.into_kind(ErrorKind::OutcomeUnknown),
        _ => error,
    }
}

impl Connection {
    /// The current session; or a new one in its state, with the warning that says so.
    pub(super) async fn live_session(&self) -> Result<(Arc<Session>, Option<String>)> {
        let session = self.session()?;
        if session.close_reason().is_none() {
            return Ok((session, None));
        }
        let _alone = self.reconnecting.lock().await;
        let old = self.session()?;
        let Some(close_reason) = old.close_reason() else {
            return Ok((old, None));
        };
        note_failure(&old);
        let journal = self.state.lock().journal.replay();
        let replaced = match journal {
            Ok(statements) => self.search(Some(&statements), None).await,
            Err(why) => Err(Error::new(ErrorKind::StateLost, why)),
        };
        let new = replaced.map_err(|error| match error.kind {
            ErrorKind::StateLost => {
                self.abort();
                error.reworded(|why| format!("{close_reason}. The connection is closed, since a new session would not be the same: {why}"))
            }
            _ => error.reworded(|why| format!("{close_reason}. No server answers: {why}")),
        })?;
        // A result may still be read from a server that is shutting down.
        if old.rpc.close_reason().is_some() {
            old.close();
        }
        let warning = format!("Reconnected to {}. {close_reason}", new.connector.address);
        let warning = self.secrets().redacted_text(warning);
        log::warn!("{warning}");
        self.adopt(new.clone(), Some(warning.clone()))?;
        Ok((new, Some(warning)))
    }

    pub(super) fn adopt(&self, session: Arc<Session>, warning: Option<String>) -> Result<()> {
        const MAX_WARNINGS: usize = 1000;
        let mut state = self.state.lock();
        if state.closed {
            return Err(Error::closed());
        }
        log::debug!(
            "Opened a session on {} ({:?})",
            session.connector.address,
            session.server
        );
        session.rpc.set_timeout(state.network_timeout);
        state.session = Some(session);
        if state.warnings.len() < MAX_WARNINGS {
            state.warnings.extend(warning);
        }
        Ok(())
    }

    /// Gives a new session the old one's state.
    pub(super) async fn replay(&self, session: &Arc<Session>, statements: &[String]) -> Result<()> {
        let info = self.client_info();
        if !info.is_empty() {
            session.rpc.call(&SetClientInfo {
                session: session.handle.clone(),
                info,
            });
        }
        for (number, sql) in (1..).zip(statements) {
            let statement = ParsedSql::parse(sql, session.server.dialect())?;
            let request = session.execute_request(&statement, Overlay::default());
            let ran = async {
                session
                    .begin(&request)
                    .await?
                    .follow(Expected::Unknown, FetchOptions::default())
                    .await
            };
            ran.await.map_err(|error| match error.kind {
                ErrorKind::Server => {
                    let failed = |why: &str| {
                        format!(
                            "statement {number} of its state failed on {}: {why}",
                            session.connector.address
                        )
                    };
                    error.reworded(failed).into_kind(ErrorKind::StateLost)
                }
                _ => error,
            })?;
        }
        Ok(())
    }
}
