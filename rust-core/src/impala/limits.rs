//! Whether an Impala query that failed runs again, and with how much memory.

const RESERVATION: &str =
    "minimum memory reservation is greater than memory available to the query";

/// The rejections of a limit that is more than a pool or a host has.
const TOO_HIGH: &str = "request memory needed";

/// A higher limit does not cure these, though some of them quote "Memory limit exceeded".
const INCURABLE: &[&str] = &[
    "failed to get minimum memory reservation",
    "increase the buffer_pool_limit",
    "greater than pool max mem resources",
    TOO_HIGH,
    "queue full, limit=",
    "disabled by requests limit",
    "disabled by pool max mem resources",
    "invalid pool config",
    "memory pressure in admissiond",
    "admission for query exceeded timeout",
    "increase the max_row_size",
    "memory allocation of",
    "unexpected error allocating",
    // These quote the SQL, which may hold any text.
    "analysisexception: ",
    "parseexception: ",
];

pub struct Rules {
    /// Texts that mean a lack of memory.
    pub texts: Vec<String>,
    pub multiple: u64,
    pub max_bytes: u64,
    pub max_retries: usize,
}

/// The limits that one query's attempts ran under.
#[derive(Default)]
pub struct Attempts {
    pub limits: Vec<u64>,
}

impl Attempts {
    /// Notes a failure under the limit `sent` (0 is none), and gives the next limit, if any.
    pub fn next_limit(&mut self, error: &str, sent: u64, rules: &Rules) -> Option<u64> {
        let error = error.to_lowercase();
        // The server rounds what it states.
        let stated = stated_limit(&error).filter(|stated| stated.abs_diff(sent) > sent / 100);
        let last = stated.unwrap_or(sent);
        let earlier = self.limits.last().copied();
        self.limits.push(last);
        let reservation = stated_reservation(&error);
        let was_clamped = earlier.is_some_and(|earlier| {
            last <= earlier || reservation.is_some_and(|minimum| minimum < sent)
        });
        // A rejection shows that the pool has a limit, though not which.
        if (last == 0 && reservation.is_none())
            || was_clamped
            || self.limits.len() > rules.max_retries
            || !is_curable(&error, rules)
        {
            return None;
        }
        let minimum = reservation.or_else(|| stated_to_spill(&error)).unwrap_or(0);
        // The new plan may need a little more than the old one.
        let wanted = last
            .saturating_mul(rules.multiple)
            .max(minimum.saturating_add(minimum / 10));
        Some(wanted.min(rules.max_bytes)).filter(|&next| next > last && next >= minimum)
    }
}

pub fn is_limit_too_high(error: &str) -> bool {
    error.contains(TOO_HIGH)
}

fn is_curable(error: &str, rules: &Rules) -> bool {
    let binds_elsewhere =
        error.contains("adjust the ") && !error.contains("adjust the mem_limit option");
    let recognised = if error.contains(RESERVATION) {
        !binds_elsewhere
    } else {
        rules
            .texts
            .iter()
            .any(|text| error.contains(&text.to_lowercase()))
    };
    recognised && !INCURABLE.iter().any(|text| error.contains(text)) && !is_process_limit(error)
}

fn is_process_limit(error: &str) -> bool {
    let has_process_tree = error.lines().any(|line| line.starts_with("process:"));
    let Some(headroom) = after(error, "memory left in process limit: ") else {
        // Before 2.9 the one tree is that of the limit that was hit.
        return has_process_tree;
    };
    let wanted = after(error, "could not allocate ")
        .and_then(size)
        .unwrap_or(0);
    let is_short =
        headroom.starts_with('-') || size(headroom).is_some_and(|headroom| headroom < wanted);
    (has_process_tree && is_short) || !error.contains("memory left in query limit")
}

/// The query's own line comes before the process's tree, which lists other queries too.
fn stated_limit(error: &str) -> Option<u64> {
    let own = error.lines().find(|line| line.starts_with("query("))?;
    size(after(own, " limit=")?)
}

fn stated_reservation(error: &str) -> Option<u64> {
    size(after(after(error, RESERVATION)?, "at least ")?)
}

/// It covers one operator only, so the query may fail above it.
fn stated_to_spill(error: &str) -> Option<u64> {
    size(after(
        error,
        "minimum required memory to spill this operator is ",
    )?)
}

fn after<'a>(text: &'a str, marker: &str) -> Option<&'a str> {
    Some(text.split_once(marker)?.1)
}

