//! Kyuubi's Arrow format, in which each reply holds one record batch as a single binary cell. It is
//! turned into the columns of the Thrift format, so that both give the same values everywhere.

mod format;
mod message;
mod printing;

#[cfg(test)]
mod tests;

pub use format::ArrowFormat;
