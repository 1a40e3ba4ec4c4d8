//! Work on the runtime that a thread can wait for.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use tokio::runtime::Handle;
use tokio::task::{AbortHandle, JoinHandle};

use crate::error::{Error, ErrorKind, Result};

/// Work that is under way on the shared runtime. Dropping this stops it, unless it is a close.
pub struct BlockingTask<T> {
    slot: Arc<Slot<T>>,
    task: Option<AbortHandle>,
}

struct Slot<T> {
    result: Mutex<Option<Result<T>>>,
    filled: Condvar,
}

impl<T: Send + 'static> BlockingTask<T> {
    pub(crate) fn spawn(
        runtime: Result<&Handle>,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Self {
        let slot = Arc::new(Slot {
            result: Mutex::new(None),
            filled: Condvar::new(),
        });
        let theirs = slot.clone();
        let task = spawn_reporting(runtime, work, move |result| {
            *theirs.result.lock() = Some(result);
            theirs.filled.notify_all();
        });
        Self {
            slot,
            task: task.map(|task| task.abort_handle()),
        }
    }

    pub(crate) fn detached(mut self) -> Self {
        self.task = None;
        self
    }

    /// Blocks until the work has ended.
    pub fn wait(self) -> Result<T> {
        loop {
            if let Some(result) = self.wait_timeout(Duration::MAX) {
                return result;
            }
        }
    }

    /// Gives the result once; `None` if it has not come within `max_wait`.
    pub fn wait_timeout(&self, max_wait: Duration) -> Option<Result<T>> {
        let mut result = self.slot.result.lock();
        self.slot
            .filled
            .wait_while_for(&mut result, |result| result.is_none(), max_wait);
        result.take()
    }
}

impl<T> Drop for BlockingTask<T> {
    fn drop(&mut self) {
        if let Some(task) = &self.task {
            task.abort();
        }
    }
}

/// Reports the result of `work` even if it panics or is dropped, so that no waiter is left hanging.
pub(crate) fn spawn_reporting<T: Send + 'static>(
    runtime: Result<&Handle>,
    work: impl Future<Output = Result<T>> + Send + 'static,
    report: impl FnOnce(Result<T>) + Send + 'static,
) -> Option<JoinHandle<()>> {
    let runtime = match runtime {
        Ok(runtime) => runtime,
        Err(error) => {
            report(Err(error));
            return None;
        }
    };
    let unfinished = scopeguard::guard(report, |report| {
        report(Err(Error::new(
            ErrorKind::Internal,
            "The driver's task ended unexpectedly",
        )));
    });
    Some(runtime.spawn(async move {
        let result = work.await;
        scopeguard::ScopeGuard::into_inner(unfinished)(result);
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{RuntimeGuard, SharedRuntime};

    #[test]
    fn a_panic_in_the_work_reaches_the_waiter_as_an_error() {
        let lease = RuntimeGuard::acquire(Box::leak(Box::<SharedRuntime>::default())).unwrap();
        let job: BlockingTask<()> =
            BlockingTask::spawn(lease.handle(), async { panic!("on purpose") });
        let result = job.wait_timeout(Duration::from_secs(30)).unwrap();
        assert_eq!(result.unwrap_err().kind, ErrorKind::Internal);
    }
}
