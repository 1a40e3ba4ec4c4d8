//! Keeps an HTTP client from replacing a lost socket unnoticed.

use std::sync::Arc;

use parking_lot::Mutex;
use tower::BoxError;
use tower::filter::Predicate;

#[derive(Clone, Default)]
pub struct ConnectGate(Arc<Mutex<State>>);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Shut,
    Open,
    HasRefused,
}

impl ConnectGate {
    /// The client may connect only while `work` runs.
    pub async fn open_for<T>(&self, work: impl Future<Output = T>) -> T {
        *self.0.lock() = State::Open;
        let done = work.await;
        *self.0.lock() = State::Shut;
        done
    }

    /// Whether the client has wanted a new socket since the gate was last open.
    pub fn has_refused(&self) -> bool {
        *self.0.lock() == State::HasRefused
    }
}

impl<Target> Predicate<Target> for ConnectGate {
    type Request = Target;

    fn check(&mut self, target: Target) -> Result<Target, BoxError> {
        let mut state = self.0.lock();
        if *state == State::Open {
            return Ok(target);
        }
        *state = State::HasRefused;
        Err("the second socket was closed".into())
    }
}
