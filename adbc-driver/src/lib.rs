//! The ADBC door to GS-JDBC's core. It converts options, errors and listings, and decides nothing.

mod connection;
mod database;
mod error;
mod export;
mod info;
mod nested;
mod objects;
mod options;
mod statement;
mod stream;
