//! Thrift over HTTP: one POST for each call.

use std::collections::BTreeMap;
use std::error::Error as _;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::{Bytes, BytesMut};
use parking_lot::Mutex;
use reqwest::header::{
    ACCEPT, ACCEPT_ENCODING, AUTHORIZATION, CONTENT_TYPE, COOKIE, HeaderMap, HeaderName,
    HeaderValue, LOCATION, SET_COOKIE, WWW_AUTHENTICATE,
};
use reqwest::{Client, ClientBuilder, Response, StatusCode, Url};
use rustls::ClientConfig;
use tower::filter::FilterLayer;

use super::compression::SharedSpeed;
use super::connect_gate::ConnectGate;
use super::diagnosis::BARE_CALL;
use super::frame_reader::{not_one_message, over_limit};
use super::identity::{
    STALE_TOKEN, bearer_token, delegation_token, kerberos_failure, refused, server_principal,
};
use super::proxy::{ClientProxy, credentials_refused};
use super::tcp::KEEPALIVE;
use super::{Route, sso, tls};
use crate::error::{Error, ErrorKind, Result};
use crate::host::{Host, spawn_host_call};
use crate::settings::{ANONYMOUS, Key, Mechanism, Tls, TokenSource};
use crate::wire::{Scan, Scanner};

const THRIFT: &str = "application/x-thrift";
/// Well below the idle limit of servers and balancers, so that a call does not meet a closing socket.
pub const IDLE_LIMIT: Duration = Duration::from_secs(20);
/// No server or balancer closes a socket for having been idle this long.
const SURELY_OPEN: Duration = Duration::from_secs(1);
const MAX_PROBE_REPLY_BYTES: usize = 64 << 10;
/// The map of headers panics when it is full, at some 24,000.
const MAX_HEADERS: usize = 1000;
const MAX_REASON_BYTES: usize = 300;

/// A client that sends each request once, and only to the host that it names.
pub fn http_client(tls: Tls, host: &Host, connect_timeout: Option<Duration>) -> Result<Client> {
    built(
        builder(tls::client_config(&tls, host)?, connect_timeout)
            .no_gzip()
            .pool_idle_timeout(IDLE_LIMIT),
    )
}

fn builder(tls: ClientConfig, connect_timeout: Option<Duration>) -> ClientBuilder {
    let mut builder = Client::builder()
        .use_preconfigured_tls(tls)
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
        .http1_only()
        .http1_title_case_headers()
        .user_agent(concat!("GS-JDBC/", env!("CARGO_PKG_VERSION")))
        .tcp_keepalive(KEEPALIVE);
    if let Some(limit) = connect_timeout {
        builder = builder.connect_timeout(limit);
    }
    // By default reqwest gives up on a server that reads nothing for 30 s, whatever the URL allows.
    #[cfg(target_os = "linux")]
    let builder = builder.tcp_user_timeout(None);
    builder
}

fn built(builder: ClientBuilder) -> Result<Client> {
    builder
        .build()
        .map_err(|cause| Error::unreachable(http_failure(cause)))
}

/// The innermost cause. It never holds the URL.
pub fn http_failure(failure: reqwest::Error) -> String {
    let failure = failure.without_url();
    let causes: Vec<_> = std::iter::successors(failure.source(), |&cause| cause.source()).collect();
    match (
        causes.iter().find_map(|cause| cause.downcast_ref()),
        causes.last(),
    ) {
        (Some(io), _) => tls::explain(io),
        (None, Some(innermost)) => innermost.to_string(),
        (None, None) => failure.to_string(),
    }
}

/// A call that got no reply.
pub struct FailedCall {
    pub error: Error,
    /// The session outlives a failed call, unless its server cannot be reached at all.
    pub ends_link: bool,
}

impl From<Error> for FailedCall {
    fn from(error: Error) -> Self {
        Self {
            ends_link: matches!(
                error.kind,
                ErrorKind::NotExecuted | ErrorKind::Limit | ErrorKind::Malformed
            ),
            error,
        }
    }
}

