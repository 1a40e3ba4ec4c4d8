//! What all sockets of one connection share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::address_cache::AddressCache;
use super::sent_credentials::SentCredentials;
use super::sso_cache::SsoCache;
use super::trace::ConnectTrace;
use crate::host::Host;

#[derive(Clone)]
pub struct Context {
    pub host: Host,
    pub addresses: &'static AddressCache,
    pub(super) sso: &'static SsoCache,
    pub steps: ConnectTrace,
    pub sent_credentials: SentCredentials,
    answered: Arc<AtomicBool>,
}

impl Context {
    pub fn new(host: Host, addresses: &'static AddressCache, sso: &'static SsoCache) -> Self {
        Self {
            host,
            addresses,
            sso,
            steps: ConnectTrace::default(),
            sent_credentials: Default::default(),
            answered: Default::default(),
        }
    }

    /// For an attempt at a server that has not answered yet.
    pub fn for_attempt(&self) -> Self {
        Self {
            answered: Default::default(),
            ..self.clone()
        }
    }

    /// Whether the server has accepted the authentication, or sent the user to a browser.
    pub fn has_answered(&self) -> bool {
        self.answered.load(Ordering::Relaxed)
    }

    /// For a probe, whose steps are not the connection's.
    pub(super) fn untraced(&self) -> Self {
        Self::new(self.host.clone(), self.addresses, self.sso)
    }

    pub(super) fn note_answer(&self) {
        self.answered.store(true, Ordering::Relaxed);
    }
}
