//! What Kyuubi says in its own way, and what differs between its engines.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::batch::{Column, ColumnKind};
use crate::error::{Error, ErrorKind, Result};
use crate::sql::Dialect;

/// The product's name where the server is set to answer for its engine.
pub const KYUUBI_NAME: &str = "Apache Kyuubi";

const OVER_FETCH_LIMIT: &str =
    "Max rows for fetching results operation should not exceed the limit: ";

/// The JDBC engine gives its database's name.
pub fn engine_dialect(product: &str) -> Dialect {
    match product {
        "Spark SQL" => Dialect::Spark,
        "Apache Hive" => Dialect::Hive,
        "Impala" => Dialect::Impala,
        "Trino" => Dialect::Trino,
        "Apache Flink" => Dialect::Flink,
        "PostgreSQL" => Dialect::Postgres,
        _ => Dialect::Unknown,
    }
}

/// The most rows that a fetch may ask for. Only a refusal tells it.
pub struct FetchLimit(AtomicU64);

impl Default for FetchLimit {
    fn default() -> Self {
        Self(AtomicU64::new(i64::MAX as u64))
    }
}

impl FetchLimit {
    pub fn clamp(&self, rows: u64) -> i64 {
        rows.min(self.0.load(Ordering::Relaxed)) as i64
    }

    /// True if the fetch was refused for its size, before any row was read, and a smaller one will do.
    pub fn learn(&self, error: &Error, asked: i64) -> bool {
        let limit = error
            .message
            .split_once(OVER_FETCH_LIMIT)
            .and_then(|(_, rest)| {
                let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
                digits.parse().ok().filter(|rows| (1..asked).contains(rows))
            });
        let lower = |rows: i64| self.0.fetch_min(rows as u64, Ordering::Relaxed);
        limit.map(lower).is_some()
    }
}

/// Whether the server's own socket to the engine has failed. It never opens another for the session.
/// Only the start counts: further on, the engine may tell of a socket of its own, or quote SQL.
pub fn is_engine_lost(error: &Error) -> bool {
    const SOCKET_FAULTS: &[&str] = &[
        "org.apache.kyuubi.shaded.thrift.transport.TTransportException",
        "org.apache.thrift.transport.TTransportException",
        "Socket is closed by peer",
        "Socket for SessionHandle",
        "java.net.SocketException: Broken pipe",
        "java.net.SocketException: Connection reset",
        "connection does not exist",
    ];
    let text = error.message.as_str();
    let text = text
        .strip_prefix("org.apache.kyuubi.KyuubiSQLException: ")
        .unwrap_or(text);
    let wrapped = text
        .strip_prefix("Error ")
        .and_then(|rest| rest.split_once(": "));
    let text = wrapped.map_or(text, |(_, cause)| cause);
    SOCKET_FAULTS.iter().any(|start| text.starts_with(start))
}

/// Gives JDBC's labels to a listing that the JDBC engine read from `information_schema`.
pub fn relabel_listing(columns: &mut [Column]) -> Result<()> {
    let has = |label: &str| columns.iter().any(|c| c.label.eq_ignore_ascii_case(label));
    // It lists Impala's tables and columns by SHOW, which names no database.
    if !columns.iter().any(|column| column.label.contains('_')) {
        let message =
            "This Kyuubi engine does not list its catalog in JDBC's form; use its SHOW statements";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let (of_schemas, of_tables) = (has("SCHEMA_NAME"), has("TABLE_SCHEMA"));
    for column in columns {
        let label = match column.label.to_ascii_uppercase().as_str() {
            "CATALOG_NAME" if of_schemas => "TABLE_CATALOG",
            "CATALOG_NAME" => "TABLE_CAT",
            "SCHEMA_NAME" => "TABLE_SCHEM",
            _ if !of_tables => continue,
            "TABLE_CATALOG" => "TABLE_CAT",
            "TABLE_SCHEMA" => "TABLE_SCHEM",
            "TABLE_COMMENT" | "COLUMN_COMMENT" => "REMARKS",
            "DATA_TYPE" if column.kind == ColumnKind::String => "TYPE_NAME",
            "COLUMN_DEFAULT" => "COLUMN_DEF",
            "NUMERIC_PRECISION" => "COLUMN_SIZE",
            "NUMERIC_PRECISION_RADIX" => "NUM_PREC_RADIX",
            "NUMERIC_SCALE" => "DECIMAL_DIGITS",
            // JDBC has one column for both sizes; this unused one holds the second until rows are mended.
            "CHARACTER_MAXIMUM_LENGTH" => "BUFFER_LENGTH",
            "CHARACTER_OCTET_LENGTH" => "CHAR_OCTET_LENGTH",
            "IS_IDENTITY" => "IS_AUTOINCREMENT",
            _ => continue,
        };
        label.clone_into(&mut column.label);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_engines_own_trouble_is_not_taken_for_its_death() {
        let lost = |text: &str| is_engine_lost(&Error::new(ErrorKind::Server, text));
        let fault = "org.apache.thrift.transport.TTransportException: Socket is closed by peer.";
        assert!(lost(&format!("Error operating ExecuteStatement: {fault}")));
        assert!(lost("Socket is closed by peer."));
        assert!(!lost(&format!(
            "Error operating ExecuteStatement: HiveException: {fault}"
        )));
        assert!(!lost(
            "[PARSE_SYNTAX_ERROR] near 'Socket is closed by peer'"
        ));
    }

    #[test]
    fn a_limit_that_the_fetch_kept_is_no_reason_to_repeat_it() {
        let (limit, refusal) = (
            FetchLimit::default(),
            Error::new(ErrorKind::Server, format!("{OVER_FETCH_LIMIT}20")),
        );
        assert!(!limit.learn(&refusal, 20));
        assert!(limit.learn(&refusal, 21));
        assert_eq!((limit.clamp(5), limit.clamp(500)), (5, 20));
    }
}
