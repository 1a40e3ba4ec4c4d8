//! Gets a server's answer to OpenSession, finding out first, if need be, whether it speaks SASL.

use std::time::Duration;

use tokio::sync::Notify;

use crate::error::{ErrorKind, Result};
use crate::settings::{Key, Mechanism};
use crate::transport::{
    Context, Endpoint, Pending, Route, RpcClient, authenticate_and_call, open_and_call, open_socket,
};
use crate::wire::{Map, OpenSession, OpenSessionResp, PROTOCOL};

/// Impala's default port neither answers SASL nor closes.
const IMPALA_PORT: u16 = 21050;
const SASL_TIMEOUT: Duration = Duration::from_millis(250);
/// For a port that has spoken SASL before, and is probably waiting for its directory.
const KNOWN_SASL_TIMEOUT: Duration = Duration::from_millis(1500);

/// The answer may be good or bad.
pub struct Handshake {
    pub route: Route,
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
        route: Route::new(config, address, mechanism, context),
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

pub fn open_request(route: &Route, configuration: Map<String>) -> OpenSession {
    let config = &route.config;
    // A port that was only guessed to be bare is not trusted with the password.
    let chose_bare = config.mechanism() == Some(Mechanism::Bare);
    // As in Apache's driver, the server then picks the user. Delegation needs one to act from.
    let names_nobody =
        chose_bare && config.text(Key::User).is_none() && config.text(Key::Delegation).is_none();
    OpenSession {
        protocol: PROTOCOL,
        user: (!names_nobody).then(|| config.user()),
        password: config.text(Key::Password).filter(|_| chose_bare),
        configuration,
    }
}

struct Attempt<'a> {
    route: Route,
    configuration: &'a Map<String>,
}

impl Attempt<'_> {
    fn request(&self) -> OpenSession {
        open_request(&self.route, self.configuration.clone())
    }

    async fn shake_hands(self) -> Result<Handshake> {
        let (rpc, pending) = open_and_call(&self.route, &self.request()).await?;
        self.open_session(rpc, pending).await
    }

    async fn open_session(
        self,
        rpc: RpcClient,
        pending: Pending<OpenSession>,
    ) -> Result<Handshake> {
        let route = self.route;
        let reply = route
            .context
            .steps
            .timed("session", &route.address, pending.reply())
            .await?;
        Ok(Handshake { route, rpc, reply })
    }
}

async fn probe(sasl: Attempt<'_>, bare: Attempt<'_>) -> Result<Handshake> {
    let address = bare.route.address.clone();
    let mechanisms = &bare.route.context.addresses.mechanisms;
    let known = mechanisms.lock().get(&address).copied();
    let is_likely_impala =
        address.port == IMPALA_PORT && !bare.route.config.is_given(Key::Password);
    let handshake = match known.or(is_likely_impala.then_some(Mechanism::Bare)) {
        Some(Mechanism::Bare) => match bare.shake_hands().await {
            // Only a port that was reached and then closed may want SASL.
            Err(error) if error.kind != ErrorKind::Unreachable => sasl.shake_hands().await,
            handshake => handshake,
        },
        Some(_) => race(sasl, bare, true).await,
        None => race(sasl, bare, false).await,
    };
    match &handshake {
        Ok(handshake) => mechanisms.lock().put(address, handshake.route.mechanism),
        Err(_) => mechanisms.lock().pop(&address),
    };
    handshake
}

/// Tries bare Thrift beside SASL once that has failed or stalled. If both fail, SASL's error counts.
async fn race(sasl: Attempt<'_>, bare: Attempt<'_>, is_known: bool) -> Result<Handshake> {
    let max_wait = if is_known {
        KNOWN_SASL_TIMEOUT
    } else {
        SASL_TIMEOUT
    };
    let (channel, request) = (open_socket(&sasl.route).await?, sasl.request());
    let mut authenticating = Box::pin(authenticate_and_call(
        &sasl.route,
        channel,
        &request,
        is_known,
    ));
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
    let (rpc, pending) = rpc?;
    sasl.open_session(rpc, pending).await
}
