//! Opens a route's socket, and authenticates on it.

use std::time::Duration;

use super::channel::{Channel, Framing, open_channel};
use super::http::Http;
use super::io_task::Transport;
use super::route::Route;
use super::rpc_client::RpcClient;
use super::sasl;
use crate::error::{Error, Result};
use crate::host::spawn_host_call;
use crate::runtime::in_own_task;
use crate::settings::Mechanism;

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
        let own = route.clone();
        let http = in_own_task(async move { Http::new(&own).map(Box::new) }).await?;
        return Ok(RpcClient::over(Transport::Http(http), route));
    }
    authenticate(route, open_socket(route).await?).await
}

pub async fn open_socket(route: &Route) -> Result<Channel> {
    let channel = in_time(
        route,
        open_channel(&route.address, route.config.tls(), &route.context),
    );
    channel.await
}

pub async fn authenticate(route: &Route, mut channel: Channel) -> Result<RpcClient> {
    let framing = match route.mechanism {
        Mechanism::Bare => Framing::None,
        mechanism => {
            let authenticating = in_time(route, sasl::authenticate(&mut channel, route));
            let steps = &route.context.steps;
            let framing = steps.timed("sign-in", mechanism, authenticating).await?;
            route.context.note_answer();
            framing
        }
    };
    Ok(RpcClient::over(Transport::Stream(channel, framing), route))
}

async fn in_time<T>(route: &Route, step: impl Future<Output = Result<T>>) -> Result<T> {
    let limit = route.config.connect_timeout().unwrap_or(Duration::MAX);
    let late = |_| Error::unreachable(format!("no answer within the timeout of {limit:?}"));
    tokio::time::timeout(limit, step).await.map_err(late)?
}
