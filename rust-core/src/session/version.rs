//! What depends on the server's version, which costs a call the first time.

use super::{Server, Session};
use crate::error::Result;
use crate::wire::info;

pub(super) async fn product_name(session: &Session) -> Result<&str> {
    match session.server.product_name() {
        Some(name) => Ok(name),
        None => Ok(session
            .cache
            .name
            .get_or_try_init(|| session.info(info::PRODUCT_NAME))
            .await?),
    }
}

pub async fn version(session: &Session) -> Result<&str> {
    let asked = session
        .cache
        .version
        .get_or_try_init(|| session.info(info::PRODUCT_VERSION));
    Ok(asked.await?)
}

/// A version that cannot be read counts as current.
pub async fn is_at_least(session: &Session, major: u32, minor: u32) -> Result<bool> {
    if session.server == Server::Impala && (major, minor) <= (3, 4) {
        return Ok(true);
    }
    Ok(major_and_minor(version(session).await?).is_none_or(|own| own >= (major, minor)))
}

pub fn major_and_minor(version: &str) -> Option<(u32, u32)> {
    let mut numbers = version
        .split(|c: char| !c.is_ascii_digit())
        .filter(|part| !part.is_empty());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}
