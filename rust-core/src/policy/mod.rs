//! Decisions, as pure functions. The caller owns the clock and the socket.

mod fetch_window;
mod hosts;
mod journal;
mod learner;
mod memory;
mod poll;

pub use fetch_window::{FetchOptions, FetchWindow};
pub use hosts::{Recovery, blames_the_url, order_hosts, recovery, time_for_host};
pub use journal::Journal;
pub use learner::{Learner, QueryKey};
pub use memory::{Attempts, Rules, is_limit_too_high, pretty};
pub use poll::poll_pause;
