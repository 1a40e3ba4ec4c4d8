//! Whether Spark decodes a string's escapes, which is a setting of each session.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::{ErrorKind, Result};
use crate::policy::FetchOptions;
use crate::session::{ExecuteResult, Expected, Session};
use crate::sql::{Change, ParsedSql};
use crate::wire::{ExecuteStatement, Map, Values};

const KEY: &str = "spark.sql.parser.escapedStringLiterals";

/// `None` until the server has been asked.
#[derive(Default)]
pub struct IgnoresEscapes(Mutex<Option<bool>>);

impl IgnoresEscapes {
    pub(super) fn forget_if_changed_by(&self, statement: &ParsedSql) {
        let may_change = match &statement.change {
            Some(Change::Set { key, .. }) => key.contains(KEY) || key.contains("${"),
            Some(Change::Reset | Change::Other | Change::Unknown) => true,
            _ => false,
        };
        if may_change {
            *self.0.lock() = None;
        }
    }
}

impl Session {
    /// True too if the server does not tell, since what is written then holds either way.
    pub(super) async fn may_ignore_escapes(self: &Arc<Self>) -> Result<bool> {
        if let Some(known) = *self.ignores_escapes.0.lock() {
            return Ok(known);
        }
        let row = self.escapes_setting().await?;
        let decodes = matches!(&row[..], [_, value] if value.eq_ignore_ascii_case("false"));
        Ok(*self.ignores_escapes.0.lock().insert(!decodes))
    }

    pub(in crate::session) async fn escapes_setting(self: &Arc<Self>) -> Result<Vec<String>> {
        self.command_output(&format!("SET {KEY}")).await
    }

    /// The texts of the first row; none if the server refuses the command.
    pub(in crate::session) async fn command_output(
        self: &Arc<Self>,
        sql: &str,
    ) -> Result<Vec<String>> {
        let mut overlay = Map::new();
        if self.server.is_kyuubi() {
            // The session's own language may be Scala or Python.
            overlay.insert("kyuubi.operation.language".to_owned(), "SQL".to_owned());
        }
        let request = ExecuteStatement {
            session: self.handle.clone(),
            sql: sql.to_owned(),
            overlay,
            run_async: true,
            timeout_seconds: 0,
        };
        let first_row = async {
            let operation = self.begin(&request).await?;
            let result = operation
                .follow(Expected::Rows, FetchOptions::default())
                .await?;
            let ExecuteResult::Rows(_, mut fetcher) = result else {
                return Ok(Vec::new());
            };
            let set = fetcher.next().await?.response.reply;
            let texts = set
                .columns
                .iter()
                .filter_map(|column| match &column.values {
                    Values::Text(texts) if set.rows() > 0 => {
                        Some(String::from_utf8_lossy(texts.get(0)).into_owned())
                    }
                    _ => None,
                });
            Result::Ok(texts.collect())
        };
        match first_row.await {
            Err(error) if error.kind == ErrorKind::Server => Ok(Vec::new()),
            row => row,
        }
    }
}
