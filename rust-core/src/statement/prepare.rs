//! From the application's text and values to the statements that are sent.

use super::context::ExecutionContext;
use crate::error::{Error, ErrorKind, Result};
use crate::failover::{SessionManager, execute_with_failover};
use crate::runtime::block_if_long;
use crate::session::syntax;
use crate::settings::Key;
use crate::sql::{self, Effect, ParsedSql, Syntax, Value};

/// The values for a statement's `?`, in order. `None` is one that was never set.
pub type Parameters = Vec<Option<Value>>;

pub(super) fn split<'a>(sessions: &SessionManager, sql: &'a str) -> Result<Vec<&'a str>> {
    if sessions.config().text(Key::Mode).is_some() {
        return Ok(vec![sql]);
    }
    sql::check_length(sql)?;
    Ok(sql::split_statements(sql, sessions.dialect()?))
}

pub fn split_file(sessions: &SessionManager, bytes: &[u8]) -> Result<Vec<String>> {
    let refused =
        |why: &str| Error::new(ErrorKind::Syntax, format!("The SQL cannot be run: {why}"));
    let script = sql::decode_script(bytes).map_err(refused)?;
    if sessions.config().text(Key::Mode).is_some() {
        return Ok(vec![script]);
    }
    sql::split_script(&script, sessions.dialect()?, false).map_err(|line| {
        refused(&format!(
            "a quote or comment at line {line} is never closed"
        ))
    })
}

pub fn parameter_count(sessions: &SessionManager, sql: &str) -> Result<usize> {
    let (parts, dialect) = (split(sessions, sql)?, sessions.dialect()?);
    Ok(parts
        .iter()
        .map(|sql| sql::parameter_count(sql, dialect))
        .sum())
}

/// With no `values`, a `?` is not a parameter.
pub(super) async fn prepare(
    context: &ExecutionContext,
    sql: &str,
    values: Option<&Parameters>,
) -> Result<ParsedSql> {
    let has_values = values.is_some_and(|values| !values.is_empty());
    let syntax = syntax_for(context, sql, has_values).await?;
    let mut statement = prepare_with(
        context.sessions(),
        sql,
        values,
        context.options.escapes,
        syntax,
    )?;
    Ok(block_if_long(statement.text.len(), || {
        let rows = context.options.max_rows;
        if rows > 0
            && statement.effect == Effect::Reads
            && let Some(limited) = sql::with_row_limit(&statement.text, rows, syntax.dialect)
        {
            statement.text = limited;
        }
        match has_values {
            true => sql::for_bound_values(statement, syntax),
            false => statement,
        }
    }))
}

pub fn prepare_with(
    sessions: &SessionManager,
    sql: &str,
    values: Option<&Parameters>,
    escapes: bool,
    syntax: Syntax,
) -> Result<ParsedSql> {
    let bound = values
        .map(|values| block_if_long(sql.len(), || sql::bind(sql, values, syntax)))
        .transpose()?;
    let sql = bound.as_deref().unwrap_or(sql);
    if sessions.config().text(Key::Mode).is_some() {
        return ParsedSql::verbatim(sql);
    }
    block_if_long(sql.len(), || {
        let statement = ParsedSql::parse(sql, syntax.dialect)?;
        if !escapes || statement.is_command || !sql.contains('{') {
            return Ok(statement);
        }
        ParsedSql::parse(&sql::translate_escapes(sql, syntax)?, syntax.dialect)
    })
}

/// An older server's version costs a call, so it is found only when a literal depends on it.
pub async fn syntax_for(context: &ExecutionContext, sql: &str, has_values: bool) -> Result<Syntax> {
    if !has_values && !sql.contains('{') {
        return Ok(Syntax::current(context.sessions().dialect()?));
    }
    let ask = |session| async move {
        syntax(&session).await.map_err(|error| match error.kind {
            // The statement itself has not been sent.
            ErrorKind::Broken => error.into_kind(ErrorKind::NotExecuted),
            _ => error,
        })
    };
    Box::pin(execute_with_failover(
        context.sessions(),
        Effect::Reads,
        &context.warnings,
        ask,
    ))
    .await
}
