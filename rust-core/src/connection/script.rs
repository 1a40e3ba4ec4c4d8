//! Runs the statements of one call, when it holds several.

use std::collections::VecDeque;
use std::sync::Arc;

use super::failover::given_up;
use super::prepare::Values;
use super::queue::ResultQueue;
use super::run::ExecutionContext;
use super::{Connection, Statement};
use crate::error::{Error, ErrorKind, Result};
use crate::session::{ExecuteResult, Operation};
use crate::settings::Key;
use crate::sql::{self, Effect};

/// The results that come after an execution's own.
#[derive(Default)]
pub struct LaterResults {
    results: VecDeque<ExecuteResult>,
    /// The last statement's, whose rows are still on the server.
    operation: Option<Arc<Operation>>,
}

impl LaterResults {
    pub fn is_empty(&self) -> bool {
        self.results.is_empty()
    }
}

impl Connection {
    pub(super) fn split<'a>(&self, sql: &'a str) -> Result<Vec<&'a str>> {
        if self.config().text(Key::Mode).is_some() {
            return Ok(vec![sql]);
        }
        sql::check_length(sql)?;
        Ok(sql::split_statements(sql, self.server()?.dialect()))
    }
}

impl ExecutionContext {
    /// Every statement has ended before the first result is given, so no failure can go unseen.
    pub(super) async fn script(
        &self,
        parts: &[&str],
        values: Option<Values>,
        queue: &ResultQueue,
    ) -> Result<()> {
        let count = parts.len();
        let config = self.connection.config();
        if !config.flag(Key::AllowMultiQueries) {
            let message = format!(
                "The text holds {count} statements, and none was run; \
                 send them one by one, or add allowMultiQueries=true to the URL"
            );
            return Err(Error::new(ErrorKind::Syntax, message));
        }
        let dialect = self.connection.server()?.dialect();
        let (mut values, mut skipped) = (values.map(Vec::into_iter), 0);
        let mut statements = Vec::with_capacity(count);
        for &sql in parts {
            let markers = sql::parameter_count(sql, dialect);
            let own: Option<Values> = values.as_mut().map(|all| all.take(markers).collect());
            // A bad value must be found before anything is stored.
            let checked = self.prepared(sql, own.as_ref()).await;
            checked.map_err(|error| renumbered(error, skipped))?;
            statements.push((sql, own));
            skipped += markers;
        }
        let (mut results, mut room) = (VecDeque::new(), config.reply_limit());
        for (number, (sql, values)) in (1..).zip(statements) {
            self.cancel.name_write(format!("Statement {number}"));
            let is_last = number == count;
            let ran = self.to_its_end(sql, values.as_ref(), is_last, &mut room);
            results.push_back(ran.await.map_err(|error| {
                let earlier = if number > 1 {
                    ", and those before it have run"
                } else {
                    ""
                };
                error
                    .reworded(|why| format!("Statement {number} of {count} failed{earlier}: {why}"))
            })?);
        }
        let first = results.pop_front().expect("there are several statements");
        let operation = self.cancel.operation();
        *self.later.lock() = LaterResults { results, operation };
        self.deliver(first, queue).await
    }

    /// The rows of any but the last statement are read whole, since the next may drop their table.
    async fn to_its_end(
        &self,
        sql: &str,
        values: Option<&Values>,
        is_last: bool,
        room: &mut usize,
    ) -> Result<ExecuteResult> {
        // An earlier statement may have changed how literals are written.
        let statement = self.prepared(sql, values).await?;
        match self.perform(&statement).await? {
            ExecuteResult::Rows(layout, fetcher) if !is_last => {
                match fetcher.read_all(room).await {
                    Ok(rows) => Ok(ExecuteResult::Whole(layout, rows)),
                    Err(error) => Err(given_up(self.with_detail(error).await, statement.effect)),
                }
            }
            result => Ok(result),
        }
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

impl Statement {
    /// The next statement's result, which takes over those after it.
    pub fn next_result(&self) -> Option<Statement> {
        let mut later = std::mem::take(&mut *self.run.later.lock());
        let result = later.results.pop_front()?;
        self.run.cancel.let_go();
        let (connection, options) = (&self.run.connection, self.run.options);
        Some(Statement::spawn(connection, options, |run, queue| {
            later
                .operation
                .iter()
                .for_each(|last| run.cancel.keep(last));
            *run.later.lock() = later;
            async move { run.deliver_rows(result, Effect::Reads, &queue).await }
        }))
    }
}
