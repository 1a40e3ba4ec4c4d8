//! In a process of its own, since it counts every allocation.

use std::alloc::System;

use learner::{Learner, QueryKey};

// The core keeps it private.
#[path = "../src/impala/learner.rs"]
mod learner;

#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

#[test]
fn the_table_stays_under_16_mb_after_a_million_distinct_queries() {
    let query = |n: u64| QueryKey {
        cluster: String::new(),
        pool: String::new(),
        database: String::new(),
        shape: format!("select * from t{n}"),
    };
    let before = ALLOCATOR.allocated();
    let mut learner = Learner::default();
    (0..1_000_000).for_each(|n| learner.learn(&query(n), 2, None));
    let held = ALLOCATOR.allocated() - before;
    println!("The learner holds {held} bytes");
    assert!(held < 16_000_000);
    assert_eq!(learner.limit(&query(999_999), Some(1), 9), Some(2));
}
