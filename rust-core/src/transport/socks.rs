//! Reaches a server as the host's SOCKS settings say.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio_socks::tcp::{Socks4Stream, Socks5Stream};
use tokio_socks::{Error as SocksError, TargetAddr};

use super::context::Context;
use super::dns::resolve;
use super::tcp::dial;
use crate::error::{Error, ErrorKind, Result};
use crate::host::{ProxySelector, SocksProxy, spawn_host_call};
use crate::settings::{Address, Credentials};

/// A way through a proxy that has worked.
pub struct SocksHop {
    pub proxy: Address,
    pub is_version_4: bool,
    pub credentials: Option<Credentials>,
    /// `None` leaves the server's name to the proxy.
    pub target: Option<SocketAddr>,
}

/// The ways to one server, in the order in which they are tried.
pub struct SocksPlan {
    selector: Arc<dyn ProxySelector>,
    ways: Vec<Option<SocksProxy>>,
}

impl SocksPlan {
    /// `None` if the server is reached directly.
    pub async fn to(server: &Address, context: &Context) -> Result<Option<Self>> {
        let Some(selector) = context.host.proxies.clone() else {
            return Ok(None);
        };
        let (asked, server) = (selector.clone(), server.clone());
        let ways = spawn_host_call(move || asked.select(&server.host, server.port)).await;
        let ways =
            ways.map_err(|why| Error::unreachable(format!("the proxy selector failed: {why}")))?;
        Ok(matches!(ways.first(), Some(Some(_))).then_some(Self { selector, ways }))
    }

    /// Only a proxy that cannot be reached is passed over, as in the JDK.
    pub async fn connect(
        &self,
        server: &Address,
        context: &Context,
    ) -> Result<(TcpStream, Option<SocksHop>)> {
        let mut failures = Vec::new();
        for way in &self.ways {
            let Some(proxy) = way else {
                return Ok((dial(server, context).await?, None));
            };
            let address = Address {
                host: proxy.host.clone(),
                port: proxy.port,
            };
            let named = |why: &str| format!("the SOCKS proxy {address}: {why}");
            match dial(&address, context).await {
                Ok(socket) => {
                    let opening = self.through(socket, proxy, &address, server, context);
                    let opened = context.steps.timed("proxy", &address, opening).await;
                    return opened.map_err(|error| error.reworded(named));
                }
                Err(error) => failures.push(named(&error.message)),
            }
        }
        Err(Error::unreachable(failures.join("; ")))
    }

    async fn through(
        &self,
        socket: TcpStream,
        proxy: &SocksProxy,
        address: &Address,
        server: &Address,
        context: &Context,
    ) -> Result<(TcpStream, Option<SocksHop>)> {
        // As in the JDK: this machine's hosts file counts, IPv4 first, and the proxy gets only a
        // name that is unknown here.
        let found = resolve(server, context.addresses).await.unwrap_or_default();
        let mut hop = SocksHop {
            proxy: address.clone(),
            is_version_4: proxy.is_version_4,
            credentials: None,
            target: found
                .into_iter()
                .min_by_key(|one| matches!(one.ip(), IpAddr::V6(_))),
        };
        let mut opened = handshake(socket, &hop, server).await;
        if let Err(SocksError::NoAcceptableAuthMethods | SocksError::AuthorizationRequired) = opened
        {
            let (selector, proxy) = (self.selector.clone(), proxy.clone());
            let credentials = spawn_host_call(move || selector.credentials(&proxy)).await;
            let credentials = credentials.map_err(Error::unreachable)?;
            context.sent_credentials.note(&credentials.password);
            hop.credentials = Some(credentials);
            opened = handshake(dial(address, context).await?, &hop, server).await;
        }
        match opened {
            Ok(stream) => Ok((stream, Some(hop))),
            Err(SocksError::PasswordAuthFailure(_) | SocksError::InvalidAuthValues(_)) => {
                Err(Error::new(
                    ErrorKind::Authentication,
                    "it wants another user and password; give them by java.net.Authenticator, or as java.net.socks.username and java.net.socks.password",
                ))
            }
            Err(cause) => Err(Error::unreachable(format!(
                "it did not connect to {server} ({cause}); check the server's address, and socksProxyHost"
            ))),
        }
    }
}

async fn handshake(
    socket: TcpStream,
    hop: &SocksHop,
    server: &Address,
) -> std::result::Result<TcpStream, SocksError> {
    let by_name = || TargetAddr::Domain(server.host.as_str().into(), server.port);
    let target = hop.target.map_or_else(by_name, TargetAddr::Ip);
    Ok(match &hop.credentials {
        _ if hop.is_version_4 => Socks4Stream::connect_with_socket(socket, target)
            .await?
            .into_inner(),
        Some(Credentials { user, password }) => {
            Socks5Stream::connect_with_password_and_socket(socket, target, user, password)
                .await?
                .into_inner()
        }
        None => Socks5Stream::connect_with_socket(socket, target)
            .await?
            .into_inner(),
    })
}
