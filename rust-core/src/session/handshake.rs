//! Gets a server's answer to OpenSession, finding out first, if need be, whether it speaks SASL.

use std::time::Duration;

use tokio::sync::Notify;

use crate::error::{ErrorKind, Result};
use crate::settings::{Key, Mechanism};
use crate::transport::{ByAddress, Connector, Context, Endpoint, RpcClient, by_address};
use crate::wire::{Map, OpenSession, OpenSessionResp, PROTOCOL};

/// Impala's default port neither answers SASL nor closes.
const IMPALA_PORT: u16 = 21050;
const SASL_TIMEOUT: Duration = Duration::from_millis(250);
/// For a port that has spoken SASL before, and is probably waiting for its directory.
const KNOWN_SASL_TIMEOUT: Duration = Duration::from_millis(1500);

static KNOWN: ByAddress<Mechanism> = by_address();

/// The answer may be good or bad.
pub struct Handshake {
    pub connector: Connector,
    pub rpc: RpcClient,
    pub reply: OpenSessionResp,
}

pub async fn shake_hands(
    endpoint: &Endpoint,
    context: &Context,
    configuration: &Map<String>,
) -> Result<Handshake> {
    let Endpoint { config, address } = endpoint;
    let attempt = |mechanism| Attempt {
        connector: Connector::new(config, address, mechanism, context),
        configuration,
    };
    match config.mechanism() {
        Some(mechanism) => attempt(mechanism).shake_hands().await,
        None if config.is_http() || config.is_embedded() => {
            attempt(Mechanism::Plain).shake_hands().await
        }
        None => probe(attempt(Mechanism::Plain), attempt(Mechanism::Bare)).await,
    }
}

pub fn open_request(connector: &Connector, configuration: Map<String>) -> OpenSession {
    let config = &connector.config;
    // A port that was only guessed to be bare is not trusted with the password.
    let chose_bare = config.mechanism() == Some(Mechanism::Bare);
    OpenSession {
        protocol: PROTOCOL,
        user: config.user(),
        password: config.text(Key::Password).filter(|_| chose_bare),
        configuration,
    }
}

struct Attempt<'a> {
    connector: Connector,
    configuration: &'a Map<String>,
}

impl Attempt<'_> {
    async fn shake_hands(self) -> Result<Handshake> {
        let rpc = self.connector.rpc().await?;
        self.open_session(rpc).await
    }

    async fn open_session(self, rpc: RpcClient) -> Result<Handshake> {
        let connector = self.connector;
        let pending = rpc.call(&open_request(&connector, self.configuration.clone()));
        let reply = connector
            .context
            .steps
            .timed("session", &connector.address, pending.reply())
            .await?;
        Ok(Handshake {
            connector,
            rpc,
            reply,
        })
    }
}

async fn probe(sasl: Attempt<'_>, bare: Attempt<'_>) -> Result<Handshake> {
    let address = bare.connector.address.clone();
    let known = KNOWN.lock().get(&address).copied();
    let is_likely_impala =
        address.port == IMPALA_PORT && !bare.connector.config.is_given(Key::Password);
    let handshake = match known.or(is_likely_impala.then_some(Mechanism::Bare)) {
        Some(Mechanism::Bare) => match bare.shake_hands().await {
            // Only a port that was reached and then closed may want SASL.
            Err(error) if error.kind != ErrorKind::Unreachable => sasl.shake_hands().await,
            handshake => handshake,
        },
        Some(_) => race(sasl, bare, KNOWN_SASL_TIMEOUT).await,
        None => race(sasl, bare, SASL_TIMEOUT).await,
    };
    match &handshake {
        Ok(handshake) => KNOWN.lock().put(address, handshake.connector.mechanism),
        Err(_) => KNOWN.lock().pop(&address),
    };
    handshake
}

/// Tries bare Thrift beside SASL once that has failed or stalled. If both fail, SASL's error counts.
async fn race(sasl: Attempt<'_>, bare: Attempt<'_>, max_wait: Duration) -> Result<Handshake> {
    let mut authenticating = Box::pin(sasl.connector.authenticate(sasl.connector.connect().await?));
    let sasl_failed = Notify::new();
    let mut fallback = Box::pin(async {
        let _ = tokio::time::timeout(max_wait, sasl_failed.notified()).await;
        bare.shake_hands().await
    });
    let rpc = tokio::select! {
        rpc = &mut authenticating => match rpc {
            Err(error) if error.kind != ErrorKind::Authentication => {
                sasl_failed.notify_one();
                return fallback.await.map_err(|_| error);
            }
            rpc => rpc,
        },
        handshake = &mut fallback => match handshake {
            Ok(handshake) => return Ok(handshake),
            Err(_) => (&mut authenticating).await,
        },
    };
    drop((authenticating, fallback));
    sasl.open_session(rpc?).await
}
