//! A connection's checked settings, and the value in force for each key.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use arrow_schema::TimeUnit;

use super::address::Address;
use super::file::{self, ConfFile};
use super::table::{self, Key};
use super::url::Flavour;
use super::value::Value;
use crate::error::Result;

pub const ANONYMOUS: &str = "anonymous";

/// A connection's settings, checked. There is no `Debug`, since they hold secrets.
#[derive(Clone)]
pub struct Config {
    /// The servers, or with discovery ZooKeeper's. None stands for Hive's embedded server.
    pub(crate) hosts: Vec<Address>,
    /// The port to try next, when the URL names none and its default is in doubt.
    pub(crate) second_port: Option<u16>,
    pub(crate) catalog: Option<String>,
    pub(crate) database: String,
    /// The path was `/name/`, which only a server with catalogs takes for one.
    pub(super) is_catalog_in_doubt: bool,
    /// Server settings, in the order given.
    pub(crate) confs: Vec<(String, String)>,
    /// Substitution variables, in the order given.
    pub(crate) vars: Vec<(String, String)>,
    /// The URL with its secrets hidden.
    pub(crate) shown_url: String,
    pub(crate) warnings: Vec<String>,
    pub(super) flavour: Flavour,
    /// From the URL and the properties.
    pub(super) values: BTreeMap<Key, Value>,
    /// The keys that end in a name of the user's choosing, with that name and the value.
    pub(super) members: Vec<(Key, String, String)>,
    pub(super) set: BTreeMap<Key, Value>,
    pub(super) file: Arc<file::FileValues>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discovery {
    All,
    /// Only the active one of an active/passive group.
    Active,
}

impl Config {
    /// The value in force, and then those that it overrides.
    pub(super) fn all_given(&self, key: Key) -> impl Iterator<Item = &Value> {
        let layers = [
            self.set.get(&key),
            self.values.get(&key),
            self.file.given(key),
        ];
        layers.into_iter().flatten()
    }

    pub(super) fn given(&self, key: Key) -> Option<&Value> {
        self.all_given(key).next()
    }

    pub(crate) fn is_given(&self, key: Key) -> bool {
        self.given(key).is_some()
    }

    pub(super) fn value(&self, key: Key) -> Option<Value> {
        self.given(key)
            .cloned()
            .or_else(|| key.setting().default_value())
    }

    pub(crate) fn text(&self, key: Key) -> Option<String> {
        self.value(key).map(Value::into_text)
    }

    pub(crate) fn number(&self, key: Key) -> Option<u64> {
        self.value(key)?.number()
    }

    pub(crate) fn flag(&self, key: Key) -> bool {
        self.value(key) == Some(Value::Flag(true))
    }

    pub(super) fn is(&self, key: Key, choice: &str) -> bool {
        self.text(key).is_some_and(|text| text == choice)
    }

    pub(crate) fn family(&self, key: Key) -> impl Iterator<Item = (&str, &str)> {
        let own = self.members.iter().filter(move |member| member.0 == key);
        own.map(|(_, name, value)| (name.as_str(), value.as_str()))
    }

    /// These settings under the `conf.properties` that is in force now.
    pub(crate) fn refreshed(self: &Arc<Self>, file: &ConfFile) -> Arc<Self> {
        let file = file.current();
        if Arc::ptr_eq(&file, &self.file) {
            return self.clone();
        }
        Arc::new(Self {
            file,
            ..Self::clone(self)
        })
    }

    /// With those of a server's published values that the URL does not give itself.
    pub(crate) fn filled_in(&self, published: &[(Key, Option<&str>)]) -> Result<Self> {
        let mut filled = self.clone();
        for &(key, text) in published {
            if let Some(value) = text.and_then(|text| key.setting().form.parse(text)) {
                filled.values.entry(key).or_insert(value);
            }
        }
        filled.check_security().map(|()| filled)
    }

    pub(crate) fn is_embedded(&self) -> bool {
        self.hosts.is_empty()
    }

    pub(crate) fn is_http(&self) -> bool {
        self.is(Key::TransportMode, "http")
    }

    pub(crate) fn discovery(&self) -> Option<Discovery> {
        match self.text(Key::Discovery)?.as_str() {
            "zooKeeper" => Some(Discovery::All),
            "zooKeeperHA" => Some(Discovery::Active),
            _ => None,
        }
    }

    /// A backup with no port of its own has the primary's.
    pub(crate) fn backups(&self, primary_port: u16) -> Vec<Address> {
        let listed = self.text(Key::Backup).unwrap_or_default();
        Address::parse_list(&listed, primary_port).unwrap_or_default()
    }

    pub(crate) fn first_database(&self) -> &str {
        if self.database.is_empty() {
            "default"
        } else {
            &self.database
        }
    }

    /// The URL with its secrets, and the values of its server settings and variables, hidden.
    pub fn redacted_url(&self) -> &str {
        &self.shown_url
    }

    /// `anonymous` if none is given: servers refuse an empty name even when they check none.
    pub fn user(&self) -> String {
        self.text(Key::User).unwrap_or_else(|| ANONYMOUS.to_owned())
    }

    /// The longest that the server may stay silent while a reply is due.
    pub(crate) fn network_timeout(&self) -> Option<Duration> {
        // Apache's driver counts seconds over HTTP, and URLs in use rely on it. Kyuubi's does not.
        let unit = match self.is_http() && self.flavour != Flavour::Kyuubi {
            true => Duration::from_secs,
            false => Duration::from_millis,
        };
        let apaches = self.number(Key::SocketTimeout).map(unit);
        let seconds = self.number(Key::SocketSeconds).map(Duration::from_secs);
        apaches.or(seconds).filter(|timeout| !timeout.is_zero())
    }

    pub(crate) fn connect_timeout(&self) -> Option<Duration> {
        let own = self
            .number(Key::ConnectTimeout)
            .filter(|&millis| millis > 0);
        own.map(Duration::from_millis).or(self.network_timeout())
    }

    /// The setting wins over the application's timeout, and that over the setting's default.
    pub(crate) fn login_timeout(&self, application: Option<Duration>) -> Option<Duration> {
        let own = self.number(Key::LoginTimeout).map(Duration::from_secs);
        let chosen = if self.is_given(Key::LoginTimeout) {
            own
        } else {
            application.or(own)
        };
        chosen.filter(|timeout| !timeout.is_zero())
    }

    pub(crate) fn backup_timeout(&self) -> Duration {
        Duration::from_secs(self.number(Key::BackupTimeout).unwrap_or_default())
    }

    /// The unit of times in Arrow results.
    pub fn arrow_time_unit(&self) -> TimeUnit {
        match self.is(Key::ArrowUnit, "nanoseconds") {
            true => TimeUnit::Nanosecond,
            false => TimeUnit::Microsecond,
        }
    }

    pub(crate) fn reply_limit(&self) -> usize {
        let given = self.number(Key::ReplyLimit).filter(|&bytes| bytes > 0);
        given.unwrap_or(table::DEFAULT_REPLY_LIMIT) as usize
    }
}
