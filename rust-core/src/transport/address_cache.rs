//! What all of the JVM's connections remember of the servers that they have met.

use std::num::NonZero;

use lru::LruCache;
use once_cell::sync::Lazy;
use parking_lot::Mutex;

use crate::settings::Address;

const MAX_ADDRESSES: NonZero<usize> = NonZero::new(4096).expect("it is not zero");

pub type ByAddress<T> = Lazy<Mutex<LruCache<Address, T>>>;

pub const fn by_address<T>() -> ByAddress<T> {
    Lazy::new(|| Mutex::new(LruCache::new(MAX_ADDRESSES)))
}
