//! The HTTP proxy that a URL names in Cloudera's keys.

use super::address::Address;
use super::config::Config;
use super::table::Key;
use crate::error::{Error, Result};

/// What a proxy is told of its client.
#[derive(Clone)]
pub struct Credentials {
    /// The name there.
    pub user: String,
    /// It may be empty.
    pub password: String,
}

#[derive(Clone)]
pub struct HttpProxy {
    pub address: Address,
    pub credentials: Option<Credentials>,
    ignored: String,
}

impl HttpProxy {
    /// The one that the settings name, if any.
    pub fn of(config: &Config) -> Result<Option<Self>> {
        let is_on = |flag, implying| match config.is_given(flag) {
            true => config.flag(flag),
            false => config.is_given(implying),
        };
        let needed = |key: Key, by: &str| {
            let lacking = || Error::config(format!("{by} needs {}", key.setting().name()));
            config.text(key).ok_or_else(lacking)
        };
        if !is_on(Key::UseProxy, Key::ProxyHost) {
            return Ok(None);
        }
        let host = needed(Key::ProxyHost, "UseProxy")?;
        let port = needed(Key::ProxyPort, "ProxyHost")?;
        let address = match Address::parse_list(&format!("{host}:{port}"), 1).as_deref() {
            Ok([address]) => address.clone(),
            _ => {
                return Err(Error::config(
                    "ProxyHost must be one name or address, with no scheme and no port",
                ));
            }
        };
        let credentials = match is_on(Key::ProxyAuth, Key::ProxyUser) {
            true => Some(Credentials {
                user: needed(Key::ProxyUser, "ProxyAuth")?,
                password: config.text(Key::ProxyPassword).unwrap_or_default(),
            }),
            false => None,
        };
        if credentials
            .as_ref()
            .is_some_and(|own| own.user.contains(':'))
        {
            return Err(Error::config(
                "ProxyUID holds `:`, which HTTP Basic cannot carry",
            ));
        }
        let ignored = config.text(Key::ProxyIgnored).unwrap_or_default();
        Ok(Some(Self {
            address,
            credentials,
            ignored: ignored.to_ascii_lowercase(),
        }))
    }

    pub fn serves(&self, server: &Address) -> bool {
        !self.ignored.split(',').map(str::trim).any(|entry| {
            let suffix = entry
                .strip_prefix('*')
                .or(entry.starts_with('.').then_some(entry));
            suffix.map_or(server.host == entry, |suffix| server.host.ends_with(suffix))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proxy(keys: &str) -> Result<Option<HttpProxy>> {
        HttpProxy::of(&Config::parse(&format!("jdbc:hive2://h/;{keys}"), &[])?)
    }

    #[test]
    fn a_flag_overrules_what_the_other_keys_imply() {
        let named = "ProxyHost=p;ProxyPort=3128;ProxyUID=u";
        assert!(proxy(named).unwrap().unwrap().credentials.is_some());
        let anonymous = proxy(&format!("{named};ProxyAuth=0")).unwrap().unwrap();
        assert!(anonymous.credentials.is_none());
        assert!(proxy(&format!("{named};UseProxy=0")).unwrap().is_none());
    }

    #[test]
    fn the_ignore_list_holds_hosts_and_domains() {
        let keys = "ProxyHost=p;ProxyPort=1;ProxyIgnoreList=One, .two.org,*.three.org";
        let proxy = proxy(keys).unwrap().unwrap();
        let serves = |host: &str| proxy.serves(&Address::parse_list(host, 1).unwrap()[0]);
        assert_eq!(["one", "a.two.org", "b.three.org"].map(serves), [false; 3]);
        assert_eq!(["none", "nottwo.org"].map(serves), [true; 2]);
    }

    #[test]
    fn a_bad_value_is_refused_by_its_name() {
        for (keys, said) in [
            ("UseProxy=maybe", "UseProxy must be"),
            ("UseProxy=1", "needs ProxyHost"),
            ("ProxyHost=p", "needs ProxyPort"),
            ("ProxyHost=http://p;ProxyPort=1", "ProxyHost must be"),
            ("ProxyHost=p,q;ProxyPort=1", "ProxyHost must be"),
            ("ProxyHost=p;ProxyPort=0", "ProxyPort must be"),
            ("ProxyHost=p;ProxyPort=1;ProxyAuth=2", "ProxyAuth must be"),
            ("ProxyHost=p;ProxyPort=1;ProxyAuth=1", "needs ProxyUID"),
            ("ProxyHost=p;ProxyPort=1;ProxyUID=a:b", "ProxyUID holds"),
        ] {
            let message = proxy(keys).err().unwrap().message;
            assert!(message.contains(said), "{keys}: {message}");
        }
    }
}
