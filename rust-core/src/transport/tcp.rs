//! Opens a TCP socket.

use std::net::SocketAddr;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;

use super::context::Context;
use super::dns::resolve;
use crate::error::{Error, Result};
use crate::settings::Address;

/// Below the idle limit of common firewalls and balancers.
pub const KEEPALIVE: Duration = Duration::from_secs(120);

pub async fn dial(address: &Address, context: &Context) -> Result<TcpStream> {
    let steps = &context.steps;
    let resolving = resolve(address, context.addresses);
    let found = steps.timed("address", &address.host, resolving).await?;
    let listed: Vec<String> = found.iter().map(SocketAddr::to_string).collect();
    steps.timed("TCP", listed.join(", "), connect(&found)).await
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
