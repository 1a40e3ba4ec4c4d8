//! Keeps an idle session from expiring, when the URL asks for that.

use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::session::ping_unasked;
use crate::settings::Key;
use crate::statement::Shared;

pub fn start_keep_alive(shared: &Arc<Shared>) {
    if let Some(seconds @ 1..) = shared.sessions.config().number(Key::KeepAlive) {
        tokio::spawn(keep_alive(
            Arc::downgrade(shared),
            Duration::from_secs(seconds),
        ));
    }
}

/// It ends with the connection, and never reconnects: that is for the next statement.
async fn keep_alive(shared: Weak<Shared>, interval: Duration) -> Option<()> {
    loop {
        tokio::time::sleep(interval).await;
        let session = shared.upgrade()?.sessions.current().ok()?;
        ping_unasked(&session).await;
    }
}
