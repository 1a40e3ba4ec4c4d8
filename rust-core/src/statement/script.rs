//! Runs the statements of one call, when it holds several.

use std::collections::VecDeque;

use super::context::{ExecutionContext, LaterResults};
use super::deliver::deliver;
use super::execute::execute;
use super::prepare::{Parameters, prepare};
use super::queue::ResultQueue;
use crate::error::{Error, ErrorKind, Result};
use crate::failover::given_up;
use crate::session::ExecuteResult;
use crate::settings::Key;
use crate::sql;

/// Every statement has ended before the first result is given, so no failure can go unseen.
pub(super) async fn run_script(
    context: &ExecutionContext,
    parts: &[&str],
    values: Option<Parameters>,
    queue: &ResultQueue,
) -> Result<()> {
    let count = parts.len();
    let config = context.sessions().config();
    if !config.flag(Key::AllowMultiQueries) {
        let message = format!(
            "The text holds {count} statements, and none was run; \
                 send them one by one, or add allowMultiQueries=true to the URL"
        );
        return Err(Error::new(ErrorKind::Syntax, message));
    }
    let dialect = context.sessions().dialect()?;
    let (mut values, mut skipped) = (values.map(Vec::into_iter), 0);
    let mut statements = Vec::with_capacity(count);
    for &sql in parts {
        let markers = sql::parameter_count(sql, dialect);
        let own: Option<Parameters> = values.as_mut().map(|all| all.take(markers).collect());
        // A bad value must be found before anything is stored.
        let checked = prepare(context, sql, own.as_ref()).await;
        checked.map_err(|error| renumbered(error, skipped))?;
        statements.push((sql, own));
        skipped += markers;
    }
    let (mut results, mut room) = (VecDeque::new(), config.reply_limit());
    for (number, (sql, values)) in (1..).zip(statements) {
        context.cancel.name_write(format!("Statement {number}"));
        let is_last = number == count;
        let ran = to_its_end(context, sql, values.as_ref(), is_last, &mut room);
        results.push_back(ran.await.map_err(|error| {
            let earlier = if number > 1 {
                ", and those before it have run"
            } else {
                ""
            };
            error.reworded(|why| format!("Statement {number} of {count} failed{earlier}: {why}"))
        })?);
    }
    let first = results.pop_front().expect("there are several statements");
    let operation = context.cancel.operation();
    *context.later.lock() = LaterResults { results, operation };
    deliver(context, first, queue).await
}

/// The rows of any but the last statement are read whole, since the next may drop their table.
async fn to_its_end(
    context: &ExecutionContext,
    sql: &str,
    values: Option<&Parameters>,
    is_last: bool,
    room: &mut usize,
) -> Result<ExecuteResult> {
    // An earlier statement may have changed how literals are written.
    let statement = prepare(context, sql, values).await?;
    match execute(context, &statement).await? {
        ExecuteResult::Rows(layout, fetcher) if !is_last => match fetcher.read_all(room).await {
            Ok(rows) => Ok(ExecuteResult::Whole(layout, rows)),
            Err(error) => Err(given_up(context.with_detail(error).await, statement.effect)),
        },
        result => Ok(result),
    }
}

/// Parameters are numbered across the statements.
fn renumbered(error: Error, skipped: usize) -> Error {
    error.reworded(|why| {
        let own = why.strip_prefix("Parameter ").and_then(|rest| {
            let (number, rest) = rest.split_once(' ')?;
            Some((number.parse::<usize>().ok()?, rest))
        });
        own.map_or(why.to_owned(), |(number, rest)| {
            format!("Parameter {} {rest}", number + skipped)
        })
    })
}
