//! Java holds numbers, never pointers. Each has an index and a generation, so a stale one is an
//! error, and an object lives for as long as a call is using it.

use std::sync::Arc;
use std::time::Duration;

use gs_core::text::RowWriter;
use gs_core::{BlockingTask, Connection, Statement};
use gs_core::{Error, ErrorKind};
use jni::Env;
use jni::objects::{JCharArray, JClass};
use jni::sys::{jint, jlong};
use once_cell::sync::Lazy;
use parking_lot::{Mutex, RwLock};
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::fault::Result;
use crate::packet::Writer;

/// Waits for a job for at most the given time, and gives its result as a packet.
type Poll = dyn Fn(Duration) -> Option<gs_core::Result<Writer>> + Send + Sync;

/// A result on its way into text.
pub struct Export {
    pub statement: Arc<Statement>,
    /// `None` after the end.
    pub writer: Option<RowWriter>,
    pub text: Vec<u8>,
}

#[derive(Clone)]
pub enum Object {
    Export(Arc<Mutex<Export>>),
    Connection(Arc<Connection>),
    Statement(Arc<Statement>),
    BlockingTask(Arc<Poll>),
}

static OBJECTS: Lazy<RwLock<SlotMap<DefaultKey, Object>>> = Lazy::new(RwLock::default);

pub fn register(object: Object) -> jlong {
    OBJECTS.write().insert(object).data().as_ffi() as jlong
}

pub fn register_job<T: Send + 'static>(job: BlockingTask<T>, write: fn(&mut Writer, T)) -> jlong {
    let packed = move |value| {
        let mut packet = Writer::default();
        write(&mut packet, value);
        packet
    };
    register(Object::BlockingTask(Arc::new(move |max_wait| {
        Some(job.wait_timeout(max_wait)?.map(packed))
    })))
}

pub fn text_job(job: BlockingTask<String>) -> jlong {
    register_job(job, |packet, text| {
        packet.text(&text);
    })
}

pub fn silent_job(job: BlockingTask<()>) -> jlong {
    register_job(job, |_, ()| {})
}

fn key(handle: jlong) -> DefaultKey {
    KeyData::from_ffi(handle as u64).into()
}

fn find(handle: jlong) -> Option<Object> {
    OBJECTS.read().get(key(handle)).cloned()
}

pub fn connection(handle: jlong) -> Result<Arc<Connection>> {
    match find(handle) {
        Some(Object::Connection(connection)) => Ok(connection),
        _ => Err(Error::closed().into()),
    }
}

pub fn execution(handle: jlong) -> Result<Arc<Statement>> {
    match find(handle) {
        Some(Object::Statement(execution)) => Ok(execution),
        _ => Err(Error::new(ErrorKind::Misuse, "The statement or its result is closed").into()),
    }
}

pub fn export(handle: jlong) -> Result<Arc<Mutex<Export>>> {
    match find(handle) {
        Some(Object::Export(export)) => Ok(export),
        _ => Err(Error::new(ErrorKind::Misuse, "The export has ended").into()),
    }
}

pub fn millis(millis: jint) -> Duration {
    Duration::from_millis(millis.max(0) as u64)
}

crate::natives! {
    fn poll(job: jlong, max_wait: jint) -> jchar[];
    fn release(handle: jlong);
}

fn poll<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    job: jlong,
    max_wait: jint,
) -> Result<JCharArray<'l>> {
    let Some(Object::BlockingTask(poll)) = find(job) else {
        return Err(Error::new(ErrorKind::Misuse, "The call was given up").into());
    };
    match poll(millis(max_wait)) {
        Some(packet) => Ok(packet?.to_java(env)?),
        None => Ok(JCharArray::default()),
    }
}

fn release<'l>(_: &mut Env<'l>, _: JClass<'l>, handle: jlong) -> Result<()> {
    let object = OBJECTS.write().remove(key(handle));
    match object {
        Some(Object::Connection(open)) if !open.is_closed() => drop(open.close()),
        Some(Object::Statement(execution)) => execution.close(),
        _ => {}
    }
    Ok(())
}
