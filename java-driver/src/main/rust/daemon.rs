//! Attaches one of the core's threads to the JVM, as a daemon.
//!
//! The `jni` crate attaches only threads that the JVM waits for at its exit, and a call may hang for
//! minutes on a KDC or on DNS after its caller has given up.

use std::marker::PhantomData;
use std::ptr::null_mut;

use jni::JavaVM;
use jni::errors::{Result, jni_error_code_to_result};
use jni::sys::{JNI_VERSION_1_8, JavaVMAttachArgs};

/// Runs `work` on an attached thread, and leaves the thread as it was.
pub fn attached<T>(vm: &JavaVM, work: impl FnOnce() -> T) -> Result<T> {
    if vm.is_thread_attached()? {
        return Ok(work());
    }
    let mut arguments = JavaVMAttachArgs {
        version: JNI_VERSION_1_8,
        name: c"gs-jdbc".as_ptr().cast_mut(),
        group: null_mut(),
    };
    let (raw, mut env) = (vm.get_raw(), null_mut());
    // SAFETY: `raw` is a JVM of version 1.8 or later. It writes only to `env`, and copies the name.
    let status = unsafe {
        ((**raw).v1_4.AttachCurrentThreadAsDaemon)(raw, &mut env, (&raw mut arguments).cast())
    };
    jni_error_code_to_result(status)?;
    let _attachment = Attachment(vm, PhantomData);
    Ok(work())
}

/// It cannot leave its thread.
struct Attachment<'a>(&'a JavaVM, PhantomData<*const ()>);

impl Drop for Attachment<'_> {
    fn drop(&mut self) {
        let raw = self.0.get_raw();
        // SAFETY: `attached` attached this thread, and no `Env` outlives the work that it ran.
        unsafe { ((**raw).v1_1.DetachCurrentThread)(raw) };
    }
}
