//! What only Impala's own calls tell: a failure's reason, a write's count, a query's profile and id.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, ErrorKind, Result};
use crate::session::status::{check, has_reason, starts_with_any};
use crate::session::{Operation, Session};
use crate::wire::{CloseImpalaOperation, FetchResults, GetRuntimeProfile, Map, orientation};

/// The most rows that the server keeps of a result that is to be read again.
pub struct ResultCache(AtomicU64);

impl Default for ResultCache {
    fn default() -> Self {
        Self(AtomicU64::new(100_000))
    }
}

impl ResultCache {
    pub(super) fn rows(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Session {
    /// Whether this is the refusal of a server that keeps fewer rows, which are asked for from now on.
    pub fn shrinks_cache(&self, error: &Error) -> bool {
        let most = error.message.split_once("exceeds Impala's maximum of ");
        let most = most.and_then(|(_, rest)| rest.split('.').next()?.parse().ok());
        most.is_some_and(|most| self.result_cache.0.fetch_min(most, Ordering::Relaxed) > most)
    }
}

impl Operation {
    /// 2.5 gives the reason only to a fetch. Up to 2.8, which limit was hit stands only in the log,
    /// and that is gone after the fetch.
    pub async fn explain_impala(&self, mut failure: Error) -> Error {
        let lacks_limit = |error: &Error| {
            error
                .message
                .to_lowercase()
                .contains("memory limit exceeded")
                && !error.message.contains("Memory left in")
        };
        if has_reason(&failure) && !lacks_limit(&failure) {
            return failure;
        }
        let log = self.log(true, 0).await.unwrap_or_default();
        self.forget_log_position();
        if !has_reason(&failure) {
            let fetch = FetchResults {
                operation: self.handle.clone(),
                orientation: orientation::NEXT,
                max_rows: 1,
                fetch_type: 0,
            };
            let fetched = self.session.rpc.call(&fetch).reply().await;
            let reason = fetched.ok().and_then(|reply| check(&reply.status).err());
            failure = reason
                .filter(|error| !is_about_handle(error))
                .unwrap_or(failure);
        }
        match log
            .iter()
            .position(|line| line.contains("Memory Limit Exceeded"))
        {
            Some(tree) if lacks_limit(&failure) => {
                failure.reworded(|why| format!("{why}\n{}", log[tree + 1..].join("\n")))
            }
            _ => failure,
        }
    }

    /// The handle's two halves, which Impala pads from 3.2 on.
    pub async fn impala_query_id(&self) -> Option<String> {
        let (&[high, low], []) = self.handle.id.guid.as_chunks() else {
            return None;
        };
        let (high, low) = (u64::from_le_bytes(high), u64::from_le_bytes(low));
        let width = if self.session.is_at_least(3, 2).await.unwrap_or(true) {
            16
        } else {
            1
        };
        Some(format!("{high:0width$x}:{low:0width$x}"))
    }

    pub async fn profile(&self) -> Result<String> {
        let request = GetRuntimeProfile {
            operation: self.handle.clone(),
            session: self.session.handle.clone(),
        };
        Ok(self.session.ask(&request).await?.text.unwrap_or_default())
    }

    /// The rows that a finished write has changed, if the server tells, and those that its table
    /// rejected. This closes the operation.
    pub async fn impala_counts(&self) -> Result<(Option<u64>, u64)> {
        self.save_log();
        let operation = self.handle.clone();
        match self.session.ask(&CloseImpalaOperation { operation }).await {
            Ok(closed) => {
                self.mark_closed();
                // Updating a row may delete it and write it anew, and that is one row.
                let counts = closed.changes.iter().flat_map(|changes| {
                    [Some(&changes.modified), changes.deleted.as_ref()]
                        .into_iter()
                        .flatten()
                });
                let total = |by_partition: &Map<i64>| {
                    let rows = by_partition.values().map(|&rows| rows.max(0) as u64);
                    rows.fold(0, u64::saturating_add)
                };
                let rejected = closed
                    .changes
                    .as_ref()
                    .and_then(|changes| changes.row_errors);
                Ok((
                    Some(counts.map(total).max().unwrap_or(0)),
                    rejected.unwrap_or(0).max(0) as u64,
                ))
            }
            Err(error) if error.kind == ErrorKind::Unsupported => {
                let profile = self.profile().await;
                self.close();
                let profile = profile?;
                Ok((
                    modified_rows(&profile),
                    total_of("NumRowErrors: ", &profile).unwrap_or(0),
                ))
            }
            Err(error) => Err(error),
        }
    }
}

/// Such an error says that the query is gone, not why it failed.
pub fn is_about_handle(error: &Error) -> bool {
    starts_with_any(
        error,
        &["Invalid query handle", "Invalid or unknown query handle"],
    )
}

/// From 2.8 to 3.2 the profile has a line for each partition.
fn modified_rows(profile: &str) -> Option<u64> {
    total_of("NumModifiedRows: ", profile).or_else(|| inserted_rows(lines_after_sql(profile)))
}

fn total_of(label: &str, profile: &str) -> Option<u64> {
    let counts = lines_after_sql(profile).filter_map(|line| line.strip_prefix(label)?.parse().ok());
    counts.reduce(u64::saturating_add)
}

fn lines_after_sql(profile: &str) -> impl Iterator<Item = &str> {
    let after = profile.rsplit_once("Coordinator: ").map(|(_, rest)| rest);
    after.unwrap_or(profile).lines().map(str::trim)
}

/// Earlier, each instance of a fragment has a counter such as `- RowsInserted: 1.50K (1500)`.
fn inserted_rows<'a>(lines: impl Iterator<Item = &'a str>) -> Option<u64> {
    let mut is_average = false;
    let counts = lines.filter_map(|line| {
        if ["Averaged Fragment", "Fragment ", "Coordinator Fragment"]
            .iter()
            .any(|head| line.starts_with(head))
        {
            is_average = line.starts_with("Averaged");
        }
        let counter = line
            .strip_prefix("- RowsInserted: ")
            .filter(|_| !is_average)?;
        counter
            .trim_end_matches(')')
            .rsplit('(')
            .next()?
            .parse()
            .ok()
    });
    counts.reduce(u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_profile_is_counted_without_its_averages_and_its_sql() {
        let profile = "Sql Statement: --\nNumModifiedRows: 9\n Coordinator: h\n Averaged Fragment F00:\n - RowsInserted: 752 (752)\n Fragment F00:\n - RowsInserted: 1.50K (1500)\n - RowsInserted: 4";
        assert_eq!(modified_rows(profile), Some(1504));
        assert_eq!(
            modified_rows(&format!("{profile}\n NumModifiedRows: 7")),
            Some(7)
        );
        assert_eq!(modified_rows("Coordinator: h"), None);
    }
}
