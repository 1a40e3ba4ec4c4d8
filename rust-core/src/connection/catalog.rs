//! What `DatabaseMetaData` asks of a connection.

use std::sync::Arc;

use super::failover::Failover;
use super::queue::Outcome;
use super::run::{ExecutionContext, lay_out};
use super::{BlockingTask, Connection, Options, Statement};
use crate::catalog::{MetadataQuery, MetadataRows, Source, TableName};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::block_if_long;
use crate::session::{ExecuteResult, ServerInfo, Session, refuses_keys};
use crate::sql::Effect;
use crate::wire::{
    Call, GetCatalogs, GetColumns, GetCrossReference, GetFunctions, GetPrimaryKeys, GetSchemas,
    GetTableTypes, GetTables, GetTypeInfo, OperationResp,
};

const NO_EXPORTED_KEYS: &str = "The keys that refer to a table are not listed, since Impala would \
    load every table to find them; name the referring table in getImportedKeys or getCrossReference";

impl Connection {
    fn warn_once(&self, warning: &str) {
        let warnings = &mut self.state.lock().warnings;
        if !warnings.iter().any(|given| given == warning) {
            warnings.push(warning.to_owned());
        }
    }

    /// One of the server's [`ServerInfo`]s, by name, as text.
    pub fn fact(self: &Arc<Self>, name: &str) -> Result<BlockingTask<String>> {
        let fact = ServerInfo::named(name)?;
        Ok(self.job(|this| async move {
            // Most facts need no call, and so no live session.
            match this.session()?.fact(fact).await {
                Err(error) if error.kind == ErrorKind::NotExecuted => {
                    this.live_session().await?.0.fact(fact).await
                }
                answer => answer,
            }
        }))
    }

    /// The result set of the `DatabaseMetaData` method of this name.
    pub fn list(self: &Arc<Self>, method: &str, arguments: &[Option<String>]) -> Result<Statement> {
        let server = self.server()?;
        let mut query = MetadataQuery::new(method, arguments, server.capabilities())?;
        if server.is_impala() {
            query.ignore_empty_names();
        }
        Ok(Statement::spawn(
            self,
            Options::default(),
            |run, queue| async move {
                let mut failover = Failover::new(&run, Effect::Reads);
                let answer = loop {
                    let (run, session) = (run.clone(), failover.session().await?);
                    match (Inquiry { run, session }).answer(&query).await {
                        Ok(answer) => break answer,
                        Err(error) => failover.failed(error)?,
                    }
                };
                let layout = Arc::new(answer.layout());
                queue.announce(Outcome::Rows(layout.clone()));
                for set in block_if_long(answer.held(), || answer.finish()) {
                    lay_out(&layout, &set, set.rows(), &queue).await?;
                }
                Ok(())
            },
        ))
    }
}

/// The requests behind one listing.
struct Inquiry {
    run: Arc<ExecutionContext>,
    session: Arc<Session>,
}

impl Inquiry {
    async fn answer(self, query: &MetadataQuery) -> Result<MetadataRows> {
        let mut answer = self.blank(query);
        let (session, catalog) = (self.session.handle.clone(), query.catalog.clone());
        let (schema, table) = (query.schema_pattern(), query.table_pattern());
        let into = &mut answer;
        match query.source() {
            Source::Catalogs => self.read(GetCatalogs { session }, into).await,
            Source::TableTypes => self.read(GetTableTypes { session }, into).await,
            Source::Types => self.read(GetTypeInfo { session }, into).await,
            Source::Schemas => {
                self.read(
                    GetSchemas {
                        session,
                        catalog,
                        schema,
                    },
                    into,
                )
                .await
            }
            Source::Tables => self.tables(query, into).await,
            Source::Columns => {
                self.read(
                    GetColumns {
                        session,
                        catalog,
                        schema,
                        table,
                    },
                    into,
                )
                .await
            }
            Source::Functions => {
                let function = "%".to_owned();
                self.read(
                    GetFunctions {
                        session,
                        catalog,
                        function,
                    },
                    into,
                )
                .await
            }
            Source::PrimaryKeys | Source::ForeignKeys => match self.keys(query, into).await {
                Err(error) if refuses_keys(&error) => Ok(()),
                other => other,
            },
            Source::ClientInfo | Source::Nothing => Ok(()),
        }?;
        Ok(answer)
    }

    fn blank(&self, query: &MetadataQuery) -> MetadataRows {
        MetadataRows::to(query, self.session.connector.config.reply_limit())
    }

    async fn tables(&self, query: &MetadataQuery, into: &mut MetadataRows) -> Result<()> {
        let request = GetTables {
            session: self.session.handle.clone(),
            catalog: query.catalog.clone(),
            schema: query.schema_pattern(),
            table: query.table_pattern(),
        };
        self.read(request, into).await
    }

    async fn keys(&self, query: &MetadataQuery, into: &mut MetadataRows) -> Result<()> {
        let Some(keyed) = query.keyed_table() else {
            return Ok(());
        };
        // Impala has no index of keys by their parent: it would load every table to look.
        if keyed.is_parent && self.session.server.is_impala() {
            self.run.connection.warn_once(NO_EXPORTED_KEYS);
            return Ok(());
        }
        for schema in self.schemas_of(&keyed, query).await? {
            let (session, table) = (self.session.handle.clone(), keyed.name.clone());
            if query.source() == Source::PrimaryKeys {
                let catalog = query.catalog.clone();
                self.read(
                    GetPrimaryKeys {
                        session,
                        catalog,
                        schema,
                        table,
                    },
                    into,
                )
                .await?;
                continue;
            }
            let (named, unnamed) = ((Some(schema), Some(table)), (None, None));
            let ((parent_schema, parent_table), (foreign_schema, foreign_table)) =
                if keyed.is_parent {
                    (named, unnamed)
                } else {
                    (unnamed, named)
                };
            let request = GetCrossReference {
                session,
                parent_schema,
                parent_table,
                foreign_schema,
                foreign_table,
            };
            self.read(request, into).await?;
        }
        Ok(())
    }

    /// JDBC lets the schema be left open, but the servers' key calls do not.
    async fn schemas_of(&self, table: &TableName, query: &MetadataQuery) -> Result<Vec<String>> {
        let mut schemas = Vec::from_iter(table.schema.clone());
        if schemas.is_empty() {
            let namesakes = query.tables_named(&table.name)?;
            let mut found = self.blank(&namesakes);
            self.tables(&namesakes, &mut found).await?;
            schemas = found.schemas();
        }
        schemas.retain(|schema| !schema.is_empty());
        Ok(schemas)
    }

    /// Reads a whole result, since it has to be sorted, and frees it on the server.
    async fn read<C>(&self, request: C, into: &mut MetadataRows) -> Result<()>
    where
        C: Call<Reply = OperationResp> + 'static,
    {
        let (session, cancel) = (&self.session, &self.run.cancel);
        let operation = session
            .begin_if(&request, || cancel.may_send(false), |op| cancel.keep(op))
            .await?;
        let result = operation.follow(
            session.server.listing_expected(),
            self.run.fetch_options(true),
        );
        let ExecuteResult::Rows(layout, mut fetcher) = result.await? else {
            return Err(Error::malformed(format!("{} has no result", C::METHOD)));
        };
        loop {
            let rows = fetcher.next().await?;
            into.add(&layout.columns, &rows.response.reply)?;
            if rows.is_last {
                operation.close();
                return Ok(());
            }
        }
    }
}
