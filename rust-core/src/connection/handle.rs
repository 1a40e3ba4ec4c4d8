//! The connection's methods. Each starts its work on the shared runtime, and gives a handle to wait on.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::transaction::Transaction;
use super::{attributes, metadata, open, tokens};
use crate::batch::{Column, Layout};
use crate::catalog::{MetadataRequest, TypeCodes, constant_rows};
use crate::error::Result;
use crate::session::{InfoValue, ServerInfo, ping};
use crate::settings::{Config, Key};
use crate::sql::{Value, quote_name_if_needed};
use crate::statement::{
    self, Batch, ExecutionContext, Options, Outcome, Parameters, Rows, Shared, Statement,
};
use crate::task::BlockingTask;
use crate::transport::ConnectStep;

/// A session on one server at a time, which moves to another when that one fails.
///
/// Any number of threads may use it at once. Dropping it closes it, without waiting.
pub struct Connection {
    shared: Arc<Shared>,
    transaction: Transaction,
}

/// Opening and closing.
impl Connection {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            transaction: Transaction::default(),
        }
    }

    /// Opens the first session and runs `initFile`. The URL's `loginTimeout` wins over this one.
    pub fn open(&self, login_timeout: Option<Duration>) -> BlockingTask<()> {
        self.shared
            .spawn(|shared| open::open(shared, login_timeout))
    }

    /// The steps of connecting so far, for finding the one that fails.
    pub fn steps(&self) -> Vec<ConnectStep> {
        self.shared.sessions.steps()
    }

    /// Whether the server would take a statement in this very session. It never opens another.
    pub fn is_valid(&self, limit: Option<Duration>) -> BlockingTask<bool> {
        self.shared.spawn(|shared| async move {
            let asked = async { ping(&shared.sessions.current()?).await };
            let answer = timeout(limit.unwrap_or(Duration::MAX), asked).await;
            Ok(matches!(answer, Ok(Ok(()))))
        })
    }

    /// The driver closes a connection itself when its state cannot be carried over.
    pub fn is_closed(&self) -> bool {
        self.shared.sessions.is_closed()
    }

    /// Ends the session, whether or not anyone waits for that.
    pub fn close(&self) -> BlockingTask<()> {
        let is_first = self.shared.sessions.begin_close();
        let closing = self.shared.spawn(|shared| async move {
            if is_first {
                shared.sessions.finish_close().await;
            }
            Ok(())
        });
        closing.detached()
    }

    /// Drops the socket at once, also while a close is waiting.
    pub fn abort(&self) {
        self.shared.sessions.abort();
    }
}

/// Statements.
impl Connection {
    /// Runs a query, and blocks until it has its first rows.
    pub fn query(&self, sql: &str, values: &[Value]) -> Result<Rows> {
        let values = values.iter().cloned().map(Some).collect();
        Rows::of(self.execute(sql.to_owned(), Some(values), Options::default()))
    }

    /// Starts any statement. With no `values`, a `?` is not a parameter.
    pub fn execute(&self, sql: String, values: Option<Parameters>, options: Options) -> Statement {
        Statement::spawn(&self.shared, options, |context, queue| async move {
            statement::run_sql(&context, &sql, values, &queue).await
        })
    }

    /// Starts a batch, whose inserts are merged. It stops at its first failure.
    pub fn execute_batch(&self, batch: Batch, options: Options) -> Statement {
        // Its only rows are the answers to the driver's own questions.
        let options = Options {
            max_rows: 0,
            ..options
        };
        Statement::spawn(&self.shared, options, |context, queue| async move {
            statement::run_batch(&context, batch).await?;
            queue.announce(Outcome::Count(0));
            Ok(())
        })
    }

    /// Finds a query's columns without reading its rows. Anything that may write is not run.
    pub fn describe(&self, sql: String, values: Parameters, options: Options) -> Statement {
        Statement::spawn(&self.shared, options, |context, queue| async move {
            queue.announce(statement::describe(&context, &sql, values).await?);
            Ok(())
        })
    }

    /// The statements of a file, by the rules of `initFile`.
    pub fn split_script(&self, bytes: &[u8]) -> Result<Vec<String>> {
        statement::split_file(&self.shared.sessions, bytes)
    }

    /// The `?` in `sql` that are parameters, in this server's dialect.
    pub fn parameter_count(&self, sql: &str) -> Result<usize> {
        statement::parameter_count(&self.shared.sessions, sql)
    }

    /// The text that would be sent, with escapes such as `{fn ...}` translated.
    pub fn native_sql(&self, sql: String) -> BlockingTask<String> {
        self.shared.spawn(|shared| async move {
            let syntax =
                statement::syntax_for(&ExecutionContext::internal(&shared), &sql, false).await?;
            Ok(statement::prepare_with(&shared.sessions, &sql, None, true, syntax)?.text)
        })
    }

    /// A string literal, for SQL that the application puts together.
    pub fn quote_literal(&self, text: String) -> BlockingTask<String> {
        self.shared
            .spawn(|shared| attributes::quote_literal(shared, text))
    }

    /// The same for a name. Unless `always`, a plain word stays as it is.
    pub fn quote_name(&self, name: &str, always: bool) -> Result<String> {
        quote_name_if_needed(name, always, self.shared.sessions.dialect()?)
    }
}

