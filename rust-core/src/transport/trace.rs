//! A record of the steps of connecting, for whoever has to find the one that fails.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::error::Result;

const MAX_STEPS: usize = 64;

/// One step of connecting.
#[derive(Clone)]
pub struct ConnectStep {
    /// Such as `TCP` or `TLS`.
    pub name: &'static str,
    /// The address or mechanism that was used.
    pub detail: String,
    /// Until it ended or was given up.
    pub took: Duration,
    /// Also true if it was given up.
    pub failed: bool,
}

#[derive(Clone, Default)]
pub struct ConnectTrace(Arc<Mutex<Vec<ConnectStep>>>);

impl ConnectTrace {
    /// A step that is given up half way counts as failed.
    pub async fn timed<T>(
        &self,
        name: &'static str,
        detail: impl ToString,
        step: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let (started, detail) = (Instant::now(), detail.to_string());
        let mut failed = scopeguard::guard(true, |failed| {
            let mut steps = self.0.lock();
            if steps.len() < MAX_STEPS {
                steps.push(ConnectStep {
                    name,
                    detail,
                    took: started.elapsed(),
                    failed,
                });
            }
        });
        let result = step.await;
        *failed = result.is_err();
        result
    }

    pub fn all(&self) -> Vec<ConnectStep> {
        self.0.lock().clone()
    }
}
