//! What a URL, its properties, `conf.properties` and `SET` ask for. One table describes every key.

mod address;
mod file;
mod impala;
mod reference;
mod resolve;
mod secrets;
mod security;
mod set_mode;
mod table;
mod typos;
mod url;
mod value;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub use address::Address;
pub use file::ConfFile;
pub use reference::{PropertyInfo, property_info, reference_page};
pub use secrets::Secrets;
pub use security::{Login, Mechanism, Principal, Store, Tls};
pub use set_mode::Assignment;
pub use table::{Key, Setting, TABLE};
use url::Flavour;
use value::Value;
pub use value::parse_size;

use crate::error::{Error, ErrorKind, Result};

pub const ANONYMOUS: &str = "anonymous";

/// A connection's settings, checked. There is no `Debug`, since they hold secrets.
#[derive(Clone)]
pub struct Config {
    /// The servers, or with discovery ZooKeeper's. None stands for Hive's embedded server.
    pub hosts: Vec<Address>,
    /// The port to try next, when the URL names none and its default is in doubt.
    pub second_port: Option<u16>,
    pub catalog: Option<String>,
    pub database: String,
    /// The path was `/name/`, which only a server with catalogs takes for one.
    is_catalog_in_doubt: bool,
    /// Server settings, in the order given.
    pub confs: Vec<(String, String)>,
    /// Substitution variables, in the order given.
    pub vars: Vec<(String, String)>,
    /// The URL with its secrets hidden.
    pub shown_url: String,
    pub warnings: Vec<String>,
    flavour: Flavour,
    /// From the URL and the properties.
    values: BTreeMap<Key, Value>,
    /// The keys that end in a name of the user's choosing, with that name and the value.
    members: Vec<(Key, String, String)>,
    set: BTreeMap<Key, Value>,
    file: Arc<ConfFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discovery {
    All,
    /// Only the active one of an active/passive group.
    Active,
}

impl Config {
    /// The value in force, and then those that it overrides.
    fn all_given(&self, key: Key) -> impl Iterator<Item = &Value> {
        let layers = [
            self.set.get(&key),
            self.values.get(&key),
            self.file.given(key),
        ];
        layers.into_iter().flatten()
    }

    fn given(&self, key: Key) -> Option<&Value> {
        self.all_given(key).next()
    }

    pub fn is_given(&self, key: Key) -> bool {
        self.given(key).is_some()
    }

    fn value(&self, key: Key) -> Option<Value> {
        self.given(key)
            .cloned()
            .or_else(|| key.setting().default_value())
    }

    pub fn text(&self, key: Key) -> Option<String> {
        self.value(key).map(Value::into_text)
    }

    pub fn number(&self, key: Key) -> Option<u64> {
        self.value(key)?.number()
    }

    pub fn flag(&self, key: Key) -> bool {
        self.value(key) == Some(Value::Flag(true))
    }

    fn is(&self, key: Key, choice: &str) -> bool {
        self.text(key).is_some_and(|text| text == choice)
    }

    pub fn family(&self, key: Key) -> impl Iterator<Item = (&str, &str)> {
        let own = self.members.iter().filter(move |member| member.0 == key);
        own.map(|(_, name, value)| (name.as_str(), value.as_str()))
    }

    /// These settings under the `conf.properties` that is in force now.
    pub fn refreshed(self: &Arc<Self>) -> Arc<Self> {
        let file = ConfFile::current();
        if Arc::ptr_eq(&file, &self.file) {
            return self.clone();
        }
        Arc::new(Self {
            file,
            ..Self::clone(self)
        })
    }

    /// With those of a server's published values that the URL does not give itself.
    pub fn filled_in(&self, published: &[(Key, Option<&str>)]) -> Result<Self> {
        let mut filled = self.clone();
        for &(key, text) in published {
            if let Some(value) = text.and_then(|text| key.setting().form.parse(text)) {
                filled.values.entry(key).or_insert(value);
            }
        }
        filled.check_security().map(|()| filled)
    }

    pub fn is_embedded(&self) -> bool {
        self.hosts.is_empty()
    }

    pub fn is_http(&self) -> bool {
        self.is(Key::TransportMode, "http")
    }

    pub fn discovery(&self) -> Option<Discovery> {
        match self.text(Key::Discovery)?.as_str() {
            "zooKeeper" => Some(Discovery::All),
            "zooKeeperHA" => Some(Discovery::Active),
            _ => None,
        }
    }

    /// A backup with no port of its own has the primary's.
    pub fn backups(&self, primary_port: u16) -> Vec<Address> {
        let listed = self.text(Key::Backup).unwrap_or_default();
        Address::parse_list(&listed, primary_port).unwrap_or_default()
    }

    pub fn first_database(&self) -> &str {
        if self.database.is_empty() {
            "default"
        } else {
            &self.database
        }
    }

    /// Servers refuse an empty name even when they check none.
    pub fn user(&self) -> String {
        self.text(Key::User).unwrap_or_else(|| ANONYMOUS.to_owned())
    }

    /// The longest that the server may stay silent while a reply is due.
    pub fn network_timeout(&self) -> Option<Duration> {
        // Apache's driver counts seconds over HTTP, and URLs in use rely on it. Kyuubi's does not.
        let unit = match self.is_http() && self.flavour != Flavour::Kyuubi {
            true => Duration::from_secs,
            false => Duration::from_millis,
        };
        let apaches = self.number(Key::SocketTimeout).map(unit);
        let seconds = self.number(Key::SocketSeconds).map(Duration::from_secs);
        apaches.or(seconds).filter(|timeout| !timeout.is_zero())
    }

    pub fn connect_timeout(&self) -> Option<Duration> {
        let own = self
            .number(Key::ConnectTimeout)
            .filter(|&millis| millis > 0);
        own.map(Duration::from_millis).or(self.network_timeout())
    }

    /// The setting wins over the application's timeout, and that over the setting's default.
    pub fn login_timeout(&self, application: Option<Duration>) -> Option<Duration> {
        let own = self.number(Key::LoginTimeout).map(Duration::from_secs);
        let chosen = if self.is_given(Key::LoginTimeout) {
            own
        } else {
            application.or(own)
        };
        chosen.filter(|timeout| !timeout.is_zero())
    }

    pub fn backup_timeout(&self) -> Duration {
        Duration::from_secs(self.number(Key::BackupTimeout).unwrap_or_default())
    }

    pub fn reply_limit(&self) -> usize {
        let given = self.number(Key::ReplyLimit).filter(|&bytes| bytes > 0);
        given.unwrap_or(table::DEFAULT_REPLY_LIMIT) as usize
    }
}

fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Config, message)
}

#[cfg(test)]
mod tests;
