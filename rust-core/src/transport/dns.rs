//! Turns a host's name into its addresses.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use tokio::net::lookup_host;

use super::address_cache::AddressCache;
use crate::error::{Error, Result};
use crate::settings::Address;

/// Enough for a pool to fill itself with one look-up. The JVM keeps its own for 30 seconds.
const FRESH_FOR: Duration = Duration::from_secs(1);

pub async fn resolve(address: &Address, cache: &AddressCache) -> Result<Vec<SocketAddr>> {
    let known = cache.resolved.lock().get(address).cloned();
    if let Some((_, found)) = known.filter(|(when, _)| when.elapsed() < FRESH_FOR) {
        return Ok(found);
    }
    let found = lookup_host((address.host.as_str(), address.port)).await;
    let found: Vec<_> = found.map(Iterator::collect).map_err(|cause| {
        Error::unreachable(format!(
            "the host {} is unknown ({cause}); check its spelling and this machine's DNS",
            address.host
        ))
    })?;
    cache
        .resolved
        .lock()
        .put(address.clone(), (Instant::now(), found.clone()));
    Ok(found)
}
