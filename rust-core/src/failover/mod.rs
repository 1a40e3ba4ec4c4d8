//! Keeps a connection in a live session: chooses a host, reopens, replays, and decides whether the
//! work that met a failure may run again.

mod endpoints;
mod host_chooser;
mod journal;
mod manager;
mod replay;
mod retry;

#[cfg(any(test, feature = "fuzzing"))]
pub use journal::Journal;
pub use manager::SessionManager;
pub use retry::{execute_with_failover, given_up};
