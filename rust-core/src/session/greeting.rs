//! Gets a server's answer to OpenSession, finding out first, if need be, whether it speaks SASL.

use std::time::Duration;

use tokio::sync::Notify;

use crate::error::{Kind, Result};
use crate::settings::{Key, Mechanism};
use crate::transport::{ByAddress, Context, Endpoint, Link, Route, by_address};
use crate::wire::{Map, OpenSession, Opened, PROTOCOL};

/// Impala's default port neither answers SASL nor closes.
const IMPALA_PORT: u16 = 21050;
const SASL_PATIENCE: Duration = Duration::from_millis(250);
/// For a port that has spoken SASL before, and is probably waiting for its directory.
const KNOWN_SASL_PATIENCE: Duration = Duration::from_millis(1500);

static KNOWN: ByAddress<Mechanism> = by_address();

/// The answer may be good or bad.
pub struct Greeting {
    pub route: Route,
    pub link: Link,
    pub reply: Opened,
}

pub async fn greet(
    endpoint: &Endpoint,
    context: &Context,
    configuration: &Map<String>,
) -> Result<Greeting> {
    let Endpoint { settings, address } = endpoint;
    let attempt = |mechanism| Attempt {
        route: Route::new(settings, address, mechanism, context),
        configuration,
    };
    match settings.mechanism() {
        Some(mechanism) => attempt(mechanism).greet().await,
        None if settings.is_http() || settings.is_embedded() => {
            attempt(Mechanism::Plain).greet().await
        }
        None => probe(attempt(Mechanism::Plain), attempt(Mechanism::Bare)).await,
    }
}

pub fn open_request(route: &Route, configuration: Map<String>) -> OpenSession {
    let settings = &route.settings;
    // A port that was only guessed to be bare is not trusted with the password.
    let chose_bare = settings.mechanism() == Some(Mechanism::Bare);
    OpenSession {
        protocol: PROTOCOL,
        user: settings.user(),
        password: settings.text(Key::Password).filter(|_| chose_bare),
        configuration,
    }
}

struct Attempt<'a> {
    route: Route,
    configuration: &'a Map<String>,
}

impl Attempt<'_> {
    async fn greet(self) -> Result<Greeting> {
        let link = self.route.link().await?;
        self.greet_on(link).await
    }

    async fn greet_on(self, link: Link) -> Result<Greeting> {
        let route = self.route;
        let pending = link.call(&open_request(&route, self.configuration.clone()));
        let reply = route
            .context
            .steps
            .timed("session", &route.address, pending.reply())
            .await?;
        Ok(Greeting { route, link, reply })
    }
}

async fn probe(sasl: Attempt<'_>, bare: Attempt<'_>) -> Result<Greeting> {
    let address = bare.route.address.clone();
    let known = KNOWN.lock().get(&address).copied();
    let is_likely_impala =
        address.port == IMPALA_PORT && !bare.route.settings.is_given(Key::Password);
    let greeting = match known.or(is_likely_impala.then_some(Mechanism::Bare)) {
        Some(Mechanism::Bare) => match bare.greet().await {
            // Only a port that was reached and then closed may want SASL.
            Err(error) if error.kind != Kind::Unreachable => sasl.greet().await,
            greeting => greeting,
        },
        Some(_) => race(sasl, bare, KNOWN_SASL_PATIENCE).await,
        None => race(sasl, bare, SASL_PATIENCE).await,
    };
    match &greeting {
        Ok(greeting) => KNOWN.lock().put(address, greeting.route.mechanism),
        Err(_) => KNOWN.lock().pop(&address),
    };
    greeting
}

/// Tries bare Thrift beside SASL once that has failed or stalled. If both fail, SASL's error counts.
async fn race(sasl: Attempt<'_>, bare: Attempt<'_>, patience: Duration) -> Result<Greeting> {
    let mut signing_in = Box::pin(sasl.route.sign_in(sasl.route.dial().await?));
    let sasl_failed = Notify::new();
    let mut fallback = Box::pin(async {
        let _ = tokio::time::timeout(patience, sasl_failed.notified()).await;
        bare.greet().await
    });
    let link = tokio::select! {
        link = &mut signing_in => match link {
            Err(error) if error.kind != Kind::SignIn => {
                sasl_failed.notify_one();
                return fallback.await.map_err(|_| error);
            }
            link => link,
        },
        greeting = &mut fallback => match greeting {
            Ok(greeting) => return Ok(greeting),
            Err(_) => (&mut signing_in).await,
        },
    };
    drop((signing_in, fallback));
    sasl.greet_on(link?).await
}
