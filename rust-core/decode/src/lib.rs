//! The layers of `gs-core` that every row passes through. They are a crate of their own because
//! Cargo optimises by crate: these are built for speed, and the rest for size.

#![forbid(unsafe_code)]

pub mod error;

pub mod wire;

pub mod temporal;

mod zone;

pub mod batch;

pub mod arrow;

pub mod ipc;

pub mod complex;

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
