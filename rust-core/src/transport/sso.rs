//! Single sign-on with SAML, as Hive 4 and Impala do it.
//!
//! A request that names a loopback port draws a redirect to the identity provider, and a client
//! identifier. The user's browser goes there, and in the end posts a token to that port. The token
//! and the identifier together earn a cookie.

use std::sync::Arc;
use std::time::Instant;

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue, LOCATION};
use reqwest::{Response, StatusCode, Url};
use tokio::time::timeout;

use super::identity::refused;
use super::route::Route;
use super::sso_cache::{SsoLogin, SsoState};
use super::sso_callback::{Callback, CallbackListener};
use crate::error::{ErrorKind, Result};
use crate::host::{Desktop, spawn_host_call};

const RESPONSE_PORT: &str = "x-hive-token-response-port";
const CLIENT_IDENTIFIER: &str = "x-hive-client-identifier";

/// Makes a call to `url`, which `post` sends with the headers that it is given. It is sent again only
/// after an answer which promises that it did not run.
pub async fn send<F: Future<Output = Result<Response>>>(
    route: &Route,
    url: &Url,
    may_prompt: bool,
    post: impl Fn(HeaderMap) -> F,
) -> Result<Response> {
    let (slot, started) = (
        route.context.sso.slot(&route.config, &route.address),
        Instant::now(),
    );
    loop {
        let own = route.sso_login.lock().clone();
        if let Some(login) = &own {
            // Without a port, Hive answers a stale cookie with an error that promises nothing.
            let response = post(naming_port(login.port)).await?;
            if !wants_authentication(&response) {
                return Ok(response);
            }
        }
        if !may_prompt {
            return Err(refused("the single sign-on has expired"));
        }
        let mut state = slot.lock().await;
        match &*state {
            SsoState::Done(login) if !own.is_some_and(|own| Arc::ptr_eq(&own, login)) => {
                route.cookies.replace_with(&login.cookies);
                *route.sso_login.lock() = Some(login.clone());
                continue;
            }
            // A pool's other connections must not each open a window of their own after it.
            SsoState::Failed(when, error) if *when > started => return Err(error.clone()),
            _ => {}
        }
        let outcome = authenticate(route, url, &post).await;
        *state = match (&outcome, route.sso_login.lock().clone()) {
            (Ok(_), Some(login)) => SsoState::Done(login),
            (Err(error), _) if error.kind == ErrorKind::Authentication => {
                SsoState::Failed(Instant::now(), error.clone())
            }
            _ => SsoState::Untried,
        };
        return outcome;
    }
}

fn naming_port(port: u16) -> HeaderMap {
    let mut headers = HeaderMap::new();
    headers.insert(RESPONSE_PORT, port.into());
    headers
}

fn is_sso_redirect(response: &Response) -> bool {
    response.status().is_redirection() && response.headers().contains_key(CLIENT_IDENTIFIER)
}

fn wants_authentication(response: &Response) -> bool {
    response.status() == StatusCode::UNAUTHORIZED || is_sso_redirect(response)
}

async fn authenticate<F: Future<Output = Result<Response>>>(
    route: &Route,
    url: &Url,
    post: &impl Fn(HeaderMap) -> F,
) -> Result<Response> {
    *route.sso_login.lock() = None;
    let listener = CallbackListener::bind(route.config.browser_port()?).await?;
    let port = listener.port;
    let redirect = post(naming_port(port)).await?;
    if redirect.status() == StatusCode::UNAUTHORIZED {
        return Err(refused(
            "the server offers no single sign-on (HTTP 401); remove auth=browser, or enable SAML there",
        ));
    }
    if !is_sso_redirect(&redirect) {
        return Ok(redirect);
    }
    route.context.note_answer();
    let identifier = redirect.headers()[CLIENT_IDENTIFIER].clone();
    let provider = provider_address(redirect.headers())?;
    drop(redirect);
    let token = await_token(route, listener, provider).await?;

    let sent = &route.context.sent_credentials;
    sent.note(&token);
    sent.note(&String::from_utf8_lossy(identifier.as_bytes()));
    let bearer = HeaderValue::try_from(format!("Bearer {token}"));
    let mut headers = HeaderMap::new();
    headers.insert(
        AUTHORIZATION,
        bearer.map_err(|_| refused("the browser's token is not usable"))?,
    );
    headers.insert(CLIENT_IDENTIFIER, identifier);
    let response = post(headers).await?;
    if wants_authentication(&response) {
        return Err(refused(
            "the server refused the token from the browser; behind a balancer, the browser and the driver must reach the same server",
        ));
    }
    if response.status() == StatusCode::OK {
        if route.cookies.for_url(url).is_empty() {
            return Err(refused(
                "the server set no cookie, which auth=browser needs; enable its cookie authentication",
            ));
        }
        let cookies = route.cookies.copied();
        *route.sso_login.lock() = Some(Arc::new(SsoLogin { cookies, port }));
    }
    Ok(response)
}

