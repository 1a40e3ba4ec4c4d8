//! Opens a socket, with TLS if that is asked for.

use std::sync::Arc;

use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite, BufReader};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::context::Context;
use super::tcp::dial;
use super::{proxy, tls};
use crate::error::{Error, Result};
use crate::host::SaslClient;
use crate::runtime::in_own_task;
use crate::settings::{Address, Config, Tls};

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

/// To a server, through whatever proxy stands before it.
pub(super) async fn open_channel(
    config: &Config,
    address: &Address,
    tls: Option<Tls>,
    context: &Context,
) -> Result<Channel> {
    let stream = proxy::connect(config, address, context).await?;
    over(stream, address, tls, context).await
}

/// For ZooKeeper, whose own client passes by every proxy too.
pub(super) async fn open_direct(
    address: &Address,
    tls: Option<Tls>,
    context: &Context,
) -> Result<Channel> {
    over(dial(address, context).await?, address, tls, context).await
}

async fn over(
    stream: TcpStream,
    address: &Address,
    tls: Option<Tls>,
    context: &Context,
) -> Result<Channel> {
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
