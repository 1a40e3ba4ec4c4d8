//! Opens a route's socket, and authenticates on it.

use std::time::{Duration, Instant};

use super::channel::{Channel, Framing, open_channel};
use super::http::Http;
use super::io_task::Transport;
use super::route::Route;
use super::rpc_client::{Pending, RpcClient};
use super::{proxy, sasl};
use crate::error::{Error, Result};
use crate::host::spawn_host_call;
use crate::runtime::in_own_task;
use crate::settings::{Mechanism, TokenSource};
use crate::wire::{Call, encode_call};

pub async fn open_rpc(route: &Route) -> Result<RpcClient> {
    if route.config.is_embedded() {
        let (host, confs) = (route.context.host.clone(), route.config.confs.clone());
        let server = spawn_host_call(move || {
            let lacking = || {
                "a URL with no host needs Hive's embedded server, which runs only in a JVM"
                    .to_owned()
            };
            host.embedder.ok_or_else(lacking)?.start(&confs)
        })
        .await;
        return Ok(RpcClient::over(
            Transport::Embedded(server.map_err(Error::unreachable)?),
            route,
        ));
    }
    if route.config.is_http() {
        let proxy = Box::pin(in_time(route, proxy::for_http(route))).await?;
        let own = route.clone();
        let http = in_own_task(async move { Http::pair(&own, proxy).map(Box::new) }).await?;
        // Ahead of the first call, whose socket timeout is not meant for a person.
        if route.config.token_source() == TokenSource::Browser && route.sso_login.lock().is_none() {
            let (steps, probing) = (&route.context.steps, Box::pin(http.main.probe()));
            steps
                .timed("authentication", "single sign-on", probing)
                .await?;
        }
        return Ok(RpcClient::over(Transport::Http(http), route));
    }
    let transport = authenticate(route, open_socket(route).await?, &[]).await?;
    Ok(RpcClient::over(transport, route))
}

pub async fn open_socket(route: &Route) -> Result<Channel> {
    let channel = in_time(
        route,
        open_channel(
            &route.config,
            &route.address,
            route.config.tls(),
            &route.context,
        ),
    );
    channel.await
}

/// As [`open_rpc`], with a first call that may go out beside the credentials.
pub async fn open_and_call<C: Call>(route: &Route, call: &C) -> Result<(RpcClient, Pending<C>)> {
    if route.config.is_http() || route.config.is_embedded() {
        return Ok(with_call(open_rpc(route).await?, call));
    }
    let is_known = route.config.mechanism().is_some();
    authenticate_and_call(route, open_socket(route).await?, call, is_known).await
}

/// With `is_known`, the port surely speaks the route's mechanism, so the call need not wait for it.
pub async fn authenticate_and_call<C: Call>(
    route: &Route,
    channel: Channel,
    call: &C,
    is_known: bool,
) -> Result<(RpcClient, Pending<C>)> {
    if is_known {
        let (bytes, since) = (encode_call(call, 0)?, Instant::now());
        let frame = [&(bytes.len() as u32).to_be_bytes()[..], &bytes].concat();
        if sasl::may_carry(route, &frame) {
            let transport = authenticate(route, channel, &frame).await?;
            return Ok(RpcClient::after_call(transport, route, since));
        }
    }
    let transport = authenticate(route, channel, &[]).await?;
    Ok(with_call(RpcClient::over(transport, route), call))
}

fn with_call<C: Call>(rpc: RpcClient, call: &C) -> (RpcClient, Pending<C>) {
    let pending = rpc.call(call);
    (rpc, pending)
}

async fn authenticate(route: &Route, mut channel: Channel, carried: &[u8]) -> Result<Transport> {
    let framing = match route.mechanism {
        Mechanism::Bare => Framing::None,
        mechanism => {
            let authenticating = in_time(route, sasl::authenticate(&mut channel, route, carried));
            let steps = &route.context.steps;
            let framing = steps
                .timed("authentication", mechanism, authenticating)
                .await?;
            route.context.note_answer();
            framing
        }
    };
    Ok(Transport::Stream(channel, framing))
}

async fn in_time<T>(route: &Route, step: impl Future<Output = Result<T>>) -> Result<T> {
    let limit = route.config.connect_timeout().unwrap_or(Duration::MAX);
    let late = |_| Error::unreachable(format!("no answer within the timeout of {limit:?}"));
    tokio::time::timeout(limit, step).await.map_err(late)?
}
