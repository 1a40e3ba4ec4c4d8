//! The bounded queue between the task that fetches a result and the thread that reads it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::Notify;

use crate::batch::{Layout, Slice};
use crate::error::{Error, Result};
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

#[derive(Default)]
pub struct ResultQueue {
    state: Mutex<State>,
    for_reader: Condvar,
    for_task: Notify,
    heartbeat: Notify,
}

#[derive(Default)]
struct State {
    outcome: Option<Outcome>,
    slices: VecDeque<Slice>,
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

    /// Waits for room, then gives a slice to fill.
    pub async fn vacancy(&self) -> Slice {
        if is_memory_scarce() {
            self.until(State::has_earned_room).await;
        }
        if self.state.lock().queued_bytes >= QUEUED_BYTES {
            self.until(State::is_low).await;
        }
        self.state.lock().spare.pop().unwrap_or_default()
    }

    pub fn push(&self, slice: Slice) {
        let mut state = self.state.lock();
        if state.end.is_none() {
            state.queued_bytes += slice.size();
            state.slices.push_back(slice);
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
        let next = self.wait(&mut state, max_wait)?;
        Ok(next.and(state.outcome.clone()))
    }

    pub fn next(&self, max_wait: Duration) -> Result<Option<Next>> {
        let mut state = self.state.lock();
        if state.read_bytes > 0 && !state.wants_more {
            state.wants_more = true;
            self.for_task.notify_one();
        }
        self.wait(&mut state, max_wait)
    }

    fn wait(&self, state: &mut MutexGuard<'_, State>, max_wait: Duration) -> Result<Option<Next>> {
        let is_idle = |state: &mut State| state.slices.is_empty() && state.end.is_none();
        self.for_reader.wait_while_for(state, is_idle, max_wait);
        match (state.slices.front(), &state.end) {
            (Some(slice), _) => Ok(Some(Next::Slice([
                slice.cells.len(),
                slice.bytes.len(),
                slice.units.len(),
            ]))),
            (None, Some(end)) => end.clone().map(|()| Some(Next::End)),
            (None, None) => Ok(None),
        }
    }

    /// Hands the waiting slice, if any, to `read`.
    pub fn take<T>(&self, read: impl FnOnce(&Slice) -> T) -> Option<T> {
        let slice = self.state.lock().slices.pop_front()?;
        let value = read(&slice);
        let mut state = self.state.lock();
        let (was_low, had_room) = (state.is_low(), state.has_earned_room());
        state.read_bytes = state.read_bytes.saturating_add(slice.size().max(1));
        state.queued_bytes = state.queued_bytes.saturating_sub(slice.size());
        if state.end.is_none() && slice.size() < QUEUED_BYTES {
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
            queue.push(Slice {
                bytes: vec![0; 1000],
                ..Slice::default()
            })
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
