//! What a session has learned of its server since it opened. Nothing is asked before it is needed,
//! or twice.

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::server::FetchLimit;
use crate::error::Error;
use crate::sql::{Change, ParsedSql};

pub(super) const ESCAPES_KEY: &str = "spark.sql.parser.escapedStringLiterals";

#[derive(Default)]
pub struct InfoCache {
    pub(super) name: OnceCell<String>,
    pub(super) version: OnceCell<String>,
    pub(super) keywords: OnceCell<String>,
    pub(super) fetch_limit: FetchLimit,
    pub(super) ignores_escapes: IgnoresEscapes,
    pub result_cache: ResultCache,
}

/// The most rows that Impala keeps of a result that is to be read again.
pub struct ResultCache(AtomicU64);

impl Default for ResultCache {
    fn default() -> Self {
        Self(AtomicU64::new(100_000))
    }
}

impl ResultCache {
    pub(super) fn rows(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    /// Whether this is the refusal of a server that keeps fewer rows, which are asked for from now on.
    pub fn shrinks(&self, error: &Error) -> bool {
        let most = error.message.split_once("exceeds Impala's maximum of ");
        let most = most.and_then(|(_, rest)| rest.split('.').next()?.parse().ok());
        most.is_some_and(|most| self.0.fetch_min(most, Ordering::Relaxed) > most)
    }
}

/// Whether Spark leaves a string's escapes alone; `None` until the server has been asked.
#[derive(Default)]
pub struct IgnoresEscapes(pub(super) Mutex<Option<bool>>);

impl IgnoresEscapes {
    pub(super) fn forget_if_changed_by(&self, statement: &ParsedSql) {
        let may_change = match &statement.change {
            Some(Change::Set { key, .. }) => key.contains(ESCAPES_KEY) || key.contains("${"),
            Some(Change::Reset | Change::Other | Change::Unknown) => true,
            _ => false,
        };
        if may_change {
            *self.0.lock() = None;
        }
    }
}
