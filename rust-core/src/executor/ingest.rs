//! Loads Arrow's rows into a table, which it may first create or replace.

use arrow_schema::Schema;

use super::cancel::Cancel;
use super::column_type::column_type;
use super::fit::fit;
use super::handle::Executor;
use super::load::Loaded;
use super::storage::{Storage, format_clause};
use super::table::{EXISTING, TablePath, is_existing_table, is_missing_table, with_state};
use super::values::{BoundRows, Source, unsupported};
use crate::batch::{Column, ColumnKind};
use crate::connection::Connection;
use crate::error::{Error, ErrorKind, Result};
use crate::sql::{Description, Dialect, Syntax, quote_name};
use crate::statement::Parameters;

/// What becomes of a table that is there, or is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IngestMode {
    /// It must not be there. A failed load drops it again.
    #[default]
    Create,
    /// It must be there, with a column for each of the source's.
    Append,
    /// As `Append`, or else as `Create`.
    CreateAppend,
    /// It is dropped, but only once every new row is stored.
    Replace,
}

/// Where rows are loaded, and how.
#[derive(Clone, Debug, Default)]
pub struct Ingest {
    /// The table.
    pub table: TablePath,
    /// Whether it is created.
    pub mode: IngestMode,
    /// Whether a new table ends with the session.
    pub is_temporary: bool,
}

impl Executor {
    /// Gives the number of rows stored. A value that its column would change is an error.
    pub fn ingest(&self, target: &Ingest, source: Source) -> Result<u64> {
        if source.schema().fields().is_empty() {
            return Err(Error::new(ErrorKind::Data, "The rows have no column"));
        }
        let load = Load {
            executor: self,
            syntax: self.wait(Connection::syntax)?,
            is_temporary: target.is_temporary,
        };
        let table = &target.table;
        load.quoted(table)?;
        match target.mode {
            IngestMode::Create => load.create(table, source),
            IngestMode::Append => load.append(table, source),
            IngestMode::Replace => load.replace(table, source),
            IngestMode::CreateAppend if target.is_temporary => {
                load.ensure_temporary(table, &source.schema())?;
                load.append(table, source)
            }
            IngestMode::CreateAppend => match load.exists(table)? {
                true => load.append(table, source),
                false => load.create(table, source),
            },
        }
    }
}

#[derive(Clone, Copy)]
struct Load<'a> {
    executor: &'a Executor,
    syntax: Syntax,
    is_temporary: bool,
}

