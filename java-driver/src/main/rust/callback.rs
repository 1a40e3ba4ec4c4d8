//! Calls from the core's threads into a Java object.

use gs_core::host::{HostError, HostErrorKind, HostResult};
use jni::objects::{JCharArray, JObject};
use jni::refs::Global;
use jni::{Env, JValue, JavaVM, jni_sig, jni_str};

use crate::daemon;
use crate::fault::{Fault, Result};
use crate::packet::{Reader, Writer};

/// The JDK's Kerberos has no public type for these causes, so only its words tell them apart.
const CAUSES: &[(&str, HostErrorKind)] = &[
    (
        "not found in Kerberos database (7)",
        HostErrorKind::UnknownServer,
    ),
    (
        "No common protection layer",
        HostErrorKind::NoCommonProtection,
    ),
    (
        "Failed to find any Kerberos tgt",
        HostErrorKind::NoCredentials,
    ),
    ("Clock skew", HostErrorKind::ClockSkew),
    ("Cannot locate", HostErrorKind::UnknownRealm),
];

fn typed(message: String) -> HostError {
    let known = CAUSES.iter().find(|(words, _)| message.contains(words));
    let kind = known.map_or(HostErrorKind::Other, |&(_, kind)| kind);
    HostError { kind, message }
}

/// A Java object that any thread may call.
pub struct JavaObject {
    vm: JavaVM,
    pub object: Global<JObject<'static>>,
}

impl JavaObject {
    pub fn new(env: &mut Env<'_>, object: &JObject<'_>) -> Result<Self> {
        Ok(Self {
            vm: env.get_java_vm()?,
            object: env.new_global_ref(object)?,
        })
    }

    pub fn attached<T>(&self, call: impl FnOnce(&mut Env<'_>) -> Result<T>) -> HostResult<T> {
        let as_text = |fault| match fault {
            Fault::Jni(jni::errors::Error::CaughtJavaException { msg, .. }) => msg,
            other => other.to_string(),
        };
        let work = || {
            self.vm
                .attach_current_thread_for_scope(call)
                .map_err(as_text)
        };
        let answer = daemon::attached(&self.vm, work).map_err(|cause| cause.to_string())?;
        answer.map_err(typed)
    }

    pub fn request<T>(
        &self,
        name: &str,
        write: impl FnOnce(&mut Writer) -> &mut Writer,
        read: impl FnOnce(&mut Env<'_>, JObject<'_>) -> Result<T>,
    ) -> HostResult<T> {
        let mut packet = Writer::default();
        write(packet.text(name));
        self.attached(|env| {
            let packet = packet.to_java(env)?;
            let answer = env.call_method(
                &self.object,
                jni_str!("answer"),
                jni_sig!("([C)Ljava/lang/Object;"),
                &[JValue::Object(&packet)],
            )?;
            read(env, answer.l()?)
        })
    }

    pub fn ask<T>(
        &self,
        name: &str,
        write: impl FnOnce(&mut Writer) -> &mut Writer,
        read: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> HostResult<T> {
        self.request(name, write, |env, answer| {
            let packet = env.cast_local::<JCharArray>(answer)?;
            read(&mut Reader::new(env, &packet)?)
        })
    }
}
