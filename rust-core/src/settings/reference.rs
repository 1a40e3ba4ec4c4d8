//! The table of settings, as tools and the manual show it.

use super::Config;
use super::secrets::{HIDDEN, is_secret, may_hold_secret};
use super::table::{Setting, Support, TABLE};
use super::value::Form;

pub struct PropertyInfo {
    pub name: &'static str,
    /// The value in force; never a secret's.
    pub value: Option<String>,
    pub description: &'static str,
    pub choices: &'static [&'static str],
}

/// Tools ask while the user is still typing, so a URL that cannot be used shows the defaults.
pub fn property_info(url: &str, properties: &[(String, String)]) -> Vec<PropertyInfo> {
    let config = Config::resolve(url, properties).ok();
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

fn is_usable(setting: &Setting) -> bool {
    setting.support != Support::Accepted && !setting.help.is_empty()
}

fn usable_choices(setting: &Setting) -> &'static [&'static str] {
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

/// The text of `docs/settings.md`.
pub fn reference_page() -> String {
    let mut page = String::from(
        "# Settings\n\n\
         <!-- Made from rust-core/src/settings/table.rs: UPDATE_DOCS=1 cargo test -p gs-core reference -->\n\n\
         Keys stand in the [URL](urls.md) or in `Properties`, in any letter case. An empty value is the same as none.\n\
         `SET` wins over those, they win over `conf.properties`, and that wins over the default.\n",
    );
    let usable: Vec<_> = TABLE.iter().filter(|s| is_usable(s)).collect();
    for topic in usable.chunk_by(|a, b| a.topic == b.topic) {
        page += &format!(
            "\n## {}\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n",
            topic[0].topic
        );
        for setting in topic {
            let form = match setting.form {
                Form::Choice(_) => Form::Choice(usable_choices(setting)),
                form => form,
            };
            let set = match setting.support {
                Support::Settable => " `SET` changes it.",
                Support::SettableOnImpala => " `SET` changes it on Impala.",
                _ => "",
            };
            let default = setting
                .default
                .map(|text| format!("`{text}`"))
                .unwrap_or_default();
            page += &row(
                setting,
                &[
                    &form.describe(),
                    &default,
                    &format!("{}{set}", setting.help),
                ],
            );
        }
    }
    page += "\n## Accepted, with no effect\n\n| Key | Why |\n|---|---|\n";
    for setting in TABLE.iter().filter(|s| s.support == Support::Accepted) {
        page += &row(setting, &[setting.help]);
    }
    page += "\n## Refused\n\nA URL alone never makes the JVM load a class or run a program.\n\n\
             | Key | Asks for | Unless the value is |\n|---|---|---|\n";
    for setting in TABLE {
        if let Support::Refused { feature, except } = setting.support {
            page += &row(setting, &[feature, &except.join(", ")]);
        }
    }
    page
}

fn row(setting: &Setting, cells: &[&str]) -> String {
    let in_url = setting.names.iter().map(|name| format!("`{name}`"));
    let names: Vec<_> = in_url
        .chain(setting.in_file.map(|key| format!("in the file `{key}`")))
        .collect();
    format!("| {} | {} |\n", names.join(", "), cells.join(" | "))
}
