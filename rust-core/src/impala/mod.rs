//! GS-JDBC's features for Impala: memory prediction and retry, and the detail of a failure, with the
//! services that they call.

mod detail;
mod learner;
mod limits;
mod predictor;
mod profile;
mod retry;
mod services;
mod web;

pub use detail::with_detail;
pub use retry::{Query, execute_with_retry};
pub use services::{History, Services};
#[cfg(any(test, feature = "fuzzing"))]
pub use {
    limits::{Attempts, Rules},
    profile::query_status,
};
