//! Asks whether a session lives, which also keeps it alive.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::operation::Operation;
use super::state::Session;
use crate::error::{ErrorKind, Result};
use crate::wire::{GetCatalogs, info};

/// Succeeds if the server would still take a statement in this session.
pub async fn ping(session: &Arc<Session>) -> Result<()> {
    if let Some(reason) = session.close_reason() {
        return Err(reason);
    }
    if session.server.info_shows_health() {
        return session.info(info::SERVER_NAME).await.map(drop);
    }

    match Operation::start(
        session,
        &GetCatalogs {
            session: session.handle.clone(),
        },
    )
    .await
    {
        // A lost session and a server that is stopping have kinds of their own.
        Err(error) if error.kind == ErrorKind::Server => Ok(()),
        result => result.map(drop),
    }
}

/// Resets the idle timers of the session and its socket, without waiting.
pub fn keep_alive(session: &Arc<Session>) {
    let this = session.clone();
    session
        .runtime
        .spawn(async move { ping_unasked(&this).await });
}

/// A ping of the driver's own. Repeating refused credentials would lock the account, or open one
/// browser window after another.
pub async fn ping_unasked(session: &Arc<Session>) {
    if !session.is_refused.load(Ordering::Relaxed)
        && ping(session)
            .await
            .is_err_and(|error| error.kind == ErrorKind::Authentication)
    {
        session.is_refused.store(true, Ordering::Relaxed);
    }
}
