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
use super::dns::resolve;
use super::http::Http;
use super::{Channel, Context, Framing, RpcClient, Transport, sasl, tls, unreachable};
use crate::error::Result;
use crate::host::spawn_host_call;
use crate::runtime::in_own_task;
use crate::settings::{Address, Config, Mechanism, Tls};

/// Below the idle limit of common firewalls and balancers.
pub(super) const KEEPALIVE: Duration = Duration::from_secs(120);

/// All that is needed to open a link to one server, or another link to the same one.
#[derive(Clone)]
pub struct Connector {
    pub config: Arc<Config>,
    pub address: Address,
    pub mechanism: Mechanism,
    pub context: Context,
    /// A balancer's cookie brings a second link to the same server.
    pub(super) cookies: CookieJar,
}

/// A socket on which nothing of Thrift or SASL has been said.
pub struct Connected(Channel);

impl Connector {
    pub fn new(
        config: &Arc<Config>,
        address: &Address,
        mechanism: Mechanism,
        context: &Context,
    ) -> Self {
        Self {
            config: config.clone(),
            address: address.clone(),
            mechanism,
            context: context.clone(),
            cookies: CookieJar::default(),
        }
    }

    pub async fn rpc(&self) -> Result<RpcClient> {
        if self.config.is_embedded() {
            let (host, confs) = (self.context.host.clone(), self.config.confs.clone());
            let server = spawn_host_call(move || host.embedded_server(&confs)).await;
            return Ok(RpcClient::over(
                Transport::Embedded(server.map_err(unreachable)?),
                self,
            ));
        }
        if self.config.is_http() {
            let connector = self.clone();
            let http = in_own_task(async move { Http::new(&connector).map(Box::new) }).await?;
            return Ok(RpcClient::over(Transport::Http(http), self));
        }
        self.authenticate(self.connect().await?).await
    }

    pub async fn connect(&self) -> Result<Connected> {
        let channel = self.in_time(open_channel(
            &self.address,
            self.config.tls(),
            &self.context,
        ));
        Ok(Connected(channel.await?))
    }

    pub async fn authenticate(&self, Connected(mut channel): Connected) -> Result<RpcClient> {
        let framing = match self.mechanism {
            Mechanism::Bare => Framing::None,
            mechanism => {
                let authenticating = self.in_time(sasl::authenticate(&mut channel, self));
                let steps = &self.context.steps;
                let framing = steps.timed("sign-in", mechanism, authenticating).await?;
                self.context.note_answer();
                framing
            }
        };
        Ok(RpcClient::over(Transport::Stream(channel, framing), self))
    }

    async fn in_time<T>(&self, step: impl Future<Output = Result<T>>) -> Result<T> {
        let limit = self.config.connect_timeout().unwrap_or(Duration::MAX);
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
    let handshake = in_own_task(async move {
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
