//! What `DatabaseMetaData` asks of a connection.

use std::sync::Arc;

use super::failover::Failover;
use super::feed::Outcome;
use super::run::{Run, lay_out};
use super::{Connection, Execution, Job, Options};
use crate::catalog::{Answer, Question, Source, TableName};
use crate::error::{Error, Kind, Result};
use crate::runtime::in_proportion_to;
use crate::session::{Begun, Fact, Session, refuses_keys};
use crate::sql::Effect;
use crate::wire::{
    Call, GetCatalogs, GetColumns, GetCrossReference, GetFunctions, GetPrimaryKeys, GetSchemas,
    GetTableTypes, GetTables, GetTypeInfo, Started,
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

    /// One of the server's [`Fact`]s, by name, as text.
    pub fn fact(self: &Arc<Self>, name: &str) -> Result<Job<String>> {
        let fact = Fact::named(name)?;
        Ok(self.job(|this| async move {
            // Most facts need no call, and so no live session.
            match this.session()?.fact(fact).await {
                Err(error) if error.kind == Kind::NeverRan => {
                    this.live_session().await?.0.fact(fact).await
                }
                answer => answer,
            }
        }))
    }

    /// The result set of the `DatabaseMetaData` method of this name.
    pub fn list(self: &Arc<Self>, method: &str, arguments: &[Option<String>]) -> Result<Execution> {
        let server = self.server()?;
        let mut question = Question::new(method, arguments, server.catalog_habits())?;
        if server.is_impala() {
            question.ignore_empty_names();
        }
        Ok(Execution::spawn(
            self,
            Options::default(),
            |run, feed| async move {
                let mut failover = Failover::new(&run, Effect::Reads);
                let answer = loop {
                    let (run, session) = (run.clone(), failover.session().await?);
                    match (Inquiry { run, session }).answer(&question).await {
                        Ok(answer) => break answer,
                        Err(error) => failover.failed(error)?,
                    }
                };
                let layout = Arc::new(answer.layout());
                feed.announce(Outcome::Rows(layout.clone()));
                for set in in_proportion_to(answer.held(), || answer.finish()) {
                    lay_out(&layout, &set, set.rows(), &feed).await?;
                }
                Ok(())
            },
        ))
    }
}

/// The requests behind one listing.
struct Inquiry {
    run: Arc<Run>,
    session: Arc<Session>,
}

impl Inquiry {
    async fn answer(self, question: &Question) -> Result<Answer> {
        let mut answer = self.blank(question);
        let (session, catalog) = (self.session.handle.clone(), question.catalog.clone());
        let (schema, table) = (question.schema_pattern(), question.table_pattern());
        let into = &mut answer;
        match question.source() {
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
            Source::Tables => self.tables(question, into).await,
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
            Source::PrimaryKeys | Source::ForeignKeys => match self.keys(question, into).await {
                Err(error) if refuses_keys(&error) => Ok(()),
                other => other,
            },
            Source::ClientInfo | Source::Nothing => Ok(()),
        }?;
        Ok(answer)
    }

    fn blank(&self, question: &Question) -> Answer {
        Answer::to(question, self.session.route.settings.reply_limit())
    }

    async fn tables(&self, question: &Question, into: &mut Answer) -> Result<()> {
        let request = GetTables {
            session: self.session.handle.clone(),
            catalog: question.catalog.clone(),
            schema: question.schema_pattern(),
            table: question.table_pattern(),
        };
        self.read(request, into).await
    }

    async fn keys(&self, question: &Question, into: &mut Answer) -> Result<()> {
        let Some(keyed) = question.keyed_table() else {
            return Ok(());
        };
        // Impala has no index of keys by their parent: it would load every table to look.
        if keyed.is_parent && self.session.server.is_impala() {
            self.run.connection.warn_once(NO_EXPORTED_KEYS);
            return Ok(());
        }
        for schema in self.schemas_of(&keyed, question).await? {
            let (session, table) = (self.session.handle.clone(), keyed.name.clone());
            if question.source() == Source::PrimaryKeys {
                let catalog = question.catalog.clone();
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
    async fn schemas_of(&self, table: &TableName, question: &Question) -> Result<Vec<String>> {
        let mut schemas = Vec::from_iter(table.schema.clone());
        if schemas.is_empty() {
            let namesakes = question.tables_named(&table.name)?;
            let mut found = self.blank(&namesakes);
            self.tables(&namesakes, &mut found).await?;
            schemas = found.schemas();
        }
        schemas.retain(|schema| !schema.is_empty());
        Ok(schemas)
    }

    /// Reads a whole result, since it has to be sorted, and frees it on the server.
    async fn read<C>(&self, request: C, into: &mut Answer) -> Result<()>
    where
        C: Call<Reply = Started> + 'static,
    {
        let (session, tether) = (&self.session, &self.run.tether);
        let operation = session
            .begin_if(&request, || tether.may_send(false), |op| tether.keep(op))
            .await?;
        let begun = operation.follow(session.server.listing_expected(), self.run.demand(true));
        let Begun::Rows(layout, mut fetcher) = begun.await? else {
            return Err(Error::malformed(format!("{} has no result", C::METHOD)));
        };
        loop {
            let rows = fetcher.next().await?;
            into.add(&layout.columns, &rows.answer.reply)?;
            if rows.is_last {
                operation.close();
                return Ok(());
            }
        }
    }
}
