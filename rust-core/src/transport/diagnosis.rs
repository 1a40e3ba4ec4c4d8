//! Finds out what a port speaks, once it has failed to speak what the URL asks for, and whether a
//! slow one is alive. The probes carry no credentials.

use std::time::Duration;

use percent_encoding::{CONTROLS, utf8_percent_encode};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use super::channel::{Channel, open_channel};
use super::{Route, sasl};
use crate::settings::{Key, Mechanism, Tls};

const TIMEOUT: Duration = Duration::from_millis(1500);
/// A call of a method that no server has, which any Thrift server answers with an exception.
pub(super) const BARE_CALL: &[u8] = b"\x80\x01\x00\x01\x00\x00\x00\x05Probe\x00\x00\x00\x00\x00";
const TLS_ALERT: u8 = 0x15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Protocol {
    Sasl,
    Bare,
    Http,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Port {
    has_tls: bool,
    protocol: Option<Protocol>,
}

/// What to change in the URL, if the port is of another kind than it says.
pub async fn mismatch(route: &Route) -> Option<String> {
    let protocol = match route.config.mechanism() {
        _ if route.config.is_http() => Some(Protocol::Http),
        None => None,
        Some(Mechanism::Bare) => Some(Protocol::Bare),
        Some(_) => Some(Protocol::Sasl),
    };
    let asked = Port {
        has_tls: route.config.tls().is_some(),
        protocol,
    };
    let (plain, secured) = tokio::join!(spoken(route, false), spoken(route, true));
    let found = match (plain, secured) {
        (_, Ok(protocol)) => Port {
            has_tls: true,
            protocol,
        },
        (Err(true), _) => Port {
            has_tls: true,
            protocol: None,
        },
        (Ok(protocol @ Some(_)), _) => Port {
            has_tls: false,
            protocol,
        },
        _ => return None,
    };
    advice(
        asked,
        found,
        route.config.mechanism() == Some(Mechanism::Kerberos),
    )
}

/// An error if no channel opens, or `true` if the port answers plain bytes with a TLS alert.
async fn spoken(route: &Route, with_tls: bool) -> Result<Option<Protocol>, bool> {
    let start = sasl::message(sasl::START, b"PROBE");
    let mut asking = [
        Box::pin(first_byte(route, with_tls, &start)),
        Box::pin(first_byte(route, with_tls, BARE_CALL)),
    ];
    let [one, other] = &mut asking;
    // A port may stay silent on the probe that is not meant for it.
    let first = tokio::select! {
        byte = &mut *one => if matches!(byte, Ok(None)) { other.await } else { byte },
        byte = &mut *other => if matches!(byte, Ok(None)) { one.await } else { byte },
    };
    match first.map_err(|()| false)? {
        Some(TLS_ALERT) => Err(true),
        Some(sasl::BAD | sasl::ERROR) => Ok(Some(Protocol::Sasl)),
        Some(0x80) => Ok(Some(Protocol::Bare)),
        Some(b'H') => Ok(Some(Protocol::Http)),
        _ => Ok(None),
    }
}

async fn first_byte(route: &Route, with_tls: bool, probe: &[u8]) -> Result<Option<u8>, ()> {
    let tls = with_tls.then(|| Tls {
        checks_chain: false,
        checks_name: false,
        ..Tls::default()
    });
    let context = route.context.untraced();
    let opened = timeout(TIMEOUT, open_channel(&route.address, tls, &context)).await;
    let mut channel = opened.ok().and_then(Result::ok).ok_or(())?;
    Ok(timeout(TIMEOUT, ask(&mut channel, probe))
        .await
        .ok()
        .flatten())
}

/// Whether a running program is behind the port: the system accepts sockets for a frozen one
/// too. It waits as long as the port is silent.
pub async fn is_alive(route: &Route) -> bool {
    // A server may read the first response before it looks at the mechanism.
    let start = [
        sasl::message(sasl::START, b"PROBE"),
        sasl::message(sasl::OK, b""),
    ]
    .concat();
    match route.config.mechanism() {
        _ if route.config.is_http() => answers(route, &http_probe(route)).await,
        Some(Mechanism::Bare) => answers(route, BARE_CALL).await,
        Some(_) => answers(route, &start).await,
        None => tokio::select! {
            true = answers(route, &start) => true,
            true = answers(route, BARE_CALL) => true,
            else => false,
        },
    }
}

async fn answers(route: &Route, probe: &[u8]) -> bool {
    let context = route.context.untraced();
    match open_channel(&route.address, route.config.tls(), &context).await {
        Ok(mut channel) => ask(&mut channel, probe).await.is_some(),
        Err(_) => false,
    }
}

fn http_probe(route: &Route) -> Vec<u8> {
    let path = route.config.text(Key::HttpPath).unwrap_or_default();
    let head = format!(
        "POST /{} HTTP/1.1\r\nHost: {}\r\nContent-Type: application/x-thrift\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n",
        utf8_percent_encode(path.trim_start_matches('/'), CONTROLS),
        route.address,
        BARE_CALL.len()
    );
    [head.as_bytes(), BARE_CALL].concat()
}

/// The first byte of the answer, unless the port closes.
async fn ask(channel: &mut Channel, probe: &[u8]) -> Option<u8> {
    channel.output.write_all(probe).await.ok()?;
    channel.output.flush().await.ok()?;
    channel.input.read_u8().await.ok()
}

fn advice(asked: Port, found: Port, with_kerberos: bool) -> Option<String> {
    let tls = match (asked.has_tls, found.has_tls) {
        (false, true) => Some("the port speaks TLS, so add ssl=true"),
        (true, false) => {
            Some("the port does not speak TLS, so use the server's TLS port or remove ssl=true")
        }
        _ => None,
    };
    let protocol = match (asked.protocol, found.protocol) {
        (_, None) | (Some(Protocol::Http), Some(Protocol::Http)) => None,
        (_, Some(Protocol::Http)) => Some(
            "the port speaks HTTP, so add transportMode=http;httpPath=cliservice or use the binary port",
        ),
        (Some(Protocol::Http), _) => {
            Some("the port speaks binary Thrift, so remove transportMode=http or use the HTTP port")
        }
        (Some(Protocol::Bare), Some(Protocol::Sasl)) => {
            Some("the port speaks SASL, so remove auth=noSasl")
        }
        (Some(Protocol::Sasl), Some(Protocol::Bare)) if with_kerberos => {
            Some("the port has no SASL and no Kerberos, so replace the principal by auth=noSasl")
        }
        (Some(Protocol::Sasl), Some(Protocol::Bare)) => {
            Some("the port has no SASL, so set auth=noSasl")
        }
        _ => None,
    };
    let all: Vec<_> = tls.into_iter().chain(protocol).collect();
    (!all.is_empty()).then(|| all.join("; "))
}
