//! What all sockets of one connection share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::address_cache::AddressCache;
use super::sent_credentials::SentCredentials;
use super::trace::ConnectTrace;
use crate::host::Host;

#[derive(Clone)]
pub struct Context {
    pub host: Host,
    pub addresses: &'static AddressCache,
    pub steps: ConnectTrace,
    pub sent_credentials: SentCredentials,
    answered: Arc<AtomicBool>,
}

impl Context {
    pub fn new(host: Host, addresses: &'static AddressCache) -> Self {
        Self {
            host,
            addresses,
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

    /// Whether the server has accepted the sign-in.
    pub fn has_answered(&self) -> bool {
        self.answered.load(Ordering::Relaxed)
    }

    /// For a probe, whose steps are not the connection's.
    pub(super) fn untraced(&self) -> Self {
        Self::new(self.host.clone(), self.addresses)
    }

    pub(super) fn note_answer(&self) {
        self.answered.store(true, Ordering::Relaxed);
    }
}
