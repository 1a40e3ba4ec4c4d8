//! Runs one statement until it has ended or has its first rows. Every retry happens here, so no row
//! that was delivered is ever repeated.

use std::sync::Arc;

use super::failover::Failover;
use super::memory::Memory;
use super::run::ExecutionContext;
use crate::batch::{Column, Layout};
use crate::error::{ErrorKind, Result};
use crate::session::{ExecuteResult, Expected, Operation, Overlay, Session};
use crate::settings::{Assignment, Key};
use crate::sql::{Change, Effect, ParsedSql};

const STRING_TYPE: i32 = 7;

impl ExecutionContext {
    pub async fn perform(&self, statement: &ParsedSql) -> Result<ExecuteResult> {
        let server = self.connection.server()?;
        let assignment = match &statement.change {
            Some(Change::Set { key, value }) => Assignment::parse(key, value, server.is_impala())?,
            _ => None,
        };
        let Some(assignment) = assignment else {
            return self.on_some_server(statement).await;
        };
        let result = match assignment.for_server() {
            Some(sql) => {
                self.on_some_server(&ParsedSql::parse(&sql, server.dialect())?)
                    .await?
            }
            None => ExecuteResult::Whole(
                Layout::new(
                    ["option", "value"]
                        .map(|name| Column::of_type(name, Some(STRING_TYPE)))
                        .into(),
                ),
                Vec::new(),
            ),
        };
        let mut state = self.connection.state.lock();
        state.config = Arc::new(state.config.with(assignment)?);
        Ok(result)
    }

    async fn on_some_server(&self, statement: &ParsedSql) -> Result<ExecuteResult> {
        let mut failover = Failover::new(self, statement.effect);
        loop {
            let session = failover.session().await?;
            let needs_memory = session.server.takes_memory_limits()
                && statement.effect == Effect::Reads
                && !statement.is_listing;
            let result = match needs_memory {
                true => self.with_enough_memory(&session, statement).await,
                false => self.attempt(&session, statement, None).await,
            };
            match result {
                Err(error) if self.rereads(statement) && session.shrinks_cache(&error) => {}
                Err(error) => failover.failed(error)?,
                result => return result,
            }
        }
    }

    fn rereads(&self, statement: &ParsedSql) -> bool {
        self.options.scrollable && statement.effect == Effect::Reads
    }

    async fn with_enough_memory(
        &self,
        session: &Arc<Session>,
        statement: &ParsedSql,
    ) -> Result<ExecuteResult> {
        let mut memory = Memory::plan(self, session, &statement.text).await;
        let mut annotated = statement.clone();
        loop {
            annotated.text = memory.annotated_sql();
            match self.attempt(session, &annotated, memory.limit).await {
                Err(error) => memory.failed(error)?,
                result => {
                    memory.succeeded();
                    return result;
                }
            }
        }
    }

    async fn attempt(
        &self,
        session: &Arc<Session>,
        statement: &ParsedSql,
        mem_limit: Option<u64>,
    ) -> Result<ExecuteResult> {
        let overlay = Overlay {
            timeout: self.options.timeout,
            mem_limit,
            is_reread: self.rereads(statement),
        };
        let request = session.execute_request(statement, overlay);
        let is_write = statement.effect == Effect::Writes;
        let database = self.connection.state.lock().journal.database.clone();
        let may_send = || {
            self.cancel.may_send(is_write)?;
            self.connection.sending(statement);
            Ok(())
        };
        let result = match session
            .begin_if(&request, may_send, |op| self.cancel.keep(op))
            .await
        {
            Ok(operation) => self.follow(&operation, statement).await,
            Err(error) if is_write => Err(error),
            Err(error) => Err(session.of_harmless_request(error)),
        };
        match result {
            Ok(result) => {
                self.connection.succeeded(statement, session);
                Ok(result)
            }
            Err(error) => {
                let error = self.with_detail(error).await;
                let had_no_effect = matches!(
                    error.kind,
                    ErrorKind::Server | ErrorKind::NotExecuted | ErrorKind::Authentication
                );
                if had_no_effect && is_write {
                    self.cancel.write_failed();
                    self.connection.transaction.write_failed();
                }
                // The caller is told that a new session will not have what a lost one may have had.
                let is_settled = had_no_effect || session.close_reason().is_some();
                if let Some(change) = statement.change.as_ref().filter(|_| is_settled) {
                    let journal = &mut self.connection.state.lock().journal;
                    journal.withdraw(change);
                    if matches!(change, Change::Use(_)) {
                        journal.database = database;
                    }
                }
                Err(error)
            }
        }
    }

    async fn follow(
        &self,
        operation: &Arc<Operation>,
        statement: &ParsedSql,
    ) -> Result<ExecuteResult> {
        self.warnings
            .lock()
            .extend(operation.warnings.iter().cloned());
        let expected = match statement.effect {
            Effect::Reads => Expected::Rows,
            _ if statement.is_command => Expected::Output,
            _ => Expected::Unknown,
        };
        match operation
            .follow(expected, self.fetch_options(statement.is_listing))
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
                // The write is done, so a failure to count it must not look like its own.
                let (count, rejected) = operation.impala_counts().await.unwrap_or_default();
                if rejected > 0 {
                    self.warn(format!(
                        "The table rejected {rejected} rows, as Kudu does for a duplicate or \
                         missing key; the query log has the reason"
                    ));
                }
                Ok(ExecuteResult::Count(count.unwrap_or_else(|| {
                    self.warn(
                        "The statement succeeded, but the server gave no count of its rows"
                            .to_owned(),
                    );
                    0
                })))
            }
            result => {
                self.warnings
                    .lock()
                    .extend(operation.late_warning.lock().take());
                Ok(result)
            }
        }
    }
}

impl super::Connection {
    fn sending(&self, statement: &ParsedSql) {
        if statement.effect == Effect::Writes {
            self.transaction.write_sent();
        }
        if let Some(change) = &statement.change {
            self.state.lock().journal.sending(change);
        }
    }

    fn succeeded(&self, statement: &ParsedSql, session: &Session) {
        let Some(change) = &statement.change else {
            return;
        };
        let mut state = self.state.lock();
        state.journal.record(statement, session.server.dialect());
        state.config = Arc::new(match change {
            Change::Use(_) => state.config.without_set(&[Key::Database]),
            Change::Reset => state.config.with_options_cleared(),
            _ => return,
        });
    }
}
