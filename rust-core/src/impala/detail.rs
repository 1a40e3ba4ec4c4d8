//! Gives a failed Impala query its real reason and its id.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::profile::{Sources, query_status};
use super::services::Services;
use crate::error::{Error, ErrorKind};
use crate::session::{Operation, close_early, has_reason, is_about_handle, profile, query_id};
use crate::settings::Config;

const THRIFT_TIMEOUT: Duration = Duration::from_secs(5);

/// `operation` is the one that failed, if the server had given a handle.
pub async fn with_detail(
    mut error: Error,
    operation: Option<Arc<Operation>>,
    services: &Services,
    config: &Config,
) -> Error {
    let operation = operation.filter(|operation| operation.session.server.keeps_profiles());
    let Some(operation) =
        operation.filter(|_| matches!(error.kind, ErrorKind::Server | ErrorKind::StatusUnknown))
    else {
        return error;
    };
    let Ok(Some(id)) = query_id(&operation).await else {
        return error;
    };
    let is_dropped = is_about_handle(&error);
    if is_dropped || !has_reason(&error) {
        error = match reason_in_profile(&operation, &id, services, config).await {
            Ok(reason) => error.reworded(|_| reason).into_kind(ErrorKind::Server),
            Err(tried) => {
                // A query that is merely gone may as well have succeeded.
                error.kind = if is_dropped {
                    ErrorKind::StatusUnknown
                } else {
                    error.kind
                };
                let tried = tried.join("; ");
                error.reworded(|why| format!("{why}. Its profile was sought at {tried}"))
            }
        };
    }
    let error = operation.session.of_query_that_died(error);
    // A query that is left open holds its memory and its place in the pool.
    close_early(&operation);
    match error.message.contains(&id) {
        true => error,
        false => error.reworded(|why| format!("{why}\nQuery id: {id}")),
    }
}

async fn reason_in_profile(
    operation: &Operation,
    id: &str,
    services: &Services,
    config: &Config,
) -> std::result::Result<String, Vec<String>> {
    let profile = timeout(THRIFT_TIMEOUT, profile(operation))
        .await
        .map_err(|_| "no answer".to_owned());
    let over_thrift =
        match profile.and_then(|profile| query_status(&profile.map_err(|error| error.message)?)) {
            Ok(reason) => return Ok(reason),
            Err(why) => vec![format!("the Thrift port ({why})")],
        };
    let sources = Sources {
        client: services.client(config).map_err(|_| over_thrift.clone())?,
        config,
        host: &operation.session.route.address.host,
        web_address: operation.session.options.web_address.clone(),
        query_id: id,
    };
    sources
        .reason()
        .await
        .map_err(|tried| [over_thrift, tried].concat())
}