impl Load<'_> {
    fn append(self, table: &TablePath, source: Source) -> Result<u64> {
        let mut loaded = Loaded::default();
        let inserted = self.insert(table, source, &mut loaded);
        inserted.map_err(|error| loaded.qualified(error))
    }

    fn create(self, table: &TablePath, source: Source) -> Result<u64> {
        self.executor.run(self.ddl(table, &source.schema())?)?;
        let inserted = self.insert(table, source, &mut Loaded::default());
        inserted.map_err(|error| self.discard(table, error))
    }

    /// No server has a transaction for this, so the rows go into a new table, which then takes the
    /// old one's name.
    fn replace(self, table: &TablePath, source: Source) -> Result<u64> {
        if !self.is_temporary && !self.exists(table)? {
            return self.create(table, source);
        }
        let (id, schema) = (fastrand::u64(..), source.schema());
        let [new, old] = ["new", "old"].map(|age| table.sibling(format!("gs_{age}_{id:016x}")));
        let rows = self.create(&new, source)?;
        let unstoppable = &self.executor.watching(Cancel::default().watch());
        let swap = Load {
            executor: unstoppable,
            ..self
        };
        let set_aside = || {
            // Otherwise the name might stand for a permanent table.
            if self.is_temporary {
                swap.ensure_temporary(table, &schema)?;
            }
            swap.rename(table, &old)
        };
        let may_be_aside = |error: Error| {
            error.reworded(|why| {
                let (name, old) = (&table.name, &old.name);
                format!("{why}. If the table {name} is gone, its rows are in {old}")
            })
        };
        set_aside().map_err(|error| swap.discard(&new, may_be_aside(error)))?;
        if let Err(error) = swap.rename(&new, table) {
            return Err(match swap.rename(&old, table) {
                Ok(()) => swap.discard(&new, error),
                Err(_) => may_be_aside(error),
            });
        }
        // The write has succeeded, whatever becomes of this.
        if let Err(error) = swap.drop_table(&old) {
            let warning = format!("The replaced table is left as {}: {error}", old.name);
            self.executor.connection()?.warn(warning);
        }
        Ok(rows)
    }

    fn insert(self, table: &TablePath, source: Source, loaded: &mut Loaded) -> Result<u64> {
        let (dialect, all) = (self.syntax.dialect, self.executor.table_columns(table)?);
        let columns = matching(&source.schema(), &all, table)?;
        // Hive 1.1 takes no list of columns.
        let list = if columns.iter().copied().eq(&all) {
            String::new()
        } else {
            let names = columns.iter().map(|it| quote_name(&it.label, dialect));
            format!(" ({})", names.collect::<Result<Vec<_>>>()?.join(", "))
        };
        let verb = match dialect {
            Dialect::Hive if self.syntax.values_are_text => "INSERT INTO TABLE",
            _ => "INSERT INTO",
        };
        let (name, marks) = (self.quoted(table)?, vec!["?"; columns.len()].join(", "));
        let rows = BoundRows::of(source).enumerate();
        let storages = self.storages(table, &columns)?;
        let rows = rows.map(|(at, row)| fitted(row?, at, &columns, dialect, &storages));
        let sql = format!("{verb} {name}{list} VALUES ({marks})");
        self.executor.load(&sql, rows, loaded)?;
        Ok(loaded.entries)
    }

    fn storages(self, table: &TablePath, columns: &[&Column]) -> Result<Vec<Storage>> {
        let dialect = self.syntax.dialect;
        let rows = match dialect {
            Dialect::Hive | Dialect::Impala | Dialect::Spark => {
                let sql = format!("DESCRIBE FORMATTED {}", self.quoted(table)?);
                self.executor.texts(sql)?
            }
            _ => Vec::new(),
        };
        let (description, files) = (Description::read(&rows), Storage::described(&rows, dialect));
        let storage = |column: &&Column| match description.is_partition(&column.label) {
            true => Storage::Partition {
                keeps_null: dialect != Dialect::Hive || column.kind != ColumnKind::String,
            },
            false => files.clone(),
        };
        Ok(columns.iter().map(storage).collect())
    }

    fn ddl(self, table: &TablePath, schema: &Schema) -> Result<String> {
        let dialect = self.syntax.dialect;
        let temporary = match dialect {
            _ if !self.is_temporary => "",
            Dialect::Hive | Dialect::Postgres => "TEMPORARY ",
            _ => {
                let message = format!("{dialect:?} has no temporary tables to load into");
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
        };
        let format = format_clause(dialect, schema.fields().iter().map(|it| it.name()));
        let columns = schema.fields().iter().map(|field| {
            let kind = column_type(field.data_type(), self.syntax)
                .ok_or_else(|| unsupported(field.name(), field.data_type()))?;
            Ok(format!("{} {kind}", quote_name(field.name(), dialect)?))
        });
        let columns = columns.collect::<Result<Vec<_>>>()?.join(", ");
        let name = self.quoted(table)?;
        Ok(format!(
            "CREATE {temporary}TABLE {name} ({columns}){format}"
        ))
    }

    fn exists(self, table: &TablePath) -> Result<bool> {
        match self.executor.table_columns(table) {
            Err(error) if is_missing_table(&error) => Ok(false),
            found => found.map(|_| true),
        }
    }

    /// Hive's `IF NOT EXISTS` would be content with a permanent table of that name.
    fn ensure_temporary(self, table: &TablePath, schema: &Schema) -> Result<()> {
        match self.executor.run(self.ddl(table, schema)?) {
            Err(error) if is_existing_table(&error) => Ok(()),
            created => created,
        }
    }

    fn rename(self, from: &TablePath, to: &TablePath) -> Result<()> {
        let to = match self.syntax.dialect {
            Dialect::Postgres => quote_name(&to.name, Dialect::Postgres)?,
            _ => self.quoted(to)?,
        };
        let sql = format!("ALTER TABLE {} RENAME TO {to}", self.quoted(from)?);
        self.executor.run(sql)
    }

    fn drop_table(self, table: &TablePath) -> Result<()> {
        // This also follows a cancel, and only another stops it.
        let executor = self.executor.watching(self.executor.watch.renewed());
        executor.run(format!("DROP TABLE {}", self.quoted(table)?))
    }

    /// Drops a table that this load has created, after `error`.
    fn discard(self, table: &TablePath, error: Error) -> Error {
        match self.drop_table(table) {
            Ok(()) => error,
            Err(_) => error.reworded(|why| format!("{why}. The table {} is left", table.name)),
        }
    }

    fn quoted(self, table: &TablePath) -> Result<String> {
        table.quoted(self.syntax.dialect)
    }
}

/// The table's column for each of the source's.
fn matching<'a>(source: &Schema, all: &'a [Column], table: &TablePath) -> Result<Vec<&'a Column>> {
    let mut columns = Vec::new();
    for name in source.fields().iter().map(|field| field.name()) {
        let lower = name.to_lowercase();
        let exact = all.iter().find(|column| column.label == *name);
        let found = exact.or_else(|| all.iter().find(|it| it.label.to_lowercase() == lower));
        let column = found.ok_or_else(|| {
            let message = format!("The table {} has no column '{name}'", table.name);
            with_state(EXISTING, message)
        })?;
        if columns.contains(&column) {
            let message = format!("The rows have two columns named '{name}'");
            return Err(Error::new(ErrorKind::Data, message));
        }
        columns.push(column);
    }
    Ok(columns)
}

fn fitted(
    row: Parameters,
    at: usize,
    columns: &[&Column],
    dialect: Dialect,
    storages: &[Storage],
) -> Result<Parameters> {
    let cells = row.into_iter().flatten().zip(columns).zip(storages);
    let cells = cells.map(|((value, column), storage)| {
        let place = match fit(value, column, dialect) {
            Some(value) if storage.keeps(&value) => return Ok(Some(value)),
            Some(_) => storage.place(),
            None => "",
        };
        let message = format!(
            "Row {} has a value that the {} column '{}' cannot hold{place}",
            at + 1,
            column.type_name,
            column.label
        );
        Err(Error::new(ErrorKind::Data, message))
    });
    cells.collect()
}
