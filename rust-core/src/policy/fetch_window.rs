//! How many rows to ask for next, and how many fetches to keep in flight.

use std::collections::VecDeque;
use std::time::Duration;

/// Nothing is known of the first rows, and each may hold a megabyte. The second fetch is there to
/// find the end of a short result.
const OPENING_ROWS: [u64; 2] = [16, 4];
/// Far away, a few more calls cost less than a third round trip for a page of rows.
const FAR_OPENING_ROWS: [u64; 4] = [16, 32, 64, 4];
/// Under a lower limit on replies, those could fail on rows that the usual opening takes.
const FAR_OPENING_LIMIT: usize = 1 << 30;
/// Hive's cap.
const MAX_ROWS: u64 = 10_000;
/// Rows may widen at any time, and a server builds a reply whole in its memory. This is what
/// Apache's driver asks for, and so what servers are sized for.
const USUAL_ROWS: u64 = 1000;
/// Without pipelining a fetch costs a round trip, and past [`FAR`] that outweighs the fetch itself.
const FAR_ROWS: u64 = 2500;
/// A round trip above this outweighs the work of a call.
pub const FAR: Duration = Duration::from_millis(5);
/// The rows in flight are at most this many times those seen, which bounds a wrong guess of width.
const GROWTH: u64 = 512;
const BYTES_IN_FLIGHT: usize = 16 << 20;
/// While memory is scarce, a result has this much in flight, and a share of what it has had.
const FRUGAL_BYTES: usize = 128 << 10;
const FRUGAL_SHARE: u64 = 4;
const REPLIES_PER_BUDGET: usize = 6;
/// Replies that stay in a core's cache are quicker for both sides.
const PIPELINED_REPLY_BYTES: usize = 512 << 10;
/// One reply is being decoded, one is on the wire, and the server is working on one.
const MIN_DEPTH: usize = 3;
const MAX_DEPTH: usize = 128;

/// What the application asked of a result.
#[derive(Clone, Copy, Debug, Default)]
pub struct FetchOptions {
    pub fetch_size: Option<u64>,
    pub max_rows: Option<u64>,
    /// Whether the rows are known to be short.
    pub narrow: bool,
}

pub struct FetchWindow {
    pub fetch_options: FetchOptions,
    pub is_memory_scarce: bool,
    budget: usize,
    reply_bytes: usize,
    in_flight: VecDeque<u64>,
    /// Whether a fetch has been sent since the last reply.
    is_refilling: bool,
    received: u64,
    row_bytes: usize,
    /// The fetches that the server can answer during a round trip.
    during_trip: usize,
    pipelining: bool,
    is_far: bool,
    may_open_wide: bool,
    /// If the columns' types set a limit.
    max_row_bytes: Option<usize>,
    /// The most rows in a reply so far, from a server that ignores how many are asked for.
    batch_rows: Option<u64>,
}

impl FetchWindow {
    /// Without `pipelining`, every fetch costs a round trip, so each is as large as it may be.
    pub fn new(fetch_options: FetchOptions, reply_limit: usize, pipelining: bool) -> Self {
        let budget = BYTES_IN_FLIGHT.min(reply_limit / 4);
        let share = budget / REPLIES_PER_BUDGET;
        Self {
            fetch_options,
            is_memory_scarce: false,
            budget,
            reply_bytes: if pipelining {
                share.min(PIPELINED_REPLY_BYTES)
            } else {
                share
            },
            in_flight: VecDeque::new(),
            is_refilling: false,
            received: 0,
            row_bytes: 1,
            during_trip: 0,
            pipelining,
            is_far: false,
            may_open_wide: pipelining && reply_limit >= FAR_OPENING_LIMIT,
            max_row_bytes: None,
            batch_rows: None,
        }
    }

