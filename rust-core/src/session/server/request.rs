//! A statement's request, in the form that this server takes.

use std::time::Duration;

use crate::session::Session;
use crate::sql::{Statement, without_block_comments};
use crate::wire::{ExecuteStatement, Map};

/// What holds for one statement only.
#[derive(Clone, Copy, Default)]
pub struct Overlay {
    pub timeout: Option<Duration>,
    /// Bytes.
    pub mem_limit: Option<u64>,
    /// Whether its result may be rewound.
    pub is_reread: bool,
}

impl Session {
    pub fn execute_request(&self, statement: &Statement, own: Overlay) -> ExecuteStatement {
        let mut overlay = Map::new();
        if let Some(bytes) = own.mem_limit {
            overlay.insert("MEM_LIMIT".to_owned(), bytes.to_string());
        }
        if own.is_reread && self.server.is_impala() {
            let rows = self.result_cache.rows().to_string();
            overlay.insert("impala.resultset.cache.size".to_owned(), rows);
        }
        if statement.unoptimized {
            overlay.insert("hive.cbo.enable".to_owned(), "false".to_owned());
        }
        let sql = if self.server.reads_block_comments() || statement.is_command {
            statement.text.clone()
        } else {
            without_block_comments(&statement.text, self.server.dialect())
        };
        ExecuteStatement {
            session: self.handle.clone(),
            sql,
            overlay,
            run_async: true,
            timeout_seconds: own.timeout.map_or(0, |timeout| timeout.as_secs() as i64),
        }
    }
}
