//! The loopback port to which the browser posts the server's token. Any program on this machine and
//! any web page can reach it, so whatever is not the answer is turned away, and the wait goes on.

use std::borrow::Cow;
use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::http_head::{MAX_HEAD_FIELDS, read_head};
use crate::error::{Error, ErrorKind, Result};

const MAX_FORM_BYTES: usize = 64 << 10;
const MAX_MESSAGE_CHARS: usize = 300;
/// Browsers open spare sockets and leave them silent, so several are served at once.
const MAX_VISITORS: usize = 32;
const VISIT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, PartialEq, Eq)]
pub enum Callback {
    Token(String),
    /// In the server's words.
    Refusal(String),
}

pub struct CallbackListener {
    socket: TcpListener,
    pub port: u16,
}

impl CallbackListener {
    pub async fn bind(port: u16) -> Result<Self> {
        let failure = |cause| {
            let why = format!(
                "port {port} cannot await the browser ({cause}); change browserResponsePort"
            );
            Error::new(ErrorKind::Config, why)
        };
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .await
            .map_err(failure)?;
        let port = socket.local_addr().map_err(failure)?.port();
        Ok(Self { socket, port })
    }

    /// `relay_state` is the server's name for this attempt.
    pub async fn receive(&self, relay_state: Option<String>) -> Result<Callback> {
        let mut visits = JoinSet::new();
        loop {
            tokio::select! {
                accepted = self.socket.accept(), if visits.len() < MAX_VISITORS => match accepted {
                    Ok((visitor, _)) => drop(visits.spawn(timeout(VISIT_TIMEOUT, serve(visitor, relay_state.clone())))),
                    Err(cause) if cause.kind() == std::io::ErrorKind::ConnectionAborted => {}
                    Err(cause) => return Err(Error::unreachable(format!("the browser cannot be awaited: {cause}"))),
                },
                Some(visit) = visits.join_next() => if let Ok(Ok(Some(callback))) = visit {
                    return Ok(callback);
                },
            }
        }
    }
}

/// The page repeats nothing that was posted.
async fn serve(visitor: TcpStream, relay_state: Option<String>) -> Option<Callback> {
    let mut visitor = BufReader::new(visitor);
    let form = read_form(&mut visitor).await;
    let callback = form.and_then(|form| callback_in(&form, relay_state.as_deref()));
    let (status, text) = match callback {
        Some(Callback::Token(_)) => (
            "200 OK",
            "You are authenticated, and may close this window.",
        ),
        Some(Callback::Refusal(_)) => ("200 OK", "Authentication failed. Your program shows why."),
        None => (
            "400 Bad Request",
            "This is not the answer that the driver awaits.",
        ),
    };
    let page = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    // The token is good even if the window was closed too early to say so.
    let _ = visitor.write_all(page.as_bytes()).await;
    callback
}

async fn read_form(visitor: &mut BufReader<TcpStream>) -> Option<Vec<u8>> {
    let length = form_length(&read_head(visitor).await.ok()?)?;
    let mut form = Vec::new();
    visitor
        .take(length as u64)
        .read_to_end(&mut form)
        .await
        .ok()?;
    (form.len() == length).then_some(form)
}

/// `None` unless this is a form, posted to this machine by its loopback name.
fn form_length(head: &[u8]) -> Option<usize> {
    let mut fields = vec![httparse::EMPTY_HEADER; MAX_HEAD_FIELDS];
    let mut request = httparse::Request::new(&mut fields);
    request.parse(head).ok()?;
    let field = |name: &str| {
        let found = request
            .headers
            .iter()
            .find(|field| field.name.eq_ignore_ascii_case(name));
        str::from_utf8(found?.value).ok()
    };
    let is_expected = (request.method, request.path) == (Some("POST"), Some("/"))
        && matches!(
            field("Host")?.split(':').next(),
            Some("127.0.0.1" | "localhost")
        )
        && field("Content-Type")?.starts_with("application/x-www-form-urlencoded");
    let length = field("Content-Length")?.parse().ok()?;
    (is_expected && length <= MAX_FORM_BYTES).then_some(length)
}

fn callback_in(form: &[u8], relay_state: Option<&str>) -> Option<Callback> {
    let fields: HashMap<Cow<str>, Cow<str>> = form_urlencoded::parse(form).collect();
    let field = |name| fields.get(name).map(Cow::as_ref);
    match field("status")? {
        "true" => {
            let token = field("token").filter(|token| is_token_for(token, relay_state))?;
            Some(Callback::Token(token.to_owned()))
        }
        "false" => {
            let message = field("message").unwrap_or_default().chars();
            let printable = message.filter(|c| !c.is_control()).take(MAX_MESSAGE_CHARS);
            Some(Callback::Refusal(printable.collect()))
        }
        _ => None,
    }
}

/// Hive's and Impala's tokens name their attempt as `rs`. One of another form is the server's to judge.
fn is_token_for(token: &str, relay_state: Option<&str>) -> bool {
    let decoded = BASE64_STANDARD
        .decode(token)
        .unwrap_or_else(|_| token.into());
    let decoded = String::from_utf8_lossy(&decoded);
    let named = decoded.split(';').find_map(|part| part.strip_prefix("rs="));
    let fits_header = !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
    fits_header
        && named
            .zip(relay_state)
            .is_none_or(|(named, own)| named == own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_small_form_posted_to_loopback_is_read() {
        let good = "POST / HTTP/1.1\r\nHost: 127.0.0.1:9\r\nContent-Length: 12\r\n\
                    content-type: application/x-www-form-urlencoded\r\n\r\n";
        assert_eq!(form_length(good.as_bytes()), Some(12));
        for (part, other) in [
            ("POST", "GET"),
            ("POST /", "POST /favicon.ico"),
            ("127.0.0.1", "127.0.0.1.example.com"),
            ("Length: 12", "Length: 65537"),
            ("x-www-form-urlencoded", "json"),
        ] {
            assert_eq!(
                form_length(good.replace(part, other).as_bytes()),
                None,
                "{other}"
            );
        }
    }

    #[test]
    fn a_token_must_be_this_attempts_and_fit_in_a_header() {
        let read = |form: &str| callback_in(form.as_bytes(), Some("ours"));
        let ours = BASE64_STANDARD.encode("u=a;rs=ours;sg=");
        let theirs = BASE64_STANDARD.encode("u=a;rs=else;sg=");
        assert_eq!(
            read(&format!("status=true&token={ours}")),
            Some(Callback::Token(ours))
        );
        for token in [&theirs, "", "a%0D%0Ab"] {
            assert_eq!(read(&format!("status=true&token={token}")), None, "{token}");
        }
        assert_eq!(read("token=abc"), None);
        assert_eq!(
            read("status=false&message=no%1B+way"),
            Some(Callback::Refusal("no way".to_owned()))
        );
    }
}
