//! One search for a live server.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};

use super::Connection;
use crate::error::{Error, Kind, Result};
use crate::policy::{order_hosts, time_for_host};
use crate::session::Session;
use crate::settings::{Address, Discovery, Key, Settings};
use crate::transport::{ByAddress, Endpoint, by_address, discover};

const TAKEOVER_PAUSE: Duration = Duration::from_millis(500);

/// When each host last failed, for any of the JVM's connections.
static FAILED: ByAddress<Instant> = by_address();

/// A server that has only forgotten the session is healthy.
pub fn note_failure(session: &Session) {
    if session
        .ending()
        .is_some_and(|ending| ending.kind != Kind::Limit)
        && !session.is_forgotten()
    {
        note_failed(&session.route.address);
    }
}

fn note_failed(address: &Address) {
    FAILED.lock().put(address.clone(), Instant::now());
}

impl Connection {
    /// `state` is for a session that replaces another; `limit` is the login timeout of a first one.
    pub(super) async fn search(
        &self,
        state: Option<&[String]>,
        limit: Option<Duration>,
    ) -> Result<Arc<Session>> {
        let (settings, started) = (self.settings(), Instant::now());
        let budget = settings
            .backup_timeout()
            .min(limit.unwrap_or(Duration::MAX));
        // A dead leader stays listed for a while, and a new one is listed before it is ready.
        let is_takeover = |error: &Error| {
            settings.discovery() == Some(Discovery::Active)
                && error.kind == Kind::Unreachable
                && (state.is_some() || error.message.contains("inactive HS2 instance"))
        };
        loop {
            match self
                .try_each_host(state, budget.saturating_sub(started.elapsed()))
                .await
            {
                Err(error)
                    if is_takeover(&error) && started.elapsed() + 2 * TAKEOVER_PAUSE < budget =>
                {
                    sleep(TAKEOVER_PAUSE).await
                }
                found => return found,
            }
        }
    }

    async fn try_each_host(
        &self,
        state: Option<&[String]>,
        budget: Duration,
    ) -> Result<Arc<Session>> {
        // The journal repeats these two in their place among the others.
        let settings = Arc::new(self.settings().without_set(&[Key::MemLimit, Key::Pool]));
        let (started, memory) = (Instant::now(), settings.backup_timeout());
        let mut failures = Vec::new();
        let mut endpoints = self.endpoints(&settings, budget / 2, &mut failures).await?;
        let primary = endpoints.first().map(|endpoint| endpoint.address.clone());
        order_hosts(&mut endpoints, memory, |endpoint| {
            FAILED.lock().peek(&endpoint.address).map(Instant::elapsed)
        });
        for (tried, endpoint) in endpoints.iter().enumerate() {
            let share = match (state, &endpoints[..]) {
                // With no other host to get to, only the login timeout bounds a first session.
                (None, [_]) => Duration::MAX,
                _ => time_for_host(
                    budget.saturating_sub(started.elapsed()),
                    endpoints.len() - tried,
                ),
            };
            let silent =
                |_| Error::new(Kind::Unreachable, format!("no session within {share:.1?}"));
            match timeout(share, self.open_on(endpoint, state))
                .await
                .map_err(silent)
                .flatten()
            {
                Ok(session) => {
                    FAILED.lock().pop(&endpoint.address);
                    let is_planned = failures.is_empty()
                        && (settings.discovery().is_some()
                            || primary.as_ref() == Some(&endpoint.address));
                    if state.is_none() && !is_planned {
                        self.warn_of_detour(&endpoint.address, &failures);
                    }
                    return Ok(session);
                }
                // The same password would be refused again, and may lock the account.
                Err(error)
                    if matches!(error.kind, Kind::SignIn | Kind::Settings | Kind::StateLost) =>
                {
                    return Err(error);
                }
                Err(error) => {
                    if error.kind != Kind::Server {
                        note_failed(&endpoint.address);
                    }
                    failures.push(error.reworded(|why| format!("{}: {why}", endpoint.address)));
                }
            }
        }
        let message = listed(&failures);
        let last = failures
            .pop()
            .unwrap_or_else(|| Error::new(Kind::Unreachable, ""));
        Err(last.reworded(|_| message).into_kind(Kind::Unreachable))
    }

    async fn endpoints(
        &self,
        settings: &Arc<Settings>,
        patience: Duration,
        failures: &mut Vec<Error>,
    ) -> Result<Vec<Endpoint>> {
        let at = |settings: &Arc<Settings>, address: Address| Endpoint {
            address,
            settings: settings.clone(),
        };
        let mut all = match settings.discovery() {
            _ if settings.is_embedded() => vec![at(
                settings,
                Address {
                    host: "embedded".to_owned(),
                    port: 0,
                },
            )],
            None => settings
                .hosts
                .iter()
                .map(|host| at(settings, host.clone()))
                .collect(),
            Some(mode) => {
                let found = timeout(patience, discover(settings, mode, &self.context)).await;
                let late = |_| {
                    Error::new(
                        Kind::Unreachable,
                        format!("ZooKeeper named no active server within {patience:.1?}"),
                    )
                };
                found.map_err(late).flatten().unwrap_or_else(|error| {
                    failures.push(error);
                    Vec::new()
                })
            }
        };
        let port = all
            .first()
            .map_or(settings.default_port(), |primary| primary.address.port);
        let mut known: HashSet<_> = all.iter().map(|known| known.address.clone()).collect();
        let mut backups = settings.backups(port);
        backups.retain(|backup| known.insert(backup.clone()));
        if !backups.is_empty() {
            let shared = match all.first() {
                Some(primary) => primary.settings.clone(),
                None => Arc::new(settings.filled_in(&[])?),
            };
            all.extend(backups.into_iter().map(|backup| at(&shared, backup)));
        }
        Ok(all)
    }

    async fn open_on(&self, endpoint: &Endpoint, state: Option<&[String]>) -> Result<Arc<Session>> {
        let opened = match state {
            None => Session::open_or_explain(endpoint, &self.context).await,
            Some(_) => Session::open(endpoint, &self.context).await,
        };
        let session = Arc::new(opened?).await_engine().await?;
        if let Some(statements) = state {
            self.replay(&session, statements).await?;
        }
        Ok(session)
    }

    fn warn_of_detour(&self, address: &Address, failures: &[Error]) {
        let why = if failures.is_empty() {
            "the first host has failed lately".to_owned()
        } else {
            listed(failures)
        };
        let warning = self
            .secrets()
            .blanked_text(format!("Connected to {address}, since {why}"));
        log::warn!("{warning}");
        self.state.lock().warnings.push(warning);
    }
}

fn listed(failures: &[Error]) -> String {
    Vec::from_iter(failures.iter().map(|error| error.message.as_str())).join("; ")
}
