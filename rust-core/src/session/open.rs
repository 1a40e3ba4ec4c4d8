//! Opens a session, and checks that the server has taken what must not be dropped.

use std::time::Duration;

use tokio::runtime::Handle;

use super::handshake::{Handshake, open_request, shake_hands};
use super::launch::launch_handle;
use super::server_info::InfoCache;
use super::status::check;
use super::{Server, Session};
use crate::error::{Error, ErrorKind, Result};
use crate::settings::{Address, Config, Key, Mechanism, parse_size};
use crate::transport::{Connector, Context, Endpoint};
use crate::wire::{Map, OperationHandle, PROTOCOL};

/// A port of the wrong kind may never answer, so after this long it is looked at.
const SUSPICIOUS_SILENCE: Duration = Duration::from_secs(2);

/// What a session starts with: Impala's options, or the launch of Kyuubi's engine.
#[derive(Default)]
pub struct SessionOptions {
    /// Bytes; 0 is none.
    pub mem_limit: u64,
    pub pool: Option<String>,
    pub web_address: Option<Address>,
    pub(super) launch: Option<OperationHandle>,
}

impl Session {
    /// As [`Self::open`], but a failure says what to change if the port is not what the URL says.
    pub async fn open_or_explain(endpoint: &Endpoint, context: &Context) -> Result<Self> {
        if endpoint.config.is_embedded() {
            return Self::open(endpoint, context).await;
        }
        let connector = Connector::new(
            &endpoint.config,
            &endpoint.address,
            Mechanism::Bare,
            context,
        );
        let watching = async {
            tokio::time::sleep(SUSPICIOUS_SILENCE).await;
            connector.mismatch().await
        };
        let failure = tokio::select! {
            opened = Self::open(endpoint, context) => match opened {
                Err(error) if !matches!(error.kind, ErrorKind::Authentication | ErrorKind::Server | ErrorKind::Config) => error,
                opened => return opened,
            },
            Some(advice) = watching => return Err(Error::new(ErrorKind::Unreachable, format!("there is no answer: {advice}"))),
        };
        // The HTTP client says little of why it could not connect; a socket of our own names the step.
        let failure = match failure.kind {
            ErrorKind::NotExecuted if endpoint.config.is_http() => {
                connector.connect().await.err().unwrap_or(failure)
            }
            _ => failure,
        };
        Err(match connector.mismatch().await {
            Some(advice) => failure.reworded(|why| format!("{advice} ({why})")),
            None => failure,
        })
    }

    pub async fn open(endpoint: &Endpoint, context: &Context) -> Result<Self> {
        let config = &endpoint.config;
        let for_impala = impala_configuration(config);
        let mut everything = common_configuration(config);
        everything.extend(for_impala.clone());
        let Handshake {
            connector,
            rpc,
            mut reply,
        } = shake_hands(endpoint, context, &everything).await?;
        // Which server this is shows only in its answer, and a strict Hive refuses Impala's keys.
        let is_strict = check(&reply.status).is_err_and(|error| {
            error.message.contains("Cannot modify")
                && for_impala.keys().any(|key| error.message.contains(key))
        });
        if is_strict {
            reply = rpc
                .call(&open_request(&connector, common_configuration(config)))
                .reply()
                .await?;
        }
        check(&reply.status)?;
        let configuration = reply.configuration.unwrap_or_default();
        let recognised = Server::recognise(&configuration);
        let mut session = Self {
            known: InfoCache::new(&configuration, config),
            opening: SessionOptions::from(&configuration),
            rpc,
            connector,
            server: recognised.unwrap_or(Server::OldHive),
            handle: reply
                .session
                .ok_or_else(|| Error::malformed("it holds no session"))?,
            result_cache: Default::default(),
            fetch_limit: Default::default(),
            ignores_escapes: Default::default(),
            state: Default::default(),
            version: Default::default(),
            runtime: Handle::current(),
            permits: Default::default(),
        };
        if reply.protocol < PROTOCOL {
            let message = "the server is older than Hive 0.13, and sends no columnar results";
            return Err(Error::new(ErrorKind::Unreachable, message));
        }
        if recognised.is_none() {
            session.server = Server::named(session.product_name().await?, config.is_http());
        }
        if session.server.is_impala() {
            session.check_options(is_strict)?;
        }
        Ok(session)
    }

    /// Impala drops what it does not understand, and says nothing.
    fn check_options(&self, were_withheld: bool) -> Result<()> {
        let config = &self.connector.config;
        let dropped = if were_withheld {
            "its own keys"
        } else if config
            .number(Key::MemLimit)
            .is_some_and(|sent| sent != self.opening.mem_limit)
        {
            "MEM_LIMIT"
        } else if config
            .text(Key::Pool)
            .is_some_and(|sent| Some(sent) != self.opening.pool)
        {
            "REQUEST_POOL"
        } else {
            return Ok(());
        };
        Err(Error::new(
            ErrorKind::Config,
            format!("Impala did not take {dropped}"),
        ))
    }
}

impl From<&Map<String>> for SessionOptions {
    fn from(configuration: &Map<String>) -> Self {
        let option = |key| configuration.get(key).filter(|value| !value.is_empty());
        Self {
            mem_limit: option("MEM_LIMIT")
                .and_then(|text| parse_size(text))
                .unwrap_or(0),
            pool: option("REQUEST_POOL").cloned(),
            web_address: option("http_addr")
                .and_then(|text| Address::parse_list(text, 25000).ok()?.pop()),
            launch: launch_handle(configuration),
        }
    }
}

/// The embedded server was started with them, and would refuse those that a session may not set.
fn session_confs(config: &Config) -> &[(String, String)] {
    if config.is_embedded() {
        &[]
    } else {
        &config.confs
    }
}

fn common_configuration(config: &Config) -> Map<String> {
    let confs = session_confs(config).iter().map(|pair| ("hiveconf", pair));
    let vars = config.vars.iter().map(|pair| ("hivevar", pair));
    let entry =
        |(kind, (key, value)): (_, &(String, String))| (format!("set:{kind}:{key}"), value.clone());
    let own = [
        ("use:database", Some(config.first_database().to_owned())),
        ("use:catalog", config.catalog.clone()),
        ("hive.server2.proxy.user", config.text(Key::Delegation)),
    ];
    confs.chain(vars).map(entry).chain(given(own)).collect()
}

fn impala_configuration(config: &Config) -> Map<String> {
    // Before 4.3, Impala reads its options only without Hive's prefix. Their names have no dot.
    let options = session_confs(config)
        .iter()
        .filter(|(key, _)| !key.contains(['.', ':']))
        .cloned();
    let own = [
        ("impala.doas.user", config.text(Key::Delegation)),
        ("MEM_LIMIT", config.text(Key::MemLimit)),
        ("REQUEST_POOL", config.text(Key::Pool)),
    ];
    options.chain(given(own)).collect()
}

fn given<const N: usize>(
    entries: [(&str, Option<String>); N],
) -> impl Iterator<Item = (String, String)> {
    entries
        .into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
}
