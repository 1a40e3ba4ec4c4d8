//! Ties a cancel to one execution, whichever stage its task has reached.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::{Error, ErrorKind, Result};
use crate::session::Operation;

#[derive(Default)]
pub struct CancelState(Mutex<State>);

#[derive(Default)]
struct State {
    is_cancelled: bool,
    /// What to call the write that was sent last, unless it is known to have failed.
    write: Option<String>,
    next_name: Option<String>,
    operation: Option<Arc<Operation>>,
}

impl CancelState {
    /// Asked just before a request goes out. The operation of an earlier request is closed first.
    pub fn may_send(&self, is_write: bool) -> Result<()> {
        let mut state = self.0.lock();
        if state.is_cancelled {
            return Err(Error::new(ErrorKind::Cancelled, "Query was cancelled"));
        }
        if let Some(earlier) = state.operation.take() {
            earlier.close();
        }
        let name = state.next_name.take();
        state.write = is_write.then(|| name.unwrap_or_else(|| "The statement".to_owned()));
        Ok(())
    }

    pub fn attach(&self, operation: &Arc<Operation>) {
        let mut state = self.0.lock();
        if state.is_cancelled {
            operation.cancel();
        } else {
            state.operation = Some(operation.clone());
        }
    }

    /// Names the next write in errors.
    pub fn name_write(&self, name: String) {
        self.0.lock().next_name = Some(name);
    }

    /// A write that succeeded stays "under way", since a cancel may still overtake its report.
    pub fn write_failed(&self) {
        self.0.lock().write = None;
    }

    pub fn operation(&self) -> Option<Arc<Operation>> {
        self.0.lock().operation.clone()
    }

    /// Another execution has the operation now.
    pub fn detach(&self) {
        self.0.lock().operation = None;
    }

    /// Lets nothing more be sent, and gives the operation to dispose of.
    pub fn cancel(&self) -> Option<Arc<Operation>> {
        let mut state = self.0.lock();
        state.is_cancelled = true;
        state.operation.take()
    }

    /// Adds to `error` that a write may have taken effect, if one is under way.
    pub fn qualified(&self, error: Error) -> Error {
        let Some(write) = self.0.lock().write.clone() else {
            return error;
        };
        error.reworded(|why| {
            format!(
                "{why}. {write} had been sent, so the outcome is unknown: it may have taken effect"
            )
        })
    }
}
