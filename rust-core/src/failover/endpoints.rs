//! The servers that a search may try, and the protection to reach each by.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use crate::error::{Error, ErrorKind, Result};
use crate::settings::{Address, Config, Discovery, Key, Mechanism};
use crate::transport::{AddressCache, Context, Endpoint, Published, discover};

/// The keys that a server's node in ZooKeeper fills in.
const PUBLISHED: [Key; 4] = [Key::TransportMode, Key::HttpPath, Key::Ssl, Key::Principal];

/// In the order of preference. `old` is what the session that is replaced was opened with.
/// The reason for leaving any out is added to `failures`.
pub(super) async fn endpoints(
    config: &Arc<Config>,
    context: &Context,
    old: Option<&Config>,
    max_wait: Duration,
    failures: &mut Vec<Error>,
) -> Vec<Endpoint> {
    if config.is_embedded() {
        let host = "embedded".to_owned();
        return vec![at(config, Address { host, port: 0 })];
    }
    let mut all = match config.discovery() {
        None => Vec::from_iter(config.hosts.iter().map(|host| at(config, host.clone()))),
        Some(mode) => kept(listed(config, context, mode, max_wait).await, failures),
    };
    all.extend(kept(backups(config, &all, context.addresses), failures));
    all.extend(on_second_port(config, &all));
    if let Some(old) = old {
        all.retain(|new| {
            let lost = lost_protection(old, &new.config);
            failures.extend(lost.map(|lost| {
                let why = format!(
                    "{}: not tried, since it is listed without {lost}",
                    new.address
                );
                Error::new(ErrorKind::Unreachable, why)
            }));
            lost.is_none()
        });
    }
    all
}

async fn listed(
    config: &Arc<Config>,
    context: &Context,
    mode: Discovery,
    max_wait: Duration,
) -> Result<Vec<Endpoint>> {
    let late = |_| {
        let why = format!("ZooKeeper named no active server within {max_wait:.1?}");
        Error::new(ErrorKind::Unreachable, why)
    };
    let found = timeout(max_wait, discover(config, mode, context)).await;
    let found = found.map_err(late)??;
    if let Some(access) = safest_of(&found) {
        context
            .addresses
            .clusters
            .lock()
            .put(cluster_of(config), access);
    }
    Ok(found)
}

fn safest_of(servers: &[Endpoint]) -> Option<Published> {
    // Of equals the last is taken, which here is the first.
    let safest = servers
        .iter()
        .rev()
        .max_by_key(|server| protection(&server.config))?;
    Some(Published {
        port: safest.address.port,
        values: PUBLISHED.map(|key| safest.config.text(key)).into(),
    })
}

fn at(config: &Arc<Config>, address: Address) -> Endpoint {
    Endpoint {
        address,
        config: config.clone(),
    }
}

fn kept(found: Result<Vec<Endpoint>>, failures: &mut Vec<Error>) -> Vec<Endpoint> {
    found.unwrap_or_else(|error| {
        failures.push(error);
        Vec::new()
    })
}

/// Those of `BACK_UP` that are not among the `primaries`.
fn backups(
    config: &Arc<Config>,
    primaries: &[Endpoint],
    cache: &AddressCache,
) -> Result<Vec<Endpoint>> {
    if config.backups(1).is_empty() {
        return Ok(Vec::new());
    }
    let access =
        safest_of(primaries).or_else(|| cache.clusters.lock().get(&cluster_of(config)).cloned());
    let (shared, port) = match access {
        Some(Published { port, values }) => {
            let values = values.iter().map(Option::as_deref);
            let published = Vec::from_iter(PUBLISHED.into_iter().zip(values));
            (config.filled_in(&published)?, port)
        }
        None if config.presents_credentials() && !config.is_given(Key::Ssl) => {
            let why = "BACK_UP is not tried, since ZooKeeper has not said whether the credentials \
                       need TLS; add ssl=true or ssl=false to the URL";
            return Err(Error::new(ErrorKind::Unreachable, why));
        }
        None => (config.filled_in(&[])?, config.default_port()),
    };
    // When SET named them, it was not known that ZooKeeper would ask for a ticket.
    shared.check_backups_may_have_secrets()?;
    let mut known: HashSet<_> = primaries
        .iter()
        .map(|known| known.address.clone())
        .collect();
    let mut backups = config.backups(port);
    backups.retain(|backup| known.insert(backup.clone()));
    let shared = Arc::new(shared);
    Ok(backups
        .into_iter()
        .map(|backup| at(&shared, backup))
        .collect())
}

/// The same hosts again, if the URL has left their port in doubt.
fn on_second_port(config: &Config, all: &[Endpoint]) -> Vec<Endpoint> {
    let guessed = all
        .iter()
        .filter(|first| first.address.port == config.default_port());
    let second = |first: &Endpoint| {
        let (host, port) = (first.address.host.clone(), config.second_port?);
        Some(at(&first.config, Address { host, port }))
    };
    guessed.filter_map(second).collect()
}

/// All that decides what discovery makes of a node, and no secret.
fn cluster_of(config: &Config) -> String {
    let own = PUBLISHED.map(|key| config.text(key).filter(|_| config.is_given(key)));
    let place = (
        &config.hosts,
        config.discovery(),
        config.text(Key::Namespace),
    );
    format!("{place:?} {own:?} {}", config.is_given(Key::Password))
}

/// Whether there is TLS, and whether there is Kerberos.
fn protection(config: &Config) -> (bool, bool) {
    (
        config.flag(Key::Ssl),
        config.mechanism() == Some(Mechanism::Kerberos),
    )
}

fn lost_protection(old: &Config, new: &Config) -> Option<&'static str> {
    match (protection(old), protection(new)) {
        ((true, _), (false, _)) => Some("the TLS that this connection had"),
        ((_, true), (_, false)) => Some("the Kerberos that this connection had"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolved(rest: &str) -> Arc<Config> {
        Arc::new(Config::parse(&format!("jdbc:hive2://{rest}"), &[]).unwrap())
    }

    #[test]
    fn hives_own_port_is_tried_after_443_only_if_the_url_names_none() {
        for (host, expected) in [("h", &["h:10000"][..]), ("h:443", &[]), ("h:1", &[])] {
            let config = resolved(&format!("{host}/;transportMode=http;ssl=true"));
            let more = on_second_port(&config, &[at(&config, config.hosts[0].clone())]);
            assert_eq!(
                Vec::from_iter(more.iter().map(|e| e.address.to_string())),
                expected
            );
        }
    }

    #[test]
    fn a_backup_that_set_named_gets_no_ticket_that_zookeeper_asked_for() {
        let set = crate::settings::Assignment::parse("BACK_UP", "x", false)
            .unwrap()
            .unwrap();
        let config = resolved("z/;serviceDiscoveryMode=zooKeeper")
            .with(set)
            .unwrap();
        let published = [
            (Key::TransportMode, Some("http")),
            (Key::Principal, Some("hive/_HOST")),
        ];
        let listed = Arc::new(config.filled_in(&published).unwrap());
        let primary = at(
            &listed,
            Address {
                host: "h".to_owned(),
                port: 1,
            },
        );
        let refusal = backups(&Arc::new(config), &[primary], &AddressCache::default())
            .err()
            .unwrap();
        assert!(refusal.message.contains("set.allowed.hosts"), "{refusal}");
    }
}
