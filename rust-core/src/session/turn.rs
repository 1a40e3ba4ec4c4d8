//! Keeps other operations from coming between a command and the fetches of its output.
//!
//! Hive writes the output of `SET` and its other commands to one file for the whole session. The
//! next command overwrites it, and closing any operation deletes it.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use super::{Session, Standing};
use crate::error::Result;
use crate::wire::{CloseOperation, OperationHandle};

#[derive(Default)]
pub struct Turns {
    queue: Arc<tokio::sync::Mutex<()>>,
    /// During a turn, the operations to close at its end. The wait costs nothing, since the server
    /// would come to them only after the request.
    held_closes: Mutex<Option<Vec<OperationHandle>>>,
}

/// Dropping it ends it.
pub struct Turn {
    session: Arc<Session>,
    _place: OwnedMutexGuard<()>,
}

impl Session {
    /// What `may_send` closes still goes out ahead of the request.
    pub(super) async fn turn(
        self: &Arc<Self>,
        may_send: impl FnOnce() -> Result<()>,
    ) -> Result<Turn> {
        let place = self.turns.queue.clone().lock_owned().await;
        may_send()?;
        *self.turns.held_closes.lock() = Some(Vec::new());
        Ok(Turn {
            session: self.clone(),
            _place: place,
        })
    }

    /// The call goes out ahead of any request that has not had its turn yet.
    pub(super) fn close_between_turns(&self, operation: OperationHandle) {
        // The operation has ended with its session, and the server would log an error.
        if matches!(*self.standing.lock(), Standing::Closed) {
            return;
        }
        match &mut *self.turns.held_closes.lock() {
            Some(held) => held.push(operation),
            None => drop(self.link.call(&CloseOperation { operation })),
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let held = self.session.turns.held_closes.lock().take();
        for operation in held.into_iter().flatten() {
            self.session.link.call(&CloseOperation { operation });
        }
    }
}
