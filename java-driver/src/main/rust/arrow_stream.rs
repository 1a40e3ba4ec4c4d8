//! A result behind Arrow's C stream interface. The stream owns all that it points to, and so does
//! each array that it gives, so Java may close its side at any time.
//!
//! arrow-array has such a stream too, but needs Apple's SDK, and lets a panic end the process.

use std::ffi::{CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::task::Poll;
use std::time::Duration;

use arrow_data::ArrayData;
use arrow_data::ffi::FFI_ArrowArray;
use arrow_schema::ffi::FFI_ArrowSchema;
use arrow_schema::{ArrowError, DataType};
use gs_core::arrow::{ArrayStream, Arrays};
use gs_core::{Error, ErrorKind};
use jni::objects::{Global, JClass, JObject, JThread};
use jni::sys::jlong;
use jni::{Env, JavaVM, jni_sig, jni_str};

use crate::fault::Result;
use crate::handles;

/// The same number on every platform.
const EIO: c_int = 5;
/// How soon an interrupt is noticed.
const WAIT: Duration = Duration::from_millis(50);

/// `struct ArrowArrayStream`.
#[repr(C)]
struct CStream {
    get_schema: Option<unsafe extern "C" fn(*mut Self, *mut FFI_ArrowSchema) -> c_int>,
    get_next: Option<unsafe extern "C" fn(*mut Self, *mut FFI_ArrowArray) -> c_int>,
    get_last_error: Option<unsafe extern "C" fn(*mut Self) -> *const c_char>,
    release: Option<unsafe extern "C" fn(*mut Self)>,
    private_data: *mut Producer,
}

struct Producer {
    rows: ArrayStream,
    /// Once set, every call fails, so that a consumer which goes on cannot skip rows.
    failure: Option<CString>,
    /// Keeps the statement and its connection from being reclaimed as abandoned.
    _owner: Global<JObject<'static>>,
}

crate::natives! {
    fn export_arrow(execution: jlong, owner: JObject, address: jlong);
}

fn export_arrow<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    execution: jlong,
    owner: JObject<'l>,
    address: jlong,
) -> Result<()> {
    let place = address as *mut CStream;
    if place.is_null() || !place.is_aligned() {
        let message = format!("{address} is not the address of an ArrowArrayStream");
        return Err(Error::new(ErrorKind::BadValue, message).into());
    }
    let producer = Producer {
        _owner: env.new_global_ref(owner)?,
        rows: ArrayStream::of(handles::execution(execution)?)?,
        failure: None,
    };
    let stream = CStream {
        get_schema: Some(get_schema),
        get_next: Some(get_next),
        get_last_error: Some(get_last_error),
        release: Some(release),
        private_data: Box::into_raw(Box::new(producer)),
    };
    // SAFETY: the application promises room for the struct there, as to any Arrow producer.
    unsafe { place.write(stream) };
    Ok(())
}

impl Producer {
    fn schema(&mut self) -> gs_core::Result<FFI_ArrowSchema> {
        FFI_ArrowSchema::try_from(&*self.rows.schema()).map_err(cannot_export)
    }

    fn next(&mut self) -> gs_core::Result<FFI_ArrowArray> {
        loop {
            if is_interrupted() {
                self.rows.statement().interrupt();
            }
            match self.rows.next_within(WAIT)? {
                Poll::Ready(Some(Arrays { rows, columns })) => {
                    let fields = self.rows.schema().fields.clone();
                    let batch = ArrayData::builder(DataType::Struct(fields)).len(rows);
                    let batch = batch.child_data(columns).build().map_err(cannot_export)?;
                    return Ok(FFI_ArrowArray::new(&batch));
                }
                Poll::Ready(None) => return Ok(FFI_ArrowArray::empty()),
                Poll::Pending => {}
            }
        }
    }
}

/// False on a thread that is not the JVM's.
fn is_interrupted() -> bool {
    let ask = |env: &mut Env<'_>| {
        let thread = JThread::current_thread(env)?;
        let answer = env.call_method(&thread, jni_str!("isInterrupted"), jni_sig!("()Z"), &[]);
        answer?.z()
    };
    JavaVM::singleton()
        .and_then(|vm| vm.with_local_frame(4, ask))
        .unwrap_or(false)
}

fn cannot_export(error: ArrowError) -> Error {
    let message = format!("The result cannot be exported as Arrow: {error}");
    Error::new(ErrorKind::Data, message)
}

/// # Safety
/// As the interface demands of its consumer: `stream` came from [`export_arrow`], is not released
/// and is in no other call, and `out` has room for a `T`.
unsafe fn produce<T>(
    stream: *mut CStream,
    out: *mut T,
    make: fn(&mut Producer) -> gs_core::Result<T>,
) -> c_int {
    // SAFETY: the caller's promise.
    let producer = unsafe { &mut *(*stream).private_data };
    if producer.failure.is_some() {
        return EIO;
    }
    let message = match catch_unwind(AssertUnwindSafe(|| make(producer))) {
        Ok(Ok(value)) => {
            // SAFETY: the same.
            unsafe { out.write_unaligned(value) };
            return 0;
        }
        Ok(Err(error)) => format!("{error} (SQLState {})", error.sql_state),
        Err(_) => "A fault in the driver".into(),
    };
    producer.failure = Some(CString::new(message.replace('\0', " ")).unwrap_or_default());
    EIO
}

unsafe extern "C" fn get_schema(stream: *mut CStream, out: *mut FFI_ArrowSchema) -> c_int {
    // SAFETY: the consumer keeps to the interface.
    unsafe { produce(stream, out, Producer::schema) }
}

unsafe extern "C" fn get_next(stream: *mut CStream, out: *mut FFI_ArrowArray) -> c_int {
    // SAFETY: the consumer keeps to the interface.
    unsafe { produce(stream, out, Producer::next) }
}

unsafe extern "C" fn get_last_error(stream: *mut CStream) -> *const c_char {
    // SAFETY: the consumer keeps to the interface.
    let failure = unsafe { &(*(*stream).private_data).failure };
    failure.as_ref().map_or(ptr::null(), |text| text.as_ptr())
}

unsafe extern "C" fn release(stream: *mut CStream) {
    // SAFETY: the consumer keeps to the interface, and so releases a stream once.
    let producer = unsafe {
        (*stream).release = None;
        Box::from_raw((*stream).private_data)
    };
    // Nobody is left to tell of a panic.
    let _ = catch_unwind(AssertUnwindSafe(move || {
        producer.rows.statement().close_result();
        drop(producer);
    }));
}
