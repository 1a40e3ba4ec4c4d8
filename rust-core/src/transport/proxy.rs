//! Chooses the way to a server: the URL's HTTP proxy, else the host's SOCKS proxy, else none.

use std::net::SocketAddr;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use super::context::Context;
use super::http_head::{MAX_HEAD_FIELDS, read_head};
use super::route::Route;
use super::socks::SocksPlan;
use super::tcp::dial;
use crate::error::{Error, ErrorKind, Result};
use crate::settings::{Address, Config, Credentials, HttpProxy};

/// A proxy as the HTTP client takes it.
pub struct ClientProxy {
    pub proxy: reqwest::Proxy,
    /// The server's address, if the proxy is told that in place of its name.
    pub target: Option<SocketAddr>,
}

pub fn credentials_refused() -> Error {
    let why = "the proxy wants another user and password (HTTP 407); check ProxyUID and ProxyPWD";
    Error::new(ErrorKind::Authentication, why)
}

fn http_proxy(config: &Config, server: &Address) -> Result<Option<HttpProxy>> {
    Ok(HttpProxy::of(config)?.filter(|proxy| proxy.serves(server)))
}

/// The proxies' futures are boxed, since most connections have none.
pub async fn connect(config: &Config, server: &Address, context: &Context) -> Result<TcpStream> {
    if let Some(proxy) = http_proxy(config, server)? {
        return Box::pin(tunnel(&proxy, server, context)).await;
    }
    match SocksPlan::to(server, context).await? {
        Some(plan) => Ok(Box::pin(plan.connect(server, context)).await?.0),
        None => dial(server, context).await,
    }
}

/// The HTTP client takes one proxy, offers it one way of authenticating, and does not say why that
/// failed. So a socket of our own goes first, and finds the way that works.
pub async fn for_http(route: &Route) -> Result<Option<ClientProxy>> {
    let (server, context) = (&route.address, &route.context);
    let (scheme, address, credentials, target) =
        if let Some(proxy) = http_proxy(&route.config, server)? {
            match route.config.tls() {
                Some(_) => drop(tunnel(&proxy, server, context).await?),
                // Plain requests are forwarded, even by a proxy that allows no tunnel.
                None => drop((dial_proxy(&proxy, context).await?, basic(&proxy, context))),
            }
            ("http", proxy.address, proxy.credentials, None)
        } else if let Some(plan) = SocksPlan::to(server, context).await?
            && let (_, Some(hop)) = plan.connect(server, context).await?
        {
            let scheme = match (hop.is_version_4, hop.target) {
                (true, Some(_)) => "socks4",
                (true, None) => "socks4a",
                (false, Some(_)) => "socks5",
                (false, None) => "socks5h",
            };
            (scheme, hop.proxy, hop.credentials, hop.target)
        } else {
            return Ok(None);
        };
    let user_info = credentials.map_or_else(String::new, |Credentials { user, password }| {
        let escaped = |text| utf8_percent_encode(text, NON_ALPHANUMERIC);
        format!("{}:{}@", escaped(&user), escaped(&password))
    });
    // The client's own error would quote the password.
    let proxy = reqwest::Proxy::all(format!("{scheme}://{user_info}{address}"))
        .map_err(|_| Error::unreachable(format!("the proxy's address {address} is not usable")))?;
    Ok(Some(ClientProxy { proxy, target }))
}

/// The encoded user and password, which from now on are blanked in what a server says.
fn basic(proxy: &HttpProxy, context: &Context) -> Option<String> {
    let Credentials { user, password } = proxy.credentials.as_ref()?;
    let encoded = BASE64_STANDARD.encode(format!("{user}:{password}"));
    context.sent_credentials.note(&encoded);
    Some(encoded)
}

async fn dial_proxy(proxy: &HttpProxy, context: &Context) -> Result<TcpStream> {
    let named = |why: &str| format!("the proxy {} (ProxyHost, ProxyPort): {why}", proxy.address);
    dial(&proxy.address, context)
        .await
        .map_err(|error| error.reworded(named))
}

async fn tunnel(proxy: &HttpProxy, server: &Address, context: &Context) -> Result<TcpStream> {
    let mut stream = dial_proxy(proxy, context).await?;
    let authorization =
        basic(proxy, context).map(|text| format!("Proxy-Authorization: Basic {text}\r\n"));
    let request = format!(
        "CONNECT {server} HTTP/1.1\r\nHost: {server}\r\n{}\r\n",
        authorization.unwrap_or_default()
    );
    let asking = async {
        let why = match status_of(&request, &mut stream).await {
            Ok(200..=299) => return Ok(()),
            Ok(407) => return Err(credentials_refused()),
            Ok(status) => format!("HTTP {status}"),
            Err(cause) => cause.to_string(),
        };
        Err(Error::unreachable(format!(
            "the proxy {} opened no tunnel to {server} ({why}); check that it allows CONNECT to that port",
            proxy.address
        )))
    };
    context.steps.timed("proxy", &proxy.address, asking).await?;
    Ok(stream)
}

async fn status_of(request: &str, stream: &mut TcpStream) -> std::io::Result<u16> {
    stream.write_all(request.as_bytes()).await?;
    let head = read_head(stream).await?;
    let mut fields = vec![httparse::EMPTY_HEADER; MAX_HEAD_FIELDS];
    let mut response = httparse::Response::new(&mut fields);
    response.parse(&head).map_err(std::io::Error::other)?;
    Ok(response.code.unwrap_or_default())
}
