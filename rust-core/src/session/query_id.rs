//! The id by which a server's own tools know a query.

use super::log::absent_if_refused;
use super::operation::Operation;
use super::version::is_at_least;
use crate::error::Result;
use crate::wire::GetQueryId;

pub async fn query_id(operation: &Operation) -> Result<Option<String>> {
    if operation.session.server.is_impala() {
        return Ok(impala_query_id(operation).await);
    }
    let handle = operation.handle.clone();
    let reply = operation
        .session
        .rpc
        .call(&GetQueryId { operation: handle })
        .reply()
        .await;
    absent_if_refused(reply.map(|reply| reply.id.filter(|id| !id.is_empty())))
}

/// The handle's two halves, which Impala pads from 3.2 on.
async fn impala_query_id(operation: &Operation) -> Option<String> {
    let (&[high, low], []) = operation.handle.id.guid.as_chunks() else {
        return None;
    };
    let (high, low) = (u64::from_le_bytes(high), u64::from_le_bytes(low));
    let width = if is_at_least(&operation.session, 3, 2).await.unwrap_or(true) {
        16
    } else {
        1
    };
    Some(format!("{high:0width$x}:{low:0width$x}"))
}
