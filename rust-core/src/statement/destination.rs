//! Asks a server about a table, so that a merged insert stays inside its limits and stores the same.

use std::ops::Range;

use super::context::ExecutionContext;
use super::entries::Entries;
use super::execute::query_texts;
use crate::error::{ErrorKind, Result};
use crate::runtime::block_if_long;
use crate::sql::{Description, Destination, Dialect, Target, needs_description};

/// Each setting that limits one statement's partitions, with its default.
const HIVE_LIMITS: &[(&str, usize)] = &[
    ("hive.exec.max.dynamic.partitions.pernode", 100),
    ("hive.exec.max.dynamic.partitions", 1000),
];

/// For merging the inserts of `run`.
pub(super) async fn destination(
    context: &ExecutionContext,
    target: &Target<'_>,
    entries: &Entries,
    run: Range<usize>,
) -> Result<Destination> {
    let dialect = context.sessions().dialect()?;
    let limits = match dialect {
        Dialect::Hive => HIVE_LIMITS,
        Dialect::Spark => &HIVE_LIMITS[1..],
        Dialect::Impala => &[],
        _ => return Ok(Destination::ANY),
    };
    let limits = if target.names_its_partition() {
        &[]
    } else {
        limits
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
    if !block_if_long(run.len() << 8, || {
        needs_description(entries.texts(run), limit, dialect)
    }) {
        return Ok(Destination::ANY);
    }
    let described = ask(context, &format!("DESCRIBE {}", target.table)).await?;
    Ok(target.destination(described.as_deref().map(Description::read).as_ref(), limit))
}

/// `None` if the server refuses the statement.
async fn ask(context: &ExecutionContext, sql: &str) -> Result<Option<Vec<Vec<String>>>> {
    match query_texts(context, sql).await {
        Err(error) if error.kind == ErrorKind::Server => Ok(None),
        rows => rows.map(Some),
    }
}
