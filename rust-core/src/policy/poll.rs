//! When to ask for an operation's status again.

use std::time::Duration;

const MIN_PAUSE: Duration = Duration::from_millis(1);
const MAX_PAUSE: Duration = Duration::from_millis(500);

/// Polls are a tenth of the operation's age apart, so waiting adds at most that to its time.
/// A server that held the last call has already waited for us.
pub fn poll_pause(age: Duration, last_call: Duration) -> Duration {
    (age / 10)
        .clamp(MIN_PAUSE, MAX_PAUSE)
        .saturating_sub(last_call)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn polling_neither_spins_nor_oversleeps() {
        assert_eq!(poll_pause(Duration::ZERO, Duration::ZERO), MS);
        assert_eq!(poll_pause(MS * 300, Duration::ZERO), MS * 30);
        assert_eq!(poll_pause(MS * 3_600_000, Duration::ZERO), MS * 500);
    }

    #[test]
    fn a_long_poll_is_followed_at_once() {
        assert_eq!(poll_pause(MS * 60_000, MS * 500), Duration::ZERO);
    }
}
