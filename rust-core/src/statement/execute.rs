//! Runs one statement until it has ended or has its first rows. Every retry happens below this, so
//! no row that was delivered is ever repeated.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::context::ExecutionContext;
use crate::batch::{Column, Layout};
use crate::error::{ErrorKind, Result};
use crate::failover::execute_with_failover;
use crate::impala::{Query, execute_with_retry};
use crate::session::{
    ExecuteResult, Expected, Operation, Overlay, Session, execute_request, follow, impala_counts,
};
use crate::settings::Assignment;
use crate::sql::{Change, Effect, ParsedSql};

const STRING_TYPE: i32 = 7;

/// A `SET` of one of the driver's own keys may never reach the server.
pub async fn execute(context: &ExecutionContext, statement: &ParsedSql) -> Result<ExecuteResult> {
    let server = context.sessions().server()?;
    let assignment = match &statement.change {
        Some(Change::Set { key, value }) => Assignment::parse(key, value, server.is_impala())?,
        _ => None,
    };
    let Some(assignment) = assignment else {
        return execute_on_any_server(context, statement).await;
    };
    let result = match assignment.for_server() {
        Some(sql) => {
            execute_on_any_server(context, &ParsedSql::parse(&sql, server.dialect())?).await?
        }
        None => {
            let columns = ["option", "value"].map(|name| Column::of_type(name, Some(STRING_TYPE)));
            ExecuteResult::Whole(Layout::new(columns.into()), Vec::new())
        }
    };
    context
        .sessions()
        .update_config(|config| config.with(assignment))?;
    Ok(result)
}

/// Runs a statement of the driver's own, and gives the texts of each of its rows.
pub async fn query_texts(context: &ExecutionContext, sql: &str) -> Result<Vec<Vec<String>>> {
    let statement = ParsedSql::parse(sql, context.sessions().dialect()?)?;
    execute(context, &statement).await?.into_texts().await
}

async fn execute_on_any_server(
    context: &ExecutionContext,
    statement: &ParsedSql,
) -> Result<ExecuteResult> {
    let attempts = &AtomicU64::new(0);
    let in_session = |session| async move {
        loop {
            match execute_in_session(context, &session, statement, attempts).await {
                // Impala refuses a cache for rewinding that is too large, before it runs anything.
                Err(error)
                    if may_rewind(context, statement)
                        && session.cache.result_cache.shrinks(&error) => {}
                result => return result,
            }
        }
    };
    execute_with_failover(
        context.sessions(),
        statement.effect,
        &context.warnings,
        in_session,
    )
    .await
}

fn may_rewind(context: &ExecutionContext, statement: &ParsedSql) -> bool {
    context.options.scrollable && statement.effect == Effect::Reads
}

async fn execute_in_session(
    context: &ExecutionContext,
    session: &Arc<Session>,
    statement: &ParsedSql,
    attempts: &AtomicU64,
) -> Result<ExecuteResult> {
    let count = |mem_limit: Option<u64>| {
        let mut statistics = context.statistics.lock();
        statistics.retries += u64::from(attempts.fetch_add(1, Ordering::Relaxed) > 0);
        statistics.memory_limits.extend(mem_limit);
    };
    let is_query = statement.effect == Effect::Reads && !statement.is_listing;
    if !(is_query && session.server.takes_memory_limits()) {
        count(None);
        return attempt(context, session, statement, None).await;
    }
    let query = Query {
        sql: &statement.text,
        session,
        database: context.sessions().database(),
        config: &context.sessions().config(),
        services: &context.shared.impala,
        warnings: &context.warnings,
    };
    let under_limit = |text, mem_limit| async move {
        count(mem_limit);
        let annotated = ParsedSql {
            text,
            ..statement.clone()
        };
        attempt(context, session, &annotated, mem_limit).await
    };
    Box::pin(execute_with_retry(query, under_limit)).await
}

/// Sends the statement once, and keeps the books on what it may have changed.
async fn attempt(
    context: &ExecutionContext,
    session: &Arc<Session>,
    statement: &ParsedSql,
    mem_limit: Option<u64>,
) -> Result<ExecuteResult> {
    let overlay = Overlay {
        timeout: context.options.timeout,
        mem_limit,
        is_reread: may_rewind(context, statement),
    };
    let request = execute_request(session, statement, overlay);
    let (sessions, is_write) = (context.sessions(), statement.effect == Effect::Writes);
    let database = statement.change.as_ref().and_then(|_| sessions.database());
    let may_send = || {
        context.cancel.may_send(is_write)?;
        if is_write {
            context.shared.write_sent();
        }
        statement
            .change
            .iter()
            .for_each(|change| sessions.change_sent(change));
        Ok(())
    };
    let started = Operation::start_if(session, &request, &context.monitor, may_send, |op| {
        context.attach(op)
    });
    let result = match started.await {
        Ok(operation) => first_result(context, &operation, statement).await,
        Err(error) if is_write => Err(error),
        Err(error) => Err(session.of_harmless_request(error)),
    };
    let error = match result {
        Ok(result) => {
            if let ExecuteResult::Count(changed) = result {
                context.statistics.lock().rows += changed;
            }
            sessions.change_succeeded(statement, session.server.dialect());
            return Ok(result);
        }
        Err(error) => context.with_detail(error).await,
    };
    let had_no_effect = matches!(
        error.kind,
        ErrorKind::Server | ErrorKind::NotExecuted | ErrorKind::Authentication
    );
    if had_no_effect && is_write {
        context.cancel.write_failed();
        context.shared.write_failed();
    }
    // The caller is told that a new session will not have what a lost one may have had.
    let is_settled = had_no_effect || session.close_reason().is_some();
    if let Some(change) = statement.change.as_ref().filter(|_| is_settled) {
        sessions.change_failed(change, database);
    }
    Err(error)
}

async fn first_result(
    context: &ExecutionContext,
    operation: &Arc<Operation>,
    statement: &ParsedSql,
) -> Result<ExecuteResult> {
    context.warnings.extend(operation.warnings.iter().cloned());
    let expected = match statement.effect {
        Effect::Reads => Expected::Rows,
        _ if statement.is_command => Expected::Output,
        _ => Expected::Unknown,
    };
    match follow(
        operation,
        expected,
        context.fetch_options(statement.is_listing),
    )
    .await?
    {
        ExecuteResult::Rows(layout, mut fetcher) if statement.effect == Effect::Reads => {
            // The first fetch may still fail, and then the query may run again.
            fetcher.is_empty().await?;
            Ok(ExecuteResult::Rows(layout, fetcher))
        }
        ExecuteResult::Count(_)
            if statement.changes_rows && operation.session.server.counts_at_close() =>
        {
            Ok(ExecuteResult::Count(
                count_at_close(context, operation).await,
            ))
        }
        result => Ok(result),
    }
}

/// The write is done, so a failure to count it must not look like its own.
async fn count_at_close(context: &ExecutionContext, operation: &Operation) -> u64 {
    let (count, rejected) = impala_counts(operation).await.unwrap_or_default();
    if rejected > 0 {
        context.warnings.push(format!(
            "The table rejected {rejected} rows, as Kudu does for a duplicate or missing key; \
             the query log has the reason"
        ));
    }
    count.unwrap_or_else(|| {
        let warning = "The statement succeeded, but the server gave no count of its rows";
        context.warnings.push(warning.to_owned());
        0
    })
}
