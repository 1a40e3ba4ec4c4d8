//! The servers that ZooKeeper lists.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use serde_json::Value;
use tokio::time::{sleep, timeout};

use super::channel::open_channel;
use super::{Context, zookeeper};
use crate::error::{Error, Result};
use crate::settings::{Address, Config, Discovery, Key};

const MEMBER_TIMEOUT: Duration = Duration::from_secs(5);
const ELECTION_PAUSE: Duration = Duration::from_millis(250);
const PREFIX: &str = "hive.server2.";

/// A server, with the settings to reach it by.
#[derive(Clone)]
pub struct Endpoint {
    pub address: Address,
    pub config: Arc<Config>,
}

/// What a server has published, by key without the common prefix.
type Published = HashMap<String, String>;

/// In random order, to spread the load. With active/passive servers it waits for one to be active.
pub async fn discover(
    config: &Arc<Config>,
    mode: Discovery,
    context: &Context,
) -> Result<Vec<Endpoint>> {
    let default = if mode == Discovery::All {
        "hiveserver2"
    } else {
        "hs2ActivePassiveHA"
    };
    let namespace = config.text(Key::Namespace).unwrap_or(default.to_owned());
    let path = format!("/{}", namespace.trim_matches('/'));
    let mut found: Vec<Published> = Vec::new();
    if mode == Discovery::All {
        let nodes = read(config, &path, is_server_node, context).await?;
        found.extend(
            nodes
                .iter()
                .map(|(_, data)| listed_server(&String::from_utf8_lossy(data))),
        );
    }
    while mode == Discovery::Active && found.is_empty() {
        let mut nodes = Vec::new();
        for kind in ["unsecure", "sasl"] {
            nodes.extend(
                read(
                    config,
                    &format!("{path}-{kind}/instances"),
                    |name| name.starts_with("instance-"),
                    context,
                )
                .await?,
            );
        }
        found.extend(nodes.iter().filter_map(|(_, data)| active_server(data)));
        if nodes.is_empty() {
            break;
        } else if found.is_empty() {
            sleep(ELECTION_PAUSE).await;
        }
    }
    fastrand::shuffle(&mut found);
    let (usable, unusable): (Vec<_>, Vec<_>) = found
        .iter()
        .map(|published| endpoint(config, published))
        .partition(Result::is_ok);
    match unusable.into_iter().next() {
        _ if !usable.is_empty() => usable.into_iter().collect(),
        Some(why) => why.map(|_| Vec::new()),
        None => Err(Error::unreachable(format!(
            "ZooKeeper lists no server under {path}; check zooKeeperNamespace"
        ))),
    }
}

async fn read(
    config: &Config,
    path: &str,
    wanted: fn(&str) -> bool,
    context: &Context,
) -> Result<Vec<(String, Bytes)>> {
    let mut members = config.hosts.clone();
    fastrand::shuffle(&mut members);
    let mut failures = Vec::new();
    for member in &members {
        let reading = async {
            let mut channel = open_channel(member, config.zookeeper_tls(), context).await?;
            let children = async {
                zookeeper::read_children(&mut channel, path, wanted)
                    .await
                    .map_err(Error::unreachable)
            };
            context.steps.timed("ZooKeeper", path, children).await
        };
        match timeout(MEMBER_TIMEOUT, reading)
            .await
            .unwrap_or_else(|_| Err(Error::unreachable("no answer")))
        {
            Ok(children) => return Ok(children),
            Err(why) => failures.push(format!("{member}: {why}")),
        }
    }
    Err(Error::unreachable(format!(
        "ZooKeeper cannot be read: {}",
        failures.join("; ")
    )))
}

/// Kyuubi up to 1.8.0 uses the second name.
fn is_server_node(name: &str) -> bool {
    name.starts_with("serverUri=") || name.starts_with("serviceUri=")
}

