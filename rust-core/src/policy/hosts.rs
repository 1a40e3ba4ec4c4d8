//! Which host next, and what becomes of the statement that met a failure.

use std::time::Duration;

use crate::error::ErrorKind;
use crate::sql::Effect;

/// Hosts keep their order, except that those that failed within `memory` come last, the most
/// recent failure at the very end.
pub fn order_hosts<H>(
    hosts: &mut [H],
    memory: Duration,
    failed_ago: impl Fn(&H) -> Option<Duration>,
) {
    hosts.sort_by_cached_key(|host| {
        failed_ago(host)
            .filter(|ago| *ago < memory)
            .map(std::cmp::Reverse)
    });
}

/// A silent host may use only its share of the time that is left.
pub fn time_for_host(left: Duration, hosts_left: usize) -> Duration {
    left / hosts_left.clamp(1, u32::MAX as usize) as u32
}

/// Whether a server's refusal to open a session names something wrong in the URL, which neither
/// waiting nor another host would mend.
pub fn blames_the_url(refusal: &str) -> bool {
    /// Both parts stand on one line.
    const SIGNS: &[(&str, &str)] = &[
        ("Database ", " does not exist"),
        ("database \"", "\" does not exist"),
        ("Database '", "' not found"),
        ("NoSuchDatabaseException", ""),
        ("NoSuchNamespaceException", ""),
        ("CatalogNotFoundException", ""),
        ("[SCHEMA_NOT_FOUND]", ""),
        ("hive configuration ", " does not exist"),
        ("Cannot modify ", " at runtime"),
        ("Failed to validate proxy privilege", ""),
        ("is not authorized to delegate", ""),
    ];
    refusal.lines().any(|line| {
        let holds = |(first, then): &(&str, &str)| {
            line.find(first).is_some_and(|at| line[at..].contains(then))
        };
        SIGNS.iter().any(holds)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    RunAgain,
    /// The statement fails, as this kind of error.
    Fail(ErrorKind),
}

/// `may_repeat_read` holds when the application allows it and has seen no row.
pub fn recovery(failure: ErrorKind, effect: Effect, may_repeat_read: bool) -> Recovery {
    match (failure, effect) {
        (ErrorKind::NotExecuted, _) => Recovery::RunAgain,
        (ErrorKind::Broken, Effect::Reads) if may_repeat_read => Recovery::RunAgain,
        (ErrorKind::Broken, Effect::Reads) => Recovery::Fail(ErrorKind::ReadInterrupted),
        (ErrorKind::Broken | ErrorKind::Malformed, Effect::Session | Effect::Writes) => {
            Recovery::Fail(ErrorKind::OutcomeUnknown)
        }
        (other, _) => Recovery::Fail(other),
    }
}

#[cfg(test)]
mod tests {
    use super::Recovery::{Fail, RunAgain};
    use super::*;

    #[test]
    fn a_host_that_failed_lately_is_tried_last() {
        let mut hosts = [
            ("just now", Some(1)),
            ("earlier", Some(20)),
            ("long ago", Some(31)),
            ("never", None),
        ];
        order_hosts(&mut hosts, Duration::from_secs(30), |host| {
            host.1.map(Duration::from_secs)
        });
        assert_eq!(
            hosts.map(|host| host.0),
            ["long ago", "never", "earlier", "just now"]
        );
    }

    #[test]
    fn a_silent_host_leaves_time_for_the_others() {
        assert_eq!(
            time_for_host(Duration::from_secs(30), 3),
            Duration::from_secs(10)
        );
        assert_eq!(
            time_for_host(Duration::from_secs(20), 1),
            Duration::from_secs(20)
        );
    }

    #[test]
    fn a_missing_database_is_the_urls_fault_and_a_missing_metastore_is_not() {
        for refusal in [
            "Failed to open new session: Database absent does not exist",
            "Database does not exist: absent",
            "Database 'absent' not found",
            "[SCHEMA_NOT_FOUND] The schema `absent` cannot be found.",
            "Cannot modify a.b at runtime. It is not in list of params",
        ] {
            assert!(blames_the_url(refusal), "{refusal}");
        }
        for refusal in [
            "Could not connect to meta store using any of the URIs provided",
            "Database is starting\nFile /tmp/x does not exist",
            "Cannot open sessions on an inactive HS2 instance",
        ] {
            assert!(!blames_the_url(refusal), "{refusal}");
        }
    }

    #[test]
    fn only_what_never_ran_or_only_reads_is_run_again() {
        assert_eq!(
            recovery(ErrorKind::NotExecuted, Effect::Writes, false),
            RunAgain
        );
        assert_eq!(recovery(ErrorKind::Broken, Effect::Reads, true), RunAgain);
        assert_eq!(
            recovery(ErrorKind::Broken, Effect::Reads, false),
            Fail(ErrorKind::ReadInterrupted)
        );
        assert_eq!(
            recovery(ErrorKind::Broken, Effect::Writes, true),
            Fail(ErrorKind::OutcomeUnknown)
        );
        assert_eq!(
            recovery(ErrorKind::Broken, Effect::Session, true),
            Fail(ErrorKind::OutcomeUnknown)
        );
        assert_eq!(
            recovery(ErrorKind::Server, Effect::Reads, true),
            Fail(ErrorKind::Server)
        );
        assert_eq!(
            recovery(ErrorKind::Cancelled, Effect::Reads, true),
            Fail(ErrorKind::Cancelled)
        );
    }
}
