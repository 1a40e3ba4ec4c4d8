//! Opens a connection's first session.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};

use super::init_file::run_init_file;
use super::keep_alive::start_keep_alive;
use crate::error::{Error, ErrorKind, Result};
use crate::failover::SessionManager;
use crate::session::{LAUNCH_STEP, Session};
use crate::settings::{Config, Key};
use crate::statement::{ExecutionContext, Shared};

pub async fn open(shared: Arc<Shared>, login_timeout: Option<Duration>) -> Result<()> {
    let sessions = &shared.sessions;
    let limit = sessions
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
    let opened = timeout(limit, first_session(sessions, limit)).await;
    let session = opened.unwrap_or_else(|_| Err(too_late(unfinished(sessions))));
    sessions.adopt(session.map_err(|error| not_opened(&sessions.config(), error))?)?;
    start_keep_alive(&shared);
    let context = ExecutionContext::internal(&shared);
    let ran = timeout(
        limit.saturating_sub(started.elapsed()),
        run_init_file(&context),
    )
    .await;
    let ran = ran.unwrap_or_else(|_| Err(too_late("initFile did not end")));
    ran.map_err(|error| context.cancel.qualified(error))
}

/// Settles what the URL leaves to the server, or to ZooKeeper.
async fn first_session(sessions: &SessionManager, limit: Duration) -> Result<Arc<Session>> {
    let mut session = find_with_retries(sessions, limit).await?;
    if !session.server.is_kyuubi()
        && let Some(config) = sessions.config().with_catalog_as_database()
    {
        if let Some(closing) = session.close() {
            // A server may allow a user only so many sessions.
            let _ = closing.await;
        }
        sessions.start_over(config);
        session = find_with_retries(sessions, limit).await?;
    }
    // The unit of socketTimeout goes by the transport.
    sessions.set_network_timeout(session.route.config.network_timeout());
    Ok(session)
}

async fn find_with_retries(sessions: &SessionManager, limit: Duration) -> Result<Arc<Session>> {
    let config = sessions.config();
    let pause = Duration::from_millis(config.number(Key::RetryInterval).unwrap_or(0));
    for _ in 1..config.number(Key::Retries).unwrap_or(1) {
        match sessions.find_first(limit).await {
            Err(error) if error.kind == ErrorKind::Unreachable => sleep(pause).await,
            opened => return opened,
        }
    }
    sessions.find_first(limit).await
}

/// What the login timeout has cut short.
fn unfinished(sessions: &SessionManager) -> &'static str {
    match sessions.steps().last() {
        Some(step) if step.name == LAUNCH_STEP && step.failed => "Kyuubi did not launch the engine",
        _ => "no session",
    }
}

/// The text starts as Apache's does. It leaves out the URL's keys, where secrets stand.
fn not_opened(config: &Config, error: Error) -> Error {
    let place = config
        .shown_url
        .split([';', '?', '#'])
        .next()
        .unwrap_or_default();
    error.reworded(|why| format!("Could not open client transport with JDBC Uri: {place}: {why}"))
}
