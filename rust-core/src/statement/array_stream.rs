//! A result's rows as Arrow's untyped arrays, which are all that the C interface needs.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use arrow_schema::{SchemaRef, TimeUnit};
use gs_decode::arrow::{self, Arrays, Draft};

use super::handle::Statement;
use super::queue::Chunk;
use crate::batch::Layout;
use crate::error::{Error, Result};

/// The rows of a result that have not been taken yet, as Arrow.
pub struct ArrayStream {
    statement: Arc<Statement>,
    layout: Arc<Layout>,
    unit: TimeUnit,
    schema: SchemaRef,
    failure: Option<Error>,
}

impl ArrayStream {
    /// Blocks until the statement has its first rows. One that gives no result set is an error.
    pub fn of(statement: Arc<Statement>) -> Result<Self> {
        let unit = statement.switch_to_arrow();
        let layout = statement.wait_for_rows()?;
        Ok(Self {
            schema: Arc::new(arrow::schema(&layout.columns, unit)),
            statement,
            layout,
            unit,
            failure: None,
        })
    }

    /// That of every batch.
    pub fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }

    /// For cancelling, also from another thread, and for its warnings, its log and its id.
    pub fn statement(&self) -> &Arc<Statement> {
        &self.statement
    }

    /// The next batch, which has rows, or `None` at the end; pending if that is not known within
    /// `max_wait`. After an error, every call gives that error.
    pub fn next_within(&mut self, max_wait: Duration) -> Result<Poll<Option<Arrays>>> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        self.take(max_wait)
            .inspect_err(|error| self.failure = Some(error.clone()))
    }

    fn take(&self, max_wait: Duration) -> Result<Poll<Option<Arrays>>> {
        let taken = match self.statement.has_next_chunk(max_wait)? {
            Some(true) => self.statement.take_chunk(|chunk| self.draft(chunk)),
            Some(false) => return Ok(Poll::Ready(None)),
            None => None,
        };
        let Some(draft) = taken else {
            return Ok(Poll::Pending);
        };
        let arrays = draft?.finish(&self.layout.columns, self.unit)?;
        Ok(Poll::Ready(Some(arrays)))
    }

    fn draft(&self, chunk: &mut Chunk) -> Result<Draft> {
        match chunk {
            Chunk::Arrow(draft) => Ok(std::mem::take(draft)),
            // It was queued before Arrow was asked for.
            Chunk::Slice(slice) => {
                let set = self.layout.columns_of(slice);
                Draft::of(&self.layout.columns, &set, 0..slice.rows, self.unit)
            }
        }
    }
}
