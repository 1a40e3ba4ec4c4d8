//! The session's database, catalog, quoting and client information.

use std::sync::Arc;

use super::run::ExecutionContext;
use super::{BlockingTask, Connection};
use crate::error::{Error, ErrorKind, Result};
use crate::session::ExecuteResult;
use crate::sql::{Dialect, ParsedSql, Syntax, quote_name, quote_name_if_needed, string_literal};
use crate::wire::{Map, SetClientInfo, Values};

impl Connection {
    /// Asks the server only when a statement has left the answer in doubt.
    pub fn schema(self: &Arc<Self>) -> BlockingTask<String> {
        self.job(|this| async move {
            let server = this.server()?;
            let known = this.state.lock().journal.database.clone();
            if let Some(name) = known.filter(|_| server.schema_follows_use()) {
                return Ok(name);
            }
            let name = this.first_cell(server.schema_query()).await?;
            let keeps_case = server.dialect().is_standard();
            Ok(if keeps_case {
                name
            } else {
                name.to_lowercase()
            })
        })
    }

    pub fn set_schema(self: &Arc<Self>, name: String) -> BlockingTask<()> {
        self.job(|this| async move { this.switch(this.server()?.schema_command(), &name).await })
    }

    pub fn catalog(self: &Arc<Self>) -> BlockingTask<String> {
        self.job(|this| async move {
            match this.server()?.catalog_query() {
                Some(sql) => this.first_cell(sql).await,
                None => Ok(String::new()),
            }
        })
    }

    /// JDBC has a driver ignore this where it cannot be done.
    pub fn set_catalog(self: &Arc<Self>, name: String) -> BlockingTask<()> {
        self.job(|this| async move {
            match this.server()?.catalog_command() {
                Some(verb) if !name.is_empty() => this.switch(verb, &name).await,
                _ => Ok(()),
            }
        })
    }

    /// A string, for SQL that the application puts together.
    pub fn quote_literal(self: &Arc<Self>, text: String) -> BlockingTask<String> {
        self.job(|this| async move {
            let syntax = match this.server()?.dialect() {
                Dialect::Spark => {
                    ExecutionContext::internal(&this)
                        .syntax_for("", true)
                        .await?
                }
                dialect => Syntax::current(dialect),
            };
            string_literal(&text, syntax)
        })
    }

    pub fn quote_name(&self, name: &str, always: bool) -> Result<String> {
        quote_name_if_needed(name, always, self.server()?.dialect())
    }

    pub fn client_info(&self) -> Map<String> {
        self.state.lock().client_info.clone()
    }

    /// A server without the call is no failure: the information is only for its operators.
    pub fn set_client_info(self: &Arc<Self>, info: Map<String>) -> BlockingTask<()> {
        self.job(|this| async move {
            let (session, _) = this.live_session().await?;
            let request = SetClientInfo {
                session: session.handle.clone(),
                info: info.clone(),
            };
            match session.ask(&request).await {
                Err(error) if !matches!(error.kind, ErrorKind::Unsupported | ErrorKind::Server) => {
                    return Err(error);
                }
                _ => this.state.lock().client_info = info,
            }
            Ok(())
        })
    }

    async fn switch(self: &Arc<Self>, verb: &str, name: &str) -> Result<()> {
        let sql = format!("{verb} {}", quote_name(name, self.server()?.dialect())?);
        self.run_own(&sql).await.map(drop)
    }

    async fn run_own(self: &Arc<Self>, sql: &str) -> Result<ExecuteResult> {
        let statement = ParsedSql::parse(sql, self.server()?.dialect())?;
        ExecutionContext::internal(self).perform(&statement).await
    }

    async fn first_cell(self: &Arc<Self>, sql: &str) -> Result<String> {
        if let ExecuteResult::Rows(_, mut fetcher) = self.run_own(sql).await? {
            let set = fetcher.next().await?.response.reply;
            if let (1.., Some(Values::Text(texts))) =
                (set.rows(), set.columns.first().map(|c| &c.values))
            {
                return Ok(String::from_utf8_lossy(texts.get(0)).into_owned());
            }
        }
        Err(Error::new(
            ErrorKind::Server,
            format!("The server gave no answer to {sql}"),
        ))
    }
}
