//! One search for a live server.

use std::future::pending;
use std::sync::Arc;
use std::time::{Duration, Instant};

use scopeguard::ScopeGuard;
use tokio::time::{sleep, timeout};

use super::endpoints::endpoints;
use super::replay::Replay;
use crate::error::{Error, ErrorKind, Result};
use crate::policy::{blames_the_url, order_hosts, time_for_host};
use crate::session::{Session, await_engine, open_or_explain, open_session};
use crate::settings::{Address, Config, Discovery, Key, Mechanism};
use crate::transport::{Context, Endpoint, Route, is_alive};

const TAKEOVER_PAUSE: Duration = Duration::from_millis(500);
/// A host that has not answered by now is asked whether it is alive.
const PROBE_AFTER: Duration = Duration::from_secs(2);

/// A server that has only forgotten the session is healthy.
pub fn note_failure(session: &Session) {
    if session
        .close_reason()
        .is_some_and(|reason| reason.kind != ErrorKind::Limit)
        && !session.is_forgotten()
    {
        note_failed(&session.route.context, &session.route.address);
    }
}

fn note_failed(context: &Context, address: &Address) {
    context
        .addresses
        .last_failures
        .lock()
        .put(address.clone(), Instant::now());
}

/// A session, and for a first one on another host than the URL's first, the reason.
type Found = (Arc<Session>, Option<String>);

pub struct HostChooser<'a> {
    config: Arc<Config>,
    context: &'a Context,
    /// For a session that replaces another.
    replay: Option<&'a Replay>,
}

impl<'a> HostChooser<'a> {
    pub fn new(config: Arc<Config>, context: &'a Context, replay: Option<&'a Replay>) -> Self {
        Self {
            config,
            context,
            replay,
        }
    }

    /// `limit` is the login timeout of a first session.
    pub async fn open(&self, limit: Option<Duration>) -> Result<Found> {
        let (config, started) = (&self.config, Instant::now());
        let budget = config.backup_timeout().min(limit.unwrap_or(Duration::MAX));
        // A new session may take as long as the first: Kyuubi launches an engine for it.
        let limit = limit.unwrap_or_else(|| {
            let login = config.login_timeout(None);
            login.unwrap_or(Duration::MAX).max(budget)
        });
        // A dead leader stays listed for a while, and a new one is listed before it is ready.
        let is_takeover = |error: &Error| {
            config.discovery() == Some(Discovery::Active)
                && error.kind == ErrorKind::Unreachable
                && (self.replay.is_some() || error.message.contains("inactive HS2 instance"))
        };
        loop {
            let [budget_left, left] =
                [budget, limit].map(|all| all.saturating_sub(started.elapsed()));
            match self.try_each_host(budget_left, left).await {
                Err(error)
                    if is_takeover(&error) && started.elapsed() + 2 * TAKEOVER_PAUSE < budget =>
                {
                    sleep(TAKEOVER_PAUSE).await
                }
                found => return found,
            }
        }
    }

