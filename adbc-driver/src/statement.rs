//! A statement: SQL or a table to load, and the rows that are bound to it.

use std::sync::Arc;
use std::time::Duration;

use adbc_core::constants::{
    ADBC_INGEST_OPTION_MODE_APPEND, ADBC_INGEST_OPTION_MODE_CREATE,
    ADBC_INGEST_OPTION_MODE_CREATE_APPEND, ADBC_INGEST_OPTION_MODE_REPLACE,
};
use adbc_core::error::Result;
use adbc_core::options::{OptionStatement, OptionValue};
use adbc_core::{CancelHandle, Optionable, PartitionedResult};
use arrow_array::RecordBatch;
use arrow_schema::{DataType, Field, Schema};
use gs_core::executor::{Cancel, Executor, Ingest, IngestMode, Results, Source};
use gs_core::{ErrorKind, ProcessBound};

use crate::error::{OrAdbc, refuse, unsupported};
use crate::options::{absent, text, typed_getters, unknown};
use crate::stream::{hand_over, single};

/// In seconds; 0 is no limit.
const TIMEOUT: &str = "adbc.hive.query_timeout";
const BIND_BY_NAME: &str = "adbc.statement.bind_by_name";
const MODES: [(&str, IngestMode); 4] = [
    (ADBC_INGEST_OPTION_MODE_CREATE, IngestMode::Create),
    (ADBC_INGEST_OPTION_MODE_APPEND, IngestMode::Append),
    (
        ADBC_INGEST_OPTION_MODE_CREATE_APPEND,
        IngestMode::CreateAppend,
    ),
    (ADBC_INGEST_OPTION_MODE_REPLACE, IngestMode::Replace),
];

pub struct Canceller(pub Cancel);

impl CancelHandle for Canceller {
    fn try_cancel(&self) -> Result<()> {
        self.0.cancel();
        Ok(())
    }
}

/// Whichever was set last.
enum Work {
    Nothing,
    Sql(String),
    Ingest,
}

pub struct Statement {
    connection: Arc<ProcessBound<gs_core::Connection>>,
    cancel: Cancel,
    timeout: Option<Duration>,
    work: Work,
    target: Ingest,
    /// Each execution uses them up, since driver managers never unbind.
    bound: Option<Source>,
    binds_by_name: bool,
}

impl Statement {
    pub fn new(connection: Arc<ProcessBound<gs_core::Connection>>) -> Self {
        Self {
            connection,
            cancel: Cancel::default(),
            timeout: None,
            work: Work::Nothing,
            target: Ingest::default(),
            bound: None,
            binds_by_name: false,
        }
    }

    fn executor(&self) -> Executor {
        Executor::new(&self.connection, &self.cancel, self.timeout)
    }

    fn sql(&self) -> Result<&str> {
        match &self.work {
            Work::Sql(sql) => Ok(sql),
            _ => refuse(ErrorKind::Misuse, "The statement has no SQL"),
        }
    }

    fn take_parameters(&mut self) -> Result<Option<Source>> {
        match self.bound.take() {
            Some(_) if self.binds_by_name => refuse(
                ErrorKind::Unsupported,
                "Parameters have no names here; write ? and bind a sequence",
            ),
            bound => Ok(bound),
        }
    }

    fn run(&mut self) -> Result<Results> {
        if !matches!(self.work, Work::Ingest) {
            let parameters = self.take_parameters()?;
            return self.executor().execute(self.sql()?, parameters).or_adbc();
        }
        let Some(source) = self.bound.take() else {
            return refuse(ErrorKind::Misuse, "Bind the rows that are to be ingested");
        };
        let stored = self.executor().ingest(&self.target, source).or_adbc()?;
        Ok(Results::without_rows(Some(stored)))
    }
}

impl Optionable for Statement {
    type Option = OptionStatement;

