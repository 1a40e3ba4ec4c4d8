//! Keeps fetches in flight and hands their replies over in order.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ping::keep_alive;
use super::{Operation, status};
use crate::batch::Column;
use crate::error::{Error, ErrorKind, Result};
use crate::policy::{FetchOptions, FetchWindow, poll_pause};
use crate::transport::{CallOptions, Pending, ReplyBudget, Response, is_memory_scarce};
use crate::wire::{FetchResults, RowSet, orientation, status_code};

const ROWS: i16 = 0;
/// After this long without a fetch, a reader that is still at work causes one.
const QUIET: Duration = Duration::from_millis(500);

/// One reply's rows.
pub struct RowBatch {
    /// Its first `wanted` rows are the application's.
    pub response: Response<RowSet>,
    pub wanted: usize,
    pub is_last: bool,
}

pub struct Fetcher {
    operation: Arc<Operation>,
    window: FetchWindow,
    in_flight: VecDeque<(Pending<FetchResults>, FetchResults)>,
    /// A reply that was read while the operation's end, and so its format, may have been unknown,
    /// and whether the server has no more.
    arrived: Option<(Response<RowSet>, bool)>,
    ready: Option<RowBatch>,
    orientation: i32,
    budget: ReplyBudget,
    last_sent: Instant,
}

impl Fetcher {
    pub fn new(operation: Arc<Operation>, fetch_options: FetchOptions) -> Self {
        let config = &operation.session.route.config;
        let mut window = FetchWindow::new(fetch_options, config.reply_limit(), !config.is_http());
        window.set_round_trip(operation.session.rpc.round_trip());
        Self {
            window,
            operation,
            in_flight: VecDeque::new(),
            arrived: None,
            ready: None,
            orientation: orientation::NEXT,
            budget: ReplyBudget::default(),
            last_sent: Instant::now(),
        }
    }

    pub fn rewound(self) -> Self {
        Self {
            orientation: orientation::FIRST,
            ..self
        }
    }

    pub fn set_fetch_size(&mut self, rows: Option<u64>) {
        self.window.fetch_options.fetch_size = rows;
    }

    pub fn is_idle(&self) -> bool {
        self.ready.is_none() && self.arrived.is_none() && self.in_flight.is_empty()
    }

    /// Rows of a known width can be asked for in larger fetches.
    pub(super) fn set_columns(&mut self, columns: &[Column]) {
        let widths = columns.iter().map(Column::max_bytes);
        self.window.set_max_row_bytes(widths.sum());
    }

    /// Sends as many fetches as the pace allows.
    pub fn top_up(&mut self) {
        self.window.is_memory_scarce = is_memory_scarce();
        while let Some(rows) = self.window.next_fetch() {
            self.send(rows);
        }
    }

    /// Only a fetch resets an operation's idle timer, so this asks for one row more.
    pub fn keep_alive(&mut self) {
        if self.last_sent.elapsed() < QUIET {
            return;
        }
        match self.window.extra_fetch() {
            Some(rows) => self.send(rows),
            None => keep_alive(&self.operation.session),
        }
    }

    fn send(&mut self, rows: u64) {
        let session = &self.operation.session;
        let request = FetchResults {
            operation: self.operation.handle.clone(),
            orientation: std::mem::replace(&mut self.orientation, orientation::NEXT),
            max_rows: session.cache.fetch_limit.clamp(rows),
            fetch_type: ROWS,
        };
        let options = CallOptions {
            held_for: session.server.fetch_hold(),
            budget: Some(self.budget.clone()),
            on_its_way: None,
        };
        self.in_flight
            .push_back((session.rpc.call_with(&request, options), request));
        self.last_sent = Instant::now();
    }

    /// The rest of the result, whose bytes are taken from `room`.
    pub async fn read_all(mut self, room: &mut usize) -> Result<Vec<RowBatch>> {
        let mut all: Vec<RowBatch> = Vec::new();
        while all.last().is_none_or(|rows| !rows.is_last) {
            let rows = self.next().await?;
            *room = room.checked_sub(rows.response.size).ok_or_else(|| {
                let message = "The results to hold exceed thrift.client.max.message.size; \
                               run a large query last, or in a call of its own";
                Error::new(ErrorKind::Limit, message)
            })?;
            all.push(rows);
        }
        Ok(all)
    }

