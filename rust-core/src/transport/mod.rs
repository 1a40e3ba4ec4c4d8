//! Sends calls to one server and hands back its replies, in order.

mod address_cache;
mod budget;
mod buffers;
mod connector;
mod cookies;
mod diagnosis;
mod discovery;
mod dns;
mod frame_reader;
mod http;
mod identity;
mod io_task;
mod rpc_client;
mod sasl;
mod sent_credentials;
mod tls;
mod token;
mod trace;
mod zookeeper;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use address_cache::{ByAddress, by_address};
pub use budget::ReplyBudget;
pub use connector::Connector;
pub use discovery::{Endpoint, discover};
pub use http::{http_client, http_failure};
pub use rpc_client::{CallOptions, Pending, Response, RpcClient};
use tokio::io::{AsyncRead, AsyncWrite, BufReader};
pub use trace::{ConnectStep, ConnectTrace};

use crate::error::{Error, ErrorKind};
use crate::host::{EmbeddedServer, Host, SaslClient};

/// What all links of one connection share.
#[derive(Clone)]
pub struct Context {
    pub host: Arc<dyn Host>,
    pub steps: ConnectTrace,
    pub sent_credentials: sent_credentials::SentCredentials,
    answered: Arc<AtomicBool>,
}

impl Context {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self {
            host,
            steps: ConnectTrace::default(),
            sent_credentials: Default::default(),
            answered: Default::default(),
        }
    }

    /// For an attempt at a server that has not answered yet.
    pub fn for_attempt(&self) -> Self {
        Self {
            answered: Default::default(),
            ..self.clone()
        }
    }

    /// Whether the server has accepted the sign-in.
    pub fn has_answered(&self) -> bool {
        self.answered.load(Ordering::Relaxed)
    }

    fn note_answer(&self) {
        self.answered.store(true, Ordering::Relaxed);
    }
}

/// A byte stream, in the clear or inside TLS.
struct Channel {
    input: BufReader<Box<dyn AsyncRead + Send + Unpin>>,
    output: Box<dyn AsyncWrite + Send + Unpin>,
}

#[derive(Clone)]
enum Framing {
    None,
    Frames,
    /// Each frame is signed or encrypted.
    Wrapped(Arc<dyn SaslClient>),
}

/// What carries a link's calls.
enum Transport {
    Stream(Channel, Framing),
    /// These two take one call at a time.
    Http(Box<http::Http>),
    Embedded(Arc<dyn EmbeddedServer>),
}

fn unreachable(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unreachable, why.to_string())
}

/// The replies in `stream`, if it is SASL frames, up to the first fault.
#[cfg(any(test, feature = "fuzzing"))]
pub fn replies_in(stream: &[u8], limit: usize) -> Vec<bytes::Bytes> {
    use std::task::{Context, Poll, Waker};

    let mut frame_reader = frame_reader::FrameReader::new(stream, Framing::Frames, limit);
    // Reading from memory never waits.
    let next = || match std::pin::pin!(frame_reader.next(|| 0))
        .poll(&mut Context::from_waker(Waker::noop()))
    {
        Poll::Ready(reply) => reply.ok(),
        Poll::Pending => None,
    };
    std::iter::from_fn(next).collect()
}
