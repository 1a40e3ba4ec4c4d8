//! A reply's columns, checked against the schema and laid out for the getters.

mod column;
mod floats;
mod guess;
mod layout;
mod scalars;
mod slice;
mod texts;
pub(crate) mod words;

pub use column::{Column, ColumnKind};
pub use layout::{Cell, Layout};
pub use scalars::Decimal;
pub(crate) use scalars::Timestamp;
pub use slice::Slice;
