//! The grammar of `jdbc:hive2://<hosts>/<database>;<keys>?<server settings>#<variables>`.

use percent_encoding::percent_decode_str;

use super::secrets::is_secret;
use super::table::Setting;
use crate::error::{Error, Result};

const MAX_URL_BYTES: usize = 1 << 20;
pub const HIVE_PORT: u16 = 10000;
pub const HTTPS_PORT: u16 = 443;

/// Whose driver the URL was written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Apache,
    Kyuubi,
    ClouderaHive,
    ClouderaImpala,
}

impl Flavour {
    pub fn prefix(self) -> &'static str {
        match self {
            Flavour::Apache | Flavour::ClouderaHive => "jdbc:hive2://",
            Flavour::Kyuubi => "jdbc:kyuubi://",
            Flavour::ClouderaImpala => "jdbc:impala://",
        }
    }

    /// In Cloudera's URLs `?`, `#` and `%` are plain text, and an unknown key is a server setting.
    pub fn is_cloudera(self) -> bool {
        matches!(self, Flavour::ClouderaHive | Flavour::ClouderaImpala)
    }

    pub fn default_port(self, is_http: bool, has_tls: bool) -> u16 {
        match self {
            Flavour::Apache | Flavour::ClouderaHive if is_http && has_tls => HTTPS_PORT,
            Flavour::Apache | Flavour::ClouderaHive => HIVE_PORT,
            Flavour::Kyuubi => 10009,
            Flavour::ClouderaImpala if is_http => 28000,
            Flavour::ClouderaImpala => 21050,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum List {
    Keys,
    Confs,
    Vars,
}

impl List {
    pub fn opener(self) -> char {
        match self {
            List::Keys => ';',
            List::Confs => '?',
            List::Vars => '#',
        }
    }

    /// The later list that `c` opens.
    fn opened_by(self, c: char) -> Option<List> {
        [List::Confs, List::Vars]
            .into_iter()
            .find(|later| *later > self && later.opener() == c)
    }
}

pub struct Item<'a> {
    pub list: List,
    pub key: String,
    /// `None` when the item has no `=`.
    pub value: Option<String>,
    /// The item as written.
    pub raw: &'a str,
}

pub struct Url<'a> {
    pub flavour: Flavour,
    pub hosts: String,
    /// Where the hosts were written as `zk=host:port/namespace`.
    pub namespace: Option<String>,
    /// Whether `user:password@` stood before the hosts.
    pub had_user_info: bool,
    pub database: String,
    /// Whether the path is one name and a final `/`, which is how Kyuubi's users name a catalog.
    pub may_name_catalog: bool,
    pub items: Vec<Item<'a>>,
}

pub fn without_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub fn parse(url: &str) -> Result<Url<'_>> {
    if url.len() > MAX_URL_BYTES {
        return Err(Error::config("The URL is longer than the limit of 1 MiB"));
    }
    let url = url.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let has_auth_mech = url.split(';').any(|item| {
        item.split('=')
            .next()
            .is_some_and(|key| key.trim().eq_ignore_ascii_case("AuthMech"))
    });
    let hive = if has_auth_mech {
        Flavour::ClouderaHive
    } else {
        Flavour::Apache
    };
    let (flavour, rest) = [hive, Flavour::Kyuubi, Flavour::ClouderaImpala]
        .into_iter()
        .find_map(|flavour| Some((flavour, without_prefix(url, flavour.prefix())?)))
        .ok_or_else(|| {
            Error::config("The URL must start with jdbc:hive2://, jdbc:kyuubi:// or jdbc:impala://")
        })?;
    let (place, rest) = split_before(rest, &[';', '?', '#']);
    let (authority, path) = split_before(place, &['/']);
    let hosts = authority.rsplit('@').next().unwrap_or(authority);
    let database = decode(path.trim().trim_matches('/'));
    let is_one_name = !database.is_empty() && !database.contains('/');
    let mut url = Url {
        flavour,
        hosts: hosts.to_owned(),
        namespace: None,
        had_user_info: hosts.len() < authority.len(),
        database,
        may_name_catalog: is_one_name && path.trim().ends_with('/') && !flavour.is_cloudera(),
        items: items(rest, flavour.is_cloudera()),
    };
    if without_prefix(place.trim_start(), "zk=").is_some() {
        take_zookeepers(place, &mut url);
    }
    Ok(url)
}

