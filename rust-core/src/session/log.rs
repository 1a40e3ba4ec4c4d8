//! An operation's log and query id.

use std::collections::HashSet;

use super::status::check;
use super::{Operation, QUEUE_TIMEOUT, call_on_new_socket};
use crate::error::{ErrorKind, Result};
use crate::transport::Pending;
use crate::wire::{Call, FetchResults, GetLog, GetQueryId, Values, orientation};

const LOG: i16 = 1;
/// A line costs far more here than on the wire.
const MAX_LINES: usize = 100_000;

/// Impala sends the whole text each time, and none after the close.
#[derive(Default)]
pub struct WholeLog {
    before_close: Option<Pending<GetLog>>,
    lines: Vec<String>,
    given: HashSet<String>,
}

impl Operation {
    /// The lines since the last call, or all. A server that keeps no log gives none.
    pub async fn log(&self, from_start: bool, max_lines: u64) -> Result<Vec<String>> {
        let lines = if self.session.server.has_log_call() {
            self.whole_log(from_start).await
        } else {
            self.fetched_log(from_start, max_lines).await
        };
        absent_if_refused(lines)
    }

    async fn fetched_log(&self, from_start: bool, max_lines: u64) -> Result<Vec<String>> {
        let limit = &self.session.fetch_limit;
        let mut request = FetchResults {
            operation: self.handle.clone(),
            orientation: if from_start {
                orientation::FIRST
            } else {
                orientation::NEXT
            },
            max_rows: limit.clamp(max_lines.min(MAX_LINES as u64)),
            fetch_type: LOG,
        };
        let set = loop {
            match self.session.ask(&request).await {
                Err(error) if limit.learn(&error, request.max_rows) => {
                    request.max_rows = limit.clamp(max_lines)
                }
                reply => break reply?.rows.unwrap_or_default(),
            }
        };
        Ok(match set.columns.first().map(|column| &column.values) {
            Some(Values::Text(lines)) => (0..set.rows().min(MAX_LINES))
                .map(|row| String::from_utf8_lossy(lines.get(row)).into_owned())
                .collect(),
            _ => Vec::new(),
        })
    }

    fn ask_whole_log(&self) -> Pending<GetLog> {
        let operation = self.handle.clone();
        self.session.rpc.call(&GetLog { operation })
    }

    /// A fetch may hold the session's socket for many seconds, which is when the log is wanted.
    async fn live_log(&self) -> Result<<GetLog as Call>::Reply> {
        let aside = async {
            tokio::time::sleep(QUEUE_TIMEOUT).await;
            let operation = self.handle.clone();
            let reply =
                call_on_new_socket(self.session.connector.clone(), GetLog { operation }).await;
            // Behind a balancer, the second socket may have reached another server.
            reply.filter(|reply| check(&reply.status).is_ok())
        };
        tokio::select! {
            reply = self.ask_whole_log().reply() => reply,
            Some(reply) = aside => Ok(reply),
        }
    }

    async fn whole_log(&self, from_start: bool) -> Result<Vec<String>> {
        let kept = self.whole_log.lock().before_close.take();
        let reply = match kept {
            Some(pending) => Some(pending.reply().await?),
            None if self.is_closed() => None,
            None => Some(self.live_log().await?),
        };
        let mut log = self.whole_log.lock();
        // After a failed fetch the query is gone, and the last text stands.
        if let Some(text) = reply
            .and_then(|reply| reply.text)
            .filter(|text| !text.is_empty())
        {
            log.lines = text
                .lines()
                .filter(|line| !line.is_empty())
                .take(MAX_LINES)
                .map(str::to_owned)
                .collect();
        }
        let is_new = |line: &&String| from_start || !log.given.contains(*line);
        let new = log.lines.iter().filter(is_new).cloned().collect();
        log.given = log.lines.iter().cloned().collect();
        Ok(new)
    }

    /// Closes the operation before the application is done with it.
    pub fn close_early(&self) {
        self.save_log();
        self.close();
    }

    pub fn save_log(&self) {
        if self.session.server.has_log_call() && !self.is_closed() {
            self.whole_log.lock().before_close = Some(self.ask_whole_log());
        }
    }

    /// The driver has read the log for itself, and the application has yet to.
    pub(super) fn forget_log_position(&self) {
        self.whole_log.lock().given.clear();
    }

    pub async fn query_id(&self) -> Result<Option<String>> {
        if self.session.server.is_impala() {
            return Ok(self.impala_query_id().await);
        }
        let operation = self.handle.clone();
        let reply = self
            .session
            .rpc
            .call(&GetQueryId { operation })
            .reply()
            .await;
        absent_if_refused(reply.map(|reply| reply.id.filter(|id| !id.is_empty())))
    }
}

fn absent_if_refused<T: Default>(result: Result<T>) -> Result<T> {
    match result {
        Err(error) if matches!(error.kind, ErrorKind::Server | ErrorKind::Unsupported) => {
            Ok(T::default())
        }
        result => result,
    }
}