    /// Reads the fetches that were sent ahead of the operation's end; true if one had a result.
    pub(super) async fn found_early(&mut self) -> Result<bool> {
        while self.arrived.is_none() && !self.in_flight.is_empty() {
            self.arrived = self.receive().await.map_err(status::after_start)?;
        }
        Ok(self.arrived.is_some())
    }

    /// The next reply that has rows or is the last. After an error nothing more may be read: Hive
    /// goes on serving rows, with a gap.
    pub async fn next(&mut self) -> Result<RowBatch> {
        self.await_ready().await?;
        Ok(self.ready.take().expect("a reply is ready"))
    }

    pub async fn is_empty(&mut self) -> Result<bool> {
        self.await_ready().await?;
        Ok(self.ready.as_ref().is_some_and(|rows| rows.wanted == 0))
    }

    async fn await_ready(&mut self) -> Result<()> {
        let (started, mut asked) = (Instant::now(), None::<Instant>);
        while self.ready.is_none() {
            self.found_early().await?;
            if let Some((response, is_end)) = self.arrived.take() {
                self.ready = self.counted(response, is_end)?;
                // An empty batch is an answer, and no reason to pause.
                asked = None;
                continue;
            }
            if let Some(asked) = asked {
                tokio::time::sleep(poll_pause(started.elapsed(), asked.elapsed())).await;
            }
            asked = Some(Instant::now());
            self.top_up();
        }
        Ok(())
    }

    /// `None` when the server had nothing yet.
    async fn receive(&mut self) -> Result<Option<(Response<RowSet>, bool)>> {
        let Some((mut pending, request)) = self.in_flight.pop_front() else {
            return Ok(None);
        };
        let session = &self.operation.session;
        self.budget.await_next();
        let response = pending.response().await?;
        self.operation.monitor.received(&response);
        let Response {
            reply,
            size,
            service,
            trip,
            reservation,
        } = response;
        let mut reply = match session.checked(reply) {
            Ok(reply) if reply.status.code != status_code::STILL_EXECUTING => reply,
            Err(error) if session.cache.fetch_limit.learn(&error, request.max_rows) => {
                self.window.answered(0, size);
                // The fetches behind a refused rewind read on from the old place.
                if request.orientation == orientation::FIRST {
                    self.orientation = orientation::FIRST;
                    for _ in self.in_flight.drain(..) {
                        self.budget.await_next();
                        self.window.answered(0, 0);
                    }
                }
                return Ok(None);
            }
            Err(error) if self.window.received() > 0 || !status::is_too_early(&error) => {
                return Err(error);
            }
            _ => {
                self.window.answered(0, size);
                return Ok(None);
            }
        };
        let set = reply.rows.take().unwrap_or_default();
        self.window.timed(session.rpc.round_trip(), service);
        let is_end = session.server.is_last(&reply, set.rows());
        if set.rows() == 0 && !is_end {
            self.window.answered(0, size);
            return Ok(None);
        }
        let response = Response {
            reply: set,
            size,
            service,
            trip,
            reservation,
        };
        Ok(Some((response, is_end)))
    }

    /// `None` for a batch of Arrow without rows, which more may follow.
    fn counted(
        &mut self,
        mut response: Response<RowSet>,
        is_end: bool,
    ) -> Result<Option<RowBatch>> {
        let sent_bytes = response.size;
        if let Some(format) = self.operation.arrow_format.get() {
            let limit = self.operation.session.route.config.reply_limit();
            (response.reply, response.size) = format.unpack(&response.reply, limit)?;
            self.window.saw_whole_batch(response.reply.rows());
        }
        let wanted = self.window.answered(response.reply.rows(), sent_bytes);
        let is_last = is_end || self.window.rows_wanted() == 0;
        Ok((wanted > 0 || is_last).then_some(RowBatch {
            response,
            wanted,
            is_last,
        }))
    }
}