/// Metadata.
impl Connection {
    /// One fact about the server.
    pub fn server_info(&self, wanted: ServerInfo) -> BlockingTask<InfoValue> {
        self.shared
            .spawn(|shared| metadata::ask_server(shared, wanted))
    }

    /// Starts a listing. Without `type_codes`, a column's `DATA_TYPE` is what the server sent.
    pub fn metadata(&self, request: MetadataRequest, type_codes: Option<TypeCodes>) -> Statement {
        Statement::spawn(
            &self.shared,
            Options::default(),
            |context, queue| async move { metadata::list(&context, &request, type_codes, &queue).await },
        )
    }

    /// A result that no server is asked for, of texts, whole numbers and booleans.
    pub fn constant_rows(&self, columns: Vec<Column>, rows: &[Vec<Value>]) -> Statement {
        let (set, layout) = (
            constant_rows(&columns, rows),
            Arc::new(Layout::new(columns)),
        );
        Statement::spawn(
            &self.shared,
            Options::default(),
            |context, queue| async move {
                queue.announce(Outcome::Rows(layout.clone()));
                statement::lay_out(&context, &layout, &set, set.rows(), &queue).await
            },
        )
    }
}

/// Attributes.
impl Connection {
    /// As it stands now, after every `SET` and every reload of `conf.properties`.
    pub fn config(&self) -> Arc<Config> {
        self.shared.sessions.config()
    }

    /// The current database. The server is asked only when a statement has left that in doubt.
    pub fn schema(&self) -> BlockingTask<String> {
        self.shared.spawn(attributes::schema)
    }

    /// Changes the current database.
    pub fn set_schema(&self, name: String) -> BlockingTask<()> {
        self.shared
            .spawn(|shared| attributes::set_schema(shared, name))
    }

    /// Empty where the server has no catalogs.
    pub fn catalog(&self) -> BlockingTask<String> {
        self.shared.spawn(attributes::catalog)
    }

    /// Does nothing where the server cannot change it.
    pub fn set_catalog(&self, name: String) -> BlockingTask<()> {
        self.shared
            .spawn(|shared| attributes::set_catalog(shared, name))
    }

    /// What the server's operators are told of this client.
    pub fn client_info(&self) -> BTreeMap<String, String> {
        self.shared.sessions.client_info()
    }

    /// Replaces that. A server without the call is no failure.
    pub fn set_client_info(&self, info: BTreeMap<String, String>) -> BlockingTask<()> {
        self.shared
            .spawn(|shared| attributes::set_client_info(shared, info))
    }

    /// The rows in each fetch, if the settings fix them.
    pub fn fetch_size(&self) -> Option<u64> {
        let rows = self.shared.sessions.config().number(Key::FetchSize);
        rows.filter(|&rows| rows > 0)
    }

    /// The longest that the server may stay silent while a reply is due.
    pub fn network_timeout(&self) -> Option<Duration> {
        self.shared.sessions.network_timeout()
    }

    /// Changes that, also for the calls under way.
    pub fn set_network_timeout(&self, timeout: Option<Duration>) {
        self.shared.sessions.set_network_timeout(timeout);
    }

    /// The connection's own since the last call, such as that it has moved to another server.
    pub fn take_warnings(&self) -> Vec<String> {
        self.shared.sessions.warnings.take()
    }
}

/// The servers commit each statement at once. Pools and frameworks still need to turn auto-commit
/// off, so that is allowed, and a rollback that comes too late says so.
impl Connection {
    /// True until it is turned off.
    pub fn auto_commit(&self) -> bool {
        self.transaction.auto_commit()
    }

    /// Turning it off holds nothing back.
    pub fn set_auto_commit(&self, on: bool) {
        self.transaction.set_auto_commit(on, &self.shared);
    }

    /// Fails only in auto-commit mode.
    pub fn commit(&self) -> Result<()> {
        self.transaction.commit(&self.shared)
    }

    /// Fails also if anything was written since the last commit or rollback.
    pub fn rollback(&self) -> Result<()> {
        self.transaction.rollback(&self.shared)
    }
}

/// Delegation tokens, which a server issues to a client that has authenticated with Kerberos.
impl Connection {
    /// A new token, with which another process can connect as `owner`.
    pub fn delegation_token(&self, owner: String, renewer: String) -> BlockingTask<String> {
        self.shared
            .spawn(|shared| tokens::issue(shared, owner, renewer))
    }

    /// Extends a token's life.
    pub fn renew_token(&self, token: String) -> BlockingTask<()> {
        self.shared.spawn(|shared| tokens::renew(shared, token))
    }

    /// Ends it.
    pub fn cancel_token(&self, token: String) -> BlockingTask<()> {
        self.shared.spawn(|shared| tokens::cancel(shared, token))
    }
}

/// For the layer that blocks on a connection.
#[cfg(feature = "record-batch")]
impl Connection {
    pub(crate) fn dialect(&self) -> Result<crate::sql::Dialect> {
        self.shared.sessions.dialect()
    }

    pub(crate) fn syntax(&self) -> BlockingTask<crate::sql::Syntax> {
        self.shared.spawn(|shared| async move {
            statement::syntax_for(&ExecutionContext::internal(&shared), "", true).await
        })
    }

    pub(crate) fn warn(&self, warning: String) {
        self.shared.sessions.warnings.push(warning);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if !self.is_closed() {
            self.close();
        }
    }
}
