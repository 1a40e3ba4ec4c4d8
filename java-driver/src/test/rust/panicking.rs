//! A native that panics, under the bridge's own error policy. No input is known to make the real
//! library panic, so `LifetimeTest` loads this one beside it.

#![allow(dead_code, reason = "only the policy's path is used here")]

#[path = "../../main/rust/fault.rs"]
mod fault;
#[path = "../../main/rust/packet.rs"]
mod packet;

use jni::EnvUnowned;
use jni::objects::JClass;
use jni::strings::JNIString;
use once_cell::sync::OnceCell;

static NATIVE_CLASS: OnceCell<JNIString> = OnceCell::new();

#[unsafe(no_mangle)]
extern "system" fn Java_com_gridsum_jdbc_tests_LifetimeTest_panic<'l>(
    mut env: EnvUnowned<'l>,
    _: JClass<'l>,
) {
    NATIVE_CLASS.get_or_init(|| "com/gridsum/jdbc/bridge/Native".into());
    env.with_env(|_| -> fault::Result<()> { panic!("Oops") })
        .resolve::<fault::ThrowSqlException>();
}
