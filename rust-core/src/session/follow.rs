//! Follows an operation from its handle to its end, in as few round trips as the server allows.

use std::sync::Arc;
use std::time::Instant;

use gs_decode::ipc::ArrowFormat;

use super::fetcher::RowBatch;
use super::impala_calls::explain_impala;
use super::server::{Server, relabel_listing};
use super::status::{self, has_reason};
use super::{Fetcher, Operation};
use crate::batch::{Column, Layout};
use crate::error::{Error, ErrorKind, Result};
use crate::policy::{FetchOptions, poll_pause};
use crate::transport::Pending;
use crate::wire::{
    GetOperationStatus, GetOperationStatusResp, GetResultSetMetadata, RowSet, Values, WireColumn,
    state,
};

/// What the request says of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Rows,
    /// The work ended before the handle came, so no call is too early.
    FinishedRows,
    /// Rows of the catalog, which an engine behind Kyuubi may label in its own way.
    Listing,
    /// It is a command such as `SET` or `DFS`, which may print lines.
    Output,
    Unknown,
}

impl Expected {
    /// All but Kyuubi are known to finish a listing before they give its handle.
    pub fn of_listing(server: Server) -> Self {
        if server.is_kyuubi() {
            Self::Listing
        } else {
            Self::FinishedRows
        }
    }
}

pub enum ExecuteResult {
    Rows(Layout, Box<Fetcher>),
    /// A result set with nothing left to fetch.
    Whole(Layout, Vec<RowBatch>),
    Count(u64),
}

impl ExecuteResult {
    /// The text columns of each row, for the short results of the driver's own statements.
    pub async fn into_texts(self) -> Result<Vec<Vec<String>>> {
        let all = match self {
            Self::Rows(_, fetcher) => fetcher.read_all(&mut { usize::MAX }).await?,
            Self::Whole(_, all) => all,
            Self::Count(_) => Vec::new(),
        };
        let texts = |set: &RowSet, row| {
            let text = |column: &WireColumn| match &column.values {
                Values::Text(texts) => Some(String::from_utf8_lossy(texts.get(row)).into_owned()),
                _ => None,
            };
            set.columns.iter().filter_map(text).collect()
        };
        let sets = all.iter().map(|batch| &batch.response.reply);
        Ok(sets
            .flat_map(|set| (0..set.rows()).map(move |row| texts(set, row)))
            .collect())
    }
}

/// Returns when the operation has ended or has rows.
pub async fn follow(
    operation: &Arc<Operation>,
    expected: Expected,
    fetch_options: FetchOptions,
) -> Result<ExecuteResult> {
    let result = if writes_shared_output(operation, expected) {
        follow_output(operation, fetch_options).await
    } else {
        follow_calls(operation, expected, fetch_options).await
    };
    operation.release_permit();
    result.map_err(status::after_start)
}

/// Reads all of a command's output within its turn, since the next command overwrites it.
async fn follow_output(
    operation: &Arc<Operation>,
    fetch_options: FetchOptions,
) -> Result<ExecuteResult> {
    let expected = Expected::Output;
    match follow_calls(operation, expected, at_once(fetch_options)).await? {
        ExecuteResult::Rows(layout, fetcher) => {
            let room = &mut operation.session.route.config.reply_limit();
            Ok(ExecuteResult::Whole(layout, fetcher.read_all(room).await?))
        }
        result => Ok(result),
    }
}

fn writes_shared_output(operation: &Operation, expected: Expected) -> bool {
    expected == Expected::Output
        && operation.handle.has_result_set
        && operation.session.server.shares_command_output()
}

/// A result that had rows, from its first one again.
pub async fn reread(
    operation: &Arc<Operation>,
    layout: Layout,
    fetch_options: FetchOptions,
) -> Result<ExecuteResult> {
    let mut fetcher = Fetcher::new(operation.clone(), fetch_options).rewound();
    fetcher.set_columns(&layout.columns);
    if fetcher.is_empty().await? {
        return Err(Error::new(
            ErrorKind::Server,
            "The server did not rewind this result",
        ));
    }
    Ok(ExecuteResult::Rows(layout, Box::new(fetcher)))
}

