//! Counts the memory that one result's replies hold, and holds its socket back when that is much.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use tokio::sync::Notify;

/// Twice what fetching ahead aims for, so only rows that have widened come to it.
const AMPLE: usize = 32 << 20;

/// What the results of the whole process may hold before each has to earn its share by being read.
const SHARED: usize = 48 << 20;

static HELD_BY_ALL: AtomicUsize = AtomicUsize::new(0);

/// Whether many results are open with rows fetched ahead.
pub fn is_memory_scarce() -> bool {
    HELD_BY_ALL.load(Ordering::Relaxed) > SHARED
}

#[derive(Clone, Default)]
pub struct ReplyBudget(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    /// The bytes of the replies that have arrived and are not yet dropped.
    held: usize,
    arrived: u64,
    awaited: u64,
}

/// Counts a reply until it is dropped.
pub struct Reservation(ReplyBudget, usize);

impl ReplyBudget {
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn held(&self) -> usize {
        self.0.state.lock().held
    }

    pub(super) fn enter(&self, bytes: usize) -> Reservation {
        let mut state = self.0.state.lock();
        state.held += bytes;
        HELD_BY_ALL.fetch_add(bytes, Ordering::Relaxed);
        state.arrived += 1;
        Reservation(self.clone(), bytes)
    }

    /// The reader has taken all earlier replies, so the next must come whatever is held.
    pub fn await_next(&self) {
        self.0.state.lock().awaited += 1;
        self.0.changed.notify_one();
    }

    /// Whether the next reply can as well wait on the server.
    pub(super) fn is_full(&self) -> bool {
        let state = self.0.state.lock();
        state.held >= AMPLE && state.arrived >= state.awaited
    }

    pub(super) async fn changed(&self) {
        self.0.changed.notified().await;
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let Reservation(ReplyBudget(shared), bytes) = self;
        shared.state.lock().held -= *bytes;
        HELD_BY_ALL.fetch_sub(*bytes, Ordering::Relaxed);
        shared.changed.notify_one();
    }
}
