//! Remembers the memory with which a query's retry succeeded.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;

use lru::LruCache;

const MAX_QUERIES: NonZero<usize> = NonZero::new(100_000).expect("it is not zero");

/// The queries that are expected to need the same memory.
#[derive(Hash)]
pub struct QueryKey {
    pub cluster: String,
    pub pool: String,
    pub database: String,
    pub shape: String,
}

#[derive(Clone, Copy, Default)]
struct LearnedLimit {
    limit: u64,
    /// What the query gets in a session that sets no limit; 0 if that was never seen to fail.
    pools_limit: u64,
}

/// It keeps only hashes, so its size does not depend on the queries' length.
pub struct Learner {
    limits: LruCache<u64, LearnedLimit>,
    hasher: RandomState,
}

impl Default for Learner {
    fn default() -> Self {
        Self {
            limits: LruCache::new(MAX_QUERIES),
            hasher: RandomState::new(),
        }
    }
}

impl Learner {
    /// `pools_limit` is given if the first attempt failed under the pool's own limit.
    pub fn learn(&mut self, query: &QueryKey, limit: u64, pools_limit: Option<u64>) {
        let learned = self
            .limits
            .get_or_insert_mut(self.hasher.hash_one(query), LearnedLimit::default);
        learned.limit = limit;
        learned.pools_limit = pools_limit.unwrap_or(learned.pools_limit);
    }

    /// Only ever above the limit in force: the session's, or the pool's if the session sets none.
    /// With 0, there is nothing to raise.
    pub fn limit(&mut self, query: &QueryKey, session: Option<u64>, most: u64) -> Option<u64> {
        let learned = *self.limits.get(&self.hasher.hash_one(query))?;
        let in_force = session.unwrap_or(learned.pools_limit);
        Some(learned.limit.min(most)).filter(|&limit| in_force > 0 && limit > in_force)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn query(pool: &str) -> QueryKey {
        let [cluster, pool, database, shape] = ["c", pool, "d", "select ?"].map(str::to_owned);
        QueryKey {
            cluster,
            pool,
            database,
            shape,
        }
    }

    #[test]
    fn a_learned_limit_only_raises_and_never_past_the_cap() {
        let mut learner = Learner::default();
        learner.learn(&query("a"), 400, None);
        assert_eq!(learner.limit(&query("a"), Some(100), 1000), Some(400));
        assert_eq!(learner.limit(&query("a"), Some(100), 300), Some(300));
        assert_eq!(learner.limit(&query("a"), Some(500), 1000), None);
        assert_eq!(learner.limit(&query("a"), Some(0), 1000), None);
        assert_eq!(learner.limit(&query("b"), Some(100), 1000), None);
    }
}
