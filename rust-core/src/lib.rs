//! A client for HiveServer2, Impala, Spark Thrift Server and Kyuubi.
//!
//! A [`Config`] is read from a JDBC URL, the [`Client`] opens a [`Connection`] with it, and each
//! execution there is a [`Statement`], whose [`Rows`] hold [`Value`]s. Calls start their work on
//! threads that all connections share, and callers wait for it as long as they choose.
//!
//! ```no_run
#![doc = include_str!("../examples/query.rs")]
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each layer uses only those declared above it. Down to `host`, none does I/O.
use gs_decode::{batch, error, temporal, wire};

mod settings;

mod sql;

mod catalog;

mod export;

mod policy;

mod warnings;

pub mod host;

mod process;

mod runtime;

mod task;

mod transport;

mod session;

mod impala;

mod failover;

mod statement;

mod connection;

mod client;

#[cfg(feature = "record-batch")]
pub mod executor;

#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzz;

pub use batch::{Column, ColumnKind};
pub use catalog::{MetadataRequest, NameFilter, TypeCodes};
pub use client::Client;
pub use connection::Connection;
pub use error::{Error, ErrorKind, RemoteException, RemoteFrame, Result};
pub use process::ProcessBound;
pub use session::{Feature, InfoValue, Progress, ProgressTable, ServerInfo, Stage};
pub use settings::{ConfFile, Config, PropertyInfo};
pub use sql::{FunctionGroup, Value};
pub use statement::{Batch, BatchCount, Options, Outcome, Parameters, Rows, Statement, Statistics};
pub use task::BlockingTask;
pub use transport::ConnectStep;

/// Rows as flat arrays, for a front end that reads them in place.
pub mod slices {
    pub use crate::batch::{Layout, Slice};
    pub use crate::statement::Next;
}

/// Rows as Arrow.
pub mod arrow {
    #[cfg(feature = "record-batch")]
    pub use arrow_array::RecordBatch;
    pub use arrow_data::ArrayData;
    pub use arrow_schema::{Schema, SchemaRef, TimeUnit};
    pub use gs_decode::arrow::{Arrays, schema};

    pub use crate::statement::ArrayStream;
    #[cfg(feature = "record-batch")]
    pub use crate::statement::Batches;
}

/// Text that needs no connection: a cell's to parse, and SQL and rows to write.
pub mod text {
    pub use gs_decode::{complex, temporal};

    pub use crate::export::{Format, RowWriter};
    pub use crate::sql::{MAX_STATEMENT_BYTES, quote, quote_name_for_any};
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(0x6753),
        failure_persistence: None,
        cases: 1000,
        ..Default::default()
    }
}
