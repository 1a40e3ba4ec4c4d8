//! The traits that a host implements. Every method may block, so none is called on a runtime worker.

use std::sync::Arc;

use rustls::{ClientConfig, ConfigBuilder, WantsVerifier};

use crate::settings::{Login, Tls};

/// What a host's method gives.
pub type HostResult<T> = Result<T, HostError>;

/// Why a host could not do what was asked.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct HostError {
    /// Decides the remedy that is named, and whether another server is tried.
    pub kind: HostErrorKind,
    /// In the host's own words.
    pub message: String,
}

/// The causes that the client tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostErrorKind {
    /// There is no ticket, or it has expired.
    NoCredentials,
    /// The KDC does not know the server's principal.
    UnknownServer,
    /// No KDC is configured for the realm.
    UnknownRealm,
    /// This machine's clock is too far from the KDC's.
    ClockSkew,
    /// The client and the server share no SASL protection.
    NoCommonProtection,
    /// Any other.
    Other,
}

impl From<String> for HostError {
    fn from(message: String) -> Self {
        let kind = HostErrorKind::Other;
        Self { kind, message }
    }
}

/// TLS identity and trust.
pub trait TlsProvider: Send + Sync {
    /// Start from [`tls_builder`]. A verifier or signer that may block uses [`block_in_handshake`].
    fn client_config(&self, tls: &Tls) -> HostResult<ClientConfig>;
}

/// The client's Kerberos identity and its Hadoop token.
pub trait Authenticator: Send + Sync {
    /// The name by which the KDC knows `host`.
    fn canonical_name(&self, host: &str) -> HostResult<String>;

    /// A GSSAPI client as the first of `logins` that has credentials.
    fn kerberos(
        &self,
        logins: &[Login],
        service: &str,
        host: &str,
        qop: &str,
    ) -> HostResult<Arc<dyn SaslClient>>;

    /// The token for one HTTP request to `principal`.
    fn spnego_token(&self, logins: &[Login], principal: &str) -> HostResult<Vec<u8>>;

    /// A DIGEST-MD5 client, for a delegation token.
    fn digest(&self, user: &str, password: &str, qop: &str) -> HostResult<Arc<dyn SaslClient>>;

    /// The text of the Hadoop user's delegation token for Hive.
    fn hadoop_token(&self) -> HostResult<Option<String>>;
}

/// One SASL exchange, and the protection that it negotiates.
pub trait SaslClient: Send + Sync {
    /// The response to the server's challenge, which at first is empty.
    fn evaluate(&self, challenge: &[u8]) -> HostResult<Vec<u8>>;
    /// `auth`, `auth-int` or `auth-conf`, once the exchange is complete.
    fn protection(&self) -> HostResult<Option<String>>;
    /// Signs or encrypts a frame.
    fn wrap(&self, plain: &[u8]) -> HostResult<Vec<u8>>;
    /// Checks or decrypts a frame.
    fn unwrap(&self, wrapped: &[u8]) -> HostResult<Vec<u8>>;
}

/// Runs HiveServer2 inside this process, for a URL with no host.
pub trait Embedder: Send + Sync {
    /// A server with these settings.
    fn start(&self, confs: &[(String, String)]) -> HostResult<Arc<dyn EmbeddedServer>>;
}

/// A server that an [`Embedder`] has started.
pub trait EmbeddedServer: Send + Sync {
    /// One Thrift reply for one Thrift call.
    fn answer(&self, call: &[u8]) -> HostResult<Vec<u8>>;
}

/// The protocol versions and cipher suites that every provider offers.
pub fn tls_builder() -> ConfigBuilder<ClientConfig, WantsVerifier> {
    // The other provider needs a C toolchain for each target, for key exchanges that no server has.
    #[expect(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let builder = ClientConfig::builder_with_provider(provider);
    builder
        .with_safe_default_protocol_versions()
        .expect("ring has TLS 1.2 and 1.3")
}

/// rustls calls back without `async`, so a call that may block first hands this thread's other work
/// to another. Its own task still blocks, so that must not be one that keeps a timeout.
pub fn block_in_handshake<T>(call: impl FnOnce() -> T) -> T {
    tokio::task::block_in_place(call)
}

/// Makes a call on a thread that may block.
pub(crate) async fn spawn_host_call<T: Send + 'static>(
    call: impl FnOnce() -> HostResult<T> + Send + 'static,
) -> HostResult<T> {
    tokio::task::spawn_blocking(call)
        .await
        .map_err(|cause| cause.to_string())?
}
