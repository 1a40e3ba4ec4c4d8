//! A result as an Arrow C stream.
//!
//! The streams of `adbc_ffi` lose an error's status and SQLState and the count of changed rows, and
//! a panic in one would end the process. So `export` puts this one in their place.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null, null_mut};

use adbc_core::constants::ADBC_ERROR_VENDOR_CODE_PRIVATE_DATA;
use adbc_core::error::{AdbcStatusCode, Error, Result};
use adbc_ffi::FFI_AdbcError;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema};
use arrow_array::{Array, RecordBatch, RecordBatchIterator, StructArray};
use gs_core::ErrorKind;
use gs_core::executor::{Results, Source};

use crate::error::{OrAdbc, refuse};

const EIO: c_int = 5;

thread_local! {
    /// Full only while `adbc_ffi` returns from executing a statement.
    static HANDED_OVER: Cell<Option<Results>> = const { Cell::new(None) };
}

pub fn single(batch: RecordBatch) -> Source {
    let schema = batch.schema();
    Box::new(RecordBatchIterator::new([Ok(batch)], schema))
}

/// Leaves the results for [`take_over`], and gives `adbc_ffi` a reader to be replaced.
pub fn hand_over(results: Results) -> Source {
    let placeholder = RecordBatchIterator::new([], results.schema());
    HANDED_OVER.set(Some(results));
    Box::new(placeholder)
}

pub fn take_over() -> Option<Results> {
    HANDED_OVER.take()
}

/// `ArrowArrayStream`.
#[repr(C)]
pub struct Stream {
    get_schema: Option<unsafe extern "C" fn(*mut Self, *mut FFI_ArrowSchema) -> c_int>,
    get_next: Option<unsafe extern "C" fn(*mut Self, *mut FFI_ArrowArray) -> c_int>,
    get_last_error: Option<unsafe extern "C" fn(*mut Self) -> *const c_char>,
    release: Option<unsafe extern "C" fn(*mut Self)>,
    private_data: *mut c_void,
}

struct State {
    results: Results,
    failure: Option<Failure>,
}

struct Failure {
    status: AdbcStatusCode,
    error: FFI_AdbcError,
    message: std::ffi::CString,
}

impl Failure {
    fn of(cause: Error) -> Self {
        let status = cause.status.into();
        // A plain Arrow reader shows only this text.
        let state = String::from_iter(cause.sqlstate.map(|it| char::from(it as u8)));
        let message = format!(
            "{} (SQLState {})",
            cause.message,
            state.trim_end_matches('\0')
        );
        let message = std::ffi::CString::new(message).unwrap_or_default();
        let mut error = FFI_AdbcError::try_from(cause).unwrap_or_else(Into::into);
        error.vendor_code = ADBC_ERROR_VENDOR_CODE_PRIVATE_DATA;
        Self {
            status,
            error,
            message,
        }
    }
}

/// A function's address may differ from one use to the next, and a static's value does not.
static RELEASE: unsafe extern "C" fn(*mut Stream) = release;

impl Stream {
    pub fn new(results: Results) -> Self {
        let failure = None;
        Self {
            get_schema: Some(get_schema),
            get_next: Some(get_next),
            get_last_error: Some(get_last_error),
            release: Some(RELEASE),
            private_data: Box::into_raw(Box::new(State { results, failure })).cast(),
        }
    }

    /// The error that has ended a stream, if it is one of these and has one.
    ///
    /// # Safety
    ///
    /// `stream` is null or points to an `ArrowArrayStream`, on which no other call is under way.
    pub unsafe fn failure<'a>(stream: *mut Self) -> Option<(AdbcStatusCode, &'a FFI_AdbcError)> {
        // SAFETY: the caller's promise; and a stream with our `release` has our state.
        unsafe {
            if !std::ptr::fn_addr_eq(stream.as_ref()?.release?, RELEASE) {
                return None;
            }
            let failure = state(stream).failure.as_ref()?;
            Some((failure.status, &failure.error))
        }
    }
}

/// # Safety
///
/// Here and below, as the C interface demands: `stream` came from [`Stream::new`] and has not been
/// released, no other call on it is under way, and `out` may be written to.
unsafe fn state<'a>(stream: *mut Stream) -> &'a mut State {
    unsafe { &mut *(*stream).private_data.cast() }
}

unsafe fn answer<T>(
    stream: *mut Stream,
    out: *mut T,
    work: impl FnOnce(&mut Results) -> Result<T>,
) -> c_int {
    let state = unsafe { state(stream) };
    if state.failure.is_some() {
        return EIO;
    }
    let panicked = |_| {
        refuse(
            ErrorKind::Internal,
            "The driver panicked while reading rows",
        )
    };
    match catch_unwind(AssertUnwindSafe(|| work(&mut state.results))).unwrap_or_else(panicked) {
        Ok(value) => {
            unsafe { out.write_unaligned(value) };
            0
        }
        Err(cause) => {
            state.failure = Some(Failure::of(cause));
            EIO
        }
    }
}

unsafe extern "C" fn get_schema(stream: *mut Stream, out: *mut FFI_ArrowSchema) -> c_int {
    unsafe { answer(stream, out, |results| Ok((&*results.schema()).try_into()?)) }
}

unsafe extern "C" fn get_next(stream: *mut Stream, out: *mut FFI_ArrowArray) -> c_int {
    let exported = |batch| FFI_ArrowArray::new(&StructArray::from(batch).into_data());
    let next = |results: &mut Results| {
        let batch: Option<RecordBatch> = results.next_batch().or_adbc()?;
        Ok(batch.map_or_else(FFI_ArrowArray::empty, exported))
    };
    unsafe { answer(stream, out, next) }
}

unsafe extern "C" fn get_last_error(stream: *mut Stream) -> *const c_char {
    let failure = unsafe { state(stream) }.failure.as_ref();
    failure.map_or(null(), |failure| failure.message.as_ptr())
}

unsafe extern "C" fn release(stream: *mut Stream) {
    let stream = unsafe { &mut *stream };
    let state = std::mem::replace(&mut stream.private_data, null_mut());
    stream.release = None;
    let state = unsafe { Box::from_raw(state.cast::<State>()) };
    // There is nobody to tell.
    let _ = catch_unwind(AssertUnwindSafe(|| drop(state)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_while_reading_becomes_the_streams_lasting_error() {
        let mut stream = Stream::new(Results::without_rows(None));
        let mut array = FFI_ArrowArray::empty();
        // SAFETY: the stream is new, and is released last.
        unsafe {
            assert!(Stream::failure(&mut stream).is_none());
            assert_eq!(answer(&mut stream, &mut (), |_| panic!("on purpose")), EIO);
            assert_eq!(get_next(&mut stream, &mut array), EIO);
            let (status, _) = Stream::failure(&mut stream).unwrap();
            assert_eq!(status, adbc_core::constants::ADBC_STATUS_INTERNAL);
            release(&mut stream);
            assert!(Stream::failure(&mut stream).is_none());
        }
    }
}
