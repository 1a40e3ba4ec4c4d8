//! Waits for Kyuubi to launch a session's engine, and finds out which engine that is.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::escapes::escapes_setting;
use super::follow::follow;
use super::log::log;
use super::server::{KYUUBI_NAME, engine_dialect};
use super::version::product_name;
use super::{ExecuteResult, Expected, Operation, Server, Session};
use crate::error::{Error, ErrorKind, Result};
use crate::policy::FetchOptions;
use crate::sql::Dialect;
use crate::wire::GetCatalogs;

/// The name of this step of connecting.
pub const LAUNCH_STEP: &str = "engine launch";
const LOG_INTERVAL: Duration = Duration::from_millis(500);
const LOG_LINES: u64 = 1000;

/// For a new session, which nothing else holds yet. Other servers have nothing to wait for.
pub async fn await_engine(mut session: Arc<Session>) -> Result<Arc<Session>> {
    // Over HTTP, Kyuubi up to 1.9.2 gives no sign of itself, and its engine's name.
    let may_be_kyuubi = session.server == Server::Spark && session.route.config.is_http();
    if !(session.server.is_kyuubi() || (may_be_kyuubi && lists_catalogs(&session).await?)) {
        return Ok(session);
    }
    let (steps, address) = (&session.route.context.steps, &session.route.address);
    let launched = async {
        await_launch(&session).await?;
        find_dialect(&session).await
    };
    let dialect = steps.timed(LAUNCH_STEP, address, launched).await?;
    let shared = || {
        Error::new(
            ErrorKind::Internal,
            "A session was shared before its launch",
        )
    };
    Arc::get_mut(&mut session).ok_or_else(shared)?.server = Server::Kyuubi(dialect);
    Ok(session)
}

/// Spark's own server lists none.
async fn lists_catalogs(session: &Arc<Session>) -> Result<bool> {
    let listing = Operation::start(
        session,
        &GetCatalogs {
            session: session.handle.clone(),
        },
    )
    .await?;
    match follow(&listing, Expected::Rows, FetchOptions::default()).await? {
        ExecuteResult::Rows(_, mut fetcher) => Ok(!fetcher.is_empty().await?),
        _ => Ok(false),
    }
}

async fn await_launch(session: &Arc<Session>) -> Result<()> {
    let Some(handle) = session.options.launch.clone() else {
        return Ok(());
    };
    let launch = Arc::new(Operation::with_handle(session, handle, Instant::now()));
    let secrets = session
        .route
        .context
        .sent_credentials
        .secrets(&session.route.config);
    let mut end = pin!(follow(&launch, Expected::Unknown, FetchOptions::default()));
    loop {
        let ended = timeout(LOG_INTERVAL, &mut end).await;
        // The launch's own outcome says more than a failure to read its log.
        for line in log(&launch, false, LOG_LINES).await.unwrap_or_default() {
            log::debug!("Kyuubi: {}", secrets.redacted_text(line));
        }
        if let Ok(ended) = ended {
            let failed = |why: &str| format!("Kyuubi could not launch the engine: {why}");
            return ended.map(drop).map_err(|error| error.reworded(failed));
        }
    }
}

async fn find_dialect(session: &Arc<Session>) -> Result<Dialect> {
    let name = product_name(session).await?;
    if name != KYUUBI_NAME {
        return Ok(engine_dialect(name));
    }
    // The server answers for its engine. Spark shows a setting's default, and Hive says in one
    // column that it has no such setting.
    let row = escapes_setting(session).await?;
    Ok(match &row[..] {
        [_, value] if value.to_lowercase().parse::<bool>().is_ok() => Dialect::Spark,
        [line] if line.ends_with(" is undefined") => Dialect::Hive,
        _ => Dialect::Unknown,
    })
}