async fn follow_calls(
    operation: &Arc<Operation>,
    expected: Expected,
    fetch_options: FetchOptions,
) -> Result<ExecuteResult> {
    let server = operation.session.server;
    let wants_rows = matches!(expected, Expected::Rows | Expected::Listing);
    let has_rows = operation.handle.has_result_set && server.handle_tells_of_rows();
    let mut fetcher = Fetcher::new(operation.clone(), fetch_options);
    let status = operation.status();
    let is_finished = expected == Expected::FinishedRows;
    let early_schema =
        (is_finished || has_rows && server.describes_early()).then(|| schema(operation));
    if is_finished || (has_rows || wants_rows) && server.fetches_early() {
        fetcher.top_up();
    }
    if !writes_shared_output(operation, expected) {
        operation.release_permit();
    }
    let ended = wait(operation, status, &mut fetcher).await;
    operation.mark_ended();
    // With asynchronous compilation, the handle denies even a query's rows.
    if let Some(reply) = ended?
        && !reply
            .has_result_set
            .unwrap_or(operation.handle.has_result_set)
    {
        return Ok(ExecuteResult::Count(
            reply.modified_rows.unwrap_or(0).max(0) as u64,
        ));
    }
    if fetcher.is_idle() && (has_rows || wants_rows) {
        fetcher.top_up();
    }
    let early = match early_schema {
        Some(schema) => columns(operation, schema).await.ok(),
        None => None,
    };
    let mut columns = match early {
        Some(columns) => columns,
        None => columns(operation, schema(operation)).await?,
    };
    if expected == Expected::Listing {
        relabel_listing(&mut columns)?;
    }
    if matches!(expected, Expected::Unknown | Expected::Output)
        && server.means_no_result(&columns)
        && (columns.is_empty() || fetcher.is_empty().await?)
    {
        return Ok(ExecuteResult::Count(0));
    }
    fetcher.set_columns(&columns);
    Ok(ExecuteResult::Rows(Layout::new(columns), Box::new(fetcher)))
}

/// The last status; or `None` if an early fetch showed that the rows are there.
async fn wait(
    operation: &Operation,
    mut status: Pending<GetOperationStatus>,
    fetcher: &mut Fetcher,
) -> Result<Option<GetOperationStatusResp>> {
    loop {
        let asked = Instant::now();
        let reply = read_status(operation, status).await?;
        if let Some(failure) = status::failure(&reply) {
            return Err(operation
                .session
                .of_engine(explained(operation, failure).await));
        }
        if reply.state == Some(state::FINISHED) {
            return Ok(Some(reply));
        }
        match fetcher.found_early().await {
            Ok(true) => return Ok(None),
            Ok(false) => {}
            Err(error) if operation.session.server.forgets_failed_fetches() => return Err(error),
            // The work failed between the two calls, and Hive's fetch error says only that.
            Err(error) => {
                return Err(failure_in_status(operation)
                    .await
                    .filter(has_reason)
                    .unwrap_or(error));
            }
        }
        let pause = poll_pause(operation.age(), asked.elapsed());
        if !pause.is_zero() {
            tokio::time::sleep(pause).await;
        }
        status = operation.status();
    }
}

async fn read_status(
    operation: &Operation,
    status: Pending<GetOperationStatus>,
) -> Result<GetOperationStatusResp> {
    let reply = operation.reply(status).await;
    let checked = reply.and_then(|reply| operation.session.checked(reply));
    let mut reply = checked.map_err(status::of_status_call)?;
    operation.monitor.saw(&mut reply);
    reply
        .state
        .ok_or_else(|| Error::malformed("it holds no state"))?;
    Ok(reply)
}

async fn failure_in_status(operation: &Operation) -> Option<Error> {
    status::failure(&read_status(operation, operation.status()).await.ok()?)
}

/// Hive sets the state just before the text.
async fn explained(operation: &Operation, failure: Error) -> Error {
    if operation.session.server.is_impala() {
        return explain_impala(operation, failure).await;
    }
    if has_reason(&failure) {
        return failure;
    }
    failure_in_status(operation).await.unwrap_or(failure)
}

fn schema(operation: &Operation) -> Pending<GetResultSetMetadata> {
    let handle = operation.handle.clone();
    operation
        .session
        .rpc
        .call(&GetResultSetMetadata { operation: handle })
}

/// Also notes whether the rows come as Arrow.
async fn columns(
    operation: &Operation,
    schema: Pending<GetResultSetMetadata>,
) -> Result<Vec<Column>> {
    let described = operation.session.checked(operation.reply(schema).await?)?;
    let columns = described.schema.map_or(Vec::new(), |schema| schema.columns);
    let hints = described.status.info.unwrap_or_default();
    if let Some(format) = ArrowFormat::announced(&hints, &columns) {
        operation.arrow_format.get_or_init(|| format);
    }
    Ok(columns.iter().map(Column::described).collect())
}

/// Other statements wait meanwhile, so the fetches are as large as they may be.
fn at_once(fetch_options: FetchOptions) -> FetchOptions {
    FetchOptions {
        fetch_size: None,
        narrow: true,
        ..fetch_options
    }
}
