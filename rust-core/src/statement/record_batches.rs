//! A result's rows as Arrow's record batches, for callers in Rust.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use arrow_array::{RecordBatch, RecordBatchOptions, make_array};
use arrow_schema::SchemaRef;
use gs_decode::arrow::Arrays;

use super::array_stream::ArrayStream;
use super::handle::Statement;
use crate::error::{Error, ErrorKind, Result};

/// The batches of a result, which are fetched ahead while they are read. After an error the
/// iterator gives no more.
pub struct Batches {
    stream: ArrayStream,
    has_failed: bool,
}

impl Batches {
    /// Blocks until the statement has its first rows. One that gives no result set is an error.
    pub fn of(statement: impl Into<Arc<Statement>>) -> Result<Self> {
        Ok(Self {
            stream: ArrayStream::of(statement.into())?,
            has_failed: false,
        })
    }

    /// That of every batch.
    pub fn schema(&self) -> SchemaRef {
        self.stream.schema()
    }

    /// For cancelling, also from another thread, and for its warnings, its log and its id.
    pub fn statement(&self) -> &Arc<Statement> {
        self.stream.statement()
    }

    /// The next batch, which has rows, or `None` at the end; pending if that is not known within
    /// `max_wait`. After an error, every call gives that error.
    pub fn next_within(&mut self, max_wait: Duration) -> Result<Poll<Option<RecordBatch>>> {
        Ok(match self.stream.next_within(max_wait)? {
            Poll::Ready(arrays) => Poll::Ready(arrays.map(|all| self.typed(all)).transpose()?),
            Poll::Pending => Poll::Pending,
        })
    }

    fn typed(&self, Arrays { rows, columns }: Arrays) -> Result<RecordBatch> {
        let columns = columns.into_iter().map(make_array).collect();
        let options = RecordBatchOptions::new().with_row_count(Some(rows));
        RecordBatch::try_new_with_options(self.schema(), columns, &options)
            .map_err(|error| Error::new(ErrorKind::Internal, error.to_string()))
    }
}

impl Iterator for Batches {
    type Item = Result<RecordBatch>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_failed {
            match self.next_within(Duration::MAX) {
                Ok(Poll::Ready(batch)) => return batch.map(Ok),
                Ok(Poll::Pending) => {}
                Err(error) => {
                    self.has_failed = true;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}
