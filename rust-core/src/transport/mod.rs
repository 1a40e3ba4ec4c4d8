//! Sends calls to one server and hands back its replies, in order.

mod address_cache;
mod budget;
mod buffers;
mod channel;
mod compression;
mod connect;
mod context;
mod cookies;
mod diagnosis;
mod discovery;
mod dns;
mod frame_reader;
mod http;
mod identity;
mod io_task;
mod route;
mod rpc_client;
mod sasl;
mod sent_credentials;
mod tls;
mod token;
mod trace;
mod zookeeper;

pub use address_cache::{AddressCache, Published};
pub use budget::{ReplyBudget, is_memory_scarce};
pub use connect::{authenticate_and_call, open_rpc, open_socket};
pub use context::Context;
pub use diagnosis::{is_alive, mismatch};
pub use discovery::{Endpoint, discover};
#[cfg(any(test, feature = "fuzzing"))]
pub use frame_reader::replies_in;
pub use http::{http_client, http_failure};
pub use io_task::CallOptions;
pub use route::Route;
pub use rpc_client::{Pending, Response, RpcClient};
pub use trace::ConnectStep;
