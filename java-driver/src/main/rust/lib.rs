//! The JNI bridge. It converts and delegates; the Java class `Native` shows the whole boundary.

mod arrow_stream;
mod attributes;
mod callback;
mod catalog;
mod cell_text;
mod certificates;
mod command_line;
mod conf_file;
mod connection;
mod constant_listings;
mod daemon;
mod execution;
mod fault;
mod handles;
mod host;
mod jdbc_types;
mod logging;
mod monitoring;
mod packet;
#[cfg(windows)]
mod pin;
mod request;
mod sql_text;
mod tls;
mod values;

use std::ffi::c_void;

use jni::objects::{JObjectArray, JStackTraceElement, JThread};
use jni::strings::JNIString;
use jni::sys::{JNI_ERR, JNI_VERSION_1_8, jint};
use jni::{Env, JavaVM, jni_sig, jni_str};
use once_cell::sync::OnceCell;

/// The name of the Java class `Native`. An application that shades the jar may have moved it.
static NATIVE_CLASS: OnceCell<JNIString> = OnceCell::new();

/// Declares the natives that a module implements. Each turns errors and panics into exceptions.
macro_rules! natives {
    ($(fn $name:ident($($argument:tt)*) $(-> $result:tt $([$($array:tt)*])?)?;)+) => {
        use crate::fault::ThrowSqlException;

        pub const NATIVES: &[jni::NativeMethod<'static>] = &[$(jni::native_method! {
            static fn $name($($argument)*) $(-> $result $([$($array)*])?)?,
            error_policy = ThrowSqlException,
            abi_check = UnsafeDebugOnly,
        }),+];
    };
}
use natives;

/// `Native` stands beside `Library`, which is loading us.
fn native_class_name(env: &mut Env<'_>) -> jni::errors::Result<JNIString> {
    let thread = JThread::current_thread(env)?;
    let frames = env.call_method(
        &thread,
        jni_str!("getStackTrace"),
        jni_sig!("()[Ljava/lang/StackTraceElement;"),
        &[],
    )?;
    let frames = env.cast_local::<JObjectArray<JStackTraceElement>>(frames.l()?)?;
    for at in 0..frames.len(env)? {
        let class = env.with_local_frame(4, |env| {
            frames
                .get_element(env, at)?
                .get_class_name(env)?
                .try_to_string(env)
        })?;
        if let Some(package) = class.strip_suffix(".Library") {
            return Ok(format!("{package}.Native").replace('.', "/").into());
        }
    }
    Err(jni::errors::Error::NullPtr(
        "the class that loads this library",
    ))
}

fn register(env: &mut Env<'_>) -> jni::errors::Result<()> {
    #[cfg(windows)]
    pin::until_exit();
    logging::install();
    let name = NATIVE_CLASS.get_or_try_init(|| native_class_name(env))?;
    let class = env.find_class(name)?;
    let all = [
        arrow_stream::NATIVES,
        attributes::NATIVES,
        catalog::NATIVES,
        cell_text::NATIVES,
        command_line::NATIVES,
        conf_file::NATIVES,
        monitoring::NATIVES,
        connection::NATIVES,
        execution::NATIVES,
        handles::NATIVES,
        logging::NATIVES,
        request::NATIVES,
        sql_text::NATIVES,
    ];
    for natives in all {
        // SAFETY: `native_method!` derives each signature from its function, and all are static,
        // as `Native` declares them. The JVM refuses a name or signature that the class lacks.
        unsafe { env.register_native_methods(&class, natives) }?;
    }
    Ok(())
}

/// # Safety
/// `vm` must be the JVM that is loading this library.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn JNI_OnLoad(vm: *mut jni::sys::JavaVM, _: *mut c_void) -> jint {
    let registered = std::panic::catch_unwind(|| {
        // SAFETY: the caller's promise.
        let vm = unsafe { JavaVM::from_raw(vm) };
        vm.with_local_frame(16, register)
    });
    match registered {
        Ok(Ok(())) => JNI_VERSION_1_8,
        _ => JNI_ERR,
    }
}
