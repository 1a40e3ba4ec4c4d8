//! The one loop that takes work from server to server.

use std::sync::Arc;

use super::host_chooser::note_failure;
use super::manager::SessionManager;
use crate::error::{Error, ErrorKind, Result};
use crate::policy::{Recovery, recovery};
use crate::session::Session;
use crate::settings::Key;
use crate::sql::Effect;
use crate::warnings::Warnings;

/// With discovery the number of servers is not known here.
const MIN_TRIES: usize = 3;

/// Runs `attempt` in a live session, and again in a new one for as long as its `effect` makes that safe.
pub async fn execute_with_failover<T, F>(
    sessions: &SessionManager,
    effect: Effect,
    warnings: &Warnings,
    attempt: impl Fn(Arc<Session>) -> F,
) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    let mut failures = Vec::new();
    loop {
        let (session, reconnected) = sessions.live().await?;
        warnings.extend(reconnected);
        let error = match attempt(session.clone()).await {
            Err(error) => error,
            result => return result,
        };
        note_failure(&session);
        let config = sessions.config();
        let has_tries_left =
            failures.len() < (config.hosts.len() + config.backups(1).len()).max(MIN_TRIES);
        let may_repeat_read = config.flag(Key::RetryReads) && has_tries_left;
        if recovery(error.kind, effect, may_repeat_read) != Recovery::RunAgain {
            return Err(given_up(error, effect));
        }
        failures.push(error.message);
        if !has_tries_left {
            failures.dedup();
            let all = failures.join("; ");
            return Err(Error::unreachable(format!(
                "No server took the statement: {all}"
            )));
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
