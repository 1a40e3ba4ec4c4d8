//! The batches of a query, which may run once for each of several bound rows.

use std::sync::Arc;
use std::task::Poll;

use arrow_array::{RecordBatch, new_null_array};
use arrow_schema::{Schema, SchemaRef};

use super::handle::{Executor, GLANCE};
use crate::batch::Layout;
use crate::error::{Error, ErrorKind, Result};
use crate::process::ProcessBound;
use crate::statement::{Batches, Options, Outcome, Parameters};

pub(super) type LaterRows = Box<dyn Iterator<Item = Result<Parameters>> + Send>;

/// What a statement gives. One without a result set has no columns. After an error, every call
/// gives that error.
pub struct Results {
    schema: SchemaRef,
    changed: Option<u64>,
    reading: Result<Option<ProcessBound<Reading>>>,
}

struct Reading {
    executor: Executor,
    sql: String,
    batches: Batches,
    later: LaterRows,
}

impl Results {
    /// Those of a statement that has changed this many rows.
    pub fn without_rows(changed: Option<u64>) -> Self {
        Self {
            schema: Arc::new(Schema::empty()),
            changed,
            reading: Ok(None),
        }
    }

    pub(super) fn start(
        executor: &Executor,
        sql: String,
        values: Option<Parameters>,
        later: LaterRows,
    ) -> Result<Self> {
        Ok(match run(executor, &sql, values)? {
            Ran::Changed(rows) => Self::without_rows(Some(rows)),
            Ran::Rows(batches, layout) => Self {
                schema: Arc::new(executor.schema_of(&executor.relabelled(&layout.columns)?)?),
                changed: None,
                reading: Ok(Some(ProcessBound::new(Reading {
                    executor: executor.clone(),
                    sql,
                    batches,
                    later,
                }))),
            },
        })
    }

    /// That of every batch.
    pub fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }

    /// The rows that the statement has changed, if it has no result set and the server has said.
    pub fn changed(&self) -> Option<u64> {
        self.changed
    }

    /// `None` at the end.
    pub fn next_batch(&mut self) -> Result<Option<RecordBatch>> {
        let Some(reading) = self.reading.as_mut().map_err(|error| error.clone())? else {
            return Ok(None);
        };
        let next = reading.get_mut().and_then(|it| it.next(&self.schema));
        // Either way the server is free of the query at once.
        match &next {
            Ok(Some(_)) => {}
            Ok(None) => self.reading = Ok(None),
            Err(error) => self.reading = Err(error.clone()),
        }
        next
    }
}

impl Reading {
    fn next(&mut self, schema: &SchemaRef) -> Result<Option<RecordBatch>> {
        loop {
            self.executor.check()?;
            match self.batches.next_within(GLANCE)? {
                Poll::Pending => {}
                Poll::Ready(Some(batch)) => return conformed(batch, schema).map(Some),
                Poll::Ready(None) => {
                    let Some(values) = self.later.next().transpose()? else {
                        return Ok(None);
                    };
                    if let Ran::Rows(batches, _) = run(&self.executor, &self.sql, Some(values))? {
                        self.batches = batches;
                    }
                }
            }
        }
    }
}

enum Ran {
    Rows(Batches, Arc<Layout>),
    Changed(u64),
}

fn run(executor: &Executor, sql: &str, values: Option<Parameters>) -> Result<Ran> {
    let options = Options {
        arrow: true,
        ..executor.options
    };
    let started = executor.start(|connection| connection.execute(sql.to_owned(), values, options));
    let (mut statement, mut outcome) = started?;
    // A call has one result, and of several statements the last is the one that is meant.
    while let Some(next) = statement.next_result() {
        (outcome, statement) = (executor.outcome(&next)?, next);
    }
    Ok(match outcome {
        Outcome::Rows(layout) => Ran::Rows(Batches::of(statement)?, layout),
        Outcome::Count(rows) => Ran::Changed(rows),
    })
}

/// A bound value is a literal, so a column's type and label may follow the value.
fn conformed(batch: RecordBatch, schema: &SchemaRef) -> Result<RecordBatch> {
    let columns = batch.columns().iter().zip(schema.fields());
    let columns = columns.map(|(array, field)| {
        if array.data_type() != field.data_type() && array.logical_null_count() == array.len() {
            return new_null_array(field.data_type(), array.len());
        }
        array.clone()
    });
    RecordBatch::try_new(schema.clone(), columns.collect()).map_err(|cause| {
        let message = format!(
            "The query has other column types for a later row of parameters; \
             write CAST(? AS <type>) ({cause})"
        );
        Error::new(ErrorKind::Data, message)
    })
}
