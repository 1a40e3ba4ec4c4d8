//! Keeps other operations from coming between a command and the fetches of its output.
//!
//! Hive writes the output of `SET` and its other commands to one file for the whole session. The
//! next command overwrites it, and closing any operation deletes it.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use crate::error::Result;
use crate::transport::{Order, RpcClient};
use crate::wire::{CloseOperation, OperationHandle};

/// Gives out one permit at a time.
pub struct Permits {
    rpc: Arc<RpcClient>,
    queue: Arc<tokio::sync::Mutex<()>>,
    /// While a permit is held, the operations to close at its end. The wait costs nothing, since
    /// the server would come to them only after the request.
    held_closes: Mutex<Option<Vec<OperationHandle>>>,
}

/// The right to begin an operation. Dropping it gives it back.
pub struct SessionPermit {
    permits: Arc<Permits>,
    _place: OwnedMutexGuard<()>,
}

impl Permits {
    pub fn new(rpc: Arc<RpcClient>) -> Arc<Self> {
        Arc::new(Self {
            rpc,
            queue: Arc::default(),
            held_closes: Mutex::default(),
        })
    }

    /// What `may_send` closes still goes out ahead of the request.
    pub async fn acquire(
        self: &Arc<Self>,
        may_send: impl FnOnce() -> Result<()>,
    ) -> Result<SessionPermit> {
        let place = self.queue.clone().lock_owned().await;
        may_send()?;
        *self.held_closes.lock() = Some(Vec::new());
        Ok(SessionPermit {
            permits: self.clone(),
            _place: place,
        })
    }

    /// The call goes ahead of any request that has no permit yet, but for a query's.
    pub fn close_operation(&self, operation: OperationHandle) {
        match &mut *self.held_closes.lock() {
            Some(held) => held.push(operation),
            None => self.send_close(operation),
        }
    }

    fn send_close(&self, operation: OperationHandle) {
        let request = CloseOperation { operation };
        self.rpc.call_with(&request, Order::Aside.into());
    }
}

impl Drop for SessionPermit {
    fn drop(&mut self) {
        let held = self.permits.held_closes.lock().take();
        for operation in held.into_iter().flatten() {
            self.permits.send_close(operation);
        }
    }
}
