//! The C entry points. All but two of the driver's functions are `adbc_ffi`'s, which catch panics.

use std::ffi::{c_int, c_void};
use std::ptr::null;

use adbc_core::constants::{ADBC_STATUS_NOT_IMPLEMENTED, ADBC_STATUS_OK, ADBC_VERSION_1_1_0};
use adbc_core::error::{AdbcStatusCode, Error, Status};
use adbc_ffi::{FFI_AdbcDriver, FFI_AdbcError, FFI_AdbcStatement, FFIDriver, export_error};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;

use crate::database::Driver;
use crate::stream::{Stream, take_over};

/// The name that driver managers derive from the library's.
///
/// # Safety
///
/// `driver` is null or has room for an `AdbcDriver` of this version, and `error` is null or valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn AdbcDriverHiveInit(
    version: c_int,
    driver: *mut c_void,
    error: *mut FFI_AdbcError,
) -> AdbcStatusCode {
    if version != ADBC_VERSION_1_1_0 || driver.is_null() {
        let why = "This driver needs a driver manager for ADBC 1.1";
        let why = Error::with_message_and_status(why, Status::NotImplemented);
        // SAFETY: the caller's promise.
        unsafe { export_error(error, why) };
        return ADBC_STATUS_NOT_IMPLEMENTED;
    }
    let mut functions = Driver::ffi_driver();
    functions.StatementExecuteQuery = Some(execute_query);
    functions.ErrorFromArrayStream = Some(error_from_stream);
    // SAFETY: the caller's promise.
    unsafe { driver.cast::<FFI_AdbcDriver>().write_unaligned(functions) };
    ADBC_STATUS_OK
}

/// The name that they try next.
///
/// # Safety
///
/// As for [`AdbcDriverHiveInit`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn AdbcDriverInit(
    version: c_int,
    driver: *mut c_void,
    error: *mut FFI_AdbcError,
) -> AdbcStatusCode {
    // SAFETY: the same promise.
    unsafe { AdbcDriverHiveInit(version, driver, error) }
}

unsafe extern "C" fn execute_query(
    statement: *mut FFI_AdbcStatement,
    out: *mut FFI_ArrowArrayStream,
    rows_affected: *mut i64,
    error: *mut FFI_AdbcError,
) -> AdbcStatusCode {
    let Some(execute) = Driver::ffi_driver().StatementExecuteQuery else {
        return ADBC_STATUS_NOT_IMPLEMENTED;
    };
    // SAFETY: the arguments are ADBC's. Results are handed over only when `out` is not null, and
    // after a success it holds a stream, which nobody else has seen.
    unsafe {
        let status = execute(statement, out, rows_affected, error);
        if let Some(results) = take_over().filter(|_| status == ADBC_STATUS_OK) {
            if let Some(rows) = results.changed().filter(|_| !rows_affected.is_null()) {
                rows_affected.write_unaligned(rows.try_into().unwrap_or(-1));
            }
            drop(out.read_unaligned());
            out.cast::<Stream>().write_unaligned(Stream::new(results));
        }
        status
    }
}

unsafe extern "C" fn error_from_stream(
    stream: *mut FFI_ArrowArrayStream,
    status: *mut AdbcStatusCode,
) -> *const FFI_AdbcError {
    // SAFETY: the arguments are ADBC's, and the error lives as long as its stream.
    unsafe {
        let Some((code, error)) = Stream::failure(stream.cast()) else {
            return null();
        };
        if !status.is_null() {
            status.write(code);
        }
        error
    }
}
