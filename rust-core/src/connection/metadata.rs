//! Asks a server about itself and its catalog.

use std::sync::Arc;

use crate::catalog::{MetadataQuery, MetadataRequest, MetadataRows, Source, TableName, TypeCodes};
use crate::error::{Error, ErrorKind, Result};
use crate::failover::execute_with_failover;
use crate::runtime::block_if_long;
use crate::session::{
    ExecuteResult, Expected, InfoValue, Operation, ServerInfo, Session, follow, refuses_keys,
    server_info,
};
use crate::sql::Effect;
use crate::statement::{ExecutionContext, Outcome, ResultQueue, Shared, lay_out};
use crate::transport::Order;
use crate::wire::{
    Call, GetCatalogs, GetColumns, GetCrossReference, GetFunctions, GetPrimaryKeys, GetSchemas,
    GetTableTypes, GetTables, GetTypeInfo, OperationResp,
};

const NO_EXPORTED_KEYS: &str = "The keys that refer to a table are not listed, since Impala would \
    load every table to find them; name the referring table in getImportedKeys or getCrossReference";

pub async fn ask_server(shared: Arc<Shared>, wanted: ServerInfo) -> Result<InfoValue> {
    // Most facts need no call, and so no live session.
    match server_info(&shared.sessions.current()?, wanted).await {
        Err(error) if error.kind == ErrorKind::NotExecuted => {
            server_info(&shared.sessions.live().await?.0, wanted).await
        }
        answer => answer,
    }
}

pub async fn list(
    context: &ExecutionContext,
    request: &MetadataRequest,
    type_codes: Option<TypeCodes>,
    queue: &ResultQueue,
) -> Result<()> {
    let server = context.sessions().server()?;
    let mut query = MetadataQuery::new(request, server.capabilities());
    if server.is_impala() {
        query.ignore_empty_names();
    }
    let in_session = |session| {
        Lister {
            context,
            session,
            type_codes,
        }
        .rows(&query)
    };
    let rows = execute_with_failover(
        context.sessions(),
        Effect::Reads,
        &context.warnings,
        in_session,
    )
    .await?;
    let layout = Arc::new(rows.layout());
    queue.announce(Outcome::Rows(layout.clone()));
    for set in block_if_long(rows.held(), || rows.finish()) {
        lay_out(context, &layout, &set, set.rows(), queue).await?;
    }
    Ok(())
}

/// The requests behind one listing.
struct Lister<'a> {
    context: &'a ExecutionContext,
    type_codes: Option<TypeCodes>,
    session: Arc<Session>,
}

impl Lister<'_> {
    async fn rows(self, query: &MetadataQuery) -> Result<MetadataRows> {
        let mut rows = self.blank(query);
        let (session, catalog) = (self.session.handle.clone(), query.catalog.clone());
        let (schema, table) = (query.schema_pattern(), query.table_pattern());
        let into = &mut rows;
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
            Source::Nothing => Ok(()),
        }?;
        Ok(rows)
    }

    fn blank(&self, query: &MetadataQuery) -> MetadataRows {
        MetadataRows::to(
            query,
            self.session.route.config.reply_limit(),
            self.type_codes,
        )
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
            self.context.sessions().warnings.push_once(NO_EXPORTED_KEYS);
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
            let namesakes = query.tables_named(&table.name);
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
        let (session, cancel) = (&self.session, &self.context.cancel);
        let operation = Operation::start_if(
            session,
            &request,
            Order::Strict,
            &self.context.monitor,
            || cancel.may_send(false),
            |op| self.context.attach(op),
        )
        .await?;
        let result = follow(
            &operation,
            Expected::of_listing(session.server),
            self.context.fetch_options(true),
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