/// Any other scheme could have the desktop start a program.
fn provider_address(headers: &HeaderMap) -> Result<Url> {
    let location = headers
        .get(LOCATION)
        .and_then(|value| Url::parse(value.to_str().ok()?).ok());
    location
        .filter(|address| address.scheme() == "https" && !address.authority().contains('@'))
        .ok_or_else(|| refused("the identity provider's address is not a plain https one, and auth=browser opens no other"))
}

async fn await_token(route: &Route, listener: CallbackListener, provider: Url) -> Result<String> {
    let relay_state = provider
        .query_pairs()
        .find(|(name, _)| name == "RelayState");
    let receiving = listener.receive(relay_state.map(|(_, value)| value.into_owned()));
    let (desktop, port) = (route.context.host.desktop.clone(), listener.port);
    // Not awaited: some desktops return only when the browser is closed.
    let prompt = tokio::spawn(spawn_host_call(move || {
        prompt(desktop.as_deref(), &provider, port);
        Ok(())
    }));
    let _stops = scopeguard::guard(prompt, |prompt| prompt.abort());
    let limit = route.config.browser_timeout();
    match timeout(limit, receiving).await {
        Ok(callback) => match callback? {
            Callback::Token(token) => Ok(token),
            Callback::Refusal(why) => Err(refused(format!(
                "the server refused the single sign-on: {why}"
            ))),
        },
        Err(_) => Err(refused(format!(
            "the browser did not answer within {} seconds; finish there sooner, or raise browserResponseTimeout",
            limit.as_secs()
        ))),
    }
}

fn prompt(desktop: Option<&dyn Desktop>, provider: &Url, port: u16) {
    if desktop.is_some_and(|desktop| desktop.browse(provider.as_str()).is_ok()) {
        return;
    }
    let line = format!(
        "To authenticate, open this address in a browser that reaches this machine's 127.0.0.1:{port}: {provider}"
    );
    if desktop.is_none_or(|desktop| desktop.show(&line).is_err()) {
        eprintln!("{line}");
    }
}

#[cfg(test)]
mod tests {
    use parking_lot::Mutex;

    use super::*;
    use crate::host::HostResult;

    #[test]
    fn only_an_https_address_is_opened() {
        let is_opened = |location: &'static str| {
            let headers = [(LOCATION, HeaderValue::from_static(location))];
            provider_address(&HeaderMap::from_iter(headers)).is_ok()
        };
        assert!(is_opened("https://localhost/sso?SAMLRequest=a"));
        let others = [
            "http://localhost/",
            "file:///tmp/a",
            "/sso",
            "https://a@localhost/",
            "-flag",
        ];
        assert_eq!(others.map(is_opened), [false; 5]);
    }

    struct Screen {
        has_browser: bool,
        seen: Mutex<Vec<String>>,
    }

    impl Desktop for Screen {
        fn browse(&self, address: &str) -> HostResult<()> {
            match self.has_browser {
                true => self.show(address),
                false => Err("headless".to_owned().into()),
            }
        }

        fn show(&self, line: &str) -> HostResult<()> {
            self.seen.lock().push(line.to_owned());
            Ok(())
        }
    }

    #[test]
    fn the_address_is_shown_only_where_no_browser_opens() {
        let address = "https://localhost/sso";
        let [opened, shown] = [true, false].map(|has_browser| {
            let screen = Screen {
                has_browser,
                seen: Mutex::default(),
            };
            prompt(Some(&screen), &Url::parse(address).unwrap(), 7);
            screen.seen.into_inner()
        });
        assert_eq!(opened, [address]);
        assert!(
            shown[0].ends_with(&format!("127.0.0.1:7: {address}")),
            "{shown:?}"
        );
    }
}
