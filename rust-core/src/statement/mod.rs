//! One execution: preparing, running, batches, cancelling, and the queue of its rows.

mod array_stream;
mod batch;
mod cancel;
mod context;
mod deliver;
mod destination;
mod execute;
mod handle;
mod prepare;
mod queue;
#[cfg(feature = "record-batch")]
mod record_batches;
mod rows;
mod run;
mod script;
mod shared;
mod statistics;

pub use array_stream::ArrayStream;
pub use batch::{Batch, run_batch};
pub use context::{BatchCount, ExecutionContext, Options};
pub use deliver::lay_out;
pub use execute::{execute, query_texts};
pub use handle::Statement;
pub use prepare::{Parameters, parameter_count, prepare_with, split_file, syntax_for};
pub use queue::{Next, Outcome, ResultQueue};
#[cfg(feature = "record-batch")]
pub use record_batches::Batches;
pub use rows::Rows;
pub use run::{describe, run_sql};
pub use shared::Shared;
pub use statistics::Statistics;
