//! The task that owns a socket. It reads while it writes, since a server that cannot write stops reading.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::{Notify, mpsc};

use super::budget::ReplyBudget;
use super::calls::{Calls, Outgoing, PendingReply, Received, held_back};
use super::channel::Channel;
use super::channel::Framing;
use super::frame_reader::{FrameReader, broken, not_one_message};
use super::http::{FailedCall, HttpPair};
use super::http_sockets::{HttpSockets, Sent, SessionCheck};
use crate::error::{Error, ErrorKind, Result};
use crate::host::{EmbeddedServer, spawn_host_call};
use crate::policy::FAR;
use crate::settings::{Address, Config};
use crate::wire::{Scan, Scanner};

const CALLS_PER_WRITE: usize = 256;
/// A session's first calls keep even a near server busy, so they tell nothing of its distance.
const TRIPS_TO_KNOW_DISTANCE: u64 = 4;

/// What carries the calls.
pub enum Transport {
    Stream(Channel, Framing),
    Http(Box<HttpPair>),
    Embedded(Arc<dyn EmbeddedServer>),
}

pub struct IoTask {
    address: Address,
    reply_limit: usize,
    state: Mutex<State>,
    /// Wakes the watch over silence and severing.
    changed: Notify,
    /// Wakes a reader that is holding back.
    asked: Notify,
}

struct State {
    due: VecDeque<PendingReply>,
    timeout: Option<Duration>,
    silent_since: Instant,
    last_reply: Instant,
    round_trip: Duration,
    /// The round trips that have been completed.
    trips: u64,
    close_reason: Option<Error>,
    is_holding_back: bool,
    /// Where a second socket is allowed.
    session_check: Option<SessionCheck>,
}

impl IoTask {
    pub fn new(address: &Address, config: &Config) -> Self {
        Self {
            address: address.clone(),
            reply_limit: config.reply_limit(),
            state: Mutex::new(State {
                due: VecDeque::new(),
                timeout: config.network_timeout(),
                silent_since: Instant::now(),
                last_reply: Instant::now(),
                round_trip: Duration::MAX,
                trips: 0,
                close_reason: None,
                is_holding_back: false,
                session_check: None,
            }),
            changed: Notify::new(),
            asked: Notify::new(),
        }
    }

    pub async fn run(
        self: Arc<Self>,
        transport: Transport,
        receiver: mpsc::UnboundedReceiver<Outgoing>,
    ) {
        let mut calls = Calls::new(receiver);
        // The link keeps the owed replies alive, so after a panic their callers would wait for good.
        let owing = scopeguard::guard(&self, |io_task| io_task.fail_owed());
        let Err(reason) = tokio::select! {
            biased;
            ended = self.watch() => ended,
            ended = self.carry(transport, &mut calls) => ended,
        };
        let reason = self.end(reason);
        if reason.kind != ErrorKind::ConnectionClosed {
            log::info!("{reason}");
        }
        drop(owing);
        calls.receiver.close();
        while let Some(call) = calls.next().await {
            call.due.fail(self.unsent());
        }
    }

    fn fail_owed(&self) {
        let reason = self.stopped();
        let owed = std::mem::take(&mut self.state.lock().due);
        for due in owed {
            due.fail(reason.clone());
        }
    }

    async fn carry(
        self: &Arc<Self>,
        transport: Transport,
        calls: &mut Calls,
    ) -> Result<Infallible> {
        match transport {
            Transport::Stream(Channel { input, output }, framing) => {
                let frame_reader = FrameReader::new(input, framing.clone(), self.reply_limit);
                // Reading comes first, so that no call is sent into a socket known to be closed.
                tokio::select! {
                    biased;
                    ended = self.read(frame_reader) => ended,
                    ended = self.write(output, framing, calls) => ended,
                }
            }
            Transport::Http(pair) => {
                let own = self.clone();
                let sockets = HttpSockets::new(*pair, Arc::new(move || own.heard()));
                let (sent, unanswered) = mpsc::unbounded_channel();
                tokio::select! {
                    biased;
                    ended = self.read_http(unanswered) => ended,
                    ended = self.post(sockets, calls, sent) => ended,
                }
            }
            Transport::Embedded(server) => self.call_embedded(server, calls).await,
        }
    }

