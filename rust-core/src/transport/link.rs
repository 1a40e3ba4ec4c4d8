//! The callers' side of a socket: calls go out in the order made, without waiting for one another.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};

use super::ledger::{Entry, Ledger};
use super::pump::{Due, Outgoing, Pump, Received};
use super::{Carrier, Route};
use crate::error::{Error, Kind, Result};
use crate::wire::{Call, decode_reply, encode_call};

/// The socket closes when this is dropped.
pub struct Link {
    queue: mpsc::UnboundedSender<Outgoing>,
    pump: Arc<Pump>,
    sequence: AtomicI32,
}

#[derive(Default)]
pub struct CallOptions {
    /// How long a healthy server may hold this call. It does not count as silence.
    pub held_for: Duration,
    pub ledger: Option<Ledger>,
}

/// A reply to come. Dropping it leaves the call in place and discards the reply.
pub struct Pending<C> {
    reply: Result<oneshot::Receiver<Result<Received>>>,
    sequence: i32,
    pump: Arc<Pump>,
    call: PhantomData<fn() -> C>,
}

pub struct Answer<T> {
    pub reply: T,
    pub size: usize,
    /// The part of the wait that was the server's work on this call.
    pub service: Duration,
    /// Counts the reply against its result's limit until it is dropped.
    pub entry: Option<Entry>,
}

impl Link {
    pub(super) fn over(carrier: Carrier, route: &Route) -> Self {
        let (queue, calls) = mpsc::unbounded_channel();
        let pump = Arc::new(Pump::new(&route.address, &route.settings));
        tokio::spawn(pump.clone().run(carrier, calls));
        Self {
            queue,
            pump,
            sequence: AtomicI32::new(0),
        }
    }

    pub fn call<C: Call>(&self, call: &C) -> Pending<C> {
        self.call_with(call, CallOptions::default())
    }

    pub fn call_with<C: Call>(&self, call: &C, options: CallOptions) -> Pending<C> {
        let sequence = self.sequence.fetch_add(1, Ordering::Relaxed);
        let reply = encode_call(call, sequence).and_then(|bytes| {
            let (sender, receiver) = oneshot::channel();
            let due = Due {
                sender,
                options,
                since: Instant::now(),
            };
            let queued = self.queue.send(Outgoing { bytes, due });
            queued.map_err(|_| self.pump.unsent())?;
            Ok(receiver)
        });
        Pending {
            reply,
            sequence,
            pump: self.pump.clone(),
            call: PhantomData,
        }
    }

    /// Drops the socket now. Whoever waits for a reply gets `reason`.
    pub fn sever(&self, reason: Error) {
        self.pump.end(reason);
    }

    /// Why the link has ended, if it has.
    pub fn ending(&self) -> Option<Error> {
        self.pump.ending()
    }

    pub fn set_timeout(&self, timeout: Option<Duration>) {
        self.pump.set_timeout(timeout);
    }

    /// The quickest answer so far.
    pub fn round_trip(&self) -> Duration {
        self.pump.round_trip()
    }
}

impl<C: Call> Pending<C> {
    /// Safe to abandon and call again, until it has returned.
    pub async fn answer(&mut self) -> Result<Answer<C::Reply>> {
        let receiver = self.reply.as_mut().map_err(|error| error.clone())?;
        let lost = |_| Error::new(Kind::Internal, "The connection's task ended unexpectedly");
        let Received {
            bytes,
            service,
            entry,
        } = receiver.await.map_err(lost)??;
        let size = bytes.len();
        let reply = decode_reply::<C>(bytes, self.sequence).inspect_err(|error| {
            // No later reply from such a server can be trusted.
            if error.kind == Kind::Malformed {
                self.pump.end(error.clone());
            }
        })?;
        Ok(Answer {
            reply,
            size,
            service,
            entry,
        })
    }

    pub async fn reply(mut self) -> Result<C::Reply> {
        Ok(self.answer().await?.reply)
    }
}
