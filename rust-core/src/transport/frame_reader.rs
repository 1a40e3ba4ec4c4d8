//! Cuts the incoming bytes into replies, within a limit.

use std::io;
use std::sync::Arc;

use bytes::{BufMut, Bytes, BytesMut};
use tokio::io::{AsyncRead, AsyncReadExt};

use super::channel::Framing;
use super::{buffers, tls};
use crate::error::{Error, ErrorKind, Result};
use crate::host::{SaslClient, spawn_host_call};
use crate::wire::{Scan, Scanner};

const MIN_READ_BYTES: usize = 4 << 10;
/// How far a declared length is trusted before its bytes arrive.
const MAX_ADVANCE_BYTES: usize = 4 << 20;

pub struct FrameReader<R> {
    input: R,
    framing: Framing,
    limit: usize,
    buffer: BytesMut,
    frame_left: usize,
}

impl<R: AsyncRead + Unpin> FrameReader<R> {
    pub fn new(input: R, framing: Framing, limit: usize) -> Self {
        Self {
            input,
            framing,
            limit,
            buffer: BytesMut::new(),
            frame_left: 0,
        }
    }

    /// `heard` is called whenever bytes come, and says how many are already held against the limit.
    pub async fn next(&mut self, mut heard: impl FnMut() -> usize) -> Result<Bytes> {
        let mut scanner = Scanner::message();
        let mut held = 0;
        loop {
            let needed = match scanner.scan(&self.buffer)? {
                Scan::Complete(length) => return Ok(self.cut(length)),
                Scan::Needs(needed) => needed,
            };
            if self.is_framed() && self.frame_left == 0 {
                self.frame_left = self.input.read_u32().await.map_err(broken)? as usize;
                held = heard();
                continue;
            }
            let coming = needed.max(self.buffer.len() + self.frame_left);
            if coming.saturating_add(held) > self.limit {
                return Err(over_limit(self.limit));
            }
            if let Framing::Wrapped(client) = &self.framing {
                self.read_wrapped(client.clone(), &mut heard).await?;
                continue;
            }
            self.read(coming - self.buffer.len())
                .await
                .map_err(broken)?;
            held = heard();
        }
    }

    fn is_framed(&self) -> bool {
        !matches!(self.framing, Framing::None)
    }

    /// Reads the rest of a frame that can be unwrapped only as a whole.
    async fn read_wrapped(
        &mut self,
        client: Arc<dyn SaslClient>,
        mut heard: impl FnMut() -> usize,
    ) -> Result<()> {
        let start = self.buffer.len();
        while self.frame_left > 0 {
            self.read(self.frame_left).await.map_err(broken)?;
            heard();
        }
        let frame = self.buffer.split_off(start);
        let plain = spawn_host_call(move || client.unwrap(&frame)).await;
        self.buffer
            .extend_from_slice(&plain.map_err(|why| Error::new(ErrorKind::Broken, why.message))?);
        Ok(())
    }

    async fn read(&mut self, coming: usize) -> io::Result<()> {
        let have = self.buffer.len();
        if self.buffer.capacity() - have < coming.min(MIN_READ_BYTES) {
            // With no frame to tell the length, doubling keeps the copying linear.
            let likely = if self.is_framed() {
                coming.max(have / 2)
            } else {
                coming.max(have)
            };
            let more = likely.clamp(MIN_READ_BYTES, MAX_ADVANCE_BYTES.max(have));
            buffers::reserve(&mut self.buffer, more);
        }
        let most = if self.is_framed() {
            self.frame_left
        } else {
            MAX_ADVANCE_BYTES
        };
        let read = self
            .input
            .read_buf(&mut (&mut self.buffer).limit(most))
            .await?;
        self.frame_left = self.frame_left.saturating_sub(read);
        if read == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(())
    }

    /// A large reply takes its buffer along, so that an idle connection holds little.
    fn cut(&mut self, length: usize) -> Bytes {
        let reply = self.buffer.split_to(length).freeze();
        if length > MIN_READ_BYTES {
            self.buffer = BytesMut::from(&self.buffer[..]);
        }
        reply
    }
}

pub fn over_limit(limit: usize) -> Error {
    let message = format!(
        "The server's replies exceed the limit of {limit} bytes, so the connection was dropped; \
         set a smaller fetch size, or raise thrift.client.max.message.size"
    );
    Error::new(ErrorKind::Limit, message)
}

pub fn not_one_message() -> Error {
    Error::malformed("it is not one whole message")
}

pub fn broken(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::new(ErrorKind::Broken, "the server closed it"),
        _ => Error::new(ErrorKind::Broken, tls::explain(&cause)),
    }
}

/// The replies in `stream`, if it is SASL frames, up to the first fault.
#[cfg(any(test, feature = "fuzzing"))]
pub fn replies_in(stream: &[u8], limit: usize) -> Vec<Bytes> {
    use std::task::{Context, Poll, Waker};

    let mut frame_reader = FrameReader::new(stream, Framing::Frames, limit);
    // Reading from memory never waits.
    let next = || match std::pin::pin!(frame_reader.next(|| 0))
        .poll(&mut Context::from_waker(Waker::noop()))
    {
        Poll::Ready(reply) => reply.ok(),
        Poll::Pending => None,
    };
    std::iter::from_fn(next).collect()
}
