//! Turns every error and panic into a Java exception.

use std::any::Any;

use gs_core::{Error, ErrorKind};
use jni::errors::ErrorPolicy;
use jni::objects::JThrowable;
use jni::{Env, JValue, jni_sig, jni_str};

use crate::NATIVE_CLASS;
use crate::packet::Writer;

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Core(#[from] Error),
    #[error("A call into the JVM failed: {0}")]
    Jni(#[from] jni::errors::Error),
}

/// The `SQLException` subclass to raise. The numbers cross the bridge.
#[derive(Clone, Copy)]
enum ExceptionClass {
    Plain = 0,
    Syntax = 1,
    Data = 2,
    Integrity = 3,
    Authorization = 4,
    Unsupported = 5,
    Timeout = 6,
    TransientConnection = 7,
    NonTransientConnection = 8,
}

pub struct ThrowSqlException;

impl<T: Default> ErrorPolicy<T, Fault> for ThrowSqlException {
    type Captures<'env: 'call, 'call> = ();

    fn on_error<'env: 'call, 'call>(
        env: &mut Env<'env>,
        _: &mut (),
        fault: Fault,
    ) -> jni::errors::Result<T> {
        let error = match fault {
            Fault::Core(error) => error,
            Fault::Jni(_) => Error::new(ErrorKind::Internal, fault.to_string()),
        };
        throw(env, &error)
    }

    fn on_panic<'env: 'call, 'call>(
        env: &mut Env<'env>,
        _: &mut (),
        payload: Box<dyn Any + Send>,
    ) -> jni::errors::Result<T> {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let why = owned
            .or(payload.downcast_ref::<&str>().copied())
            .unwrap_or_default();
        throw(
            env,
            &Error::new(ErrorKind::Internal, format!("A fault in the driver: {why}")),
        )
    }
}

/// An exception that is already pending, such as an `OutOfMemoryError`, stands.
fn throw<T: Default>(env: &mut Env<'_>, error: &Error) -> jni::errors::Result<T> {
    match try_throw(env, error) {
        Err(cause) if !env.exception_check() => Err(cause),
        _ => Ok(T::default()),
    }
}

fn try_throw(env: &mut Env<'_>, error: &Error) -> jni::errors::Result<()> {
    if env.exception_check() {
        return Ok(());
    }
    let packet = describe(error).to_java(env)?;
    let class = NATIVE_CLASS
        .get()
        .ok_or(jni::errors::Error::NullPtr("the class of the natives"))?;
    let class = env.find_class(class)?;
    let exception = env.call_static_method(
        &class,
        jni_str!("exception"),
        jni_sig!("([C)Ljava/lang/Throwable;"),
        &[JValue::Object(&packet)],
    )?;
    let exception = env.cast_local::<JThrowable>(exception.l()?)?;
    env.throw(exception)
}

fn describe(error: &Error) -> Writer {
    let mut packet = Writer::default();
    packet
        .int(exception_class(error) as i32)
        .text(&error.message);
    packet.text(&error.sql_state).int(error.code);
    packet.list(&error.causes, |packet, cause| {
        packet
            .text(&cause.text)
            .list(&cause.frames, |packet, frame| {
                packet.text(&frame.class).text(&frame.method);
                packet.text(&frame.file).int(frame.line);
            });
    });
    packet
}

fn exception_class(error: &Error) -> ExceptionClass {
    use ExceptionClass as Class;
    match error.kind {
        ErrorKind::TimedOut | ErrorKind::LoginTimedOut => Class::Timeout,
        ErrorKind::Unreachable | ErrorKind::ReadInterrupted => Class::TransientConnection,
        _ => match error.sql_state.get(..2) {
            // Hive reports a failed task as 08S01, though nothing is wrong with the connection.
            Some("08") if error.kind != ErrorKind::Server => Class::NonTransientConnection,
            Some("0A") => Class::Unsupported,
            Some("22") => Class::Data,
            Some("23") => Class::Integrity,
            Some("28") => Class::Authorization,
            Some("42") => Class::Syntax,
            _ => Class::Plain,
        },
    }
}
