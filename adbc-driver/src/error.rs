//! The core's errors as ADBC's.

use std::ffi::c_char;

use adbc_core::error::{Error, Result, Status};
use gs_core::ErrorKind;
use gs_core::executor::{is_existing_table, is_missing_table};

/// Gives the core's results ADBC's error type.
pub trait OrAdbc<T> {
    fn or_adbc(self) -> Result<T>;
}

impl<T> OrAdbc<T> for gs_core::Result<T> {
    fn or_adbc(self) -> Result<T> {
        self.map_err(converted)
    }
}

pub fn converted(error: gs_core::Error) -> Error {
    let mut sqlstate = [0; 5];
    for (to, from) in sqlstate.iter_mut().zip(error.sql_state.bytes()) {
        *to = from as c_char;
    }
    // ADBC 1.1 uses the vendor code's field as a marker, so there the code arrives as a detail.
    let code = ("vendor_code".to_owned(), error.code.to_string().into());
    Error {
        status: status(&error),
        // C ends a text at a NUL.
        message: error.message.replace('\0', "\\0"),
        vendor_code: error.code,
        sqlstate,
        details: (error.code != 0).then(|| vec![code]),
    }
}

fn status(error: &gs_core::Error) -> Status {
    use ErrorKind::*;
    match error.kind {
        _ if is_existing_table(error) => Status::AlreadyExists,
        _ if is_missing_table(error) => Status::NotFound,
        Config | BadValue | Syntax | Unbound => Status::InvalidArguments,
        Unreachable | Broken | NotExecuted | ReadInterrupted | OutcomeUnknown | StateLost
        | Malformed | StatusUnknown => Status::IO,
        LoginTimedOut | TimedOut => Status::Timeout,
        Authentication => Status::Unauthenticated,
        Data | Limit => Status::InvalidData,
        Cancelled | Interrupted => Status::Cancelled,
        ConnectionClosed | Misuse | Transaction => Status::InvalidState,
        Unsupported => Status::NotImplemented,
        Internal => Status::Internal,
        Server => match error.sql_state.get(..2) {
            Some("0A") => Status::NotImplemented,
            Some("22") => Status::InvalidData,
            Some("23") => Status::Integrity,
            Some("28") => Status::Unauthenticated,
            Some("42") => Status::InvalidArguments,
            _ => Status::Unknown,
        },
    }
}

pub fn unsupported<T>(what: &str) -> Result<T> {
    refuse(ErrorKind::Unsupported, format!("{what} is not supported"))
}

pub fn refuse<T>(kind: ErrorKind, message: impl Into<String>) -> Result<T> {
    Err(converted(gs_core::Error::new(kind, message)))
}
