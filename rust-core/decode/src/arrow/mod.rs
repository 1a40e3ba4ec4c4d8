//! A reply's columns as Arrow arrays.

mod encode;
mod types;
mod values;

#[cfg(test)]
mod tests;

pub use encode::{Arrays, Draft};
pub use types::schema;
