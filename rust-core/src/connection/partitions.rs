//! Asks a server how a table is partitioned, so that a merged insert stays inside its limits.

use super::run::ExecutionContext;
use crate::error::{ErrorKind, Result};
use crate::session::ExecuteResult;
use crate::sql::{Dialect, ParsedSql, Partitioning, Target};
use crate::wire::Values;

/// Each setting that limits one statement's partitions, with its default.
const HIVE_LIMITS: &[(&str, usize)] = &[
    ("hive.exec.max.dynamic.partitions.pernode", 100),
    ("hive.exec.max.dynamic.partitions", 1000),
];

impl ExecutionContext {
    /// For merging inserts that have at most this many rows in all.
    pub(super) async fn partitioning(
        &self,
        target: &Target<'_>,
        rows: usize,
    ) -> Result<Partitioning> {
        let limits = match self.connection.server()?.dialect() {
            _ if target.names_its_partition() => return Ok(Partitioning::NONE),
            Dialect::Hive => HIVE_LIMITS,
            Dialect::Spark => &HIVE_LIMITS[1..],
            _ => return Ok(Partitioning::NONE),
        };
        let mut limit = usize::MAX;
        for &(key, default) in limits {
            // Hive answers `key=value`, and Spark in two columns.
            let response = self.ask(&format!("SET {key}")).await?.unwrap_or_default();
            let value = response
                .last()
                .and_then(|column| column.first()?.rsplit('=').next());
            limit = limit.min(
                value
                    .and_then(|text| text.trim().parse().ok())
                    .unwrap_or(default),
            );
        }
        if rows <= limit {
            return Ok(Partitioning::NONE);
        }
        let described = self.ask(&format!("DESCRIBE {}", target.table)).await?;
        let columns = described.and_then(|columns| Some(partition_columns(columns.first()?)));
        Ok(target.partitioning(columns.as_deref(), limit))
    }

    /// The text columns of a result; `None` if the server refuses the statement.
    async fn ask(&self, sql: &str) -> Result<Option<Vec<Vec<String>>>> {
        let statement = ParsedSql::parse(sql, self.connection.server()?.dialect())?;
        let room = &mut self.connection.config().reply_limit();
        let all = match self.perform(&statement).await {
            Ok(ExecuteResult::Rows(_, fetcher)) => fetcher.read_all(room).await?,
            Ok(ExecuteResult::Whole(_, all)) => all,
            Err(error) if error.kind != ErrorKind::Server => return Err(error),
            _ => return Ok(None),
        };
        let mut columns: Vec<Vec<String>> = Vec::new();
        for set in all.iter().map(|rows| &rows.response.reply) {
            columns.resize_with(columns.len().max(set.columns.len()), Vec::new);
            for (kept, sent) in columns.iter_mut().zip(&set.columns) {
                if let Values::Text(texts) = &sent.values {
                    let text = |row| String::from_utf8_lossy(texts.get(row)).into_owned();
                    kept.extend((0..sent.rows()).map(text));
                }
            }
        }
        Ok(Some(columns))
    }
}

/// From the first column of `DESCRIBE`, where they stand again under a heading.
fn partition_columns(names: &[String]) -> Vec<String> {
    let names = names.iter().map(|name| name.trim());
    names
        .skip_while(|name| *name != "# Partition Information")
        .skip_while(|name| name.is_empty() || name.starts_with('#'))
        .take_while(|name| !name.is_empty() && !name.starts_with('#'))
        .map(str::to_owned)
        .collect()
}
