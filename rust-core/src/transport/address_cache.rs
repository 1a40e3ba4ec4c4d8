//! What all of a process's connections remember of the servers that they have met.

use std::hash::Hash;
use std::net::SocketAddr;
use std::num::NonZero;
use std::time::Instant;

use lru::LruCache;
use parking_lot::Mutex;

use crate::settings::{Address, Mechanism};

const MAX_ADDRESSES: usize = 4096;
const MAX_CLUSTERS: usize = 256;

pub struct AddressCache {
    pub(super) resolved: Mutex<LruCache<Address, (Instant, Vec<SocketAddr>)>>,
    /// Whether a port speaks SASL, where the URL left that open.
    pub mechanisms: Mutex<LruCache<Address, Mechanism>>,
    /// Servers that read a socket through a buffer, as all but Impala do.
    pub buffered: Mutex<LruCache<Address, ()>>,
    pub last_failures: Mutex<LruCache<Address, Instant>>,
    /// What ZooKeeper last said of each cluster.
    pub clusters: Mutex<LruCache<String, Published>>,
}

/// How a cluster's servers are reached, and so its backups.
#[derive(Clone)]
pub struct Published {
    pub port: u16,
    pub values: Vec<Option<String>>,
}

impl Default for AddressCache {
    fn default() -> Self {
        fn holding<K: Hash + Eq, V>(limit: usize) -> Mutex<LruCache<K, V>> {
            Mutex::new(LruCache::new(NonZero::new(limit).expect("it is not zero")))
        }
        Self {
            resolved: holding(MAX_ADDRESSES),
            mechanisms: holding(MAX_ADDRESSES),
            buffered: holding(MAX_ADDRESSES),
            last_failures: holding(MAX_ADDRESSES),
            clusters: holding(MAX_CLUSTERS),
        }
    }
}
