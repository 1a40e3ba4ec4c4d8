//! The single sign-ons that a process's connections share. A server takes its token only once, so
//! what is shared is the cookie that it gave in return.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Instant;

use lru::LruCache;
use parking_lot::Mutex;

use super::cookies::CookieJar;
use crate::error::Error;
use crate::settings::{Address, Config, Key};

const MAX_SERVERS: NonZero<usize> = NonZero::new(256).unwrap();

/// Who gets the cookie, and who could read it on the way. Connections that differ in any of these
/// do not share one.
const SCOPE: [Key; 9] = [
    Key::User,
    Key::HttpPath,
    Key::Ssl,
    Key::TrustStore,
    Key::AnyIssuer,
    Key::AnyName,
    Key::UseProxy,
    Key::ProxyHost,
    Key::ProxyPort,
];

pub struct SsoLogin {
    /// With a balancer's, since only one of its servers knows the others.
    pub cookies: CookieJar,
    /// Where the browser was awaited.
    pub port: u16,
}

/// How the last attempt at one server ended. Its lock is held while the user is at the browser.
#[derive(Default)]
pub enum SsoState {
    #[default]
    Untried,
    Done(Arc<SsoLogin>),
    Failed(Instant, Error),
}

type Scope = (Address, Vec<Option<String>>);
type Slot = Arc<tokio::sync::Mutex<SsoState>>;

pub struct SsoCache(Mutex<LruCache<Scope, Slot>>);

impl Default for SsoCache {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MAX_SERVERS)))
    }
}

impl SsoCache {
    pub(super) fn slot(&self, config: &Config, server: &Address) -> Slot {
        let scope = (server.clone(), SCOPE.map(|key| config.text(key)).into());
        self.0.lock().get_or_insert(scope, Slot::default).clone()
    }
}
