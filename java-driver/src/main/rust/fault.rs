//! Turns every error and panic into a Java exception.

use std::any::Any;

use gs_core::error::{Error, ErrorKind};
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
    packet.int(error.class() as i32).text(&error.message);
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
