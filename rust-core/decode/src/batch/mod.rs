//! A reply's columns, checked against the schema and laid out for the getters.

mod column;
mod floats;
mod guess;
mod layout;
mod scalars;
mod texts;
mod words;

pub use column::{Column, ColumnKind};
pub use layout::{Layout, Slice};
pub use scalars::Decimal;