/// Reads the `1.50 gb` that `text` starts with.
fn size(text: &str) -> Option<u64> {
    let mut words = text.split_whitespace();
    let number: f64 = words.next()?.parse().ok()?;
    let unit = words.next()?.trim_end_matches(['.', ',']);
    let power = ["b", "kb", "mb", "gb", "tb"]
        .iter()
        .position(|known| *known == unit)?;
    Some((number * 1024f64.powi(power as i32)) as u64)
}

/// A limit as Impala prints it; 0 is one that was left to the pool.
pub fn pretty(bytes: u64) -> String {
    match bytes as f64 / f64::from(1 << 20) {
        0.0 => "the pool's limit".to_owned(),
        megabytes if megabytes < 1024.0 => format!("{megabytes:.2} MB"),
        megabytes => format!("{:.2} GB", megabytes / 1024.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MB: u64 = 1 << 20;

    fn rules() -> Rules {
        Rules {
            texts: vec!["Memory limit exceeded".into()],
            multiple: 2,
            max_bytes: 1000 * MB,
            max_retries: 3,
        }
    }

    fn exceeded(limit: &str) -> String {
        format!(
            "MEMORY LIMIT EXCEEDED: x could not allocate 8.00 MB without exceeding limit.\nMemory left in process limit: 9.00 GB\nMemory left in query limit: 0\nQuery(1:2): memory limit exceeded. Limit={limit} Reservation=0 ReservationLimit=1.00 MB"
        )
    }

    fn first(error: &str, sent: u64) -> Option<u64> {
        Attempts::default()
            .next_limit(error, sent * MB, &rules())
            .map(|next| next / MB)
    }

    #[test]
    fn the_limit_is_multiplied_up_to_the_cap_and_the_count() {
        let chain = |start: u64| {
            let mut attempts = Attempts::default();
            let next = |sent: &u64| {
                attempts
                    .next_limit("Memory limit exceeded", sent * MB, &rules())
                    .map(|next| next / MB)
            };
            std::iter::successors(Some(start), next).collect::<Vec<_>>()
        };
        assert_eq!(chain(100), [100, 200, 400, 800]);
        assert_eq!(chain(400), [400, 800, 1000]);
        assert_eq!(chain(0), [0]);
    }

    #[test]
    fn the_limit_that_the_error_states_is_the_last_one() {
        assert_eq!(first(&exceeded("300.00 MB"), 0), Some(600));
        assert_eq!(
            first(
                "Memory Limit Exceeded\nQuery(1:2) Limit: memory limit exceeded. Limit=50.00 MB Consumption=51.00 MB",
                0
            ),
            Some(100)
        );
    }

    #[test]
    fn a_limit_that_the_pool_clamps_ends_the_retries() {
        let mut attempts = Attempts::default();
        assert_eq!(
            attempts.next_limit(&exceeded("100.00 MB"), 100 * MB, &rules()),
            Some(200 * MB)
        );
        assert_eq!(
            attempts.next_limit(&exceeded("100.00 MB"), 200 * MB, &rules()),
            None
        );
    }

    #[test]
    fn a_stated_minimum_is_met_with_a_margin() {
        let rejected = |advice: &str| {
            format!("Rejected query from pool p: {RESERVATION} for buffer reservations. {advice}")
        };
        assert_eq!(
            first(&rejected("Set mem_limit to at least 500.00 MB."), 10),
            Some(550)
        );
        assert_eq!(
            first(
                &rejected("Adjust the MEM_LIMIT option to allow it to be at least 11.00 MB. See"),
                10
            ),
            Some(20)
        );
        assert_eq!(
            first(
                &rejected("Adjust the pool's max to allow it to be at least 11.00 MB."),
                10
            ),
            None
        );
        assert_eq!(
            first(&rejected("Set mem_limit to at least 2.00 GB."), 10),
            None
        );
    }

    #[test]
    fn what_more_memory_cannot_cure_fails_at_once() {
        let process =
            exceeded("100.00 MB").replace("9.00 GB", "1.00 MB") + "\nProcess: Limit=9.00 GB";
        for error in [
            &process,
            "Memory Limit Exceeded\nProcess: memory limit exceeded. Limit=9.00 GB",
            "Memory limit exceeded\nMemory left in process limit: 1.00 GB\nQuery(1:2): Total=5",
            "Failed to get minimum memory reservation of 1.00 MB: Memory limit exceeded",
            "Syntax error",
        ] {
            assert_eq!(first(error, 100), None, "{error}");
        }
    }
}
