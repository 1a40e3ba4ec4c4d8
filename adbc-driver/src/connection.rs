//! A connection.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use adbc_core::error::Result;
use adbc_core::options::{InfoCode, ObjectDepth, OptionConnection, OptionValue};
use adbc_core::{CancelHandle, Optionable};
use arrow_schema::Schema;
use gs_core::executor::{Cancel, Executor, Source, TablePath};
use gs_core::{NameFilter, ProcessBound};

use crate::error::{OrAdbc, unsupported};
use crate::objects::{Objects, table_types};
use crate::options::{absent, text, typed_getters, unknown};
use crate::statement::{Canceller, Statement};

/// The latest warnings, as a JSON array. Reading leaves them, since a caller whose buffer was too
/// short reads again.
const WARNINGS: &str = "adbc.hive.warnings";
const MAX_WARNINGS: usize = 100;
/// The process may end right after a close, and the server would then keep the session.
const CLOSE_WAIT: Duration = Duration::from_secs(5);

pub struct Connection {
    core: Arc<ProcessBound<gs_core::Connection>>,
    cancel: Cancel,
    warnings: RefCell<Vec<String>>,
}

impl Connection {
    pub fn new(core: gs_core::Connection) -> Self {
        Self {
            core: Arc::new(ProcessBound::new(core)),
            cancel: Cancel::default(),
            warnings: RefCell::default(),
        }
    }

    fn core(&self) -> Result<&gs_core::Connection> {
        self.core.get().or_adbc()
    }

    fn executor(&self) -> Executor {
        Executor::new(&self.core, &self.cancel, None)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Ok(core) = self.core.get()
            && core.close().wait_timeout(CLOSE_WAIT).is_none()
        {
            core.abort();
        }
    }
}

impl Optionable for Connection {
    type Option = OptionConnection;

    fn set_option(&mut self, key: OptionConnection, value: OptionValue) -> Result<()> {
        let executor = self.executor();
        match key {
            OptionConnection::AutoCommit => {
                self.core()?.set_auto_commit(value.try_into()?);
                Ok(())
            }
            OptionConnection::CurrentCatalog => {
                let name = text(&key, value)?;
                executor.wait(|core| core.set_catalog(name)).or_adbc()
            }
            OptionConnection::CurrentSchema => {
                let name = text(&key, value)?;
                executor.wait(|core| core.set_schema(name)).or_adbc()
            }
            _ => unknown(&key),
        }
    }

    fn get_option_string(&self, key: OptionConnection) -> Result<String> {
        let executor = self.executor();
        match key {
            OptionConnection::AutoCommit => Ok(self.core()?.auto_commit().to_string()),
            OptionConnection::CurrentCatalog => executor.wait(|core| core.catalog()).or_adbc(),
            OptionConnection::CurrentSchema => executor.wait(|core| core.schema()).or_adbc(),
            _ if key.as_ref() == WARNINGS => {
                let mut all = self.warnings.borrow_mut();
                all.extend(self.core()?.take_warnings());
                let surplus = all.len().saturating_sub(MAX_WARNINGS);
                all.drain(..surplus);
                Ok(serde_json::json!(*all).to_string())
            }
            _ => Err(absent(&key)),
        }
    }

    typed_getters!();
}

impl adbc_core::Connection for Connection {
    type StatementType = Statement;

    fn new_statement(&mut self) -> Result<Statement> {
        Ok(Statement::new(self.core.clone()))
    }

    fn get_cancel_handle(&self) -> Box<dyn CancelHandle> {
        Box::new(Canceller(self.cancel.clone()))
    }

    fn get_info(&self, codes: Option<HashSet<InfoCode>>) -> Result<Source> {
        crate::info::info(&self.executor(), codes)
    }

    fn get_objects(
        &self,
        depth: ObjectDepth,
        catalog: Option<&str>,
        db_schema: Option<&str>,
        table_name: Option<&str>,
        table_type: Option<Vec<&str>>,
        column_name: Option<&str>,
    ) -> Result<Source> {
        let objects = Objects {
            executor: self.executor(),
            depth,
            names: NameFilter {
                catalog: catalog.map(Into::into),
                schema: db_schema.map(Into::into),
                name: table_name.map(Into::into),
            },
            table_types: table_type.into_iter().flatten().map(Into::into).collect(),
            column: column_name.map(Into::into),
        };
        objects.list()
    }

    fn get_table_schema(
        &self,
        catalog: Option<&str>,
        db_schema: Option<&str>,
        table_name: &str,
    ) -> Result<Schema> {
        let table = TablePath {
            catalog: catalog.map(Into::into),
            schema: db_schema.map(Into::into),
            name: table_name.into(),
        };
        self.executor().table_schema(&table).or_adbc()
    }

    fn get_table_types(&self) -> Result<Source> {
        table_types(&self.executor())
    }

    fn get_statistic_names(&self) -> Result<Source> {
        unsupported("GetStatisticNames")
    }

    fn get_statistics(
        &self,
        _: Option<&str>,
        _: Option<&str>,
        _: Option<&str>,
        _: bool,
    ) -> Result<Source> {
        unsupported("GetStatistics")
    }

    fn commit(&mut self) -> Result<()> {
        self.core()?.commit().or_adbc()
    }

    fn rollback(&mut self) -> Result<()> {
        self.core()?.rollback().or_adbc()
    }

    fn read_partition(&self, _: impl AsRef<[u8]>) -> Result<Source> {
        unsupported("Reading a result in partitions")
    }
}
