//! Delegation tokens, which a server issues to a client that has signed in with Kerberos.

use std::sync::Arc;

use super::{BlockingTask, Connection};
use crate::error::{Error, Result};
use crate::wire::{CancelDelegationToken, GetDelegationToken, RenewDelegationToken};

impl Connection {
    pub fn delegation_token(
        self: &Arc<Self>,
        owner: String,
        renewer: String,
    ) -> BlockingTask<String> {
        self.job(|this| async move {
            let (session, _) = this.live_session().await?;
            let request = GetDelegationToken {
                session: session.handle.clone(),
                owner,
                renewer,
            };
            session
                .ask(&request)
                .await?
                .text
                .ok_or_else(|| Error::malformed("it holds no token"))
        })
    }

    /// Renews the token, or else cancels it.
    pub fn update_token(self: &Arc<Self>, token: String, renew: bool) -> BlockingTask<()> {
        self.job(|this| async move {
            let (live, _) = this.live_session().await?;
            let (session, secret) = (live.handle.clone(), token.clone());
            let done: Result<_> = match renew {
                true => live.ask(&RenewDelegationToken { session, token }).await,
                false => live.ask(&CancelDelegationToken { session, token }).await,
            };
            done.map(drop)
                .map_err(|error| this.secrets().and(secret).redacted(error))
        })
    }
}
