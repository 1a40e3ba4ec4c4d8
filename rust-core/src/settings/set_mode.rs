//! `SET key=value` for the driver's own keys.

use std::collections::HashSet;

use super::resolve::checked;
use super::secrets::is_guarded;
use super::table::{Key, Setting, Support};
use super::value::Value;
use super::{Address, Config, Mechanism};
use crate::error::{Error, ErrorKind, Result};

/// The keys that are Impala's query options too.
const OPTIONS: [Key; 2] = [Key::MemLimit, Key::Pool];

/// A checked `SET`. With no value, a key of the driver's goes back to what it was without one.
#[derive(Clone)]
pub struct Assignment {
    pub key: Key,
    value: Option<Value>,
}

impl Assignment {
    /// `None` when the statement is the server's business.
    pub fn parse(name: &str, typed: &str, on_impala: bool) -> Result<Option<Self>> {
        let name = unquoted(name);
        let [setting] = Setting::named(name)[..] else {
            return Ok(None);
        };
        let is_fixed = match setting.key {
            Key::Delegation => name.eq_ignore_ascii_case(setting.name()),
            key => key == Key::PredictUrl && on_impala,
        };
        let value = match setting.support {
            _ if is_fixed => Err(Error::config(format!(
                "{} cannot be changed by SET; give it in the URL",
                setting.name()
            ))),
            Support::Settable => checked(setting, name, unquoted(typed)),
            Support::SettableOnImpala if on_impala => checked(setting, name, unquoted(typed)),
            _ => return Ok(None),
        };
        let value = value.map_err(|error| error.into_kind(ErrorKind::BadValue))?;
        Ok(Some(Self {
            key: setting.key,
            value,
        }))
    }

    /// The statement to send, if Impala has this option too. Quoted, every value is one token.
    pub fn for_server(&self) -> Option<String> {
        let value = self.value.clone().map(Value::into_text).unwrap_or_default();
        OPTIONS
            .contains(&self.key)
            .then(|| format!("SET {}='{value}'", self.key.setting().name()))
    }
}

/// An IPv6 address has brackets in a URL, and none in an [`Address`].
fn bare(host: &str) -> &str {
    host.trim_matches(['[', ']'])
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    ['\'', '"', '`']
        .into_iter()
        .find_map(inside)
        .unwrap_or(text)
}

impl Config {
    pub(crate) fn with(&self, assignment: Assignment) -> Result<Self> {
        let mut changed = self.clone();
        match assignment.value {
            Some(value) => changed.set.insert(assignment.key, value),
            None if OPTIONS.contains(&assignment.key) => {
                return Ok(self.with_cleared(&[assignment.key]));
            }
            None => changed.set.remove(&assignment.key),
        };
        if assignment.key == Key::Backup {
            let checked = changed
                .check_backups()
                .and_then(|()| changed.check_backups_may_have_secrets());
            checked.map_err(|error| error.into_kind(ErrorKind::BadValue))?;
        }
        Ok(changed)
    }

    /// After `UNSET ALL`.
    pub(crate) fn with_options_cleared(&self) -> Self {
        self.with_cleared(&OPTIONS)
    }

    /// Impala goes back to its own default, not to the URL's value. An empty text stands for that.
    fn with_cleared(&self, options: &[Key]) -> Self {
        let mut changed = self.clone();
        let cleared = options.iter().map(|&key| (key, Value::Text(String::new())));
        changed.set.extend(cleared);
        changed
    }

    pub(crate) fn without_set(&self, keys: &[Key]) -> Self {
        let mut changed = self.clone();
        changed.set.retain(|key, _| !keys.contains(key));
        changed
    }

    /// The value that `SET` gave, as opposed to the URL.
    pub(crate) fn text_from_set(&self, key: Key) -> Option<String> {
        self.set.get(&key).cloned().map(Value::into_text)
    }

    /// Whether signing in hands the server something with which it could sign in elsewhere.
    pub(crate) fn presents_credentials(&self) -> bool {
        let authenticates_by_secret = match self.mechanism() {
            // SASL has the server prove who it is; over HTTP the ticket goes out first.
            Some(Mechanism::Kerberos) => self.is_http(),
            Some(Mechanism::Delegation | Mechanism::Bearer) => true,
            _ => self.is_given(Key::Password),
        };
        authenticates_by_secret || !self.members.is_empty()
    }

    /// Whoever types SQL may not know the connection's secrets, so may not choose who gets them.
    pub(crate) fn check_backups_may_have_secrets(&self) -> Result<()> {
        let sends_secret =
            self.presents_credentials() || self.confs.iter().chain(&self.vars).any(is_guarded);
        let named = self.named_hosts();
        match self
            .backups(1)
            .iter()
            .find(|backup| !named.contains(&backup.host))
        {
            Some(Address { host, .. }) if sends_secret => Err(Error::config(format!(
                "SET BACK_UP would send this connection's password, ticket or other secret to {host}; \
                 name that host in the URL's BACK_UP, or in set.allowed.hosts in conf.properties"
            ))),
            _ => Ok(()),
        }
    }

    /// Those that the URL, the properties or the file name.
    fn named_hosts(&self) -> HashSet<String> {
        let unset = self.without_set(&[Key::Backup, Key::ManagerHost]);
        let allowed = Address::parse_list(&unset.text(Key::AllowedHosts).unwrap_or_default(), 1)
            .unwrap_or_default();
        let manager = unset
            .text(Key::ManagerHost)
            .and_then(|url| Some(reqwest::Url::parse(&url).ok()?.host_str()?.to_owned()));
        let addresses = [unset.hosts.clone(), unset.backups(1), allowed].concat();
        let named = addresses
            .into_iter()
            .map(|address| address.host)
            .chain(manager);
        named.map(|host| bare(&host).to_owned()).collect()
    }

    /// For a host that only `SET` has named: what `SET` gave, or the defaults.
    pub(crate) fn manager_credentials(&self, host: &str) -> (String, String) {
        let is_named = self.named_hosts().contains(bare(host));
        let text = |key: Key| match is_named {
            true => self.text(key),
            false => self
                .text_from_set(key)
                .or(key.setting().default.map(str::to_owned)),
        };
        (
            text(Key::ManagerUser).unwrap_or_default(),
            text(Key::ManagerPassword).unwrap_or_default(),
        )
    }
}
