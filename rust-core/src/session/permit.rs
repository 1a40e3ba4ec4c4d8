//! Keeps other operations from coming between a command and the fetches of its output.
//!
//! Hive writes the output of `SET` and its other commands to one file for the whole session. The
//! next command overwrites it, and closing any operation deletes it.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use super::{Session, SessionState};
use crate::error::Result;
use crate::wire::{CloseOperation, OperationHandle};

#[derive(Default)]
pub struct Permits {
    queue: Arc<tokio::sync::Mutex<()>>,
    /// During a turn, the operations to close at its end. The wait costs nothing, since the server
    /// would come to them only after the request.
    held_closes: Mutex<Option<Vec<OperationHandle>>>,
}

/// Dropping it ends it.
pub struct SessionPermit {
    session: Arc<Session>,
    _place: OwnedMutexGuard<()>,
}

impl Session {
    /// What `may_send` closes still goes out ahead of the request.
    pub(super) async fn permit(
        self: &Arc<Self>,
        may_send: impl FnOnce() -> Result<()>,
    ) -> Result<SessionPermit> {
        let place = self.permits.queue.clone().lock_owned().await;
        may_send()?;
        *self.permits.held_closes.lock() = Some(Vec::new());
        Ok(SessionPermit {
            session: self.clone(),
            _place: place,
        })
    }

    /// The call goes out ahead of any request that has not had its turn yet.
    pub(super) fn close_operation(&self, operation: OperationHandle) {
        // The operation has ended with its session, and the server would log an error.
        if matches!(*self.state.lock(), SessionState::Closed) {
            return;
        }
        match &mut *self.permits.held_closes.lock() {
            Some(held) => held.push(operation),
            None => drop(self.rpc.call(&CloseOperation { operation })),
        }
    }
}

impl Drop for SessionPermit {
    fn drop(&mut self) {
        let held = self.session.permits.held_closes.lock().take();
        for operation in held.into_iter().flatten() {
            self.session.rpc.call(&CloseOperation { operation });
        }
    }
}