    fn set_option(&mut self, key: OptionStatement, value: OptionValue) -> Result<()> {
        let bad = |wanted: &str| {
            let message = format!("The option {} must be {wanted}", key.as_ref());
            refuse(ErrorKind::BadValue, message)
        };
        let table = &mut self.target.table;
        match key {
            OptionStatement::TargetTable => {
                (table.name, self.work) = (text(&key, value)?, Work::Ingest);
            }
            OptionStatement::TargetDbSchema => table.schema = Some(text(&key, value)?),
            OptionStatement::TargetCatalog => table.catalog = Some(text(&key, value)?),
            OptionStatement::Temporary => self.target.is_temporary = value.try_into()?,
            OptionStatement::IngestMode => {
                let name = text(&key, value)?;
                let Some((_, mode)) = MODES.into_iter().find(|mode| mode.0 == name) else {
                    return bad(&MODES.map(|mode| mode.0).join(" or "));
                };
                self.target.mode = mode;
            }
            _ if key.as_ref() == BIND_BY_NAME => self.binds_by_name = value.try_into()?,
            _ if key.as_ref() == TIMEOUT => {
                let seconds = text(&key, value)?.parse().map(Duration::try_from_secs_f64);
                let Ok(Ok(timeout)) = seconds else {
                    return bad("a number of seconds");
                };
                self.timeout = Some(timeout).filter(|timeout| !timeout.is_zero());
            }
            _ => return unknown(&key),
        }
        Ok(())
    }

    fn get_option_string(&self, key: OptionStatement) -> Result<String> {
        let (target, table) = (&self.target, self.target.table.clone());
        let value = match key {
            OptionStatement::TargetTable => Some(table.name).filter(|name| !name.is_empty()),
            OptionStatement::TargetDbSchema => table.schema,
            OptionStatement::TargetCatalog => table.catalog,
            OptionStatement::Temporary => Some(target.is_temporary.to_string()),
            OptionStatement::IngestMode => {
                let mode = MODES.into_iter().find(|mode| mode.1 == target.mode);
                mode.map(|mode| mode.0.to_owned())
            }
            _ if key.as_ref() == TIMEOUT => {
                Some(self.timeout.unwrap_or_default().as_secs_f64().to_string())
            }
            _ => None,
        };
        value.ok_or_else(|| absent(&key))
    }

    typed_getters!();
}

impl adbc_core::Statement for Statement {
    fn bind(&mut self, batch: RecordBatch) -> Result<()> {
        self.bind_stream(single(batch))
    }

    fn bind_stream(&mut self, reader: Source) -> Result<()> {
        self.bound = Some(reader);
        Ok(())
    }

    fn execute(&mut self) -> Result<Source> {
        self.run().map(hand_over)
    }

    fn execute_update(&mut self) -> Result<Option<i64>> {
        let mut results = self.run()?;
        // A query may still fail among its rows, and runs for later parameters only as it is read.
        while results.next_batch().or_adbc()?.is_some() {}
        Ok(results.changed().and_then(|rows| rows.try_into().ok()))
    }

    fn execute_schema(&mut self) -> Result<Schema> {
        let parameters = self.take_parameters()?;
        self.executor().describe(self.sql()?, parameters).or_adbc()
    }

    fn execute_partitions(&mut self) -> Result<PartitionedResult> {
        self.bound = None;
        unsupported("Reading a result in partitions")
    }

    /// The servers do not say what type a parameter should have.
    fn get_parameter_schema(&self) -> Result<Schema> {
        let connection = self.connection.get().or_adbc()?;
        let count = connection.parameter_count(self.sql()?).or_adbc()?;
        let unknown = Field::new("", DataType::Null, true);
        Ok(Schema::new(vec![unknown; count]))
    }

    /// The servers have nothing to prepare.
    fn prepare(&mut self) -> Result<()> {
        self.sql().map(drop)
    }

    fn set_sql_query(&mut self, query: impl AsRef<str>) -> Result<()> {
        self.work = Work::Sql(query.as_ref().to_owned());
        Ok(())
    }

    fn set_substrait_plan(&mut self, _: impl AsRef<[u8]>) -> Result<()> {
        self.work = Work::Nothing;
        unsupported("Substrait")
    }

    fn get_cancel_handle(&self) -> Box<dyn CancelHandle> {
        Box::new(Canceller(self.cancel.clone()))
    }
}
