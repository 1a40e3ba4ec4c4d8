//! The credentials that a connection has sent though no setting holds them: tokens from a file or
//! the environment, tickets, cookies and encoded passwords. A server may echo any of them.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::settings::{Config, Secrets};

/// Tickets and cookies are renewed without end, and only the latest can come back.
const MAX_KEPT: usize = 16;

#[derive(Clone, Default)]
pub struct SentCredentials(Arc<Mutex<VecDeque<String>>>);

impl SentCredentials {
    pub(super) fn note(&self, credential: &str) {
        let mut kept = self.0.lock();
        kept.retain(|other| other != credential);
        kept.push_front(credential.to_owned());
        kept.truncate(MAX_KEPT);
    }

    /// These, and those of the settings.
    pub fn secrets(&self, config: &Config) -> Secrets {
        let kept = self.0.lock().clone();
        kept.into_iter().fold(Secrets::of(config), Secrets::and)
    }
}