    /// The size of the fetch to send now, if any. It counts as sent.
    pub fn next_fetch(&mut self) -> Option<u64> {
        let asked: u64 = self.in_flight.iter().sum();
        let rows = if self.received == 0 {
            let is_chosen = self.fetch_options.fetch_size.is_some() || self.fetch_options.narrow;
            let opening: &[u64] = match self.is_far && self.may_open_wide && !is_chosen {
                true => &FAR_OPENING_ROWS,
                false => &OPENING_ROWS,
            };
            let opening = *opening.get(self.in_flight.len())?;
            let known = self.fetch_options.narrow.then_some(MAX_ROWS);
            self.fetch_options.fetch_size.or(known).unwrap_or(opening)
        } else {
            let affordable = (self.budget / self.row_bytes) as u64;
            let earned = match self.is_memory_scarce {
                true => (FRUGAL_BYTES / self.row_bytes) as u64 + self.received / FRUGAL_SHARE,
                false => u64::MAX,
            };
            let allowed = affordable
                .min(earned)
                .min(self.received.saturating_mul(GROWTH));
            let share = ((self.reply_bytes / self.row_bytes) as u64).min(allowed / 2);
            let share = share.clamp(1, MAX_ROWS);
            let rows = self.fixed_rows().unwrap_or(share.min(self.safe_rows()));
            let pieces = self.pieces(share, rows);
            let depth = (MIN_DEPTH * pieces + self.during_trip).min(MAX_DEPTH);
            // The pieces go out together, which wakes the server and this thread less often.
            let room = if self.is_refilling { 1 } else { pieces };
            let is_full = self.in_flight.len() + room > depth || asked + rows > allowed;
            if is_full && !self.in_flight.is_empty() {
                return None;
            }
            rows
        };
        let rows = rows.min(self.rows_wanted().saturating_sub(asked));
        (rows > 0).then(|| self.in_flight.push_back(rows))?;
        self.is_refilling = true;
        Some(rows)
    }

    /// One row beyond the pace, unless all that is wanted has been asked for, or a whole batch
    /// would come. It counts as sent.
    pub fn extra_fetch(&mut self) -> Option<u64> {
        let has_more = self.rows_wanted() > self.in_flight.iter().sum();
        (has_more && self.batch_rows.is_none()).then(|| self.in_flight.push_back(1))?;
        Some(1)
    }

    /// Kyuubi answers each fetch with one batch of Arrow, so each counts as the largest.
    pub fn saw_whole_batch(&mut self, rows: usize) {
        self.batch_rows = self.batch_rows.max(Some(rows.max(1) as u64));
    }

    fn fixed_rows(&self) -> Option<u64> {
        self.batch_rows.or(self.fetch_options.fetch_size)
    }

    pub fn set_max_row_bytes(&mut self, bytes: Option<usize>) {
        self.max_row_bytes = bytes;
    }

    /// The largest fetch that stays bearable however the rows change.
    fn safe_rows(&self) -> u64 {
        let unknown = match self.pipelining {
            _ if self.fetch_options.narrow => MAX_ROWS,
            false if self.is_far => FAR_ROWS,
            _ => USUAL_ROWS,
        };
        let known = self.max_row_bytes.map(|bytes| self.budget / bytes.max(1));
        unknown.max(known.unwrap_or(0) as u64)
    }

    /// How many fetches of `rows` stand in for one of `share`. Their number grows with the rows
    /// seen, since those past a short result's end are wasted.
    fn pieces(&self, share: u64, rows: u64) -> usize {
        match self.pipelining && self.fixed_rows().is_none() {
            true => (share / rows).min(self.received / rows).max(1) as usize,
            false => 1,
        }
    }

    /// Notes the oldest fetch's reply, and says how many of its rows the application wants.
    pub fn answered(&mut self, rows: usize, bytes: usize) -> usize {
        self.in_flight.pop_front();
        self.is_refilling = false;
        if rows > 0 {
            // Wider rows count at once, narrower ones by degrees.
            self.row_bytes = bytes.div_ceil(rows).max(self.row_bytes / 2).max(1);
        }
        let wanted = self.rows_wanted().min(rows as u64);
        self.received += wanted;
        wanted as usize
    }

    /// Keeps enough in flight that the server, which takes `service` for a fetch, never waits.
    pub fn timed(&mut self, round_trip: Duration, service: Duration) {
        let during_trip = round_trip.as_micros() / service.as_micros().max(1);
        self.during_trip = during_trip.min(MAX_DEPTH as u128) as usize;
        self.set_round_trip(round_trip);
    }

    pub fn set_round_trip(&mut self, round_trip: Duration) {
        self.is_far = round_trip > FAR;
    }

    pub fn received(&self) -> u64 {
        self.received
    }

