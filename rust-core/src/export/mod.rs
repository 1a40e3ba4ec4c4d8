//! Rows as text, for people and for other programs.

mod fields;
mod table;
mod writer;

pub use writer::{Format, RowWriter};
