//! A client for HiveServer2, Impala, Spark Thrift Server and Kyuubi.
//!
//! Each layer uses only those declared above it. The first group does no I/O.

#![forbid(unsafe_code)]

pub use gs_decode::{batch, complex, error, temporal, wire};

pub mod settings;

pub mod sql;

pub mod catalog;

pub mod policy;

pub mod host;

mod process;

mod runtime;

mod transport;

mod session;

mod lookup;

pub mod connection;

#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzz;

pub use error::{Error, Result};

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
