//! From the application's text and values to the statements that are sent.

use std::sync::Arc;

use super::failover::Failover;
use super::queue::{Outcome, ResultQueue};
use super::run::ExecutionContext;
use super::{BlockingTask, Connection, Options, Statement};
use crate::error::{ErrorKind, Result};
use crate::runtime::block_if_long;
use crate::session::ExecuteResult;
use crate::settings::Key;
use crate::sql::{self, Effect, ParsedSql, Syntax, Value};

/// A prepared statement's values, in order. `None` is one that was never set.
pub type Values = Vec<Option<Value>>;

impl Connection {
    /// With no `values`, a `?` is not a parameter.
    pub fn execute(
        self: &Arc<Self>,
        sql: String,
        values: Option<Values>,
        options: Options,
    ) -> Statement {
        Statement::spawn(self, options, |run, queue| async move {
            let parts = block_if_long(sql.len(), || run.connection.split(&sql))?;
            if parts.len() > 1 {
                return run.script(&parts, values, &queue).await;
            }
            let statement = run.prepared(&sql, values.as_ref()).await?;
            let result = run.perform(&statement).await?;
            run.deliver_rows(result, statement.effect, &queue).await
        })
    }

    /// Finds a query's columns without reading its rows. Anything that may write is not run.
    pub fn describe(self: &Arc<Self>, sql: String, values: Values, options: Options) -> Statement {
        Statement::spawn(self, options, |run, queue| async move {
            if run.connection.split(&sql)?.len() > 1 {
                queue.announce(Outcome::Count(0));
                return Ok(());
            }
            let syntax = run.syntax_for(&sql, true).await?;
            let values = values
                .into_iter()
                .map(|value| value.or(Some(Value::Placeholder)))
                .collect();
            let statement = run
                .connection
                .prepare(&sql, Some(&values), options.escapes, syntax)?;
            describe(&run, statement, syntax, &queue).await
        })
    }

    pub fn parameter_count(&self, sql: &str) -> Result<usize> {
        let (parts, dialect) = (self.split(sql)?, self.server()?.dialect());
        Ok(parts
            .iter()
            .map(|sql| sql::parameter_count(sql, dialect))
            .sum())
    }

    pub fn native_sql(self: &Arc<Self>, sql: String) -> BlockingTask<String> {
        self.job(|this| async move {
            let syntax = ExecutionContext::internal(&this)
                .syntax_for(&sql, false)
                .await?;
            Ok(this.prepare(&sql, None, true, syntax)?.text)
        })
    }

    pub(super) fn prepare(
        &self,
        sql: &str,
        values: Option<&Values>,
        escapes: bool,
        syntax: Syntax,
    ) -> Result<ParsedSql> {
        let bound = values
            .map(|values| block_if_long(sql.len(), || sql::bind(sql, values, syntax)))
            .transpose()?;
        let sql = bound.as_deref().unwrap_or(sql);
        if self.config().text(Key::Mode).is_some() {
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
}

impl ExecutionContext {
    pub(super) async fn prepared(&self, sql: &str, values: Option<&Values>) -> Result<ParsedSql> {
        let has_values = values.is_some_and(|values| !values.is_empty());
        let syntax = self.syntax_for(sql, has_values).await?;
        let statement = self
            .connection
            .prepare(sql, values, self.options.escapes, syntax)?;
        if !has_values {
            return Ok(statement);
        }
        let length = statement.text.len();
        Ok(block_if_long(length, || {
            sql::for_bound_values(statement, syntax)
        }))
    }

    /// An older server's version costs a call, so it is found only when a literal depends on it.
    pub(super) async fn syntax_for(&self, sql: &str, has_values: bool) -> Result<Syntax> {
        if !has_values && !sql.contains('{') {
            return Ok(Syntax::current(self.connection.server()?.dialect()));
        }
        let mut failover = Failover::new(self, Effect::Reads);
        loop {
            match failover.session().await?.syntax().await {
                // The statement itself has not been sent.
                Err(error) if error.kind == ErrorKind::Broken => {
                    failover.failed(error.into_kind(ErrorKind::NotExecuted))?
                }
                Err(error) => failover.failed(error)?,
                syntax => return syntax,
            }
        }
    }
}

async fn describe(
    run: &ExecutionContext,
    mut statement: ParsedSql,
    syntax: Syntax,
    queue: &ResultQueue,
) -> Result<()> {
    let mut outcome = Outcome::Count(0);
    if statement.effect == Effect::Reads {
        if !statement.is_listing {
            statement.text = sql::without_rows(&statement.text, syntax.dialect);
        }
        if let ExecuteResult::Rows(layout, _) = run.perform(&statement).await? {
            outcome = Outcome::Rows(Arc::new(layout));
        }
    }
    queue.announce(outcome);
    Ok(())
}