/// The data is `host:port`, or `key=value;key=value`.
fn listed_server(data: &str) -> Published {
    if !data.contains('=') {
        return Published::from([("instance.uri".to_owned(), data.to_owned())]);
    }
    let pairs = data
        .split(';')
        .filter_map(|pair| pair.strip_prefix(PREFIX)?.split_once('='));
    pairs
        .map(|(key, value)| (key.to_owned(), value.to_owned()))
        .collect()
}

/// The data is a service record of Hadoop's registry.
fn active_server(data: &[u8]) -> Option<Published> {
    let record: Value = serde_json::from_slice(data).ok()?;
    let active = record["internal"]
        .as_array()?
        .iter()
        .find(|entry| entry["api"] == "activeEndpoint")?;
    let entry = |(key, value): (&String, &Value)| {
        Some((
            key.strip_prefix(PREFIX)?.to_owned(),
            value.as_str()?.to_owned(),
        ))
    };
    let mut published: Published = record.as_object()?.iter().filter_map(entry).collect();
    let (host, port) = (
        active["addresses"][0]["host"].as_str()?,
        active["addresses"][0]["port"].as_str()?,
    );
    published.insert("instance.uri".to_owned(), format!("{host}:{port}"));
    Some(published)
}

/// What the server has published fills in the keys that the URL omits.
fn endpoint(config: &Config, published: &Published) -> Result<Endpoint> {
    let get = |key: &str| {
        published
            .get(key)
            .map(String::as_str)
            .filter(|value| !value.is_empty())
    };
    // Hive 4 may offer several ways, as in `KERBEROS,LDAP`; a password then picks the other.
    let uses_kerberos = get("authentication").is_some_and(|kinds| {
        let kinds = kinds.to_ascii_uppercase();
        kinds.contains("KERBEROS") && !(kinds.contains(',') && config.is_given(Key::Password))
    });
    let config = config.filled_in(&[
        (Key::TransportMode, get("transport.mode")),
        (Key::HttpPath, get("thrift.http.path")),
        (Key::Ssl, get("use.SSL")),
        (
            Key::Principal,
            get("authentication.kerberos.principal").filter(|_| uses_kerberos),
        ),
    ])?;
    let port = get(if config.is_http() {
        "thrift.http.port"
    } else {
        "thrift.port"
    });
    let bound = get("thrift.bind.host")
        .filter(|host| *host != "0.0.0.0")
        .zip(port);
    let text = bound.map_or(
        get("instance.uri").unwrap_or_default().to_owned(),
        |(host, port)| format!("{host}:{port}"),
    );
    let address = Address::parse_list(&text, 0)
        .ok()
        .and_then(|mut all| all.pop())
        .filter(|address| address.port != 0);
    Ok(Endpoint {
        address: address
            .ok_or_else(|| Error::unreachable("a server's node in ZooKeeper holds no address"))?,
        config: Arc::new(config),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Mechanism::Kerberos;

    #[test]
    fn an_old_kyuubis_node_is_a_server_and_a_lock_is_not() {
        assert!(is_server_node(
            "serviceUri=h:10009;version=1.7.3;sequence=0000000001"
        ));
        assert!(is_server_node(
            "serverUri=h:10009;version=1.10.3;sequence=0000000002"
        ));
        assert!(!is_server_node("leader"));
    }

    #[test]
    fn a_password_is_used_where_the_server_takes_one_beside_kerberos() {
        for (offered, keys, mechanism) in [
            ("KERBEROS", ";password=p", Some(Kerberos)),
            ("KERBEROS,LDAP", "", Some(Kerberos)),
            ("KERBEROS,LDAP", ";password=p", None),
            ("LDAP", "", None),
        ] {
            let url = format!("jdbc:hive2://z/;serviceDiscoveryMode=zooKeeper{keys}");
            let published = listed_server(&format!(
                "{PREFIX}instance.uri=h:1;{PREFIX}authentication={offered};{PREFIX}authentication.kerberos.principal=hive/_HOST"
            ));
            let found = endpoint(&Config::parse(&url, &[]).unwrap(), &published).unwrap();
            assert_eq!(found.config.mechanism(), mechanism, "{offered}{keys}");
        }
    }
}