/// One socket, which is opened again when it is lost.
pub struct Http {
    client: Client,
    url: Url,
    headers: HeaderMap,
    route: Route,
    /// When the socket that the next call will find was last used; `None` if there is none.
    last_used: Mutex<Option<Instant>>,
    pub speed: SharedSpeed,
}

/// Two sockets over one link. Each connects at its first call.
pub struct HttpPair {
    pub main: Http,
    pub second: Http,
    /// That of `second`.
    pub gate: ConnectGate,
}

impl Http {
    pub fn pair(route: &Route, proxy: Option<ClientProxy>) -> Result<HttpPair> {
        let config = &route.config;
        let scheme = if config.tls().is_some() {
            "https"
        } else {
            "http"
        };
        let path = config.text(Key::HttpPath).unwrap_or_default();
        let url = format!(
            "{scheme}://{}/{}",
            route.address,
            path.trim_start_matches('/')
        );
        if config.family(Key::HttpHeader).count() > MAX_HEADERS {
            let message = format!("There are more than {MAX_HEADERS} http.header keys");
            return Err(Error::new(ErrorKind::Config, message));
        }
        let mut headers = HeaderMap::new();
        let own = [
            (CONTENT_TYPE.as_str(), THRIFT),
            (ACCEPT.as_str(), THRIFT),
            ("X-XSRF-HEADER", "true"),
            ("X-CSRF-TOKEN", "true"),
        ];
        for (name, value) in own.into_iter().chain(config.family(Key::HttpHeader)) {
            let (name, value) = header(name, value)?;
            headers.insert(name, value);
        }
        let tls = tls::client_config(&config.tls().unwrap_or_default(), &route.context.host)?;
        let url = Url::parse(&url)
            .map_err(|cause| Error::unreachable(format!("httpPath is not usable: {cause}")))?;
        let speed = SharedSpeed::default();
        let socket = |gate: Option<&ConnectGate>| {
            let mut builder = builder(tls.clone(), config.connect_timeout());
            if let Some(gate) = gate {
                builder = builder.connector_layer(FilterLayer::new(gate.clone()));
            }
            if let Some(ClientProxy { proxy, target }) = &proxy {
                builder = builder.proxy(proxy.clone());
                // A proxy under the server's own name is on that machine, so at that address too.
                if let Some(target) = target {
                    builder = builder.resolve(&route.address.host, (target.ip(), 0).into());
                }
            }
            // Impala expires a session that has no socket, and a balancer may pass a new socket to
            // another server. A spare socket would escape the probe.
            let client = built(builder.pool_idle_timeout(None).pool_max_idle_per_host(1));
            client.map(|client| Self {
                client,
                last_used: Mutex::default(),
                speed: speed.clone(),
                url: url.clone(),
                headers: headers.clone(),
                route: route.clone(),
            })
        };
        let gate = ConnectGate::default();
        Ok(HttpPair {
            main: socket(None)?,
            second: socket(Some(&gate))?,
            gate,
        })
    }

    /// For a server that may be a stranger to the session. If it refuses the cookie, that is kept,
    /// and no password follows.
    pub async fn try_once(&self, call: Bytes) -> Option<Bytes> {
        let (response, _) = self.post_as_known(call).await.ok()?;
        self.read(response.error_for_status().ok()?, || 0)
            .await
            .ok()
    }

    /// `heard` is called whenever bytes come, and says how many are already held against the limit.
    pub async fn exchange(
        &self,
        call: Bytes,
        heard: impl FnMut() -> usize,
    ) -> std::result::Result<Bytes, FailedCall> {
        self.read(self.request(call).await?, heard).await
    }

