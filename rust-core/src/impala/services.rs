//! What these features keep, for one connection and for the whole process.

use once_cell::sync::{Lazy, OnceCell};
use parking_lot::Mutex;
use reqwest::Client;

use super::learner::Learner;
use super::predictor::Outages;
use crate::error::Result;
use crate::host::Host;
use crate::settings::Config;
use crate::transport::http_client;

/// What all of a process's connections have learned.
#[derive(Default)]
pub struct History {
    pub(super) learner: Lazy<Mutex<Learner>>,
    pub(super) outages: Outages,
}

pub struct Services {
    pub(super) history: &'static History,
    host: Host,
    client: OnceCell<Client>,
}

impl Services {
    pub fn new(history: &'static History, host: Host) -> Self {
        Self {
            history,
            host,
            client: OnceCell::new(),
        }
    }

    /// For the predictor, the web port and Cloudera Manager.
    pub(super) fn client(&self, config: &Config) -> Result<Client> {
        let build = || http_client(config.side_tls(), &self.host, None);
        self.client.get_or_try_init(build).cloned()
    }
}
