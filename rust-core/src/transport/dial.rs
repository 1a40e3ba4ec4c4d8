//! Opens a socket and signs in on it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::ServerName;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::BufReader;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::cookies::CookieJar;
use super::http::Http;
use super::names::resolve;
use super::{Carrier, Channel, Context, Framing, Link, sasl, tls, unreachable};
use crate::error::Result;
use crate::host::off_runtime;
use crate::runtime::apart;
use crate::settings::{Address, Mechanism, Settings, Tls};

/// Below the idle limit of common firewalls and balancers.
pub(super) const KEEPALIVE: Duration = Duration::from_secs(120);

/// All that is needed to open a link to one server, or another link to the same one.
#[derive(Clone)]
pub struct Route {
    pub settings: Arc<Settings>,
    pub address: Address,
    pub mechanism: Mechanism,
    pub context: Context,
    /// A balancer's cookie brings a second link to the same server.
    pub(super) cookies: CookieJar,
}

/// A socket on which nothing of Thrift or SASL has been said.
pub struct Dialled(Channel);

impl Route {
    pub fn new(
        settings: &Arc<Settings>,
        address: &Address,
        mechanism: Mechanism,
        context: &Context,
    ) -> Self {
        Self {
            settings: settings.clone(),
            address: address.clone(),
            mechanism,
            context: context.clone(),
            cookies: CookieJar::default(),
        }
    }

    pub async fn link(&self) -> Result<Link> {
        if self.settings.is_embedded() {
            let (host, confs) = (self.context.host.clone(), self.settings.confs.clone());
            let server = off_runtime(move || host.embedded_server(&confs)).await;
            return Ok(Link::over(
                Carrier::Embedded(server.map_err(unreachable)?),
                self,
            ));
        }
        if self.settings.is_http() {
            let route = self.clone();
            let http = apart(async move { Http::new(&route).map(Box::new) }).await?;
            return Ok(Link::over(Carrier::Http(http), self));
        }
        self.sign_in(self.dial().await?).await
    }

    pub async fn dial(&self) -> Result<Dialled> {
        let channel = self.in_time(open_channel(
            &self.address,
            self.settings.tls(),
            &self.context,
        ));
        Ok(Dialled(channel.await?))
    }

    pub async fn sign_in(&self, Dialled(mut channel): Dialled) -> Result<Link> {
        let framing = match self.mechanism {
            Mechanism::Bare => Framing::None,
            mechanism => {
                let signing_in = self.in_time(sasl::sign_in(&mut channel, self));
                let steps = &self.context.steps;
                let framing = steps.timed("sign-in", mechanism, signing_in).await?;
                self.context.note_answer();
                framing
            }
        };
        Ok(Link::over(Carrier::Stream(channel, framing), self))
    }

    async fn in_time<T>(&self, step: impl Future<Output = Result<T>>) -> Result<T> {
        let limit = self.settings.connect_timeout().unwrap_or(Duration::MAX);
        let late = |_| unreachable(format!("no answer within the timeout of {limit:?}"));
        tokio::time::timeout(limit, step).await.map_err(late)?
    }
}

pub(super) async fn open_channel(
    address: &Address,
    tls: Option<Tls>,
    context: &Context,
) -> Result<Channel> {
    let found = context
        .steps
        .timed("address", &address.host, resolve(address))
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
    let name = ServerName::try_from(address.host.clone()).map_err(unreachable)?;
    let host = context.host.clone();
    let handshake = apart(async move {
        let connector = TlsConnector::from(Arc::new(tls::client_config(tls, &host)?));
        let secured = connector.connect(name, stream).await;
        secured.map_err(|cause| unreachable(format!("TLS failed: {}", tls::explain(&cause))))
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
        unreachable(format!(
            "{cause}; check the port, and that the server is running"
        ))
    })?;
    let keepalive = TcpKeepalive::new().with_time(KEEPALIVE);
    let tuned = stream
        .set_nodelay(true)
        .and_then(|()| SockRef::from(&stream).set_tcp_keepalive(&keepalive));
    tuned.map_err(unreachable)?;
    Ok(stream)
}
