//! The task of one call with SQL, from its text to its last row.

use std::sync::Arc;

use super::context::ExecutionContext;
use super::deliver::deliver_explaining;
use super::execute::execute;
use super::prepare::{Parameters, prepare, prepare_with, split, syntax_for};
use super::queue::{Outcome, ResultQueue};
use super::script::run_script;
use crate::error::Result;
use crate::runtime::block_if_long;
use crate::session::ExecuteResult;
use crate::sql::{Effect, Value, without_rows};

pub async fn run_sql(
    context: &ExecutionContext,
    sql: &str,
    values: Option<Parameters>,
    queue: &ResultQueue,
) -> Result<()> {
    let parts = block_if_long(sql.len(), || split(context.sessions(), sql))?;
    if parts.len() > 1 {
        return Box::pin(run_script(context, &parts, values, queue)).await;
    }
    let statement = prepare(context, sql, values.as_ref()).await?;
    let result = execute(context, &statement).await?;
    deliver_explaining(context, result, statement.effect, queue).await
}

/// A query's columns, without its rows. Anything that may write is not run.
pub async fn describe(
    context: &ExecutionContext,
    sql: &str,
    values: Parameters,
) -> Result<Outcome> {
    if split(context.sessions(), sql)?.len() > 1 {
        return Ok(Outcome::Count(0));
    }
    let syntax = syntax_for(context, sql, true).await?;
    let values = values
        .into_iter()
        .map(|value| value.or(Some(Value::Placeholder)))
        .collect();
    let mut statement = prepare_with(
        context.sessions(),
        sql,
        Some(&values),
        context.options.escapes,
        syntax,
    )?;
    if statement.effect != Effect::Reads {
        return Ok(Outcome::Count(0));
    }
    if !statement.is_listing {
        statement.text = without_rows(&statement.text, syntax.dialect);
    }
    Ok(match execute(context, &statement).await? {
        ExecuteResult::Rows(layout, _) => Outcome::Rows(Arc::new(layout)),
        _ => Outcome::Count(0),
    })
}
