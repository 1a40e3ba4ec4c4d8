//! The bounded queue between the task that fetches a result and the thread that reads it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use gs_decode::arrow::Draft;
use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::Notify;

use crate::batch::{Layout, Slice};
use crate::error::{Error, ErrorKind, Result};
use crate::transport::is_memory_scarce;

const QUEUED_BYTES: usize = 2 << 20;

/// What an execution gave.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// A result set, with its columns.
    Rows(Arc<Layout>),
    /// No result set, and this many rows changed.
    Count(u64),
}

/// What follows the rows that have been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// A slice waits, with this many cells, bytes and units.
    Slice([usize; 3]),
    /// There are no more rows.
    End,
}

/// A run of rows, from either encoder.
pub enum Chunk {
    Slice(Slice),
    Arrow(Draft),
}

impl Chunk {
    pub fn rows(&self) -> usize {
        match self {
            Self::Slice(slice) => slice.rows,
            Self::Arrow(draft) => draft.rows(),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Slice(slice) => slice.size(),
            Self::Arrow(draft) => draft.size(),
        }
    }
}

#[derive(Default)]
pub struct ResultQueue {
    state: Mutex<State>,
    for_reader: Condvar,
    for_task: Notify,
    heartbeat: Notify,
}

type Locked<'a> = MutexGuard<'a, State>;

#[derive(Default)]
struct State {
    outcome: Option<Outcome>,
    chunks: VecDeque<Chunk>,
    queued_bytes: usize,
    /// Slices that were read, kept for their memory.
    spare: Vec<Slice>,
    read_bytes: usize,
    /// Whether the reader has come back for more than the first slice.
    wants_more: bool,
    end: Option<Result<()>>,
}

/// The task's side.
impl ResultQueue {
    /// The reader sees it only with the first rows or the end.
    pub fn announce(&self, outcome: Outcome) {
        self.state.lock().outcome = Some(outcome);
    }

    pub async fn until_there_is_room(&self) {
        if is_memory_scarce() {
            self.until(State::has_earned_room).await;
        }
        if self.state.lock().queued_bytes >= QUEUED_BYTES {
            self.until(State::is_low).await;
        }
    }

    pub fn spare_slice(&self) -> Slice {
        self.state.lock().spare.pop().unwrap_or_default()
    }

    pub fn push(&self, chunk: Chunk) {
        let mut state = self.state.lock();
        if state.end.is_none() {
            state.queued_bytes += chunk.size();
            state.chunks.push_back(chunk);
            drop(state);
            self.for_reader.notify_all();
        }
    }

    pub fn wants_more(&self) -> bool {
        self.state.lock().wants_more
    }

    pub async fn until_more_is_wanted(&self) {
        self.until(|state| state.wants_more).await;
    }

    pub async fn until_heartbeat(&self) {
        self.heartbeat.notified().await;
    }

    async fn until(&self, ready: fn(&State) -> bool) {
        while !ready(&self.state.lock()) {
            self.for_task.notified().await;
        }
    }

    /// The rows already queued are still delivered.
    pub fn finish(&self, end: Result<()>) {
        let mut state = self.state.lock();
        state.end.get_or_insert(end);
        state.spare = Vec::new();
        drop(state);
        self.for_reader.notify_all();
    }
}

/// The reader's side.
impl ResultQueue {
    pub fn has_ended(&self) -> bool {
        self.state.lock().end.is_some()
    }

    /// Tells the task that the reader is still at work.
    pub fn send_heartbeat(&self) {
        self.heartbeat.notify_one();
    }

    pub fn failure(&self) -> Option<Error> {
        self.state.lock().end.clone()?.err()
    }

    /// Ends the result here and now.
    pub fn stop(&self, reason: Error) {
        *self.state.lock() = State {
            end: Some(Err(reason)),
            ..State::default()
        };
        self.for_reader.notify_all();
    }

    pub fn outcome(&self, max_wait: Duration) -> Result<Option<Outcome>> {
        let mut state = self.state.lock();
        let has_rows = self.wait(&mut state, max_wait)?;
        Ok(has_rows.and(state.outcome.clone()))
    }

    /// Whether a chunk waits or the rows have ended; `None` if neither within `max_wait`.
    pub fn has_next(&self, max_wait: Duration) -> Result<Option<bool>> {
        self.ask_for_more(&mut self.state.lock(), max_wait)
    }

    pub fn next(&self, max_wait: Duration) -> Result<Option<Next>> {
        let mut state = self.state.lock();
        let has_next = self.ask_for_more(&mut state, max_wait)?;
        match state.chunks.front() {
            Some(Chunk::Slice(slice)) => Ok(Some(Next::Slice([
                slice.cells.len(),
                slice.bytes.len(),
                slice.units.len(),
            ]))),
            Some(Chunk::Arrow(_)) => Err(Error::new(
                ErrorKind::Misuse,
                "This result is being read as Arrow",
            )),
            None => Ok(has_next.map(|_| Next::End)),
        }
    }

    fn ask_for_more(&self, state: &mut Locked, max_wait: Duration) -> Result<Option<bool>> {
        if state.read_bytes > 0 && !state.wants_more {
            state.wants_more = true;
            self.for_task.notify_one();
        }
        self.wait(state, max_wait)
    }

    fn wait(&self, state: &mut Locked, max_wait: Duration) -> Result<Option<bool>> {
        let is_idle = |state: &mut State| state.chunks.is_empty() && state.end.is_none();
        self.for_reader.wait_while_for(state, is_idle, max_wait);
        match (state.chunks.front(), &state.end) {
            (Some(_), _) => Ok(Some(true)),
            (None, Some(end)) => end.clone().map(|()| Some(false)),
            (None, None) => Ok(None),
        }
    }

    /// Hands the waiting chunk, if any, to `read`, which may move its rows out.
    pub fn take<T>(&self, read: impl FnOnce(&mut Chunk) -> T) -> Option<T> {
        let mut chunk = self.state.lock().chunks.pop_front()?;
        let size = chunk.size();
        let value = read(&mut chunk);
        let mut state = self.state.lock();
        let (was_low, had_room) = (state.is_low(), state.has_earned_room());
        state.read_bytes = state.read_bytes.saturating_add(size.max(1));
        state.queued_bytes = state.queued_bytes.saturating_sub(size);
        if let Chunk::Slice(slice) = chunk
            && state.end.is_none()
            && size < QUEUED_BYTES
        {
            state.spare.push(slice);
        }
        if (state.is_low() && !was_low) || (state.has_earned_room() && !had_room) {
            drop(state);
            self.for_task.notify_one();
        }
        Some(value)
    }
}

impl State {
    /// While memory is scarce, a result that is hardly read gets little ahead of its reader.
    fn has_earned_room(&self) -> bool {
        self.queued_bytes <= self.read_bytes / 4
    }

    /// The task sleeps until then, so that it is not woken for every slice.
    fn is_low(&self) -> bool {
        self.queued_bytes <= QUEUED_BYTES / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_earns_room_by_being_read() {
        let queue = ResultQueue::default();
        let push = || {
            queue.push(Chunk::Slice(Slice {
                bytes: vec![0; 1000],
                ..Slice::default()
            }))
        };
        let has_room = || queue.state.lock().has_earned_room();
        assert!(has_room());
        for _ in 0..4 {
            push();
            assert!(!has_room());
            queue.take(|_| ()).unwrap();
            assert!(has_room());
        }
        push();
        assert!(has_room());
    }
}