    async fn post(
        &self,
        mut sockets: HttpSockets,
        calls: &mut Calls,
        unanswered: mpsc::UnboundedSender<Sent>,
    ) -> Result<Infallible> {
        while let Some(options) = calls.peek_ready().await {
            let turn = sockets.turn(options, self.session_check()).await;
            let Some(call) = calls.take_ready() else {
                continue;
            };
            match sockets.send(turn, self.expect_now(call).into()).await {
                // At once, so that no later call is sent.
                Sent::Answered(Err(failure)) if failure.ends_link => {
                    return Err(self.end_by_call(failure.error, VecDeque::pop_back));
                }
                sent => drop(unanswered.send(sent)),
            }
        }
        // The replies that are on their way are still wanted.
        let _ = unanswered.send(Sent::Answered(Err(FailedCall {
            error: Error::closed(),
            ends_link: true,
        })));
        std::future::pending().await
    }

    async fn read_http(&self, mut unanswered: mpsc::UnboundedReceiver<Sent>) -> Result<Infallible> {
        while let Some(sent) = unanswered.recv().await {
            match sent.reply(|| self.heard()).await {
                Ok(reply) => self.deliver(reply)?,
                Err(failure) if failure.ends_link => {
                    return Err(self.end_by_call(failure.error, VecDeque::pop_front));
                }
                Err(failure) => self.fail_oldest(failure.error),
            }
        }
        Err(Error::closed())
    }

    async fn call_embedded(
        &self,
        server: Arc<dyn EmbeddedServer>,
        calls: &mut Calls,
    ) -> Result<Infallible> {
        while calls.peek_ready().await.is_some() {
            let Some(call) = calls.take_ready() else {
                continue;
            };
            let (server, call) = (server.clone(), self.expect_now(call));
            match spawn_host_call(move || server.answer(&call)).await {
                Ok(reply) if Scanner::message().scan(&reply)? == Scan::Complete(reply.len()) => {
                    self.deliver(reply.into())?
                }
                Ok(_) => return Err(not_one_message()),
                Err(why) => self.fail_oldest(Error::new(ErrorKind::Broken, why.message)),
            }
        }
        Err(Error::closed())
    }

    /// For a call that has waited its turn, which is no part of its round trip.
    fn expect_now(&self, Outgoing { bytes, mut due }: Outgoing) -> Vec<u8> {
        due.since = Instant::now();
        self.expect(due);
        bytes
    }

    fn fail_oldest(&self, error: Error) {
        let due = self.state.lock().due.pop_front();
        if let Some(due) = due {
            due.fail(self.located(error));
        }
    }

    /// That one call never ran says nothing of the others that are owed a reply.
    fn end_by_call(
        &self,
        error: Error,
        take: fn(&mut VecDeque<PendingReply>) -> Option<PendingReply>,
    ) -> Error {
        if error.kind != ErrorKind::NotExecuted {
            return error;
        }
        let reason = self.end(error.clone().into_kind(ErrorKind::Broken));
        let due = take(&mut self.state.lock().due);
        if let Some(due) = due {
            due.fail(self.located(error));
        }
        reason
    }

    pub fn allow_second_socket(&self, check: SessionCheck) {
        self.state.lock().session_check = Some(check);
    }

    /// `None` unless a second socket would save time.
    fn session_check(&self) -> Option<SessionCheck> {
        let state = self.state.lock();
        let is_far = state.trips >= TRIPS_TO_KNOW_DISTANCE && state.round_trip > FAR;
        state.session_check.clone().filter(|_| is_far)
    }

