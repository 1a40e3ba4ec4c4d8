//! Opens a session, and checks that the server has taken what must not be dropped.

use std::time::Duration;

use super::handshake::{Handshake, open_request, shake_hands};
use super::options::SessionOptions;
use super::status::check;
use super::version::product_name;
use super::{Server, Session};
use crate::error::{Error, ErrorKind, Result};
use crate::settings::{Config, Key, Mechanism, TokenSource};
use crate::transport::{Context, Endpoint, Route, mismatch, open_socket};
use crate::wire::{GetInfo, Map, PROTOCOL, info};

/// A port of the wrong kind may never answer, so after this long it is looked at.
const SUSPICIOUS_SILENCE: Duration = Duration::from_secs(2);

/// As [`open_session`], but a failure says what to change if the port is not what the URL says.
pub async fn open_or_explain(endpoint: &Endpoint, context: &Context) -> Result<Session> {
    if endpoint.config.is_embedded() {
        return open_session(endpoint, context).await;
    }
    let route = Route::new(
        &endpoint.config,
        &endpoint.address,
        Mechanism::Bare,
        context,
    );
    let watching = async {
        tokio::time::sleep(SUSPICIOUS_SILENCE).await;
        mismatch(&route).await
    };
    let failure = tokio::select! {
        opened = open_session(endpoint, context) => match opened {
            Err(error) if !matches!(error.kind, ErrorKind::Authentication | ErrorKind::Server | ErrorKind::Config) => error,
            opened => return opened,
        },
        Some(advice) = watching => return Err(Error::new(ErrorKind::Unreachable, format!("there is no answer: {advice}"))),
    };
    // The HTTP client says little of why it could not connect; a socket of our own names the step.
    let failure = match failure.kind {
        ErrorKind::NotExecuted if endpoint.config.is_http() => {
            open_socket(&route).await.err().unwrap_or(failure)
        }
        _ => failure,
    };
    Err(match mismatch(&route).await {
        Some(advice) => failure.reworded(|why| format!("{advice} ({why})")),
        None => failure,
    })
}

pub async fn open_session(endpoint: &Endpoint, context: &Context) -> Result<Session> {
    let config = &endpoint.config;
    let for_impala = impala_configuration(config);
    let mut everything = common_configuration(config);
    everything.extend(for_impala.clone());
    let Handshake {
        route,
        rpc,
        mut reply,
    } = shake_hands(endpoint, context, &everything).await?;
    // Which server this is shows only in its answer, and a strict Hive refuses Impala's keys.
    let is_strict = check(&reply.status).is_err_and(|error| {
        error.message.contains("Cannot modify")
            && for_impala.keys().any(|key| error.message.contains(key))
    });
    if is_strict {
        reply = rpc
            .call(&open_request(&route, common_configuration(config)))
            .reply()
            .await?;
    }
    check(&reply.status)?;
    let configuration = reply.configuration.unwrap_or_default();
    let recognised = Server::recognise(&configuration);
    let handle = reply
        .session
        .ok_or_else(|| Error::malformed("it holds no session"))?;
    let options = SessionOptions::new(&configuration, config);
    let mut session = Session::new(
        rpc,
        route,
        recognised.unwrap_or(Server::OldHive),
        handle,
        options,
    );
    if reply.protocol < PROTOCOL {
        let message = "the server is older than Hive 0.13, and sends no columnar results";
        return Err(Error::new(ErrorKind::Unreachable, message));
    }
    if recognised.is_none() {
        session.server = Server::named(product_name(&session).await?, config.is_http());
    }
    // A refused cookie on the second socket must not send anyone to a browser.
    if config.is_http()
        && session.server.takes_calls_side_by_side()
        && config.token_source() != TokenSource::Browser
    {
        session.rpc.allow_second_socket(&GetInfo {
            session: session.handle.clone(),
            kind: info::SERVER_NAME,
        })?;
    }
    if session.server.is_impala() {
        check_options(&session, is_strict)?;
    } else {
        context
            .addresses
            .buffered
            .lock()
            .put(endpoint.address.clone(), ());
    }
    Ok(session)
}

/// Impala drops what it does not understand, and says nothing.
fn check_options(session: &Session, were_withheld: bool) -> Result<()> {
    let config = &session.route.config;
    let dropped = if were_withheld {
        "its own keys"
    } else if config
        .number(Key::MemLimit)
        .is_some_and(|sent| sent != session.options.mem_limit)
    {
        "MEM_LIMIT"
    } else if config
        .text(Key::Pool)
        .is_some_and(|sent| Some(sent) != session.options.pool)
    {
        "REQUEST_POOL"
    } else {
        return Ok(());
    };
    Err(Error::new(
        ErrorKind::Config,
        format!("Impala did not take {dropped}"),
    ))
}

/// The embedded server was started with them, and would refuse those that a session may not set.
fn session_confs(config: &Config) -> &[(String, String)] {
    if config.is_embedded() {
        &[]
    } else {
        &config.confs
    }
}

fn common_configuration(config: &Config) -> Map<String> {
    let confs = session_confs(config).iter().map(|pair| ("hiveconf", pair));
    let vars = config.vars.iter().map(|pair| ("hivevar", pair));
    let entry =
        |(kind, (key, value)): (_, &(String, String))| (format!("set:{kind}:{key}"), value.clone());
    let own = [
        ("use:database", Some(config.first_database().to_owned())),
        ("use:catalog", config.catalog.clone()),
        ("hive.server2.proxy.user", config.text(Key::Delegation)),
    ];
    confs.chain(vars).map(entry).chain(given(own)).collect()
}

fn impala_configuration(config: &Config) -> Map<String> {
    // Before 4.3, Impala reads its options only without Hive's prefix. Their names have no dot.
    let options = session_confs(config)
        .iter()
        .filter(|(key, _)| !key.contains(['.', ':']))
        .cloned();
    let own = [
        ("impala.doas.user", config.text(Key::Delegation)),
        ("MEM_LIMIT", config.text(Key::MemLimit)),
        ("REQUEST_POOL", config.text(Key::Pool)),
    ];
    options.chain(given(own)).collect()
}

fn given<const N: usize>(
    entries: [(&str, Option<String>); N],
) -> impl Iterator<Item = (String, String)> {
    entries
        .into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
}
