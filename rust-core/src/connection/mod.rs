//! A connection as an application sees it: opening, attributes, transactions, metadata and closing.

mod attributes;
mod handle;
mod init_file;
mod keep_alive;
mod metadata;
mod open;
mod tokens;
mod transaction;

pub use handle::Connection;
