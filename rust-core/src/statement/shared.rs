//! What all statements of one connection share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::Result;
use crate::failover::SessionManager;
use crate::impala::Services;
use crate::runtime::RuntimeGuard;
use crate::task::BlockingTask;

pub struct Shared {
    pub sessions: SessionManager,
    pub impala: Services,
    /// Those that were sent and not refused, since they were last taken.
    writes: AtomicU64,
    /// It stands last, so that the runtime outlives the session.
    pub runtime: RuntimeGuard,
}

impl Shared {
    pub fn new(sessions: SessionManager, impala: Services, runtime: RuntimeGuard) -> Arc<Self> {
        Arc::new(Self {
            sessions,
            impala,
            writes: AtomicU64::new(0),
            runtime,
        })
    }

    /// Starts `work` on the runtime. Its error holds no secret.
    pub fn spawn<T, F>(self: &Arc<Self>, work: impl FnOnce(Arc<Self>) -> F) -> BlockingTask<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let (this, work) = (self.clone(), work(self.clone()));
        let redacted = async move {
            work.await
                .map_err(|error| this.sessions.secrets().redacted(error))
        };
        BlockingTask::spawn(self.runtime.handle(), redacted)
    }

    pub(super) fn write_sent(&self) {
        self.writes.fetch_add(1, Ordering::Relaxed);
    }

    pub(super) fn write_failed(&self) {
        let fewer = |writes: u64| writes.checked_sub(1);
        let _ = self
            .writes
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, fewer);
    }

    pub fn take_writes(&self) -> u64 {
        self.writes.swap(0, Ordering::Relaxed)
    }
}
