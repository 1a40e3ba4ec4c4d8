//! The way to one server.

use std::sync::Arc;

use super::context::Context;
use super::cookies::CookieJar;
use crate::settings::{Address, Config, Mechanism};

/// All that is needed to open a link to one server, or another link to the same one.
#[derive(Clone)]
pub struct Route {
    pub config: Arc<Config>,
    pub address: Address,
    pub mechanism: Mechanism,
    pub context: Context,
    /// A balancer's cookie brings a second link to the same server.
    pub(super) cookies: CookieJar,
}

impl Route {
    pub fn new(
        config: &Arc<Config>,
        address: &Address,
        mechanism: Mechanism,
        context: &Context,
    ) -> Self {
        Self {
            config: config.clone(),
            address: address.clone(),
            mechanism,
            context: context.clone(),
            cookies: CookieJar::default(),
        }
    }
}