    async fn write(
        &self,
        mut output: impl AsyncWrite + Unpin,
        framing: Framing,
        calls: &mut Calls,
    ) -> Result<Infallible> {
        const FRAME_HEADER: usize = 4;
        let mut batch = Vec::new();
        while calls.receiver.recv_many(&mut batch, CALLS_PER_WRITE).await > 0 {
            let mut bytes =
                Vec::with_capacity(batch.iter().map(|c| c.bytes.len() + FRAME_HEADER).sum());
            let mut payloads = Vec::with_capacity(batch.len());
            let mut on_its_way = None;
            for mut call in batch.drain(..) {
                on_its_way = call.due.options.on_its_way.take();
                payloads.push(call.bytes);
                self.expect(call.due);
            }
            if let Framing::Wrapped(client) = &framing {
                let client = client.clone();
                let wrapped = spawn_host_call(move || client.wrap(&payloads.concat())).await;
                payloads = vec![wrapped.map_err(|why| Error::new(ErrorKind::Broken, why.message))?];
            }
            for payload in payloads {
                if !matches!(framing, Framing::None) {
                    bytes.extend((payload.len() as u32).to_be_bytes());
                }
                bytes.extend(payload);
            }
            output.write_all(&bytes).await.map_err(broken)?;
            output.flush().await.map_err(broken)?;
            if let Some(sender) = on_its_way.filter(|_| self.state.lock().due.len() == 1) {
                let _ = sender.send(());
            }
        }
        Err(Error::closed())
    }

    pub fn expect(&self, mut due: PendingReply) {
        let mut state = self.state.lock();
        due.trip = state.trips + 1;
        if state.due.is_empty() {
            state.silent_since = Instant::now();
            if state.timeout.is_some() {
                self.changed.notify_one();
            }
        }
        state.due.push_back(due);
        if state.is_holding_back {
            self.asked.notify_one();
        }
    }

    async fn read(
        &self,
        mut frame_reader: FrameReader<impl AsyncRead + Unpin>,
    ) -> Result<Infallible> {
        loop {
            self.deliver(frame_reader.next(|| self.heard()).await?)?;
            while let Some(budget) = self.hold_back() {
                tokio::select! {
                    () = budget.changed() => {}
                    () = self.asked.notified() => {}
                }
            }
        }
    }

    fn hold_back(&self) -> Option<ReplyBudget> {
        let mut state = self.state.lock();
        let full = held_back(state.due.iter());
        if std::mem::replace(&mut state.is_holding_back, full.is_some()) {
            state.silent_since = Instant::now();
            self.changed.notify_one();
        }
        full
    }

    fn deliver(&self, bytes: Bytes) -> Result<()> {
        let mut state = self.state.lock();
        let due = state.due.pop_front();
        let due = due.ok_or_else(|| Error::malformed("nothing was asked"))?;
        let now = Instant::now();
        state.round_trip = state.round_trip.min(now - due.since);
        let earliest = state.last_reply.max(due.since + state.round_trip);
        (state.last_reply, state.trips) = (now, due.trip);
        if state.timeout.is_some() {
            self.changed.notify_one();
        }
        drop(state);
        // Whoever has lost interest has dropped the receiver.
        let _ = due.sender.send(Ok(Received {
            reservation: due.options.budget.map(|budget| budget.enter(bytes.len())),
            service: now - earliest,
            trip: due.trip,
            bytes,
        }));
        Ok(())
    }

    fn heard(&self) -> usize {
        let mut state = self.state.lock();
        state.silent_since = Instant::now();
        let budget = state
            .due
            .front()
            .and_then(|due| due.options.budget.as_ref());
        budget.map_or(0, ReplyBudget::held)
    }

    async fn watch(&self) -> Result<Infallible> {
        loop {
            match self.time_left()? {
                None => self.changed.notified().await,
                Some(left) => drop(tokio::time::timeout(left, self.changed.notified()).await),
            }
        }
    }

    fn time_left(&self) -> Result<Option<Duration>> {
        let state = self.state.lock();
        if let Some(reason) = &state.close_reason {
            return Err(reason.clone());
        }
        let due = state.due.front().filter(|_| !state.is_holding_back);
        let (Some(timeout), Some(due)) = (state.timeout, due) else {
            return Ok(None);
        };
        let left = (timeout + due.options.held_for).checked_sub(state.silent_since.elapsed());
        left.map(Some).ok_or_else(|| {
            let cause = format!("the server was silent past the network timeout of {timeout:?}");
            Error::new(ErrorKind::Broken, cause)
        })
    }