    /// The first half of an exchange, up to the reply's head.
    pub async fn request(&self, call: Bytes) -> std::result::Result<Response, FailedCall> {
        // A server may close an idle socket just as a call goes out, and nothing tells whether it
        // read the call. So a call that must not be sent twice follows one that does nothing.
        let idle = self.last_used.lock().take().map(|since| since.elapsed());
        let may_repeat = is_idempotent(&call);
        if !may_repeat && idle.is_some_and(|idle| idle >= SURELY_OPEN) {
            self.probe().await?;
        }
        let response = match self.send(call.clone()).await {
            Err(error) if error.kind == ErrorKind::Broken && may_repeat && idle.is_some() => {
                self.send(call).await
            }
            sent => sent,
        }?;
        if response.status() != StatusCode::OK {
            return Err(FailedCall {
                // This is how a gateway says that it has lost the server.
                ends_link: matches!(response.status().as_u16(), 502 | 503),
                error: self.refusal(response).await,
            });
        }
        self.route.context.note_answer();
        Ok(response)
    }

    pub async fn read(
        &self,
        response: Response,
        heard: impl FnMut() -> usize,
    ) -> std::result::Result<Bytes, FailedCall> {
        let started = Instant::now();
        let reply = read_reply(response, self.route.config.reply_limit(), heard).await?;
        self.speed.lock().note(reply.len(), started.elapsed());
        *self.last_used.lock() = Some(Instant::now());
        let_socket_return().await;
        Ok(reply)
    }

    /// Leaves a socket that was used a moment ago, or none.
    pub async fn probe(&self) -> Result<()> {
        let mut response = match self.send(Bytes::from_static(BARE_CALL)).await {
            Err(error) if error.kind == ErrorKind::Broken => return Ok(()),
            sent => sent?,
        };
        // The call itself would present the refused password again.
        if matches!(response.status().as_u16(), 401 | 407) {
            return Err(self.refusal(response).await);
        }
        // A socket is used again only once its reply has been read.
        let mut read = 0;
        while let Ok(Some(chunk)) = response.chunk().await {
            read += chunk.len();
            if read > MAX_PROBE_REPLY_BYTES {
                break;
            }
        }
        drop(response);
        let_socket_return().await;
        Ok(())
    }

    async fn send(&self, call: Bytes) -> Result<Response> {
        let config = &self.route.config;
        if config.token_source() == TokenSource::Browser {
            // Nobody is sent to a browser only to close a connection.
            let may_prompt = !method_of(&call).starts_with(b"Close");
            let post = |headers| self.post(call.clone(), headers);
            return Box::pin(sso::send(&self.route, &self.url, may_prompt, post)).await;
        }
        let (mut response, held) = self.post_as_known(call.clone()).await?;
        // A 401 promises that the call did not run. No other failure does.
        if let (StatusCode::UNAUTHORIZED, Some(stale)) = (response.status(), held) {
            self.route.cookies.forget(&stale);
            response = self.post(call, self.credentials().await?).await?;
        }
        Ok(response)
    }

    /// With the authentication cookie, whose name it gives, or else with credentials.
    async fn post_as_known(&self, call: Bytes) -> Result<(Response, Option<String>)> {
        let config = &self.route.config;
        let auth_cookie = config
            .text(Key::CookieName)
            .filter(|_| config.flag(Key::CookieAuth));
        let held = auth_cookie.filter(|name| self.cookies().contains_key(name));
        let credentials = match held {
            Some(_) => HeaderMap::new(),
            None => self.credentials().await?,
        };
        Ok((self.post(call, credentials).await?, held))
    }

