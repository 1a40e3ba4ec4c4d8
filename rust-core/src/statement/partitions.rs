//! Asks a server how a table is partitioned, so that a merged insert stays inside its limits.

use super::context::ExecutionContext;
use super::execute::query_texts;
use crate::error::{ErrorKind, Result};
use crate::sql::{Dialect, Partitioning, Target};

/// Each setting that limits one statement's partitions, with its default.
const HIVE_LIMITS: &[(&str, usize)] = &[
    ("hive.exec.max.dynamic.partitions.pernode", 100),
    ("hive.exec.max.dynamic.partitions", 1000),
];

/// For merging inserts that have at most this many rows in all.
pub(super) async fn partitioning(
    context: &ExecutionContext,
    target: &Target<'_>,
    rows: usize,
) -> Result<Partitioning> {
    let limits = match context.sessions().dialect()? {
        _ if target.names_its_partition() => return Ok(Partitioning::NONE),
        Dialect::Hive => HIVE_LIMITS,
        Dialect::Spark => &HIVE_LIMITS[1..],
        _ => return Ok(Partitioning::NONE),
    };
    let mut limit = usize::MAX;
    for &(key, default) in limits {
        // Hive answers `key=value`, and Spark in two columns.
        let response = ask(context, &format!("SET {key}"))
            .await?
            .unwrap_or_default();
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
    let described = ask(context, &format!("DESCRIBE {}", target.table)).await?;
    let columns = described.as_deref().map(partition_columns);
    Ok(target.partitioning(columns.as_deref(), limit))
}

/// `None` if the server refuses the statement.
async fn ask(context: &ExecutionContext, sql: &str) -> Result<Option<Vec<Vec<String>>>> {
    match query_texts(context, sql).await {
        Err(error) if error.kind == ErrorKind::Server => Ok(None),
        rows => rows.map(Some),
    }
}

/// From the first column of `DESCRIBE`, where they stand again under a heading.
fn partition_columns(rows: &[Vec<String>]) -> Vec<String> {
    let names = rows.iter().filter_map(|row| Some(row.first()?.trim()));
    names
        .skip_while(|name| *name != "# Partition Information")
        .skip_while(|name| name.is_empty() || name.starts_with('#'))
        .take_while(|name| !name.is_empty() && !name.starts_with('#'))
        .map(str::to_owned)
        .collect()
}
