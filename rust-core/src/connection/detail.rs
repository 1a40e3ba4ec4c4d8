//! Gives a failed Impala query its real reason and its id.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

use super::Connection;
use super::run::ExecutionContext;
use crate::error::{Error, ErrorKind, Result};
use crate::lookup::{Sources, query_status};
use crate::session::{Operation, has_reason, is_about_handle};
use crate::transport::http_client;

const THRIFT_TIMEOUT: Duration = Duration::from_secs(5);

impl Connection {
    /// For the predictor, the web port and Cloudera Manager.
    pub(super) fn side_client(&self) -> Result<Client> {
        let build = || http_client(self.config().side_tls(), &self.context.host, None);
        self.side_client.get_or_try_init(build).cloned()
    }
}

impl ExecutionContext {
    pub(super) async fn with_detail(&self, mut error: Error) -> Error {
        let operation = self
            .cancel
            .operation()
            .filter(|operation| operation.session.server.keeps_profiles());
        let Some(operation) = operation
            .filter(|_| matches!(error.kind, ErrorKind::Server | ErrorKind::StatusUnknown))
        else {
            return error;
        };
        let Ok(Some(id)) = operation.query_id().await else {
            return error;
        };
        let is_dropped = is_about_handle(&error);
        if is_dropped || !has_reason(&error) {
            error = match self.reason_in_profile(&operation, &id).await {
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
        operation.close_early();
        match error.message.contains(&id) {
            true => error,
            false => error.reworded(|why| format!("{why}\nQuery id: {id}")),
        }
    }

    async fn reason_in_profile(
        &self,
        operation: &Operation,
        id: &str,
    ) -> std::result::Result<String, Vec<String>> {
        let profile = timeout(THRIFT_TIMEOUT, operation.profile())
            .await
            .map_err(|_| "no answer".to_owned());
        let over_thrift = match profile
            .and_then(|profile| query_status(&profile.map_err(|error| error.message)?))
        {
            Ok(reason) => return Ok(reason),
            Err(why) => vec![format!("the Thrift port ({why})")],
        };
        let sources = Sources {
            client: self
                .connection
                .side_client()
                .map_err(|_| over_thrift.clone())?,
            config: &self.connection.config(),
            host: &operation.session.connector.address.host,
            web_address: operation.session.opening.web_address.clone(),
            query_id: id,
        };
        sources
            .reason()
            .await
            .map_err(|tried| [over_thrift, tried].concat())
    }
}
