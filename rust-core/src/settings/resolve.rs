//! Turns a URL and its properties into checked settings.

use std::collections::BTreeMap;

use super::secrets::{HIDDEN, is_secret, may_hold_secret};
use super::table::{Key, Setting, Support};
use super::typos::{check_secret_separated, check_separated, unknown_key};
use super::url::{self, Flavour, HIVE_PORT, HTTPS_PORT, Item, List, Url, without_prefix};
use super::value::{Form, Value};
use super::{Address, Config};
use crate::error::{Error, Result};

const ZOOKEEPER_PORT: u16 = 2181;

impl Config {
    /// Reads a JDBC URL, with the properties that a `DriverManager` would pass beside it.
    pub fn parse(url: &str, properties: &[(String, String)]) -> Result<Self> {
        let url = url::parse(url)?;
        let mut config = Config {
            hosts: Vec::new(),
            second_port: None,
            catalog: None,
            database: String::new(),
            is_catalog_in_doubt: url.may_name_catalog,
            confs: Vec::new(),
            vars: Vec::new(),
            shown_url: String::new(),
            warnings: Vec::new(),
            flavour: url.flavour,
            values: BTreeMap::new(),
            members: Vec::new(),
            set: BTreeMap::new(),
            file: Default::default(),
        };
        if url.had_user_info {
            let warning = "The URL's text before `@` is ignored; use the keys user and password";
            config.warnings.push(warning.to_owned());
        }
        config.take_items(&url.items)?;
        config.take_properties(properties)?;
        config.take_place(&url)?;
        config.pass_on_keys();
        config.check_backups()?;
        // What is missing here may still come from ZooKeeper.
        if config.discovery().is_none() {
            config.check_security()?;
        }
        Ok(config)
    }

    fn take_place(&mut self, url: &Url<'_>) -> Result<()> {
        if url.database.contains(['=', '@']) {
            return Err(Error::config(
                "The URL's database holds `=` or `@`: put `;` before each key, as in /default;key=value",
            ));
        }
        if let Some(namespace) = &url.namespace {
            self.values
                .insert(Key::Discovery, Value::Text("zooKeeper".to_owned()));
            self.values
                .entry(Key::Namespace)
                .or_insert(Value::Text(namespace.clone()));
        }
        let port = self
            .discovery()
            .map_or(self.default_port(), |_| ZOOKEEPER_PORT);
        self.hosts = Address::parse_list(&url.hosts, port)?;
        // Cloud warehouses hand out URLs that mean 443, which Apache's driver takes for 10000.
        if port == HTTPS_PORT && self.hosts != Address::parse_list(&url.hosts, HIVE_PORT)? {
            self.second_port = Some(HIVE_PORT);
        }
        match self.flavour {
            _ if !self.hosts.is_empty() => {}
            Flavour::Kyuubi => self.hosts = Address::parse_list("localhost", port)?,
            Flavour::Apache if self.discovery().is_none() => {}
            _ => return Err(Error::config("The URL names no host")),
        }
        (self.catalog, self.database) = match url.database.split_once('/') {
            Some((catalog, database)) => (Some(catalog.to_owned()), database.to_owned()),
            None if url.may_name_catalog => (Some(url.database.clone()), String::new()),
            None if url.database.is_empty() => (None, self.text(Key::Database).unwrap_or_default()),
            None => (None, url.database.clone()),
        };
        let listed: Vec<String> = self.hosts.iter().map(Address::to_string).collect();
        let place = format!(
            "{}{}/{}{}",
            self.flavour.prefix(),
            listed.join(","),
            url.database,
            if url.may_name_catalog { "/" } else { "" }
        );
        self.shown_url.insert_str(0, &place);
        Ok(())
    }

    /// What the path `/name/` means to a server without catalogs, if that is the path.
    pub(crate) fn with_catalog_as_database(&self) -> Option<Self> {
        let database = self.catalog.clone().filter(|_| self.is_catalog_in_doubt)?;
        Some(Self {
            catalog: None,
            database,
            is_catalog_in_doubt: false,
            ..self.clone()
        })
    }

