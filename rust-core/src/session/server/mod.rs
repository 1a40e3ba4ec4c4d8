//! What differs between Hive, Spark, Kyuubi and Impala. Nothing here does I/O.

mod features;
mod kind;
mod kyuubi;

pub use features::{Feature, Support, dialect_keywords, refuses_keys};
pub use kind::{KYUUBI_LAUNCH, Server};
pub use kyuubi::{FetchLimit, KYUUBI_NAME, engine_dialect, is_engine_lost, relabel_listing};
