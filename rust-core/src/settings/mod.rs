//! What a URL, its properties, `conf.properties` and `SET` ask for. One table describes every key.

mod address;
mod config;
mod file;
mod impala;
mod native;
#[cfg(test)]
mod page;
mod proxy;
mod reference;
mod resolve;
mod secrets;
mod security;
mod set_mode;
mod table;
mod typos;
mod url;
mod value;

pub use address::Address;
pub use config::{ANONYMOUS, Config, Discovery};
pub use file::ConfFile;
pub use proxy::{Credentials, HttpProxy};
pub use reference::{PropertyInfo, property_info};
pub use secrets::Secrets;
pub use security::{Login, Mechanism, Principal, Store, Tls, TokenSource};
pub use set_mode::Assignment;
pub use table::{Key, Setting, TABLE};
pub use value::parse_size;

#[cfg(test)]
mod tests;
