//! Thrift's SASL negotiation.

use std::io;
use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::channel::Channel;
use super::channel::Framing;
use super::identity::{
    STALE_TOKEN, delegation_token, failure, kerberos_failure, refused, server_principal,
};
use super::{Route, tls};
use crate::error::{Error, Result};
use crate::host::{HostError, SaslClient, spawn_host_call};
use crate::settings::{ANONYMOUS, Key, Mechanism};

pub const START: u8 = 1;
pub const OK: u8 = 2;
pub const BAD: u8 = 3;
pub const ERROR: u8 = 4;
const COMPLETE: u8 = 5;
const MAX_MESSAGE_BYTES: u32 = 1 << 20;
const MAX_ROUNDS: usize = 16;
/// With SASL's own bytes, this fits the 1,024 that Thrift's servers read at once.
const MAX_CARRIED_BYTES: usize = 960;

/// Whether `frame` may follow the credentials at once. A server that refuses them must have read it
/// too, or its close resets the socket, and its reason is lost.
pub fn may_carry(route: &Route, frame: &[u8]) -> bool {
    let password = route.config.text(Key::Password).unwrap_or_default();
    route.mechanism == Mechanism::Plain
        && route
            .context
            .addresses
            .buffered
            .lock()
            .contains(&route.address)
        && route.config.user().len() + password.len() + frame.len() <= MAX_CARRIED_BYTES
}

/// `carried` is empty, or a frame that it [`may_carry`].
pub async fn authenticate(channel: &mut Channel, route: &Route, carried: &[u8]) -> Result<Framing> {
    let (host, qop) = (route.context.host.clone(), route.config.protections());
    match route.mechanism {
        Mechanism::Kerberos => {
            let (principal, logins) = (server_principal(route).await?, route.config.logins());
            let server = principal.clone();
            let client = spawn_host_call(move || {
                host.authenticator()?
                    .kerberos(&logins, &server.service, &server.host, &qop)
            });
            let failed = |why| kerberos_failure(why, &principal);
            negotiate(channel, "GSSAPI", client.await.map_err(failed)?, failed).await
        }
        Mechanism::Delegation => {
            let token = delegation_token(route).await?;
            let client = spawn_host_call(move || {
                host.authenticator()?
                    .digest(&token.user, &token.password, &qop)
            });
            let failed = |why| failure("authentication with a delegation token", why);
            negotiate(channel, "DIGEST-MD5", client.await.map_err(failed)?, failed).await
        }
        _ => {
            let password = route.config.text(Key::Password);
            plain(
                channel,
                &route.config.user(),
                password.as_deref().unwrap_or(ANONYMOUS),
                carried,
            )
            .await
        }
    }
}

async fn plain(
    channel: &mut Channel,
    user: &str,
    password: &str,
    carried: &[u8],
) -> Result<Framing> {
    if user.contains('\0') || password.contains('\0') {
        return Err(refused(
            "SASL PLAIN cannot carry a user or password that holds a NUL",
        ));
    }
    let response = message(COMPLETE, format!("\0{user}\0{password}").as_bytes());
    send(
        channel,
        &[&message(START, b"PLAIN"), &response, carried].concat(),
    )
    .await?;
    match receive(channel).await? {
        (COMPLETE, _) => Ok(Framing::Frames),
        _ => Err(Error::unreachable(
            "the server went on with SASL PLAIN past its end",
        )),
    }
}

async fn negotiate(
    channel: &mut Channel,
    name: &str,
    client: Arc<dyn SaslClient>,
    failed: impl Fn(HostError) -> Error,
) -> Result<Framing> {
    let (mut outgoing, mut status, mut challenge) =
        (message(START, name.as_bytes()), OK, Vec::new());
    let mut protection = None;
    for _ in 0..MAX_ROUNDS {
        let mut response = Vec::new();
        if protection.is_none() {
            let client = client.clone();
            let step =
                spawn_host_call(move || Ok((client.evaluate(&challenge)?, client.protection()?)));
            (response, protection) = step.await.map_err(&failed)?;
        }
        if status == COMPLETE {
            return match protection.as_deref() {
                Some("auth") => Ok(Framing::Frames),
                Some(_) => Ok(Framing::Wrapped(client)),
                None => Err(refused(
                    "the server ended the authentication without proving who it is",
                )),
            };
        }
        outgoing.extend(message(
            if protection.is_some() { COMPLETE } else { OK },
            &response,
        ));
        send(channel, &std::mem::take(&mut outgoing)).await?;
        (status, challenge) = receive(channel).await?;
    }
    Err(Error::unreachable(
        "the server's SASL exchange does not end",
    ))
}

pub fn message(status: u8, payload: &[u8]) -> Vec<u8> {
    [
        &[status][..],
        &(payload.len() as u32).to_be_bytes(),
        payload,
    ]
    .concat()
}

async fn send(channel: &mut Channel, bytes: &[u8]) -> Result<()> {
    channel.output.write_all(bytes).await.map_err(cut)?;
    channel.output.flush().await.map_err(cut)
}

async fn receive(channel: &mut Channel) -> Result<(u8, Vec<u8>)> {
    let status = channel.input.read_u8().await.map_err(cut)?;
    let length = channel.input.read_u32().await.map_err(cut)?;
    if !(OK..=COMPLETE).contains(&status) || length > MAX_MESSAGE_BYTES {
        return Err(Error::unreachable(
            "the port does not speak SASL; check that it is the server's Thrift port",
        ));
    }
    let mut payload = vec![0; length as usize];
    channel.input.read_exact(&mut payload).await.map_err(cut)?;
    if !matches!(status, BAD | ERROR) {
        return Ok((status, payload));
    }
    let reason = String::from_utf8_lossy(&payload);
    let remedy = match reason.strip_prefix("Unsupported mechanism type ") {
        Some("PLAIN") => {
            "it takes no password; for Kerberos, add principal=<service>/_HOST@<REALM>"
        }
        Some(_) => {
            "it does not use Kerberos; remove the principal or token, and give a user and password"
        }
        None if reason.contains("validating the login") => "check the user and password",
        None if reason.contains("DIGEST-MD5") => STALE_TOKEN,
        None => "check the credentials and the server's principal",
    };
    Err(refused(format!(
        "the server refused the authentication: {reason}; {remedy}"
    )))
}

fn cut(cause: io::Error) -> Error {
    Error::unreachable(format!(
        "the server ended the SASL authentication ({})",
        tls::explain(&cause)
    ))
}
