//! Waits for Kyuubi to launch a session's engine, and finds out which engine that is.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use tokio::time::timeout;

use super::server::{KYUUBI_LAUNCH, KYUUBI_NAME, engine_dialect};
use super::{ExecuteResult, Expected, Operation, Server, Session};
use crate::error::{Error, ErrorKind, Result};
use crate::policy::FetchOptions;
use crate::settings::Secrets;
use crate::sql::Dialect;
use crate::wire::{GetCatalogs, HandleId, Map, OperationHandle};

/// The name of this step of connecting.
pub const LAUNCH_STEP: &str = "engine launch";
const LAUNCH_SECRET: &str = "kyuubi.session.engine.launch.handle.secret";
const UNKNOWN_OPERATION: i32 = 8;
const LOG_INTERVAL: Duration = Duration::from_millis(500);
const LOG_LINES: u64 = 1000;

/// From the reply to OpenSession.
pub(super) fn launch_handle(configuration: &Map<String>) -> Option<OperationHandle> {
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

impl Session {
    /// For a new session, which nothing else holds yet. Other servers have nothing to wait for.
    pub async fn await_engine(mut self: Arc<Self>) -> Result<Arc<Self>> {
        // Over HTTP, Kyuubi up to 1.9.2 gives no sign of itself, and its engine's name.
        let may_be_kyuubi = self.server == Server::Spark && self.connector.config.is_http();
        if !(self.server.is_kyuubi() || (may_be_kyuubi && self.lists_catalogs().await?)) {
            return Ok(self);
        }
        let (steps, address) = (&self.connector.context.steps, &self.connector.address);
        let launched = async {
            self.await_launch().await?;
            self.find_dialect().await
        };
        let dialect = steps.timed(LAUNCH_STEP, address, launched).await?;
        let shared = || {
            Error::new(
                ErrorKind::Internal,
                "A session was shared before its launch",
            )
        };
        Arc::get_mut(&mut self).ok_or_else(shared)?.server = Server::Kyuubi(dialect);
        if dialect == Dialect::Spark {
            // The format is the whole session's, so no single statement can ask for this one.
            let sql = "SET kyuubi.operation.result.format=thrift";
            self.command_output(sql).await?;
        }
        Ok(self)
    }

    /// Spark's own server lists none.
    async fn lists_catalogs(self: &Arc<Self>) -> Result<bool> {
        let session = self.handle.clone();
        let listing = self.begin(&GetCatalogs { session }).await?;
        match listing
            .follow(Expected::Rows, FetchOptions::default())
            .await?
        {
            ExecuteResult::Rows(_, mut fetcher) => Ok(!fetcher.is_empty().await?),
            _ => Ok(false),
        }
    }

    async fn await_launch(self: &Arc<Self>) -> Result<()> {
        let Some(handle) = self.opening.launch.clone() else {
            return Ok(());
        };
        let launch = Arc::new(Operation::with_handle(self, handle, Instant::now()));
        let secrets = Secrets::of(&self.connector.config);
        let mut end = pin!(launch.follow(Expected::Unknown, FetchOptions::default()));
        loop {
            let ended = timeout(LOG_INTERVAL, &mut end).await;
            // The launch's own outcome says more than a failure to read its log.
            for line in launch.log(false, LOG_LINES).await.unwrap_or_default() {
                log::debug!("Kyuubi: {}", secrets.redacted_text(line));
            }
            if let Ok(ended) = ended {
                let failed = |why: &str| format!("Kyuubi could not launch the engine: {why}");
                return ended.map(drop).map_err(|error| error.reworded(failed));
            }
        }
    }

    async fn find_dialect(self: &Arc<Self>) -> Result<Dialect> {
        let name = self.product_name().await?;
        if name != KYUUBI_NAME {
            return Ok(engine_dialect(name));
        }
        // The server answers for its engine. Spark shows a setting's default, and Hive says in one
        // column that it has no such setting.
        let row = self.escapes_setting().await?;
        Ok(match &row[..] {
            [_, value] if value.to_lowercase().parse::<bool>().is_ok() => Dialect::Spark,
            [line] if line.ends_with(" is undefined") => Dialect::Hive,
            _ => Dialect::Unknown,
        })
    }
}
