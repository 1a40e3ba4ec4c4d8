//! What one host lends, together.

use std::sync::Arc;

use super::traits::{Authenticator, Embedder, TlsProvider};

/// What a connection borrows from its program.
#[derive(Clone)]
pub struct Host {
    /// Asked only when the URL wants TLS, or for Impala's web services.
    pub tls: Arc<dyn TlsProvider>,
    /// Without one, Kerberos and delegation tokens on a socket are refused.
    pub authenticator: Option<Arc<dyn Authenticator>>,
    /// Without one, a URL with no host is refused.
    pub embedder: Option<Arc<dyn Embedder>>,
}

impl Host {
    /// Passwords, bearer tokens and TLS with PEM files.
    #[cfg(feature = "native-tls")]
    pub fn native() -> Self {
        Self {
            tls: Arc::new(super::NativeTls),
            authenticator: None,
            embedder: None,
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
