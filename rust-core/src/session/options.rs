//! What the reply to OpenSession tells of a session.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::server::KYUUBI_LAUNCH;
use crate::settings::{Address, Config, parse_size};
use crate::wire::{HandleId, Map, OperationHandle};

const LAUNCH_SECRET: &str = "kyuubi.session.engine.launch.handle.secret";
const UNKNOWN_OPERATION: i32 = 8;
const NULLS_LAST: &str = "hive.default.nulls.last";
const MAX_STATEMENT_BYTES: i32 = crate::sql::MAX_STATEMENT_BYTES as i32;

pub struct SessionOptions {
    /// Impala's, in bytes; 0 is none.
    pub mem_limit: u64,
    pub pool: Option<String>,
    pub web_address: Option<Address>,
    /// The launch of Kyuubi's engine.
    pub(super) launch: Option<OperationHandle>,
    pub(super) nulls_last: bool,
    pub(super) max_statement_length: i32,
}

impl SessionOptions {
    /// From the reply's configuration, and the settings that were sent.
    pub(super) fn new(configuration: &Map<String>, sent: &Config) -> Self {
        let option = |key| configuration.get(key).filter(|value| !value.is_empty());
        // Hive's reply has the server's default, whatever the session asked for.
        let asked = sent.confs.iter().rfind(|(key, _)| *key == NULLS_LAST);
        let nulls_last =
            option(NULLS_LAST).map(|default| asked.map_or(default, |(_, value)| value));
        let longest = option("MAX_STATEMENT_LENGTH_BYTES").and_then(|bytes| bytes.parse().ok());
        Self {
            mem_limit: option("MEM_LIMIT")
                .and_then(|text| parse_size(text))
                .unwrap_or(0),
            pool: option("REQUEST_POOL").cloned(),
            web_address: option("http_addr")
                .and_then(|text| Address::parse_list(text, 25000).ok()?.pop()),
            launch: launch_handle(configuration),
            nulls_last: nulls_last.is_some_and(|on| on.eq_ignore_ascii_case("true")),
            max_statement_length: longest
                .filter(|bytes| (1..MAX_STATEMENT_BYTES).contains(bytes))
                .unwrap_or(MAX_STATEMENT_BYTES),
        }
    }
}

fn launch_handle(configuration: &Map<String>) -> Option<OperationHandle> {
    let part = |key| Some(BASE64_STANDARD.decode(configuration.get(key)?).ok()?.into());
    Some(OperationHandle {
        id: HandleId {
            guid: part(KYUUBI_LAUNCH)?,
            secret: part(LAUNCH_SECRET)?,
        },
        kind: UNKNOWN_OPERATION,
        has_result_set: false,
    })
}
