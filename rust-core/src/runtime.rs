//! The one small runtime that all connections share. It stops once nobody has used it for a while,
//! so that an application that is unloaded leaves no thread behind.

use std::num::NonZero;
use std::thread::available_parallelism;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::runtime::{Builder, Handle, Runtime};

use crate::error::{Error, ErrorKind, Result};
use crate::process::inherited;

const LINGER: Duration = Duration::from_secs(2);
const MAX_WORKERS: usize = 8;
const MAX_BLOCKING_THREADS: usize = 64;

struct Shared {
    runtime: Runtime,
    guards: usize,
    /// Counts every guard ever given, so that a timer can tell whether one came while it slept.
    granted: u64,
}

/// It has threads only while there are guards.
#[derive(Default)]
pub struct SharedRuntime(Mutex<Option<Shared>>);

/// Keeps the runtime alive.
pub struct RuntimeGuard {
    owner: &'static SharedRuntime,
    handle: Handle,
    process: u32,
}

impl RuntimeGuard {
    pub fn acquire(owner: &'static SharedRuntime) -> Result<Self> {
        let mut slot = owner.0.lock();
        let shared = match &mut *slot {
            Some(shared) => shared,
            empty => empty.insert(Shared {
                runtime: start()?,
                guards: 0,
                granted: 0,
            }),
        };
        shared.guards += 1;
        shared.granted += 1;
        Ok(Self {
            owner,
            handle: shared.runtime.handle().clone(),
            process: std::process::id(),
        })
    }

    pub fn handle(&self) -> Result<&Handle> {
        if self.process != std::process::id() {
            return Err(inherited());
        }
        Ok(&self.handle)
    }
}

impl Drop for RuntimeGuard {
    fn drop(&mut self) {
        let Ok(handle) = self.handle() else {
            return;
        };
        let idle_since = self.owner.0.lock().as_mut().and_then(|shared| {
            shared.guards -= 1;
            (shared.guards == 0).then_some(shared.granted)
        });
        if let Some(granted) = idle_since {
            handle.spawn(stop_if_still_idle(self.owner, granted));
        }
    }
}

async fn stop_if_still_idle(owner: &'static SharedRuntime, granted: u64) {
    tokio::time::sleep(LINGER).await;
    let idle = owner.0.lock().take_if(|shared| shared.granted == granted);
    if let Some(shared) = idle {
        shared.runtime.shutdown_background();
    }
}

/// Runs `work` as a task of its own, so that the caller's timeouts hold even while it blocks.
pub async fn in_own_task<T: Send + 'static>(
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    let task = tokio::spawn(work);
    let _stops = scopeguard::guard(task.abort_handle(), |task| task.abort());
    task.await
        .map_err(|cause| Error::new(ErrorKind::Internal, cause.to_string()))?
}

/// Long work would hold up the other connections on this thread.
pub async fn off_worker<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|cause| Error::new(ErrorKind::Internal, cause.to_string()))
}

/// Long work first hands this thread's other tasks to another: they are other connections'.
pub fn block_if_long<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    const LONG: usize = 256 << 10;
    if bytes < LONG {
        return work();
    }
    tokio::task::block_in_place(work)
}

fn start() -> Result<Runtime> {
    let cores = available_parallelism().map_or(1, NonZero::get);
    // The other half of the cores is for the application threads that read what the workers decode.
    Builder::new_multi_thread()
        .worker_threads((cores / 2).clamp(1, MAX_WORKERS))
        .max_blocking_threads(MAX_BLOCKING_THREADS)
        .thread_name("gs-jdbc")
        .enable_all()
        .build()
        .map_err(|cause| {
            Error::new(
                ErrorKind::Internal,
                format!("Could not start the driver's threads: {cause}"),
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_work_does_not_hold_up_the_only_worker() {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .build()
            .unwrap();
        let waiting = runtime.spawn(async {
            let (sender, receiver) = std::sync::mpsc::channel();
            tokio::spawn(async move { sender.send("ran") });
            block_if_long(1 << 20, || receiver.recv_timeout(Duration::from_secs(30)))
        });
        assert_eq!(runtime.block_on(waiting).unwrap(), Ok("ran"));
    }
}
