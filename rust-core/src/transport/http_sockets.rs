//! HTTP carries one call at a time on a socket, so far from the server a second one takes those
//! that need not wait.
//!
//! A balancer may pass the second socket to another server. So it is used only after a call of the
//! session has succeeded on it. Once it is closed, the main one takes its calls until a new one has
//! passed that check.

use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use reqwest::Response;
use tokio::sync::{Mutex, OwnedMutexGuard, oneshot};
use tokio::task::JoinSet;

use super::calls::{CallOptions, Order};
use super::compression::SharedSpeed;
use super::connect_gate::ConnectGate;
use super::http::{FailedCall, Http, HttpPair, IDLE_LIMIT};
use crate::error::{Error, ErrorKind};

pub type Reply = Result<Bytes, FailedCall>;

/// A harmless call that only the session's own server answers well.
#[derive(Clone)]
pub struct SessionCheck {
    pub call: Bytes,
    pub is_passed: fn(Bytes) -> bool,
}

/// Is told whenever bytes come, and says how many are already held against the limit.
pub type Heard = Arc<dyn Fn() -> usize + Send + Sync>;

pub struct HttpSockets {
    main: Arc<Mutex<Http>>,
    second: Arc<Mutex<Http>>,
    gate: ConnectGate,
    trust: Trust,
    speed: SharedSpeed,
    /// The calls that were put aside. Each waits for the one before it.
    aside: JoinSet<()>,
    last_aside: Option<oneshot::Receiver<()>>,
    heard: Heard,
}

/// Whether the second socket leads to the session's server.
enum Trust {
    Unchecked,
    /// Gives when the check passed, if it did.
    Checking(JoinSet<Option<Instant>>),
    LastUsed(Instant),
    Refused,
}

/// The right to send one call.
pub enum Turn {
    /// Whether its reply may be read while the next call is under way.
    On(OwnedMutexGuard<Http>, bool),
    Aside,
}

/// A call that has been sent.
pub enum Sent {
    Answered(Reply),
    /// The server has done the work, and the reply is on its way.
    Unread(OwnedMutexGuard<Http>, Box<Response>),
    Aside(oneshot::Receiver<Reply>),
}

impl HttpSockets {
    pub fn new(HttpPair { main, second, gate }: HttpPair, heard: Heard) -> Self {
        Self {
            speed: main.speed.clone(),
            main: Arc::new(Mutex::new(main)),
            second: Arc::new(Mutex::new(second)),
            gate,
            trust: Trust::Unchecked,
            aside: JoinSet::new(),
            last_aside: None,
            heard,
        }
    }

    /// Without a `check`, the second socket is left alone.
    pub async fn turn(&mut self, options: &CallOptions, check: Option<SessionCheck>) -> Turn {
        while self.aside.try_join_next().is_some() {}
        let is_fetch = options.budget.is_some();
        let has_aside = !self.aside.is_empty();
        // On a slow link a reply takes long, and the server can build the next one meanwhile.
        let overlaps = is_fetch && !has_aside && self.speed.lock().is_slow();
        let wants_second = overlaps || options.order == Order::Aside;
        let has_second = check.is_some_and(|check| wants_second && self.is_trusted(check));
        match options.order {
            Order::Aside if has_second => {
                self.trust = Trust::LastUsed(Instant::now());
                return Turn::Aside;
            }
            Order::Overtaking => {}
            _ => while self.aside.join_next().await.is_some() {},
        }
        let socket = tokio::select! {
            biased;
            main = self.main.clone().lock_owned() => main,
            second = self.second.clone().lock_owned(), if has_second => {
                self.trust = Trust::LastUsed(Instant::now());
                second
            }
        };
        Turn::On(socket, overlaps && has_second)
    }

    /// If the second socket is not, it is checked for a later call.
    fn is_trusted(&mut self, check: SessionCheck) -> bool {
        if let Trust::Checking(task) = &mut self.trust
            && let Some(passed) = task.try_join_next()
        {
            self.trust = passed
                .ok()
                .flatten()
                .map_or(Trust::Refused, Trust::LastUsed);
        }
        match self.trust {
            Trust::LastUsed(since) if since.elapsed() < IDLE_LIMIT && !self.gate.has_refused() => {
                return true;
            }
            Trust::Checking(_) | Trust::Refused => return false,
            Trust::Unchecked | Trust::LastUsed(_) => {}
        }
        let (second, gate, mut task) = (self.second.clone(), self.gate.clone(), JoinSet::new());
        task.spawn(async move {
            let second = second.lock().await;
            let reply = gate.open_for(second.try_once(check.call)).await?;
            (check.is_passed)(reply).then(Instant::now)
        });
        self.trust = Trust::Checking(task);
        false
    }

    /// Returns once the next call may follow.
    pub async fn send(&mut self, turn: Turn, call: Bytes) -> Sent {
        match turn {
            Turn::On(socket, false) => Sent::Answered(socket.exchange(call, &*self.heard).await),
            Turn::On(socket, true) => match socket.request(call.clone()).await {
                Ok(response) => Sent::Unread(socket, Box::new(response)),
                Err(failure) if found_no_socket(&failure, &self.gate) => {
                    drop(socket);
                    Sent::Answered(self.main.lock().await.exchange(call, &*self.heard).await)
                }
                Err(failure) => Sent::Answered(Err(failure)),
            },
            Turn::Aside => {
                let ((sender, reply), (running, ended)) = (oneshot::channel(), oneshot::channel());
                let before = self.last_aside.replace(ended);
                let (main, second) = (self.main.clone(), self.second.clone());
                let (gate, heard) = (self.gate.clone(), self.heard.clone());
                self.aside.spawn(async move {
                    if let Some(before) = before {
                        let _ = before.await;
                    }
                    let mut reply = second.lock().await.exchange(call.clone(), &*heard).await;
                    if reply.as_ref().is_err_and(|it| found_no_socket(it, &gate)) {
                        reply = main.lock().await.exchange(call, &*heard).await;
                    }
                    let _ = sender.send(reply);
                    drop(running);
                });
                Sent::Aside(reply)
            }
        }
    }
}

fn found_no_socket(failure: &FailedCall, gate: &ConnectGate) -> bool {
    failure.error.kind == ErrorKind::NotExecuted && gate.has_refused()
}

impl Sent {
    pub async fn reply(self, heard: impl FnMut() -> usize) -> Reply {
        match self {
            Self::Answered(reply) => reply,
            Self::Unread(socket, response) => socket.read(*response, heard).await,
            Self::Aside(reply) => reply.await.unwrap_or_else(|_| Err(Error::closed().into())),
        }
    }
}
