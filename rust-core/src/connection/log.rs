//! An execution's log and id on the server.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{BlockingTask, Statement};
use crate::error::Result;
use crate::session::Operation;

impl Statement {
    /// Fetches lines for [`Self::take_log`]. They are kept even if the caller stops waiting, as
    /// Beeline's log thread does when it is interrupted.
    pub fn fetch_log(&self, from_start: bool, max_lines: u64) -> BlockingTask<()> {
        let run = self.run.clone();
        let fetching = self.on_operation(move |operation| async move {
            let lines = operation.log(from_start, max_lines).await?;
            let mut unread = run.log.lock();
            if from_start {
                unread.clear();
            }
            unread.extend(lines);
            Ok(())
        });
        fetching.detached()
    }

    pub fn take_log(&self) -> Vec<String> {
        self.take_redacted(&self.run.log)
    }

    /// `None` until the server has accepted the statement, and on servers that have no ids.
    pub fn query_id(&self) -> BlockingTask<Option<String>> {
        self.on_operation(|operation| async move { operation.query_id().await })
    }

    /// The public half of the operation's handle, as Hive gives it to YARN's timeline server.
    pub fn operation_id(&self) -> Option<String> {
        Some(BASE64_STANDARD.encode(&self.run.cancel.operation()?.handle.id.guid))
    }

    fn on_operation<T, F>(&self, work: impl FnOnce(Arc<Operation>) -> F) -> BlockingTask<T>
    where
        T: Default + Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let work = self.run.cancel.operation().map(work);
        self.run.connection.job(|_| async move {
            match work {
                Some(work) => work.await,
                None => Ok(T::default()),
            }
        })
    }
}
