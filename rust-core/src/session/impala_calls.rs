//! What only Impala's own calls tell: a failure's reason, a write's count, a query's profile.

use super::Operation;
use super::log::{forget_log_position, log, save_log};
use super::status::{check, has_reason, is_about_handle};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::{CloseImpalaOperation, FetchResults, GetRuntimeProfile, Map, orientation};

/// 2.5 gives the reason only to a fetch. Up to 2.8, which limit was hit stands only in the log,
/// and that is gone after the fetch.
pub async fn explain_impala(operation: &Operation, mut failure: Error) -> Error {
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
    let log = log(operation, true, 0).await.unwrap_or_default();
    forget_log_position(operation);
    if !has_reason(&failure) {
        let fetch = FetchResults {
            operation: operation.handle.clone(),
            orientation: orientation::NEXT,
            max_rows: 1,
            fetch_type: 0,
        };
        let fetched = operation.session.rpc.call(&fetch).reply().await;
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

pub async fn profile(operation: &Operation) -> Result<String> {
    let request = GetRuntimeProfile {
        operation: operation.handle.clone(),
        session: operation.session.handle.clone(),
    };
    Ok(operation
        .session
        .ask(&request)
        .await?
        .text
        .unwrap_or_default())
}

/// The rows that a finished write has changed, if the server tells, and those that its table
/// rejected. This closes the operation.
pub async fn impala_counts(operation: &Operation) -> Result<(Option<u64>, u64)> {
    save_log(operation);
    let handle = operation.handle.clone();
    match operation
        .session
        .ask(&CloseImpalaOperation { operation: handle })
        .await
    {
        Ok(closed) => {
            operation.mark_closed();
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
            let profile = profile(operation).await;
            operation.close();
            let profile = profile?;
            Ok((
                modified_rows(&profile),
                total_of("NumRowErrors: ", &profile).unwrap_or(0),
            ))
        }
        Err(error) => Err(error),
    }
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
