//! Asks a server about a table, so that a merged insert stays inside its limits and stores the same.

use super::context::ExecutionContext;
use super::execute::query_texts;
use crate::error::{ErrorKind, Result};
use crate::sql::{Description, Destination, Dialect, ParsedSql, Target};

/// Each setting that limits one statement's partitions, with its default.
const HIVE_LIMITS: &[(&str, usize)] = &[
    ("hive.exec.max.dynamic.partitions.pernode", 100),
    ("hive.exec.max.dynamic.partitions", 1000),
];

/// For merging the inserts of `run`.
pub(super) async fn destination(
    context: &ExecutionContext,
    target: &Target<'_>,
    run: &[ParsedSql],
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
    // Each row has a parenthesis.
    let most_rows: usize = run
        .iter()
        .map(|entry| entry.text.matches('(').count())
        .sum();
    let has_decimals = run.iter().any(|entry| match dialect {
        Dialect::Impala => has_long_fraction(&entry.text),
        _ => entry.text.contains("' AS DECIMAL("),
    });
    if most_rows <= limit && !has_decimals {
        return Ok(Destination::ANY);
    }
    let described = ask(context, &format!("DESCRIBE {}", target.table)).await?;
    Ok(target.destination(described.as_deref().map(Description::read).as_ref(), limit))
}

/// Short ones merge whatever their column's type.
fn has_long_fraction(sql: &str) -> bool {
    let mut numbers = sql.split(|c: char| !c.is_ascii_digit() && c != '.');
    numbers.any(|number| {
        number
            .split_once('.')
            .is_some_and(|(whole, fraction)| whole.len() > 9 || fraction.len() > 6)
    })
}

/// `None` if the server refuses the statement.
async fn ask(context: &ExecutionContext, sql: &str) -> Result<Option<Vec<Vec<String>>>> {
    match query_texts(context, sql).await {
        Err(error) if error.kind == ErrorKind::Server => Ok(None),
        rows => rows.map(Some),
    }
}