/// `zk=h1:2181/ns,h2:2181/ns`, where each host may repeat the `zk=` and a database may follow.
fn take_zookeepers(place: &str, url: &mut Url<'_>) {
    let entries = place
        .split(',')
        .map(str::trim)
        .map(|entry| split_before(without_prefix(entry, "zk=").unwrap_or(entry), &['/']));
    let (hosts, paths): (Vec<_>, Vec<_>) = entries.unzip();
    let (namespace, database) = split_before(paths.last().unwrap_or(&"").trim_matches('/'), &['/']);
    url.hosts = hosts.join(",");
    url.namespace = Some(
        if namespace.is_empty() {
            "hiveserver2"
        } else {
            namespace
        }
        .to_owned(),
    );
    url.may_name_catalog = false;
    url.database = database.trim_matches('/').to_owned();
}

fn split_before<'a>(text: &'a str, ends: &[char]) -> (&'a str, &'a str) {
    text.split_at(text.find(ends).unwrap_or(text.len()))
}

/// `rest` is empty or starts with a separator.
fn items(mut rest: &str, is_plain: bool) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    let mut list = List::Keys;
    let decode = |text: &str| {
        if is_plain {
            text.trim().to_owned()
        } else {
            decode(text)
        }
    };
    while let Some(separator) = rest.chars().next() {
        list = list
            .opened_by(separator)
            .filter(|_| !is_plain)
            .unwrap_or(list);
        let length = if is_plain {
            split_before(&rest[1..], &[';']).0.len()
        } else {
            item_length(&rest[1..], list)
        };
        let (raw, after) = rest[1..].split_at(length);
        rest = after;
        let (key, value) = match raw.split_once('=') {
            Some((key, value)) => (key, Some(decode(value))),
            None if raw.trim().is_empty() => continue,
            None => (raw, None),
        };
        items.push(Item {
            list,
            key: decode(key),
            value,
            raw: raw.trim(),
        });
    }
    items
}

/// People leave `?` and `#` unescaped in passwords, so in a secret they open a list only when a
/// `key=` follows. They also write `&` between settings, as on the web; but a value that holds a
/// `=` is a query string itself, and keeps its `&`.
fn item_length(text: &str, list: List) -> usize {
    let (mut secret, mut is_query) = (None, false);
    for (at, c) in text.char_indices() {
        let next_key = || leading_key(&text[at + 1..]);
        let ends = match c {
            ';' => true,
            '=' => {
                is_query = secret.is_some();
                secret.get_or_insert_with(|| is_secret(text[..at].trim()));
                false
            }
            '&' if list != List::Keys && !is_query => {
                next_key().is_some_and(|key| secret != Some(true) || is_surely_key(key))
            }
            _ => list.opened_by(c).is_some() && (secret != Some(true) || next_key().is_some()),
        };
        if ends {
            return at;
        }
    }
    text.len()
}

/// The key, if `text` starts with `key=`.
fn leading_key(text: &str) -> Option<&str> {
    let in_key = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-' | ':');
    let (key, rest) = text.split_at(text.find(|c| !in_key(c))?);
    (key.starts_with(|c: char| c.is_ascii_alphabetic()) && rest.starts_with('=')).then_some(key)
}

/// Whether this is too much like a key to be the rest of a secret.
fn is_surely_key(key: &str) -> bool {
    key.contains('.') || !Setting::named(key).is_empty()
}

/// Escapes that do not spell UTF-8 were not meant as escapes, as in `100%ab`.
fn decode(text: &str) -> String {
    let text = text.trim();
    let decoded = percent_decode_str(text).decode_utf8();
    decoded.map_or_else(|_| text.to_owned(), Into::into)
}
