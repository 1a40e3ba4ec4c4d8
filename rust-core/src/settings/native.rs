//! Settings for a program that has no JVM, and whose options are all meant for the driver.

use super::Config;
use super::secrets::may_hold_secret;
use super::table::{Key, Setting};
use super::typos::nearest_key;
use super::url::without_prefix;
use super::value::Form;
use crate::error::{Error, ErrorKind, Result};

impl Config {
    /// As [`Config::parse`], but the URL's `jdbc:` is optional and `hive://` stands for `hive2://`.
    /// An unknown option is refused, and so is what only a JVM can do.
    pub fn parse_native(url: &str, options: &[(String, String)]) -> Result<Self> {
        for (name, _) in options {
            Self::check_option(name)?;
        }
        let url = url.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let url = without_prefix(url, "jdbc:").unwrap_or(url);
        let url = match without_prefix(url, "hive://") {
            Some(rest) => format!("jdbc:hive2://{rest}"),
            None => format!("jdbc:{url}"),
        };
        let config = Self::parse(&url, options).map_err(|error| {
            error.reworded(|why| match why.starts_with("The URL must start with") {
                true => why.replace("jdbc:", ""),
                false => why.to_owned(),
            })
        })?;
        match config.needs_jvm() {
            Some(what) => Err(Error::new(ErrorKind::Unsupported, what)),
            None => Ok(config),
        }
    }

    /// Refuses a name that is no key, and has neither `hiveconf:` nor `hivevar:` before it.
    pub fn check_option(name: &str) -> Result<()> {
        let has_prefix = |prefix| without_prefix(name.trim(), prefix).is_some();
        if has_prefix("hiveconf:") || has_prefix("hivevar:") {
            return Ok(());
        }
        if !Setting::named(name.trim()).is_empty() {
            return Ok(());
        }
        let hint = match nearest_key(name) {
            Some(key) => format!("the nearest known key is {key}"),
            None => "a server setting needs hiveconf: before its name".to_owned(),
        };
        let message = format!("The option {name} is unknown; {hint}");
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// The value in force for one of the driver's keys, unless it is or may hold a secret.
    pub fn public_value(&self, name: &str) -> Option<String> {
        let [setting] = Setting::named(name)[..] else {
            return None;
        };
        let text = self.text(setting.key)?;
        (setting.form != Form::Secret && !may_hold_secret(&text)).then_some(text)
    }

    fn needs_jvm(&self) -> Option<String> {
        const KINIT: &str = "use the ticket cache or kyuubiClientKeytab";
        const PEM: &str = "a store is a PEM file here";
        if self.is_embedded() {
            let what = "A URL with no host needs Hive's embedded server, which runs only in a JVM";
            return Some(what.to_owned());
        }
        let is_not_pem = |key| {
            self.text(key)
                .is_some_and(|it| !it.eq_ignore_ascii_case("PEM"))
        };
        let store_types = [
            Key::TrustType,
            Key::KeyType,
            Key::ZooKeeperTrustType,
            Key::ZooKeeperKeysType,
        ];
        let providers = [
            Key::TrustProvider,
            Key::KeyProvider,
            Key::TrustAlgorithm,
            Key::CredentialProvider,
        ];
        let (key, remedy) = [(Key::LoginKind, "fromSubject"), (Key::ClouderaLogin, "1")]
            .into_iter()
            .find_map(|(key, value)| self.is(key, value).then_some((key, KINIT)))
            .or_else(|| Some((store_types.into_iter().find(|&key| is_not_pem(key))?, PEM)))
            .or_else(|| Some((providers.into_iter().find(|&key| self.is_given(key))?, PEM)))?;
        let name = key.setting().name();
        Some(format!("This {name} works only in a JVM; {remedy}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jdbc_is_optional() {
        for start in ["jdbc:hive2", "hive2", " HIVE2", "hive"] {
            let config = Config::parse_native(&format!("{start}://localhost/db"), &[]).unwrap();
            assert_eq!(config.redacted_url(), "jdbc:hive2://localhost:10000/db");
        }
        let refusal = Config::parse_native("localhost", &[]).err().unwrap();
        assert!(refusal.message.contains("with hive2://"), "{refusal}");
    }

    #[test]
    fn what_only_a_jvm_can_do_is_refused_by_name() {
        for (keys, name) in [
            (
                "principal=a/b;kerberosAuthType=fromSubject",
                "kerberosAuthType",
            ),
            ("principal=a/b;KrbAuthType=1", "KrbAuthType"),
            ("ssl=true;trustStoreType=JKS", "trustStoreType"),
            (
                "ssl=true;storePasswordPath=jceks://file/a",
                "storePasswordPath",
            ),
        ] {
            let url = format!("hive2://localhost/;{keys}");
            let refusal = Config::parse_native(&url, &[]).err().unwrap();
            let expected = format!("{name} works only in a JVM");
            assert!(refusal.message.contains(&expected), "{refusal}");
        }
    }
}
