//! Whether an HTTP server should gzip its replies. That costs it more time than a fast link saves.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

/// About 50 Mbit/s. Hive gzips rows several times as fast.
const SLOW_BYTES_PER_SECOND: f64 = 6e6;
/// A smaller reply tells more of the distance than of the link's speed.
const TELLING_BYTES: usize = 128 << 10;
/// The first large reply is also slowed by TCP's start.
const SAMPLES: u32 = 2;

pub type SharedSpeed = Arc<Mutex<LinkSpeed>>;

#[derive(Default)]
pub struct LinkSpeed {
    slow_replies: u32,
    was_fast: bool,
}

impl LinkSpeed {
    /// `time` runs from a reply's head to its end.
    pub fn note(&mut self, bytes: usize, time: Duration) {
        if bytes < TELLING_BYTES || self.is_slow() {
            return;
        }
        if bytes as f64 > SLOW_BYTES_PER_SECOND * time.as_secs_f64() {
            self.was_fast = true;
        } else {
            self.slow_replies = self.slow_replies.saturating_add(1);
        }
    }

    pub fn is_slow(&self) -> bool {
        !self.was_fast && self.slow_replies >= SAMPLES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wants_gzip_after(replies: &[(usize, u64)]) -> bool {
        let mut speed = LinkSpeed::default();
        for &(bytes, millis) in replies {
            speed.note(bytes, Duration::from_millis(millis));
        }
        speed.is_slow()
    }

    #[test]
    fn only_a_link_that_was_never_fast_gets_gzip() {
        let (slow, fast, small) = ((1 << 20, 400), (1 << 20, 20), (1000, 400));
        assert!(wants_gzip_after(&[slow, small, slow]));
        assert!(wants_gzip_after(&[slow, slow, fast]), "gzip made it fast");
        assert!(!wants_gzip_after(&[slow, small, small]));
        assert!(!wants_gzip_after(&[slow, fast, slow, slow]));
    }
}
