//! What one host lends, together.

use std::sync::Arc;

use super::traits::{Authenticator, Desktop, Embedder, ProxySelector, TlsProvider};

/// What a connection borrows from its program.
#[derive(Clone)]
pub struct Host {
    /// Asked only when the URL wants TLS, or for Impala's web services.
    pub tls: Arc<dyn TlsProvider>,
    /// Without one, Kerberos and delegation tokens on a socket are refused.
    pub authenticator: Option<Arc<dyn Authenticator>>,
    /// Without one, a URL with no host is refused.
    pub embedder: Option<Arc<dyn Embedder>>,
    /// Without one, only a proxy that the URL names is used.
    pub proxies: Option<Arc<dyn ProxySelector>>,
    /// Without one, the address for single sign-on goes to standard error.
    pub desktop: Option<Arc<dyn Desktop>>,
}

impl Host {
    /// Passwords, bearer tokens, single sign-on and TLS with PEM files.
    #[cfg(feature = "native-tls")]
    pub fn native() -> Self {
        Self {
            tls: Arc::new(super::NativeTls),
            authenticator: None,
            embedder: None,
            proxies: None,
            desktop: None,
        }
    }

    pub(crate) fn authenticator(&self) -> super::HostResult<&dyn Authenticator> {
        let lacking = || {
            "this program has no Kerberos or Hadoop identity to lend"
                .to_owned()
                .into()
        };
        self.authenticator.as_deref().ok_or_else(lacking)
    }
}
