//! Gives a new session the state of the one that it replaces.

use std::sync::Arc;

use crate::error::{ErrorKind, Result};
use crate::policy::FetchOptions;
use crate::session::{Expected, Operation, Overlay, Session, execute_request, follow};
use crate::sql::ParsedSql;
use crate::wire::{Map, SetClientInfo};

pub struct Replay {
    pub old: Arc<Session>,
    pub statements: Vec<String>,
    pub client_info: Map<String>,
}

impl Replay {
    pub async fn onto(&self, session: &Arc<Session>) -> Result<()> {
        if !self.client_info.is_empty() {
            session.rpc.call(&SetClientInfo {
                session: session.handle.clone(),
                info: self.client_info.clone(),
            });
        }
        for (number, sql) in (1..).zip(&self.statements) {
            let statement = ParsedSql::parse(sql, session.server.dialect())?;
            let request = execute_request(session, &statement, Overlay::default());
            let ran = async {
                let operation = Operation::start(session, &request).await?;
                follow(&operation, Expected::Unknown, FetchOptions::default()).await
            };
            ran.await.map_err(|error| match error.kind {
                ErrorKind::Server => {
                    let failed = |why: &str| {
                        format!(
                            "statement {number} of its state failed on {}: {why}",
                            session.route.address
                        )
                    };
                    error.reworded(failed).into_kind(ErrorKind::StateLost)
                }
                _ => error,
            })?;
        }
        Ok(())
    }
}
