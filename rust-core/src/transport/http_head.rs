//! Reads the head of one HTTP message from a bare socket.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt};

const MAX_HEAD_BYTES: usize = 32 << 10;
pub const MAX_HEAD_FIELDS: usize = 100;

/// Takes nothing that follows the empty line.
pub async fn read_head(input: &mut (impl AsyncRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if head.len() == MAX_HEAD_BYTES {
            return Err(io::Error::other("the HTTP headers are too long"));
        }
        head.push(input.read_u8().await?);
    }
    Ok(head)
}
