//! What a program that embeds the client may lend it: certificates, an identity, and Hive's
//! embedded server. The JVM lends all three; [`Host::native`] needs no JVM.

mod lent;
#[cfg(feature = "native-tls")]
mod native_tls;
mod traits;

pub use lent::Host;
#[cfg(feature = "native-tls")]
pub use native_tls::NativeTls;
pub(crate) use traits::spawn_host_call;
pub use traits::{
    Authenticator, EmbeddedServer, Embedder, HostError, HostErrorKind, HostResult, SaslClient,
    TlsProvider, block_in_handshake, tls_builder,
};

pub use crate::settings::{Login, Store, Tls};
