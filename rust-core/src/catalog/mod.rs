//! The result sets of `DatabaseMetaData`. Servers differ in their columns, their matching and their
//! order, so they are asked for more than is wanted, and the rows are mended, filtered and sorted here.

mod cells;
mod listings;
mod normalize;
mod pattern;
mod query;
mod rows;
#[cfg(test)]
mod tests;

pub use listings::Source;
pub use query::{MetadataQuery, TableName};
pub use rows::MetadataRows;

/// What a server's catalog is like, where its rows do not show it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities {
    pub has_catalogs: bool,
    pub may_have_keys: bool,
    pub stores_lower_case: bool,
    pub repeats_functions: bool,
}
