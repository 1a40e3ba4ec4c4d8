//! The cookies of one session, which all of its links share.

use std::sync::Arc;

use cookie_store::CookieStore;
use parking_lot::Mutex;
use reqwest::Url;

const MAX_COOKIES: usize = 64;

#[derive(Clone, Default)]
pub struct CookieJar(Arc<Mutex<CookieStore>>);

impl CookieJar {
    /// Takes one `Set-Cookie` line of a response from `url`.
    pub fn store(&self, line: &str, url: &Url) {
        let mut store = self.0.lock();
        // A cookie that is malformed, expired or another host's is not to be returned.
        let Ok(cookie) = cookie_store::Cookie::parse(line.to_owned(), url) else {
            return;
        };
        let has_room = store.iter_any().count() < MAX_COOKIES;
        let replaces = |held: &cookie_store::Cookie<'_>| {
            (held.name(), &held.domain, &held.path) == (cookie.name(), &cookie.domain, &cookie.path)
        };
        if has_room || store.iter_any().any(replaces) {
            drop(store.insert(cookie, url));
        }
    }

    /// The names and values to send to `url`. Values are exactly as they came.
    pub fn for_url(&self, url: &Url) -> Vec<(String, String)> {
        let store = self.0.lock();
        // Some servers take a cookie back by emptying it.
        let all = store
            .get_request_values(url)
            .filter(|(_, value)| !value.trim_matches('"').is_empty());
        all.map(|(name, value)| (name.to_owned(), value.to_owned()))
            .collect()
    }

    /// A jar with these cookies, which from now on goes its own way.
    pub fn copied(&self) -> Self {
        Self(Arc::new(Mutex::new(self.0.lock().clone())))
    }

    pub fn replace_with(&self, other: &Self) {
        let cookies = other.0.lock().clone();
        *self.0.lock() = cookies;
    }

    pub fn forget(&self, name: &str) {
        let mut store = self.0.lock();
        let named = store.iter_any().filter(|cookie| cookie.name() == name);
        let places: Vec<_> = named
            .map(|cookie| (String::from(&cookie.domain), String::from(&cookie.path)))
            .collect();
        for (domain, path) in places {
            store.remove(&domain, &path, name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn returned(lines: &[&str]) -> Vec<String> {
        let url = Url::parse("http://localhost:10001/gateway/hive").unwrap();
        let jar = CookieJar::default();
        lines.iter().for_each(|line| jar.store(line, &url));
        jar.forget("stale");
        let pairs = jar.for_url(&url).into_iter();
        pairs
            .map(|(name, value)| format!("{name}={value}"))
            .collect()
    }

    #[test]
    fn a_value_returns_as_it_came() {
        let line = "auth=\"cu=me&rn=1&s=a/b=\"";
        assert_eq!(
            returned(&[&format!("{line}; Path=/gateway; HttpOnly")]),
            [line]
        );
    }

    #[test]
    fn expiry_path_and_domain_are_honoured() {
        let lines = [
            "gone=1",
            "gone=1; Max-Age=0",
            "emptied=1",
            "emptied=",
            "old=1; Expires=Thu, 01 Jan 2015 00:00:00 GMT",
            "elsewhere=1; Path=/other",
            "foreign=1; Domain=example.com",
            "stale=1",
            "kept=1; Max-Age=60",
        ];
        assert_eq!(returned(&lines), ["kept=1"]);
    }

    #[test]
    fn a_full_jar_takes_only_replacements() {
        let mut lines = Vec::from_iter((0..100).map(|n| format!("c{n}=old")));
        lines.push("c0=new".to_owned());
        let kept = returned(&Vec::from_iter(lines.iter().map(String::as_str)));
        assert_eq!(kept.len(), MAX_COOKIES);
        assert!(kept.contains(&"c0=new".to_owned()));
    }
}
