//! The calls that wait for a socket, and the replies that are owed for them.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio::sync::{mpsc, oneshot};

use super::budget::{ReplyBudget, Reservation};
use crate::error::{Error, Result};

/// How strictly a call keeps its place. Only HTTP makes use of the freedom, and replies are handed
/// over in the order of their calls all the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    /// It runs after every earlier call.
    #[default]
    Strict,
    /// Later calls that are `Overtaking` need not wait for it.
    Aside,
    /// It runs after every earlier call that is not `Aside`.
    Overtaking,
}

#[derive(Default)]
pub struct CallOptions {
    /// How long a healthy server may hold this call. It does not count as silence.
    pub held_for: Duration,
    /// A fetch of rows has that of its result, and is [`Order::Overtaking`].
    pub budget: Option<ReplyBudget>,
    /// Is told when the system has the call and no other reply is owed. Then the call arrives even if
    /// the process ends, since no reply can come before it and reset the socket.
    pub on_its_way: Option<oneshot::Sender<()>>,
    pub order: Order,
}

impl From<Order> for CallOptions {
    fn from(order: Order) -> Self {
        Self {
            order,
            ..Self::default()
        }
    }
}

pub struct Outgoing {
    pub bytes: Vec<u8>,
    pub due: PendingReply,
}

/// A reply that the server owes.
pub struct PendingReply {
    pub sender: oneshot::Sender<Result<Received>>,
    pub options: CallOptions,
    pub since: Instant,
    pub trip: u64,
}

impl PendingReply {
    pub fn fail(self, error: Error) {
        let _ = self.sender.send(Err(error));
    }
}

pub struct Received {
    pub bytes: Bytes,
    pub service: Duration,
    pub trip: u64,
    pub reservation: Option<Reservation>,
}

pub struct Calls {
    pub receiver: mpsc::UnboundedReceiver<Outgoing>,
    /// Those that were received and have not had their turn.
    queued: VecDeque<Outgoing>,
}

impl Calls {
    pub fn new(receiver: mpsc::UnboundedReceiver<Outgoing>) -> Self {
        let queued = VecDeque::new();
        Self { receiver, queued }
    }

    pub async fn next(&mut self) -> Option<Outgoing> {
        match self.queued.pop_front() {
            None => self.receiver.recv().await,
            call => call,
        }
    }

    /// Waits until the first call is not held back, and leaves it in its place.
    pub async fn peek_ready(&mut self) -> Option<&CallOptions> {
        let call = self.next().await?;
        self.queued.push_front(call);
        while let Some(budget) = self.held_back() {
            tokio::select! {
                call = self.receiver.recv() => self.queued.push_back(call?),
                () = budget.changed() => {}
            }
        }
        self.queued.front().map(|call| &call.due.options)
    }

    /// `None` if it is held back after all, or is a fetch that nobody wants any more.
    pub fn take_ready(&mut self) -> Option<Outgoing> {
        let is_ready = self.held_back().is_none();
        let call = is_ready.then(|| self.queued.pop_front())??;
        (call.due.options.budget.is_none() || !call.due.sender.is_closed()).then_some(call)
    }

    fn held_back(&self) -> Option<ReplyBudget> {
        held_back(self.queued.iter().map(|call| &call.due))
    }
}

/// The fetches of a result that holds plenty are left with the server, unless another call waits
/// behind them.
pub fn held_back<'a>(mut calls: impl Iterator<Item = &'a PendingReply>) -> Option<ReplyBudget> {
    let first = calls.next().filter(|first| !first.sender.is_closed())?;
    let full = first.options.budget.as_ref().filter(|own| own.is_full())?;
    let is_its = |due: &PendingReply| due.options.budget.as_ref().is_some_and(|own| own.is(full));
    calls
        .all(|due| due.sender.is_closed() || is_its(due))
        .then(|| full.clone())
}
