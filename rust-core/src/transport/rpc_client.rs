//! The callers' side of a socket: calls go out in the order made, without waiting for one another.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};

use super::budget::Reservation;
use super::calls::{CallOptions, Outgoing, PendingReply, Received};
use super::http_sockets::SessionCheck;
use super::io_task::{IoTask, Transport};
use super::route::Route;
use crate::error::{Error, ErrorKind, Result};
use crate::wire::{Call, Reply, decode_reply, encode_call, status_code};

/// The socket closes when this is dropped.
pub struct RpcClient {
    queue: mpsc::UnboundedSender<Outgoing>,
    io_task: Arc<IoTask>,
    sequence: AtomicI32,
}

/// A reply to come. Dropping it leaves the call in place and discards the reply.
pub struct Pending<C> {
    reply: Result<oneshot::Receiver<Result<Received>>>,
    sequence: i32,
    io_task: Arc<IoTask>,
    call: PhantomData<fn() -> C>,
}

pub struct Response<T> {
    pub reply: T,
    pub size: usize,
    /// The part of the wait that was the server's work on this call.
    pub service: Duration,
    /// Calls that went out before the answer to an earlier one came share its number.
    pub trip: u64,
    /// Counts the reply against its result's limit until it is dropped.
    pub reservation: Option<Reservation>,
}

impl RpcClient {
    pub(super) fn over(transport: Transport, route: &Route) -> Self {
        Self::prepared(transport, route, |_| ()).0
    }

    /// For a socket on which a first call went out with the credentials, at `since`.
    pub(super) fn after_call<C: Call>(
        transport: Transport,
        route: &Route,
        since: Instant,
    ) -> (Self, Pending<C>) {
        Self::prepared(transport, route, |rpc| rpc.expect_first(since))
    }

    /// `prepare` runs before anything is read.
    fn prepared<T>(
        transport: Transport,
        route: &Route,
        prepare: impl FnOnce(&Self) -> T,
    ) -> (Self, T) {
        let (queue, calls) = mpsc::unbounded_channel();
        let rpc = Self {
            queue,
            io_task: Arc::new(IoTask::new(&route.address, &route.config)),
            sequence: AtomicI32::new(0),
        };
        let prepared = prepare(&rpc);
        tokio::spawn(rpc.io_task.clone().run(transport, calls));
        (rpc, prepared)
    }

    pub fn call<C: Call>(&self, call: &C) -> Pending<C> {
        self.call_with(call, CallOptions::default())
    }

    pub fn call_with<C: Call>(&self, call: &C, options: CallOptions) -> Pending<C> {
        let sequence = self.sequence.fetch_add(1, Ordering::Relaxed);
        let reply = encode_call(call, sequence).and_then(|bytes| {
            let (sender, receiver) = oneshot::channel();
            let due = PendingReply {
                sender,
                options,
                since: Instant::now(),
                trip: 0,
            };
            let queued = self.queue.send(Outgoing { bytes, due });
            queued.map_err(|_| self.io_task.unsent())?;
            Ok(receiver)
        });
        Pending {
            reply,
            sequence,
            io_task: self.io_task.clone(),
            call: PhantomData,
        }
    }

    fn expect_first<C: Call>(&self, since: Instant) -> Pending<C> {
        let (sender, receiver) = oneshot::channel();
        self.io_task.expect(PendingReply {
            sender,
            options: CallOptions::default(),
            since,
            trip: 0,
        });
        Pending {
            reply: Ok(receiver),
            sequence: self.sequence.fetch_add(1, Ordering::Relaxed),
            io_task: self.io_task.clone(),
            call: PhantomData,
        }
    }

    /// Lets HTTP use a second socket, once `check` has succeeded on it.
    pub fn allow_second_socket<C: Call<Reply: Reply>>(&self, check: &C) -> Result<()> {
        self.io_task.allow_second_socket(SessionCheck {
            call: encode_call(check, 0)?.into(),
            is_passed: |reply| {
                let reply = decode_reply::<C>(reply, 0);
                reply.is_ok_and(|reply| reply.status().code == status_code::SUCCESS)
            },
        });
        Ok(())
    }

    /// Drops the socket now. Whoever waits for a reply gets `reason`.
    pub fn disconnect(&self, reason: Error) {
        self.io_task.end(reason);
    }

    /// Why the link has ended, if it has.
    pub fn close_reason(&self) -> Option<Error> {
        self.io_task.close_reason()
    }

    pub fn set_timeout(&self, timeout: Option<Duration>) {
        self.io_task.set_timeout(timeout);
    }

    /// The quickest answer so far.
    pub fn round_trip(&self) -> Duration {
        self.io_task.round_trip()
    }
}

impl<C: Call> Pending<C> {
    /// Safe to abandon and call again, until it has returned.
    pub async fn response(&mut self) -> Result<Response<C::Reply>> {
        let receiver = self.reply.as_mut().map_err(|error| error.clone())?;
        let lost = |_| {
            Error::new(
                ErrorKind::Internal,
                "The connection's task ended unexpectedly",
            )
        };
        let Received {
            bytes,
            service,
            trip,
            reservation,
        } = receiver.await.map_err(lost)??;
        let size = bytes.len();
        let reply = decode_reply::<C>(bytes, self.sequence).inspect_err(|error| {
            // No later reply from such a server can be trusted.
            if error.kind == ErrorKind::Malformed {
                self.io_task.end(error.clone());
            }
        })?;
        Ok(Response {
            reply,
            size,
            service,
            trip,
            reservation,
        })
    }

    pub async fn reply(mut self) -> Result<C::Reply> {
        Ok(self.response().await?.reply)
    }
}
