//! Cancelling a blocking call from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Stops the calls that are under way, and none that begins later. It takes no lock.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicU64>);

impl Cancel {
    /// Whoever waits gets [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub(super) fn watch(&self) -> Watch {
        Watch {
            cancel: self.clone(),
            since: self.0.load(Ordering::Relaxed),
        }
    }
}

/// One call's view of a [`Cancel`].
#[derive(Clone)]
pub(super) struct Watch {
    cancel: Cancel,
    since: u64,
}

impl Watch {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.0.load(Ordering::Relaxed) != self.since
    }

    /// One that only a further cancel stops.
    pub fn renewed(&self) -> Self {
        self.cancel.watch()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_cancel_never_hits_the_next_call() {
        let cancel = Cancel::default();
        let first = cancel.watch();
        cancel.cancel();
        assert!(first.is_cancelled());
        assert!(!cancel.watch().is_cancelled());
    }
}
