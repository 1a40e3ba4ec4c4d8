//! The calls that issue, renew and cancel delegation tokens.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::statement::Shared;
use crate::wire::{
    Call, CancelDelegationToken, GetDelegationToken, RenewDelegationToken, Reply, SessionHandle,
};

pub async fn issue(shared: Arc<Shared>, owner: String, renewer: String) -> Result<String> {
    let (live, _) = shared.sessions.live().await?;
    let session = live.handle.clone();
    let reply = live
        .ask(&GetDelegationToken {
            session,
            owner,
            renewer,
        })
        .await?;
    reply
        .text
        .ok_or_else(|| Error::malformed("it holds no token"))
}

pub async fn renew(shared: Arc<Shared>, token: String) -> Result<()> {
    send(&shared, token, |session, token| RenewDelegationToken {
        session,
        token,
    })
    .await
}

pub async fn cancel(shared: Arc<Shared>, token: String) -> Result<()> {
    send(&shared, token, |session, token| CancelDelegationToken {
        session,
        token,
    })
    .await
}

/// The server may quote the token in its error.
async fn send<C: Call<Reply: Reply>>(
    shared: &Shared,
    token: String,
    call: fn(SessionHandle, String) -> C,
) -> Result<()> {
    let (live, _) = shared.sessions.live().await?;
    let done = live.ask(&call(live.handle.clone(), token.clone())).await;
    done.map(drop)
        .map_err(|error| shared.sessions.secrets().and(token).redacted(error))
}
