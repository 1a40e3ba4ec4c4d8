//! One blocking call on a connection, and its waits.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use arrow_schema::Schema;

use super::cancel::{Cancel, Watch};
use crate::batch::Column;
use crate::catalog::MetadataRequest;
use crate::connection::Connection;
use crate::error::{Error, ErrorKind, Result};
use crate::process::ProcessBound;
use crate::sql::{Dialect, Value};
use crate::statement::{Options, Outcome, Parameters, Rows, Statement};
use crate::task::BlockingTask;

/// The longest that a cancel goes unnoticed.
pub(super) const GLANCE: Duration = Duration::from_millis(50);

/// Runs one call to its end on the caller's thread. Every wait notices a [`Cancel`].
#[derive(Clone)]
pub struct Executor {
    connection: Arc<ProcessBound<Connection>>,
    pub(super) options: Options,
    pub(super) watch: Watch,
}

impl Executor {
    /// `timeout` is that of [`Options::timeout`], for each statement that the call sends.
    pub fn new(
        connection: &Arc<ProcessBound<Connection>>,
        cancel: &Cancel,
        timeout: Option<Duration>,
    ) -> Self {
        Self {
            connection: connection.clone(),
            options: Options {
                timeout,
                ..Options::default()
            },
            watch: cancel.watch(),
        }
    }

    /// Fails in the child of a `fork`.
    pub fn connection(&self) -> Result<&Connection> {
        self.connection.get()
    }

    /// Starts a task, and waits for it.
    pub fn wait<T: Send + 'static>(
        &self,
        start: impl FnOnce(&Connection) -> BlockingTask<T>,
    ) -> Result<T> {
        let task = start(self.connection()?);
        loop {
            self.check()?;
            if let Some(result) = task.wait_timeout(GLANCE) {
                return result;
            }
        }
    }

    /// The whole of a listing.
    pub fn list(&self, request: MetadataRequest) -> Result<Vec<Vec<Value>>> {
        let (statement, _) = self.start(|connection| connection.metadata(request, None))?;
        Rows::of(statement)?.collect()
    }

    pub(super) fn watching(&self, watch: Watch) -> Self {
        Self {
            watch,
            ..self.clone()
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.watch.is_cancelled() {
            true => Err(Error::new(ErrorKind::Cancelled, "Query was cancelled")),
            false => Ok(()),
        }
    }

    /// Starts a statement, and waits for its first rows or its end.
    pub(super) fn start(
        &self,
        start: impl FnOnce(&Connection) -> Statement,
    ) -> Result<(Statement, Outcome)> {
        self.check()?;
        let statement = start(self.connection()?);
        let outcome = self.outcome(&statement)?;
        Ok((statement, outcome))
    }

    pub(super) fn outcome(&self, statement: &Statement) -> Result<Outcome> {
        loop {
            if self.watch.is_cancelled() {
                statement.cancel();
            }
            if let Some(outcome) = statement.outcome(GLANCE)? {
                let (connection, warnings) = (self.connection()?, statement.take_warnings());
                warnings.into_iter().for_each(|it| connection.warn(it));
                return Ok(outcome);
            }
        }
    }

    /// For a statement of the driver's own.
    pub(super) fn run(&self, sql: String) -> Result<()> {
        self.start(|connection| connection.execute(sql, None, self.options))
            .map(drop)
    }

    /// The rows of a statement of the driver's own. A cell that is no text is empty.
    pub(super) fn texts(&self, sql: String) -> Result<Vec<Vec<String>>> {
        let (statement, _) =
            self.start(|connection| connection.execute(sql, None, self.options))?;
        let text = |cell| match cell {
            Value::Text(text) => text,
            _ => String::new(),
        };
        let rows = Rows::of(statement)?;
        rows.map(|row| Ok(row?.into_iter().map(text).collect()))
            .collect()
    }

    /// Empty for anything but a query.
    pub(super) fn columns_of(&self, sql: String, values: Parameters) -> Result<Vec<Column>> {
        let (_, outcome) =
            self.start(|connection| connection.describe(sql, values, self.options))?;
        match outcome {
            Outcome::Rows(layout) => self.relabelled(&layout.columns),
            Outcome::Count(_) => Ok(Vec::new()),
        }
    }

    /// Hive labels the columns of a `*` as `table.column`, and Arrow has one name for a field. So the
    /// table stays only where it tells two columns apart.
    pub(super) fn relabelled(&self, columns: &[Column]) -> Result<Vec<Column>> {
        if self.connection()?.dialect()? != Dialect::Hive {
            return Ok(columns.to_vec());
        }
        let mut uses = HashMap::<_, usize>::new();
        for column in columns {
            *uses.entry(column.name()).or_default() += 1;
        }
        let relabelled = columns.iter().map(|column| match uses[column.name()] {
            1 => Column {
                label: column.name().to_owned(),
                ..column.clone()
            },
            _ => column.clone(),
        });
        Ok(relabelled.collect())
    }

    pub(super) fn schema_of(&self, columns: &[Column]) -> Result<Schema> {
        let unit = self.connection()?.config().arrow_time_unit();
        Ok(gs_decode::arrow::schema(columns, unit))
    }
}
