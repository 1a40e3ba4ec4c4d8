//! Just enough of ZooKeeper's protocol to read the children of one node, with no sign-in.

use std::io;

use bytes::{Buf, BufMut, Bytes};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::channel::Channel;

const GET_DATA: i32 = 4;
const GET_CHILDREN: i32 = 8;
const CLOSE: i32 = -11;
const NO_NODE: i32 = -101;
const SESSION_MILLIS: i32 = 10_000;
/// ZooKeeper's own default limit is a quarter of this.
const MAX_LIST_BYTES: u32 = 4 << 20;
/// A server's record takes about a thousand bytes, and those of all children are held at once.
const MAX_NODE_BYTES: u32 = 64 << 10;
const MAX_CHILDREN: usize = 1024;

/// The name and data of each child that `wanted` picks. A missing node has none.
pub async fn read_children(
    channel: &mut Channel,
    path: &str,
    wanted: fn(&str) -> bool,
) -> io::Result<Vec<(String, Bytes)>> {
    let mut hello = vec![0; 12];
    hello.put_i32(SESSION_MILLIS);
    hello.put_i64(0);
    put_bytes(&mut hello, &[0; 16]);
    // A server that has lost its quorum may still be read.
    hello.put_u8(1);
    send(channel, &[hello]).await?;
    receive(channel, MAX_NODE_BYTES).await?;

    send(channel, &[request(GET_CHILDREN, path)]).await?;
    let mut names = Vec::new();
    if let Some(mut list) = reply(channel, MAX_LIST_BYTES).await? {
        for _ in 0..list.try_get_i32()? {
            let name = String::from_utf8_lossy(&take_bytes(&mut list)?).into_owned();
            names.extend((wanted(&name) && names.len() < MAX_CHILDREN).then_some(name));
        }
    }
    let mut requests: Vec<_> = names
        .iter()
        .map(|name| request(GET_DATA, &format!("{path}/{name}")))
        .collect();
    requests.push([1, CLOSE].map(i32::to_be_bytes).concat());
    send(channel, &requests).await?;
    let mut children = Vec::new();
    for name in names {
        // A child may vanish between the two calls.
        if let Some(mut node) = reply(channel, MAX_NODE_BYTES).await? {
            children.push((name, take_bytes(&mut node)?));
        }
    }
    Ok(children)
}

fn request(operation: i32, path: &str) -> Vec<u8> {
    let mut request = [1, operation].map(i32::to_be_bytes).concat();
    put_bytes(&mut request, path.as_bytes());
    request.put_u8(0);
    request
}

fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    out.put_u32(bytes.len() as u32);
    out.put_slice(bytes);
}

fn take_bytes(from: &mut Bytes) -> io::Result<Bytes> {
    let length = from.try_get_i32()?.max(0) as usize;
    (length <= from.len())
        .then(|| from.split_to(length))
        .ok_or_else(not_zookeeper)
}

async fn send(channel: &mut Channel, messages: &[Vec<u8>]) -> io::Result<()> {
    let mut out = Vec::new();
    messages
        .iter()
        .for_each(|message| put_bytes(&mut out, message));
    channel.output.write_all(&out).await?;
    channel.output.flush().await
}

async fn receive(channel: &mut Channel, longest: u32) -> io::Result<Bytes> {
    let length = channel.input.read_u32().await?;
    if length > longest {
        let why = format!(
            "{}, or its reply is longer than {longest} bytes",
            not_zookeeper()
        );
        return Err(io::Error::other(why));
    }
    let mut message = vec![0; length as usize];
    channel.input.read_exact(&mut message).await?;
    Ok(message.into())
}

async fn reply(channel: &mut Channel, longest: u32) -> io::Result<Option<Bytes>> {
    let mut message = receive(channel, longest).await?;
    let (_request, _change) = (message.try_get_i32()?, message.try_get_i64()?);
    match message.try_get_i32()? {
        0 => Ok(Some(message)),
        NO_NODE => Ok(None),
        code => Err(io::Error::other(format!("ZooKeeper gave error {code}"))),
    }
}

fn not_zookeeper() -> io::Error {
    io::Error::other("the port does not speak ZooKeeper's protocol")
}
