//! The table of settings, as tools and the manual show it.

use super::secrets::{HIDDEN, is_secret, may_hold_secret};
use super::table::{Setting, Support, TABLE};
use super::value::Form;
use super::{ConfFile, Config};

/// One key, for a tool that lets people edit them.
pub struct PropertyInfo {
    /// As the manual spells it.
    pub name: &'static str,
    /// The value in force; never a secret's.
    pub value: Option<String>,
    /// From the manual.
    pub description: &'static str,
    /// Empty unless only these values are taken.
    pub choices: &'static [&'static str],
}

/// Tools ask while the user is still typing, so a URL that cannot be used shows the defaults.
pub fn property_info(
    url: &str,
    properties: &[(String, String)],
    file: &ConfFile,
) -> Vec<PropertyInfo> {
    let config = Config::parse(url, properties).ok();
    let config = config.map(|config| std::sync::Arc::new(config).refreshed(file));
    let info = |setting: &'static Setting| PropertyInfo {
        name: setting.name(),
        value: match &config {
            _ if setting.form == Form::Secret => None,
            Some(config) => config.text(setting.key).filter(|text| !text.contains('=')),
            None => setting.default.map(str::to_owned),
        },
        description: setting.help,
        choices: usable_choices(setting),
    };
    let is_property =
        |s: &&Setting| is_usable(s) && !s.names.is_empty() && !s.name().ends_with('*');
    TABLE.iter().filter(is_property).map(info).collect()
}

pub(super) fn is_usable(setting: &Setting) -> bool {
    setting.support != Support::Accepted && !setting.help.is_empty()
}

pub(super) fn usable_choices(setting: &Setting) -> &'static [&'static str] {
    match setting.support {
        Support::Refused { except, .. } => except,
        _ => setting.form.choices(),
    }
}

impl Config {
    /// Each setting that was given, with its value if that is the driver's own and no secret.
    pub fn shown(&self) -> Vec<(String, String)> {
        let own = TABLE
            .iter()
            .filter(|s| self.is_given(s.key))
            .filter_map(|s| Some((s.name().to_owned(), self.text(s.key)?)));
        let members = self
            .members
            .iter()
            .map(|(key, name, value)| (key.setting().name().replace('*', name), value.clone()));
        let prefixed = |prefix: &str, (key, _): &(String, String)| {
            (format!("{prefix}:{key}"), HIDDEN.to_owned())
        };
        let sent = self
            .confs
            .iter()
            .map(|pair| prefixed("hiveconf", pair))
            .chain(self.vars.iter().map(|pair| prefixed("hivevar", pair)));
        let hide = |(name, value): (String, String)| {
            if is_secret(&name) || may_hold_secret(&value) {
                (name, HIDDEN.to_owned())
            } else {
                (name, value)
            }
        };
        own.chain(members).map(hide).chain(sent).collect()
    }
}
