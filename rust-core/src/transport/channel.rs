//! Opens a socket, with TLS if that is asked for.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::ServerName;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite, BufReader};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::context::Context;
use super::dns::resolve;
use super::tls;
use crate::error::{Error, Result};
use crate::host::SaslClient;
use crate::runtime::in_own_task;
use crate::settings::{Address, Tls};

/// Below the idle limit of common firewalls and balancers.
pub(super) const KEEPALIVE: Duration = Duration::from_secs(120);

/// A byte stream, in the clear or inside TLS.
pub struct Channel {
    pub(super) input: BufReader<Box<dyn AsyncRead + Send + Unpin>>,
    pub(super) output: Box<dyn AsyncWrite + Send + Unpin>,
}

#[derive(Clone)]
pub enum Framing {
    None,
    Frames,
    /// Each frame is signed or encrypted.
    Wrapped(Arc<dyn SaslClient>),
}

pub(super) async fn open_channel(
    address: &Address,
    tls: Option<Tls>,
    context: &Context,
) -> Result<Channel> {
    let found = context
        .steps
        .timed(
            "address",
            &address.host,
            resolve(address, context.addresses),
        )
        .await?;
    let listed: Vec<String> = found.iter().map(SocketAddr::to_string).collect();
    let stream = context
        .steps
        .timed("TCP", listed.join(", "), connect(&found))
        .await?;
    let Some(tls) = tls else {
        let (input, output) = stream.into_split();
        return Ok(Channel {
            input: BufReader::new(Box::new(input)),
            output: Box::new(output),
        });
    };
    let name = ServerName::try_from(address.host.clone()).map_err(Error::unreachable)?;
    let host = context.host.clone();
    let handshake = in_own_task(async move {
        let connector = TlsConnector::from(Arc::new(tls::client_config(&tls, &host)?));
        let secured = connector.connect(name, stream).await;
        secured.map_err(|cause| Error::unreachable(format!("TLS failed: {}", tls::explain(&cause))))
    });
    let (input, output) =
        tokio::io::split(context.steps.timed("TLS", &address.host, handshake).await?);
    Ok(Channel {
        input: BufReader::new(Box::new(input)),
        output: Box::new(output),
    })
}

async fn connect(addresses: &[SocketAddr]) -> Result<TcpStream> {
    let stream = TcpStream::connect(addresses).await;
    let stream = stream.map_err(|cause| {
        Error::unreachable(format!(
            "{cause}; check the port, and that the server is running"
        ))
    })?;
    let keepalive = TcpKeepalive::new().with_time(KEEPALIVE);
    let tuned = stream
        .set_nodelay(true)
        .and_then(|()| SockRef::from(&stream).set_tcp_keepalive(&keepalive));
    tuned.map_err(Error::unreachable)?;
    Ok(stream)
}
