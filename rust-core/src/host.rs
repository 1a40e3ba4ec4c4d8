//! What only the application's JVM knows: its Kerberos identity, its certificates and its classes.
//!
//! Every method may block, so none is called on a runtime worker. An error is the JVM's own text.

use std::sync::Arc;

use crate::settings::{Login, Store};

pub type HostResult<T> = Result<T, String>;

pub trait Host: Send + Sync {
    /// `chain` starts with the server's certificate. With no store, the JVM's own is used.
    fn check_chain(&self, trust: Option<&Store>, chain: &[&[u8]]) -> HostResult<()>;

    fn names_in(&self, certificate: &[u8]) -> HostResult<CertificateNames>;

    fn verify(
        &self,
        certificate: &[u8],
        algorithm: Algorithm,
        message: &[u8],
        signature: &[u8],
    ) -> HostResult<bool>;

    /// A key from one of `issuers`, or from any if they are none.
    fn own_key(&self, keys: Option<&Store>, issuers: &[&[u8]]) -> HostResult<Option<OwnKey>>;

    fn sign(
        &self,
        keys: Option<&Store>,
        alias: &str,
        algorithm: Algorithm,
        message: &[u8],
    ) -> HostResult<Vec<u8>>;

    fn canonical_name(&self, host: &str) -> HostResult<String>;

    /// A GSSAPI client as the first of `logins` that has credentials.
    fn kerberos(
        &self,
        logins: &[Login],
        service: &str,
        host: &str,
        qop: &str,
    ) -> HostResult<Arc<dyn SaslClient>>;

    fn spnego_token(&self, logins: &[Login], principal: &str) -> HostResult<Vec<u8>>;

    fn digest(&self, user: &str, password: &str, qop: &str) -> HostResult<Arc<dyn SaslClient>>;

    /// The text of the Hadoop user's delegation token for Hive.
    fn hadoop_token(&self) -> HostResult<Option<String>>;

    fn embedded_server(&self, confs: &[(String, String)]) -> HostResult<Arc<dyn EmbeddedServer>>;
}

pub trait SaslClient: Send + Sync {
    fn evaluate(&self, challenge: &[u8]) -> HostResult<Vec<u8>>;

    /// The negotiated protection, once the exchange is complete.
    fn protection(&self) -> HostResult<Option<String>>;

    fn wrap(&self, plain: &[u8]) -> HostResult<Vec<u8>>;

    fn unwrap(&self, wrapped: &[u8]) -> HostResult<Vec<u8>>;
}

pub trait EmbeddedServer: Send + Sync {
    fn answer(&self, call: &[u8]) -> HostResult<Vec<u8>>;
}

#[derive(Default)]
pub struct CertificateNames {
    pub dns: Vec<String>,
    pub ip: Vec<String>,
    pub common: Option<String>,
}

pub struct OwnKey {
    pub alias: String,
    /// `RSA`, `EC` or `EdDSA`, and the key's size in bits.
    pub kind: String,
    pub bits: i32,
    pub chain: Vec<Vec<u8>>,
}

/// A signature algorithm by its names in the JVM.
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    pub name: &'static str,
    /// The digest, if the algorithm is RSASSA-PSS.
    pub pss_digest: Option<&'static str>,
}

/// Makes a call into the JVM on a thread that may block.
pub(crate) async fn spawn_host_call<T: Send + 'static>(
    call: impl FnOnce() -> HostResult<T> + Send + 'static,
) -> HostResult<T> {
    tokio::task::spawn_blocking(call)
        .await
        .map_err(|cause| cause.to_string())?
}