    /// Silent hosts share `budget`; one that answers has what is left of `limit`.
    async fn try_each_host(&self, budget: Duration, limit: Duration) -> Result<Found> {
        // The journal repeats these two in their place among the others.
        let config = Arc::new(self.config.without_set(&[Key::MemLimit, Key::Pool]));
        let (started, memory) = (Instant::now(), config.backup_timeout());
        let mut failures = Vec::new();
        let old = self.replay.map(|replay| &*replay.old.route.config);
        let mut endpoints = endpoints(&config, self.context, old, budget / 2, &mut failures).await;
        let primary = endpoints.first().map(|endpoint| endpoint.address.clone());
        order_hosts(&mut endpoints, memory, |endpoint| {
            self.context
                .addresses
                .last_failures
                .lock()
                .peek(&endpoint.address)
                .map(Instant::elapsed)
        });
        let mut budget = budget.saturating_sub(started.elapsed());
        for (tried, endpoint) in endpoints.iter().enumerate() {
            let (began, left) = (Instant::now(), limit.saturating_sub(started.elapsed()));
            if left.is_zero() && tried > 0 {
                break;
            }
            let share = time_for_host(budget.min(left), endpoints.len() - tried);
            // With no other host to get to, only the login timeout bounds a first session.
            let may_pass_over =
                (self.replay.is_some() || endpoints.len() > 1) && !config.is_embedded();
            let context = self.context.for_attempt();
            // The caller's timeout may end a long wait, and the next search must not start here.
            let abandoned = scopeguard::guard(&endpoint.address, |address| {
                if began.elapsed() >= share {
                    note_failed(self.context, address);
                }
            });
            let opened = tokio::select! {
                // Boxed, since the whole search is first built on the stack of the application's thread.
                opened = Box::pin(self.open_on(endpoint, &context)) => opened,
                silent = Box::pin(Self::give_up_on_silence(endpoint, &context, share)), if may_pass_over => Err(silent),
                // The caller bounds a first session itself.
                () = sleep(left), if self.replay.is_some() => Err(no_session_within(left)),
            };
            ScopeGuard::into_inner(abandoned);
            // A host that answered slowly takes nothing from the shares of the others.
            budget = budget.saturating_sub(began.elapsed().min(share));
            match opened {
                Ok(session) => {
                    self.context
                        .addresses
                        .last_failures
                        .lock()
                        .pop(&endpoint.address);
                    let is_planned = failures.is_empty()
                        && (config.discovery().is_some()
                            || primary.as_ref() == Some(&endpoint.address));
                    return Ok((
                        session,
                        (!is_planned).then(|| detour(&endpoint.address, &failures)),
                    ));
                }
                // The same password or URL would be refused again, and may lock the account.
                Err(error)
                    if matches!(
                        error.kind,
                        ErrorKind::Authentication | ErrorKind::Config | ErrorKind::StateLost
                    ) =>
                {
                    return Err(error);
                }
                Err(error) => {
                    if error.kind != ErrorKind::Server {
                        note_failed(self.context, &endpoint.address);
                    }
                    failures.push(error.reworded(|why| format!("{}: {why}", endpoint.address)));
                }
            }
        }
        let message = listed(&failures);
        let last = failures
            .pop()
            .unwrap_or_else(|| Error::new(ErrorKind::Unreachable, ""));
        Err(last.reworded(|_| message).into_kind(ErrorKind::Unreachable))
    }

    /// Ends with an error if the host shows no sign of life within `share`; else never.
    async fn give_up_on_silence(endpoint: &Endpoint, context: &Context, share: Duration) -> Error {
        let alive = async {
            sleep(PROBE_AFTER.min(share / 2)).await;
            let route = Route::new(
                &endpoint.config,
                &endpoint.address,
                Mechanism::Bare,
                context,
            );
            if !context.has_answered() && !is_alive(&route).await {
                pending().await
            }
        };
        if timeout(share, alive).await.is_ok() || context.has_answered() {
            return pending().await;
        }
        no_session_within(share)
    }

    async fn open_on(&self, endpoint: &Endpoint, context: &Context) -> Result<Arc<Session>> {
        let opened = match self.replay {
            None => open_or_explain(endpoint, context).await,
            Some(_) => open_session(endpoint, context).await,
        };
        let launched = async { await_engine(Arc::new(opened?)).await };
        let session = launched
            .await
            .map_err(|error| self.refusal(endpoint, error))?;
        if let Some(replay) = self.replay {
            replay.onto(&session).await?;
        }
        Ok(session)
    }

    /// Gives a server's refusal its kind, and takes the values of settings out of it.
    fn refusal(&self, endpoint: &Endpoint, error: Error) -> Error {
        if error.kind != ErrorKind::Server {
            return error;
        }
        let error = match blames_the_url(&error.message) {
            true => error.into_kind(ErrorKind::Config),
            false => error,
        };
        self.context
            .sent_credentials
            .secrets(&self.config)
            .and_all_sent(&endpoint.config)
            .redacted(error)
    }
}

fn detour(address: &Address, failures: &[Error]) -> String {
    match failures {
        [] => format!("Connected to {address}, since the first host has failed lately"),
        _ => format!("Connected to {address}, since {}", listed(failures)),
    }
}

fn no_session_within(time: Duration) -> Error {
    Error::new(
        ErrorKind::Unreachable,
        format!("no session within {time:.1?}"),
    )
}

fn listed(failures: &[Error]) -> String {
    Vec::from_iter(failures.iter().map(|error| error.message.as_str())).join("; ")
}
