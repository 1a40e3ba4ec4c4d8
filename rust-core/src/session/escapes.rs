//! Whether Spark decodes a string's escapes, which is a setting of each session.

use std::sync::Arc;

use super::cache::ESCAPES_KEY;
use super::follow::{Expected, follow};
use super::{Operation, Session};
use crate::error::{ErrorKind, Result};
use crate::policy::FetchOptions;
use crate::wire::{ExecuteStatement, Map};

/// True too if the server does not tell, since what is written then holds either way.
pub(super) async fn may_ignore_escapes(session: &Arc<Session>) -> Result<bool> {
    if let Some(known) = *session.cache.ignores_escapes.0.lock() {
        return Ok(known);
    }
    let row = escapes_setting(session).await?;
    let decodes = matches!(&row[..], [_, value] if value.eq_ignore_ascii_case("false"));
    Ok(*session.cache.ignores_escapes.0.lock().insert(!decodes))
}

pub(super) async fn escapes_setting(session: &Arc<Session>) -> Result<Vec<String>> {
    command_output(session, &format!("SET {ESCAPES_KEY}")).await
}

/// The texts of the first row; none if the server refuses the command.
pub(super) async fn command_output(session: &Arc<Session>, sql: &str) -> Result<Vec<String>> {
    let mut overlay = Map::new();
    if session.server.is_kyuubi() {
        // The session's own language may be Scala or Python.
        overlay.insert("kyuubi.operation.language".to_owned(), "SQL".to_owned());
    }
    let request = ExecuteStatement {
        session: session.handle.clone(),
        sql: sql.to_owned(),
        overlay,
        run_async: true,
        timeout_seconds: 0,
    };
    let first_row = async {
        let operation = Operation::start(session, &request).await?;
        let result = follow(&operation, Expected::Rows, FetchOptions::default()).await?;
        Result::Ok(
            result
                .into_texts()
                .await?
                .into_iter()
                .next()
                .unwrap_or_default(),
        )
    };
    match first_row.await {
        Err(error) if error.kind == ErrorKind::Server => Ok(Vec::new()),
        row => row,
    }
}
