//! Decisions, as pure functions. The caller owns the clock and the socket.

mod hosts;
mod journal;
mod learner;
mod memory;
mod pace;
mod poll;

pub use hosts::{Recovery, blames_the_url, order_hosts, recovery, time_for_host};
pub use journal::Journal;
pub use learner::{Kinship, Learner};
pub use memory::{Attempts, Rules, is_limit_too_high, pretty};
pub use pace::{Demand, Pace};
pub use poll::poll_pause;
