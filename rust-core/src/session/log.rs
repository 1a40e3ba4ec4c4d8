//! An operation's log.

use super::Operation;
use super::state::{QUEUE_TIMEOUT, call_on_new_socket};
use super::status::check;
use crate::error::{ErrorKind, Result};
use crate::transport::Pending;
use crate::wire::{Call, FetchResults, GetLog, Values, orientation};

const LOG: i16 = 1;
/// A line costs far more here than on the wire.
const MAX_LINES: usize = 100_000;

/// The lines since the last call, or all. A server that keeps no log gives none.
pub async fn log(operation: &Operation, from_start: bool, max_lines: u64) -> Result<Vec<String>> {
    let lines = if operation.session.server.has_log_call() {
        whole_log(operation, from_start).await
    } else {
        fetched_log(operation, from_start, max_lines).await
    };
    absent_if_refused(lines)
}

async fn fetched_log(
    operation: &Operation,
    from_start: bool,
    max_lines: u64,
) -> Result<Vec<String>> {
    let limit = &operation.session.cache.fetch_limit;
    let mut request = FetchResults {
        operation: operation.handle.clone(),
        orientation: if from_start {
            orientation::FIRST
        } else {
            orientation::NEXT
        },
        max_rows: limit.clamp(max_lines.min(MAX_LINES as u64)),
        fetch_type: LOG,
    };
    let set = loop {
        match operation.session.ask(&request).await {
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

fn ask_whole_log(operation: &Operation) -> Pending<GetLog> {
    let handle = operation.handle.clone();
    operation.session.rpc.call(&GetLog { operation: handle })
}

/// A fetch may hold the session's socket for many seconds, which is when the log is wanted.
async fn live_log(operation: &Operation) -> Result<<GetLog as Call>::Reply> {
    let aside = async {
        tokio::time::sleep(QUEUE_TIMEOUT).await;
        let handle = operation.handle.clone();
        let reply = call_on_new_socket(
            operation.session.route.clone(),
            GetLog { operation: handle },
        )
        .await;
        // Behind a balancer, the second socket may have reached another server.
        reply.filter(|reply| check(&reply.status).is_ok())
    };
    tokio::select! {
        reply = ask_whole_log(operation).reply() => reply,
        Some(reply) = aside => Ok(reply),
    }
}

async fn whole_log(operation: &Operation, from_start: bool) -> Result<Vec<String>> {
    let kept = operation.whole_log.lock().before_close.take();
    let reply = match kept {
        Some(pending) => Some(pending.reply().await?),
        None if operation.is_closed() => None,
        None => Some(live_log(operation).await?),
    };
    let mut log = operation.whole_log.lock();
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

/// Impala tells its progress only in its log, as `Query <id>: 45% Complete (9 out of 20)`.
pub async fn fraction_in_log(operation: &Operation) -> Option<f64> {
    if !operation.session.server.has_log_call() || operation.is_closed() {
        return None;
    }
    let text = live_log(operation).await.ok()?.text?;
    let percent = text
        .lines()
        .next()?
        .split_once("% Complete")?
        .0
        .rsplit(' ')
        .next()?;
    Some(f64::from(percent.parse::<u8>().ok()?.min(100)) / 100.0)
}

/// Closes the operation before the application is done with it.
pub fn close_early(operation: &Operation) {
    save_log(operation);
    operation.close();
}

pub fn save_log(operation: &Operation) {
    if operation.session.server.has_log_call() && !operation.is_closed() {
        operation.whole_log.lock().before_close = Some(ask_whole_log(operation));
    }
}

/// The driver has read the log for itself, and the application has yet to.
pub(super) fn forget_log_position(operation: &Operation) {
    operation.whole_log.lock().given.clear();
}

pub(super) fn absent_if_refused<T: Default>(result: Result<T>) -> Result<T> {
    match result {
        Err(error) if matches!(error.kind, ErrorKind::Server | ErrorKind::Unsupported) => {
            Ok(T::default())
        }
        result => result,
    }
}
