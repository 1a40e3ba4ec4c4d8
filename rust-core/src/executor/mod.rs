//! Blocking calls that take and give Arrow: queries with bound rows, and loading tables.

mod bound;
mod cancel;
mod column_type;
mod fit;
mod handle;
mod ingest;
mod load;
mod results;
mod storage;
mod table;
mod values;

pub use cancel::Cancel;
pub use handle::Executor;
pub use ingest::{Ingest, IngestMode};
pub use results::Results;
pub use table::{TablePath, is_existing_table, is_missing_table};
pub use values::Source;
