//! Decisions, as pure functions. The caller owns the clock and the socket.

mod fetch_window;
mod hosts;
mod poll;

pub use fetch_window::{FAR, FetchOptions, FetchWindow};
pub use hosts::{Recovery, blames_the_url, order_hosts, recovery, time_for_host};
pub use poll::poll_pause;
