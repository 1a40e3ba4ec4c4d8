//! Turns what a server says of a call or an operation into an error.

use crate::error::{Error, ErrorKind, RemoteException, RemoteFrame, Result};
use crate::wire::{GetOperationStatusResp, Status, state, status_code};

/// How a reply starts when the server no longer knows the session.
pub(super) const SESSION_LOST: &[&str] = &[
    "Invalid SessionHandle",
    "Session does not exist",
    "Invalid session id",
    "Session is closed",
    "Client session expired due to more than",
];

/// How the error of an Impala query starts when its session ended under it.
pub(super) const DIED_WITH_SESSION: &[&str] =
    &["Session expired due to inactivity", "Session closed"];

/// How a reply starts when the server is not taking statements.
pub(super) const UNAVAILABLE: &[&str] = &[
    "This Impala daemon is not ready to accept user requests",
    "This Impala server is offline",
    "Server is being shut down",
    "Unable to run new queries as HiveServer2 is decommissioned or inactive",
];

/// Only the start counts, after any exception's name: further on, an error may quote the user's SQL.
pub(super) fn starts_with_any(error: &Error, texts: &[&str]) -> bool {
    let is_class = |name: &str| name.ends_with("Exception") && !name.contains(' ');
    let wrapped = error
        .message
        .strip_prefix("Query ")
        .and_then(|rest| rest.split_once(" failed:\n"));
    let mut text = wrapped.map_or(error.message.as_str(), |(_, text)| text);
    while let Some((_, rest)) = text.split_once(": ").filter(|(name, _)| is_class(name)) {
        text = rest;
    }
    texts.iter().any(|start| text.starts_with(start))
}

pub fn check(status: &Status) -> Result<()> {
    use status_code::{STILL_EXECUTING, SUCCESS, SUCCESS_WITH_INFO};
    if matches!(status.code, SUCCESS | SUCCESS_WITH_INFO | STILL_EXECUTING) {
        return Ok(());
    }
    let mut error = server_error(&status.message, &status.sql_state, status.error_code);
    error.causes = stack(status.info.as_deref().unwrap_or_default());
    Err(error)
}

/// Hive 4 tells of its web page with every statement, which is no warning.
pub fn warnings(status: &Status) -> Vec<String> {
    let all = status.info.iter().flatten();
    let is_warning = |text: &&String| {
        status.code == status_code::SUCCESS_WITH_INFO && !text.starts_with("The url to track")
    };
    all.filter(is_warning).cloned().collect()
}

/// A later call of an operation may never have run, but the operation itself did.
pub fn after_start(error: Error) -> Error {
    match error.kind {
        ErrorKind::NotExecuted | ErrorKind::Authentication => error.into_kind(ErrorKind::Broken),
        _ => error,
    }
}

/// An operation's own failure comes in its state, so a refused status call says nothing of it.
pub fn of_status_call(error: Error) -> Error {
    match error.kind {
        ErrorKind::Server => Error {
            kind: ErrorKind::StatusUnknown,
            ..error
        },
        _ => error,
    }
}

/// Why the operation ended, if it ended badly.
pub fn failure(progress: &GetOperationStatusResp) -> Option<Error> {
    Some(match progress.state? {
        state::ERROR => server_error(&progress.message, &progress.sql_state, progress.error_code),
        state::CANCELED => Error::new(ErrorKind::Cancelled, "Query was cancelled on the server"),
        state::TIMED_OUT => Error::new(ErrorKind::TimedOut, "Query timed out on the server"),
        state::CLOSED | state::UNKNOWN => Error::new(
            ErrorKind::StatusUnknown,
            "The server closed the operation before it ended",
        ),
        _ => return None,
    })
}

/// Such an error says that the query is gone, not why it failed.
pub fn is_about_handle(error: &Error) -> bool {
    starts_with_any(
        error,
        &["Invalid query handle", "Invalid or unknown query handle"],
    )
}

const NO_REASON: &str = "The server reported a failure and gave no reason";

pub fn has_reason(error: &Error) -> bool {
    error.message != NO_REASON
}

fn server_error(message: &Option<String>, state: &Option<String>, code: Option<i32>) -> Error {
    let given = |text: &Option<String>| {
        let text = text.as_deref()?.trim();
        (!text.is_empty()).then(|| text.to_owned())
    };
    let mut error = Error::new(
        ErrorKind::Server,
        given(message).unwrap_or(NO_REASON.to_owned()),
    );
    error.sql_state = given(state).unwrap_or(error.sql_state);
    error.code = code.unwrap_or(0);
    error
}

/// The one fetch error after which the result is still whole.
/// It names FINISHED if the work ended between the server's check and its message.
pub fn is_too_early(error: &Error) -> bool {
    let says = |text: &str| error.message.contains(text);
    says("Expected state")
        && ["RUNNING", "PENDING", "INITIALIZED", "COMPILED", "FINISHED"]
            .iter()
            .any(|state| says(&format!("but found {state}")))
}

/// Each exception is `*class:message:count:index`, followed by its `class:method:file:line` frames.
fn stack(lines: &[String]) -> Vec<RemoteException> {
    const MAX_EXCEPTIONS: usize = 32;
    let mut stack: Vec<RemoteException> = Vec::new();
    for line in lines {
        if let Some(header) = line.strip_prefix('*') {
            let text = header.rsplitn(3, ':').last().unwrap_or(header);
            stack.push(RemoteException {
                text: text.replacen(':', ": ", 1),
                frames: Vec::new(),
            });
        } else if let (Some(exception), Some(frame)) = (stack.last_mut(), frame(line)) {
            exception.frames.push(frame);
        }
    }
    stack.truncate(MAX_EXCEPTIONS);
    stack
}

fn frame(line: &str) -> Option<RemoteFrame> {
    let mut parts = line.splitn(4, ':').map(str::to_owned);
    Some(RemoteFrame {
        class: parts.next()?,
        method: parts.next()?,
        file: parts.next()?,
        line: parts.next()?.parse().ok()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_keeps_colons_in_its_messages() {
        let lines = [
            "*a.Outer:at h:1:2:1",
            "a.B:run:B.java:7",
            "*a.Inner:why:9:-1",
        ];
        let stack = stack(&lines.map(str::to_owned));
        assert_eq!(stack[0].text, "a.Outer: at h:1");
        assert_eq!(
            (stack[0].frames[0].method.as_str(), stack[0].frames[0].line),
            ("run", 7)
        );
        assert_eq!(stack[1].text, "a.Inner: why");
    }

    #[test]
    fn sql_quoted_in_an_error_is_not_taken_for_a_lost_session() {
        let lost = |text| starts_with_any(&Error::new(ErrorKind::Server, text), SESSION_LOST);
        assert!(lost("Invalid SessionHandle: SessionHandle [1]"));
        assert!(lost(
            "org.apache.kyuubi.KyuubiSQLException: Invalid SessionHandle [1]"
        ));
        assert!(!lost(
            "Error while compiling statement: near 'Invalid SessionHandle'"
        ));
    }
}
