//! HiveServer2's Thrift messages, as bytes. Only the fields in use are declared.

mod catalog;
mod codec;
mod messages;
mod rows;
mod scanner;

pub use catalog::*;
pub use codec::{Call, decode_reply, encode_call};
pub use messages::*;
pub use rows::{RowSet, Texts, TextsBuilder, Values, WireColumn};
pub use scanner::{Scan, Scanner};