    async fn post(&self, call: Bytes, credentials: HeaderMap) -> Result<Response> {
        let config = &self.route.config;
        let mut headers = self.headers.clone();
        headers.extend(credentials);
        let encoding = if self.speed.lock().is_slow() {
            "gzip"
        } else {
            "identity"
        };
        headers
            .entry(ACCEPT_ENCODING)
            .or_insert(HeaderValue::from_static(encoding));
        if config.flag(Key::RequestTrack) {
            headers.extend([header(
                "X-Request-ID",
                &format!("HIVE_{:032x}", fastrand::u128(..)),
            )?]);
        }
        let mut cookies = self.cookies();
        cookies.extend(
            config
                .family(Key::HttpCookie)
                .map(|(name, value)| (name.to_owned(), value.to_owned())),
        );
        if !cookies.is_empty() {
            let pairs: Vec<_> = cookies
                .iter()
                .map(|(name, value)| format!("{name}={value}"))
                .collect();
            headers.extend([header(COOKIE.as_str(), &pairs.join("; "))?]);
        }
        let sent = self
            .client
            .post(self.url.clone())
            .headers(headers)
            .body(call)
            .send()
            .await;
        let response = sent.map_err(|cause| {
            let kind = if cause.is_connect() {
                ErrorKind::NotExecuted
            } else {
                ErrorKind::Broken
            };
            Error::new(kind, http_failure(cause))
        })?;
        if config.flag(Key::CookieAuth) {
            self.keep_cookies(&response);
        }
        Ok(response)
    }

    /// None if the URL gives the header itself.
    async fn credentials(&self) -> Result<HeaderMap> {
        if self.headers.contains_key(AUTHORIZATION) {
            return Ok(HeaderMap::new());
        }
        Ok(HeaderMap::from_iter([self.credential_header().await?]))
    }

    async fn credential_header(&self) -> Result<(HeaderName, HeaderValue)> {
        let route = &self.route;
        let (scheme, credential) = match route.mechanism {
            Mechanism::Delegation => {
                return header(
                    "X-Hive-Delegation-Token",
                    &delegation_token(route).await?.text,
                );
            }
            Mechanism::Bearer => ("Bearer", bearer_token(route).await?),
            Mechanism::Kerberos => {
                let (principal, logins) = (server_principal(route).await?, route.config.logins());
                let (host, name) = (route.context.host.clone(), principal.to_string());
                let token =
                    spawn_host_call(move || host.authenticator()?.spnego_token(&logins, &name))
                        .await;
                (
                    "Negotiate",
                    BASE64_STANDARD.encode(token.map_err(|why| kerberos_failure(why, &principal))?),
                )
            }
            Mechanism::Bare | Mechanism::Plain => {
                let (user, password) = (route.config.user(), route.config.text(Key::Password));
                if user.contains(':') {
                    return Err(refused("HTTP Basic cannot carry a user that holds `:`"));
                }
                (
                    "Basic",
                    BASE64_STANDARD.encode(format!(
                        "{user}:{}",
                        password.as_deref().unwrap_or(ANONYMOUS)
                    )),
                )
            }
        };
        route.context.sent_credentials.note(&credential);
        header(AUTHORIZATION.as_str(), &format!("{scheme} {credential}"))
    }

    fn cookies(&self) -> BTreeMap<String, String> {
        self.route.cookies.for_url(&self.url).into_iter().collect()
    }

    fn keep_cookies(&self, response: &Response) {
        let all = response.headers().get_all(SET_COOKIE).iter();
        for line in all.filter_map(|line| line.to_str().ok()) {
            self.route.cookies.store(line, &self.url);
        }
        // Not only new ones: a single sign-on brings another connection's.
        let cookies = self.cookies().into_iter();
        let secret = cookies.filter(|(name, _)| self.is_auth_cookie(name));
        secret.for_each(|(_, value)| self.route.context.sent_credentials.note(&value));
    }

    /// A balancer's cookie is no secret, and may hold the name of a host.
    fn is_auth_cookie(&self, name: &str) -> bool {
        name.ends_with(".auth") || self.route.config.text(Key::CookieName).as_deref() == Some(name)
    }

