//! A statement with no, one or many rows of parameters.

use arrow_schema::Schema;

use super::handle::Executor;
use super::load::Loaded;
use super::results::Results;
use super::values::{BoundRows, Source};
use crate::error::{Error, ErrorKind, Result};
use crate::sql::{Effect, ParsedSql, with_own_quotes};

impl Executor {
    /// Runs `sql` once for each row of `parameters`, or else once. Inserts are merged, and a
    /// query's results follow one another.
    pub fn execute(&self, sql: &str, parameters: Option<Source>) -> Result<Results> {
        let dialect = self.connection()?.dialect()?;
        let sql = with_own_quotes(sql, dialect).unwrap_or_else(|| sql.to_owned());
        let Some(source) = parameters else {
            return Results::start(self, sql, None, Box::new(std::iter::empty()));
        };
        self.check_parameters(&sql, &source)?;
        let mut rows = BoundRows::of(source).fuse().peekable();
        let Some(first) = rows.next().transpose()? else {
            return Ok(Results::without_rows(Some(0)));
        };
        if rows.peek().is_none() || ParsedSql::parse(&sql, dialect)?.effect == Effect::Reads {
            return Results::start(self, sql, Some(first), Box::new(rows));
        }
        let mut loaded = Loaded::default();
        self.load(&sql, std::iter::once(Ok(first)).chain(rows), &mut loaded)
            .map_err(|error| loaded.qualified(error))?;
        Ok(Results::without_rows(loaded.changed()))
    }

    /// A query's schema, without its rows. Anything that may write is not run, and has no columns.
    pub fn describe(&self, sql: &str, parameters: Option<Source>) -> Result<Schema> {
        let values = match parameters.and_then(|source| BoundRows::of(source).next()) {
            Some(row) => row?,
            None => vec![None; self.connection()?.parameter_count(sql)?],
        };
        self.schema_of(&self.columns_of(sql.to_owned(), values)?)
    }

    fn check_parameters(&self, sql: &str, source: &Source) -> Result<()> {
        let wanted = self.connection()?.parameter_count(sql)?;
        let given = source.schema().fields().len();
        if wanted == given {
            return Ok(());
        }
        let message = format!("The statement has {wanted} parameters (?), but {given} are bound");
        Err(Error::new(ErrorKind::Unbound, message))
    }
}
