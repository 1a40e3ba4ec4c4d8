//! Listings of a catalog. Servers differ in their columns, their matching and their
//! order, so they are asked for more than is wanted, and the rows are normalized, filtered and sorted here.

mod capabilities;
mod cells;
mod listings;
mod normalize;
mod pattern;
mod query;
mod request;
mod rows;
#[cfg(test)]
mod tests;

pub use capabilities::Capabilities;
pub use cells::constant_rows;
pub use listings::Source;
pub use normalize::TypeCodes;
pub use query::{MetadataQuery, TableName};
pub use request::{MetadataRequest, NameFilter};
pub use rows::MetadataRows;