    fn located(&self, error: Error) -> Error {
        match error.kind {
            ErrorKind::Broken | ErrorKind::NotExecuted => {
                error.reworded(|why| format!("The connection to {} broke: {why}", self.address))
            }
            _ => error,
        }
    }

    pub fn close_reason(&self) -> Option<Error> {
        self.state.lock().close_reason.clone()
    }

    /// Gives the reason that stands, which is the first.
    pub fn end(&self, reason: Error) -> Error {
        let reason = self.located(reason);
        let first = self.state.lock().close_reason.get_or_insert(reason).clone();
        self.changed.notify_one();
        first
    }

    fn stopped(&self) -> Error {
        self.end(Error::new(ErrorKind::Broken, "its task has stopped"))
    }

    /// The error of a call that was never written.
    pub fn unsent(&self) -> Error {
        match self.stopped() {
            closed if closed.kind == ErrorKind::ConnectionClosed => closed,
            reason => reason.into_kind(ErrorKind::NotExecuted),
        }
    }

    pub fn set_timeout(&self, timeout: Option<Duration>) {
        let mut state = self.state.lock();
        (state.timeout, state.silent_since) = (timeout, Instant::now());
        if !state.due.is_empty() {
            self.changed.notify_one();
        }
    }

    pub fn round_trip(&self) -> Duration {
        self.state.lock().round_trip
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use std::pin::Pin;
    use std::task::{Context, Poll};

    use tokio::sync::oneshot;

    use super::super::calls::CallOptions;

    struct Panicking;

    impl AsyncWrite for Panicking {
        fn poll_write(
            self: Pin<&mut Self>,
            _: &mut Context<'_>,
            _: &[u8],
        ) -> Poll<std::io::Result<usize>> {
            panic!("as tokio does when the system has no thread left")
        }

        fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<std::io::Result<()>> {
            Poll::Pending
        }

        fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<std::io::Result<()>> {
            Poll::Pending
        }
    }

    #[test]
    fn only_the_call_that_could_not_connect_is_told_that_it_never_ran() {
        let config = Config::parse("jdbc:hive2://h:1", &[]).unwrap();
        let io_task = IoTask::new(&config.hosts[0], &config);
        let replies = [(); 2].map(|()| {
            let (sender, reply) = oneshot::channel();
            io_task.expect(PendingReply {
                sender,
                options: CallOptions::default(),
                since: Instant::now(),
                trip: 0,
            });
            reply
        });
        let refused = Error::new(ErrorKind::NotExecuted, "refused");
        io_task.end_by_call(refused, VecDeque::pop_back);
        io_task.fail_owed();
        let kinds = replies.map(|mut reply| reply.try_recv().unwrap().err().unwrap().kind);
        assert_eq!(kinds, [ErrorKind::Broken, ErrorKind::NotExecuted]);
    }

    #[tokio::test]
    async fn a_panic_of_the_task_fails_the_call_that_waits() {
        let config = Config::parse("jdbc:hive2://h:1", &[]).unwrap();
        let io_task = Arc::new(IoTask::new(&config.hosts[0], &config));
        let (silent, _other_end) = tokio::io::duplex(1);
        let channel = Channel {
            input: tokio::io::BufReader::new(Box::new(silent)),
            output: Box::new(Panicking),
        };
        let ((queue, calls), (sender, mut reply)) = (mpsc::unbounded_channel(), oneshot::channel());
        let due = PendingReply {
            sender,
            options: CallOptions::default(),
            since: Instant::now(),
            trip: 0,
        };
        assert!(
            queue
                .send(Outgoing {
                    bytes: vec![1],
                    due
                })
                .is_ok()
        );

        let running = io_task
            .clone()
            .run(Transport::Stream(channel, Framing::None), calls);
        assert!(tokio::spawn(running).await.unwrap_err().is_panic());
        let error = reply.try_recv().unwrap().err().unwrap();
        assert_eq!(
            error.message,
            "The connection to h:1 broke: its task has stopped"
        );
        assert_eq!(io_task.close_reason().unwrap().kind, ErrorKind::Broken);
    }
}