    async fn refusal(&self, mut response: Response) -> Error {
        let status = response.status();
        let text_of = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
        let wants_kerberos =
            text_of(WWW_AUTHENTICATE).is_some_and(|scheme| scheme.starts_with("Negotiate"));
        let moved_to = text_of(LOCATION).and_then(|to| self.url.join(&to).ok());
        let remedy = match (status.as_u16(), moved_to) {
            (401, _) => {
                let body = response.chunk().await.ok().flatten().unwrap_or_default();
                // Blanked before it is cut, since a cut could leave too little of a secret to know.
                let secrets = self
                    .route
                    .context
                    .sent_credentials
                    .secrets(&self.route.config);
                let whole = secrets.redacted_text(String::from_utf8_lossy(&body).into_owned());
                let reason: String = whole.chars().take(MAX_REASON_BYTES).collect();
                let remedy = match (self.route.mechanism == Mechanism::Kerberos, wants_kerberos) {
                    _ if self.route.mechanism == Mechanism::Delegation => STALE_TOKEN,
                    (false, true) => "it asks for Kerberos; add principal=<service>/_HOST@<REALM>",
                    (true, false) => {
                        "if it does not use Kerberos, remove the principal, and give a user and password"
                    }
                    (true, true) => "check the server's principal",
                    // Hive 4 does not say which method it wants.
                    (false, false) if reason.contains("Not a valid authentication method") => {
                        "it wants another kind of authentication; for Kerberos, add principal=<service>/_HOST@<REALM>"
                    }
                    (false, false) => "check the user and password, or the token",
                };
                return refused(format!(
                    "the server refused the authentication (HTTP 401 {}); {remedy}",
                    reason.lines().next().unwrap_or_default()
                ));
            }
            (300..=399, Some(to)) => format!(
                "; redirects are not followed, so name {}{} in the URL",
                to.origin().ascii_serialization(),
                to.path()
            ),
            (407, _) => return credentials_refused(),
            (404 | 405, _) => "; set httpPath to the server's, usually cliservice".to_owned(),
            _ => String::new(),
        };
        Error::new(
            ErrorKind::Broken,
            format!("the server answered HTTP {status}{remedy}"),
        )
    }
}

/// A call from its method's name on, which follows the version and its own length.
fn method_of(call: &[u8]) -> &[u8] {
    call.get(8..).unwrap_or_default()
}

/// Whether the server may get this call twice with no harm. A fetch moves the cursor, so it may not.
fn is_idempotent(call: &[u8]) -> bool {
    let method = method_of(call);
    [
        "Get",
        "CancelOperation",
        "CloseOperation",
        "CloseSession",
        "SetClientInfo",
    ]
    .iter()
    .any(|start| method.starts_with(start.as_bytes()))
        && !method.starts_with(b"GetDelegationToken")
}

/// Two of the client's tasks put a socket back in its pool. A call that came first would open another.
async fn let_socket_return() {
    tokio::task::yield_now().await;
    tokio::task::yield_now().await;
}

/// Scans the body as it comes, so that what cannot be a reply is refused before it is all held.
/// The limit holds for the reply as it is unpacked.
async fn read_reply(
    mut response: Response,
    limit: usize,
    mut heard: impl FnMut() -> usize,
) -> Result<Bytes> {
    let declared = response
        .content_length()
        .map_or(0, |length| length as usize);
    let (mut reply, mut scanner) = (BytesMut::new(), Scanner::message());
    loop {
        let scan = scanner.scan(&reply)?;
        let (Scan::Complete(least) | Scan::Needs(least)) = scan;
        if least < reply.len() {
            return Err(not_one_message());
        }
        if least.max(declared).saturating_add(heard()) > limit {
            return Err(over_limit(limit));
        }
        let broken = |cause| Error::new(ErrorKind::Broken, http_failure(cause));
        match (response.chunk().await.map_err(broken)?, scan) {
            (Some(chunk), _) => reply.extend_from_slice(&chunk),
            (None, Scan::Complete(_)) => return Ok(reply.freeze()),
            (None, Scan::Needs(_)) => return Err(not_one_message()),
        }
    }
}

/// The error leaves out the value, which may be a secret.
fn header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue)> {
    let pair = HeaderName::try_from(name)
        .ok()
        .zip(HeaderValue::from_bytes(value.as_bytes()).ok());
    pair.ok_or_else(|| {
        Error::new(
            ErrorKind::Config,
            format!("The HTTP header {name} holds a character that a header cannot"),
        )
    })
}
