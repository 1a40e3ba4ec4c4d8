//! Where one execution's time went.

use std::fmt;
use std::time::Duration;

/// An execution's costs so far. They hold no SQL and no secret.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The server's, once it has been asked for.
    pub query_id: Option<String>,
    /// The `host:port` of the last attempt.
    pub server: Option<String>,
    /// From sending the statement until the server had accepted it. Spark accepts before it compiles.
    pub compiling: Duration,
    /// From then until it had ended or had rows.
    pub running: Duration,
    /// From the call until there were rows to read.
    pub to_first_row: Option<Duration>,
    /// How long the application was blocked in this statement.
    pub waiting_for_server: Duration,
    /// How long fetching stood still because the application had not read on.
    pub waiting_for_application: Duration,
    /// Those that were fetched, or else changed.
    pub rows: u64,
    /// The size of the server's replies, before any compression or encryption.
    pub bytes: u64,
    /// Calls that were under way together count as one.
    pub round_trips: u64,
    /// The attempts after the first, on another server or with more memory.
    pub retries: u64,
    /// The limit in bytes of each attempt that had one of its own, on Impala.
    pub memory_limits: Vec<u64>,
}

/// One line of `key=value`, for a log.
impl fmt::Display for Statistics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millis = |time: Duration| format!("{:.1}", time.as_secs_f64() * 1000.0);
        let limits = Vec::from_iter(self.memory_limits.iter().map(u64::to_string));
        let fields = [
            ("query_id", self.query_id.clone()),
            ("server", self.server.clone()),
            ("compile_ms", Some(millis(self.compiling))),
            ("run_ms", Some(millis(self.running))),
            ("first_row_ms", self.to_first_row.map(millis)),
            ("server_wait_ms", Some(millis(self.waiting_for_server))),
            (
                "application_wait_ms",
                Some(millis(self.waiting_for_application)),
            ),
            ("rows", Some(self.rows.to_string())),
            ("bytes", Some(self.bytes.to_string())),
            ("round_trips", Some(self.round_trips.to_string())),
            ("retries", Some(self.retries.to_string())),
            (
                "memory_limits",
                (!limits.is_empty()).then(|| limits.join(",")),
            ),
        ];
        let pairs = fields
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key}={}", value?)));
        out.write_str(&Vec::from_iter(pairs).join(" "))
    }
}
