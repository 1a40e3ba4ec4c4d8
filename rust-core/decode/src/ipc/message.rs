//! The frame of a record batch: its rows, and the place of each buffer.

use polars_arrow_format::ipc::planus::ReadAsRoot;
use polars_arrow_format::ipc::{MessageHeaderRef, MessageRef, RecordBatchRef};

use crate::error::{Error, ErrorKind, Result};

pub const REMEDY: &str = "set kyuubi.operation.result.format=thrift";
const CONTINUATION: &[u8] = &[0xff; 4];

pub struct Message<'a> {
    pub rows: usize,
    /// For each column, whether it has NULLs.
    pub has_nulls: Vec<bool>,
    /// No two overlap, so a few bytes cannot stand for many.
    pub buffers: Vec<&'a [u8]>,
}

impl<'a> Message<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let broken = || Error::malformed("its Arrow batch cannot be read");
        let (batch, body) = split(bytes).ok_or_else(broken)?;
        if batch.compression().map_err(|_| broken())?.is_some() {
            let message = format!("Kyuubi sends this result as compressed Arrow; {REMEDY}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Self::checked(batch, body).ok_or_else(broken)
    }

    fn checked(batch: RecordBatchRef, body: &'a [u8]) -> Option<Self> {
        let rows = batch.length().ok()?;
        let (mut has_nulls, mut buffers, mut end) = (Vec::new(), Vec::new(), 0);
        for node in batch.nodes().ok()?.into_iter().flatten() {
            (node.length() == rows).then_some(())?;
            has_nulls.push(node.null_count() != 0);
        }
        for buffer in batch.buffers().ok()?.into_iter().flatten() {
            let start = usize::try_from(buffer.offset()).ok()?;
            (start >= end).then_some(())?;
            end = start.checked_add(buffer.length().try_into().ok()?)?;
            buffers.push(body.get(start..end)?);
        }
        Some(Self {
            rows: rows.try_into().ok()?,
            has_nulls,
            buffers,
        })
    }
}

fn split(bytes: &[u8]) -> Option<(RecordBatchRef<'_>, &[u8])> {
    let bytes = bytes.strip_prefix(CONTINUATION).unwrap_or(bytes);
    let (length, rest) = bytes.split_first_chunk()?;
    let (head, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let message = MessageRef::read_as_root(head).ok()?;
    let (body, after) = rest.split_at_checked(message.body_length().ok()?.try_into().ok()?)?;
    // Only the mark of a stream's end may follow. A second batch would be lost.
    let after = after.strip_prefix(CONTINUATION).unwrap_or(after);
    match message.header().ok()?? {
        MessageHeaderRef::RecordBatch(batch) if matches!(after, [] | [0, 0, 0, 0]) => {
            Some((batch, body))
        }
        _ => None,
    }
}