    pub(crate) fn default_port(&self) -> u16 {
        self.flavour
            .default_port(self.is_http(), self.flag(Key::Ssl))
    }

    fn take_items(&mut self, items: &[Item<'_>]) -> Result<()> {
        let mut shown_list = List::Keys;
        let mut after_secret = false;
        for item in items {
            let passed_on = self.confs.len() + self.vars.len();
            if self.take_item(item, after_secret)? {
                let is_servers = self.confs.len() + self.vars.len() > passed_on;
                let opens = std::mem::replace(&mut shown_list, item.list) != item.list;
                let separator = if opens { item.list.opener() } else { ';' };
                self.show(separator, item, is_servers);
                after_secret = is_secret(&item.key);
            }
        }
        Ok(())
    }

    /// Whether the item was understood.
    fn take_item(&mut self, item: &Item<'_>, after_secret: bool) -> Result<bool> {
        let setting = lookup(&item.key)?;
        let Some(value) = &item.value else {
            if let Some(setting) = setting {
                return Err(Error::config(format!(
                    "The URL key {} has no `=` and value",
                    setting.name()
                )));
            }
            let warning = "A URL item without `=` is ignored; write `;` in a value as %3B";
            self.warnings.push(warning.to_owned());
            return Ok(false);
        };
        let pair = (item.key.clone(), value.clone());
        match (item.list, setting) {
            (List::Keys, Some(setting)) => self.take_url_key(setting, item, value)?,
            (List::Confs, Some(setting)) if is_never_a_server_setting(setting) => {
                self.take_url_key(setting, item, value)?
            }
            (List::Vars, Some(setting))
                if setting.protects() && setting.form.parse(value).is_some() =>
            {
                self.take_url_key(setting, item, value)?
            }
            (List::Keys, None) if !self.flavour.is_cloudera() => {
                check_separated(item, "&")?;
                self.warnings.push(unknown_key(&item.key, after_secret));
                return Ok(false);
            }
            (List::Keys | List::Confs, _) => {
                check_separated(item, "&")?;
                self.confs.push(pair);
            }
            (List::Vars, _) => self.vars.push(pair),
        }
        Ok(true)
    }

    fn take_url_key(&mut self, setting: &Setting, item: &Item<'_>, text: &str) -> Result<()> {
        match setting.form {
            Form::Secret => check_secret_separated(item)?,
            _ if setting.member(&item.key).is_some() => {}
            _ => check_separated(item, "")?,
        }
        let Some(value) = checked(setting, &item.key, text)? else {
            return Ok(());
        };
        if self
            .values
            .get(&setting.key)
            .is_some_and(|earlier| *earlier != value)
        {
            return Err(Error::config(format!(
                "The URL gives {} twice, with different values",
                setting.name()
            )));
        }
        self.keep(setting, &item.key, value);
        Ok(())
    }

    fn keep(&mut self, setting: &Setting, name: &str, value: Value) {
        match setting.member(name) {
            Some(member) if setting.key == Key::ServerSetting => {
                self.confs.push((member.to_owned(), value.into_text()))
            }
            Some(member) => self
                .members
                .push((setting.key, member.to_owned(), value.into_text())),
            None => drop(self.values.insert(setting.key, value)),
        }
    }

    /// No name tells whether a server setting or a variable is a secret, so all are hidden.
    fn show(&mut self, separator: char, item: &Item<'_>, is_servers: bool) {
        self.shown_url.push(separator);
        let value = item.value.as_deref().unwrap_or_default();
        if is_servers || is_secret(&item.key) || may_hold_secret(value) {
            self.shown_url += &format!("{}={HIDDEN}", item.key);
        } else {
            self.shown_url += item.raw;
        }
    }

    /// The order of precedence is that of Apache's driver. Unknown names are the application's own.
    fn take_properties(&mut self, properties: &[(String, String)]) -> Result<()> {
        let from_url = self.values.clone();
        let url_has_credentials =
            from_url.contains_key(&Key::User) && from_url.contains_key(&Key::Password);
        for (name, text) in properties {
            let name = name.trim();
            if let Some(key) = without_prefix(name, "hivevar:") {
                self.vars.push((key.to_owned(), text.clone()));
                continue;
            }
            let conf = without_prefix(name, "hiveconf:");
            let name = conf.unwrap_or(name);
            let setting = match (conf, lookup(name)?) {
                (None, Some(setting)) => setting,
                (Some(_), Some(setting)) if is_never_a_server_setting(setting) => setting,
                (Some(key), _) => {
                    self.confs.push((key.to_owned(), text.clone()));
                    continue;
                }
                (None, None) => continue,
            };
            let exact = setting.form == Form::Secret;
            let Some(value) = checked(setting, name, if exact { text } else { text.trim() })?
            else {
                continue;
            };
            match (setting.key, from_url.get(&setting.key)) {
                (Key::User | Key::Password, _) if url_has_credentials => {}
                (Key::User | Key::Password | Key::Auth, _) | (_, None) => {
                    self.keep(setting, name, value)
                }
                (_, Some(other)) if setting.protects() && *other != value => {
                    return Err(Error::config(format!(
                        "The URL and the properties give {} different values",
                        setting.name()
                    )));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Some keys are only other names for a server setting or a variable.
    fn pass_on_keys(&mut self) {
        if let Some(flag) = self.text(Key::ExternalLegacy) {
            self.confs
                .push(("hive.create.as.external.legacy".to_owned(), flag));
        }
        for (key, name) in [
            (Key::ApplicationName, "wmapp"),
            (Key::WorkloadPool, "wmpool"),
        ] {
            if let Some(value) = self.text(key) {
                self.vars.push((name.to_owned(), value));
            }
        }
        if let Some(mode) = self.text(Key::Mode) {
            self.vars.push(("mode".to_owned(), mode.to_uppercase()));
        }
    }

    pub(super) fn check_backups(&self) -> Result<()> {
        match self.hosts.first() {
            Some(primary) if self.backups(primary.port).contains(primary) => Err(Error::config(
                format!("BACK_UP names the primary itself, {primary}; name another server"),
            )),
            _ => Ok(()),
        }
    }
}

fn lookup(name: &str) -> Result<Option<&'static Setting>> {
    match Setting::named(name)[..] {
        [] => Ok(None),
        [setting] => Ok(Some(setting)),
        [one, other, ..] => Err(Error::config(format!(
            "The key {name} is ambiguous: write {} for {}, or {} for {}",
            one.name(),
            one.form.describe(),
            other.name(),
            other.form.describe()
        ))),
    }
}

/// Credentials, requests for protection and GS-JDBC's keys are the driver's after `?` too.
fn is_never_a_server_setting(setting: &Setting) -> bool {
    setting.protects()
        || matches!(
            setting.support,
            Support::Settable | Support::SettableOnImpala
        )
        || matches!(
            setting.key,
            Key::User
                | Key::PredictUrl
                | Key::RetryReads
                | Key::AllowMultiQueries
                | Key::RewriteBatches
        )
        || (setting.form == Form::Secret && setting.support != Support::Accepted)
}

/// The value to keep, if any. An empty value is the same as none.
pub(super) fn checked(setting: &Setting, name: &str, text: &str) -> Result<Option<Value>> {
    if text.is_empty() || setting.support == Support::Accepted {
        return Ok(None);
    }
    let value = setting.form.parse(text).ok_or_else(|| {
        let shown = if may_hold_secret(text) || text.contains('@') {
            HIDDEN
        } else {
            text
        };
        Error::config(format!(
            "{name} must be {}, not `{shown}`",
            setting.form.describe()
        ))
    })?;
    if let Support::Refused { feature, except } = setting.support
        && !except
            .iter()
            .any(|allowed| allowed.eq_ignore_ascii_case(text))
    {
        return Err(Error::config(format!(
            "{name} asks for {feature}, which this driver does not do"
        )));
    }
    Ok(Some(value))
}