    pub fn rows_wanted(&self) -> u64 {
        self.fetch_options.max_rows.unwrap_or(u64::MAX) - self.received
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn window(fetch_options: FetchOptions) -> FetchWindow {
        FetchWindow::new(fetch_options, 1 << 30, true)
    }

    fn fetches(window: &mut FetchWindow) -> Vec<u64> {
        std::iter::from_fn(|| window.next_fetch()).collect()
    }

    /// Answers every fetch in full, `rounds` times, and gives the fetches then in flight.
    fn settled(window: &mut FetchWindow, row_bytes: usize, rounds: usize) -> Vec<u64> {
        for _ in 0..rounds {
            for rows in fetches(window) {
                window.answered(rows as usize, rows as usize * row_bytes);
            }
        }
        fetches(window)
    }

    #[test]
    fn whole_batches_in_flight_keep_to_the_budget() {
        let one_row = FetchOptions {
            fetch_size: Some(1),
            ..FetchOptions::default()
        };
        let mut window = FetchWindow::new(one_row, 1 << 30, true);
        window.timed(Duration::from_secs(1), Duration::from_millis(1));
        window.next_fetch();
        window.saw_whole_batch(1000);
        window.answered(1000, 4_000_000);
        assert_eq!(std::iter::from_fn(|| window.next_fetch()).count(), 4);
        assert_eq!(window.extra_fetch(), None);
    }

    #[test]
    fn rows_of_a_known_width_reach_the_servers_cap_after_two_rounds() {
        assert_eq!(fetches(&mut window(FetchOptions::default())), [16, 4]);
        let mut window = window(FetchOptions::default());
        window.set_max_row_bytes(Some(80));
        assert_eq!(settled(&mut window, 50, 2), [10_000; 3]);
    }

    #[test]
    fn while_memory_is_scarce_a_result_earns_its_fetches_by_being_read() {
        let mut window = window(FetchOptions::default());
        window.is_memory_scarce = true;
        let early: u64 = settled(&mut window, 200, 1).iter().sum();
        assert!(early * 200 < 2 * FRUGAL_BYTES as u64, "{early}");
        window.answered(1000, 200_000);
        window.in_flight.clear();
        window.received = 100_000;
        assert_eq!(fetches(&mut window), [1000; 6]);
    }

    #[test]
    fn rows_that_may_widen_come_in_more_fetches_of_the_usual_size() {
        assert_eq!(
            settled(&mut window(FetchOptions::default()), 50, 1),
            [1000; 3]
        );
        assert_eq!(
            settled(&mut window(FetchOptions::default()), 50, 3),
            [1000; 30]
        );
    }

    #[test]
    fn the_fetches_that_stand_in_for_a_large_one_go_out_together() {
        let mut window = window(FetchOptions::default());
        settled(&mut window, 128, 4);
        let sent = [(); 8].map(|()| {
            window.answered(1000, 128_000);
            fetches(&mut window).len()
        });
        assert_eq!(sent, [0, 0, 0, 4, 0, 0, 0, 4]);
    }

    #[test]
    fn without_pipelining_only_a_far_server_is_asked_for_more() {
        for (round_trip, rows) in [(1, 1000), (20, 2500)] {
            let mut window = FetchWindow::new(FetchOptions::default(), 1 << 30, false);
            window.timed(Duration::from_millis(round_trip), Duration::from_secs(1));
            assert_eq!(settled(&mut window, 50, 3), [rows; 3]);
        }
    }

    #[test]
    fn wide_rows_stay_under_the_budget_however_far_the_server_is() {
        let mut window = window(FetchOptions::default());
        window.timed(Duration::from_secs(1), Duration::ZERO);
        let rows: u64 = settled(&mut window, 1 << 20, 5).iter().sum();
        assert_eq!(rows, 16);
    }

    #[test]
    fn a_row_above_the_budget_is_fetched_alone() {
        assert_eq!(
            settled(&mut window(FetchOptions::default()), 40 << 20, 3),
            [1]
        );
    }

    #[test]
    fn an_explicit_size_is_kept_and_the_depth_covers_the_round_trip() {
        let fetch_size = Some(50);
        let mut window = window(FetchOptions {
            fetch_size,
            ..FetchOptions::default()
        });
        window.timed(Duration::from_millis(20), Duration::from_millis(1));
        assert_eq!(settled(&mut window, 100, 1), [50; 23]);
    }

    #[test]
    fn nothing_is_asked_past_max_rows_and_a_long_batch_is_cut() {
        let max_rows = Some(18);
        let mut window = window(FetchOptions {
            max_rows,
            ..FetchOptions::default()
        });
        assert_eq!(fetches(&mut window), [16, 2]);
        assert_eq!(window.answered(30, 300), 18);
        assert_eq!(window.next_fetch(), None);
    }
}
