//! One open session on one server, and its operations.

mod cache;
mod escapes;
mod fetcher;
mod follow;
mod handshake;
mod impala_calls;
mod launch;
mod log;
mod open;
mod operation;
mod options;
mod permit;
mod ping;
mod query_id;
mod request;
mod server;
mod server_info;
mod state;
mod status;
mod syntax;
mod version;

pub use fetcher::{Fetcher, RowBatch};
pub use follow::{ExecuteResult, Expected, follow, reread};
pub use impala_calls::{impala_counts, profile};
pub use launch::{LAUNCH_STEP, await_engine};
pub use log::{close_early, log, save_log};
pub use open::{open_or_explain, open_session};
pub use operation::Operation;
pub use ping::{keep_alive, ping};
pub use query_id::query_id;
pub use request::{Overlay, execute_request};
pub use server::{Feature, Server, refuses_keys};
pub use server_info::{InfoValue, ServerInfo, server_info};
pub use state::Session;
pub use status::{has_reason, is_about_handle};
pub use syntax::syntax;
