//! The core's calls into the JVM, which the Java class `Upcalls` answers.

use std::sync::Arc;

use gs_core::host::{
    Algorithm, CertificateNames, EmbeddedServer, Host, HostResult, OwnKey, SaslClient,
};
use gs_core::settings::{Login, Store};
use jni::objects::{JByteArray, JCharArray, JObject};
use jni::refs::Global;
use jni::{Env, JValue, JavaVM, jni_sig, jni_str};

use crate::daemon;
use crate::fault::{Fault, Result};
use crate::packet::{Reader, Writer};

/// A Java object that any thread may call.
pub struct Callee {
    vm: JavaVM,
    object: Global<JObject<'static>>,
}

impl Callee {
    pub fn new(env: &mut Env<'_>, object: &JObject<'_>) -> Result<Self> {
        Ok(Self {
            vm: env.get_java_vm()?,
            object: env.new_global_ref(object)?,
        })
    }

    fn attached<T>(&self, call: impl FnOnce(&mut Env<'_>) -> Result<T>) -> HostResult<T> {
        let as_text = |fault| match fault {
            Fault::Jni(jni::errors::Error::CaughtJavaException { msg, .. }) => msg,
            other => other.to_string(),
        };
        let work = || {
            self.vm
                .attach_current_thread_for_scope(call)
                .map_err(as_text)
        };
        daemon::attached(&self.vm, work).map_err(|cause| cause.to_string())?
    }

    fn request<T>(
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

    fn ask<T>(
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

    fn open(
        &self,
        name: &str,
        write: impl FnOnce(&mut Writer) -> &mut Writer,
    ) -> HostResult<Arc<Peer>> {
        self.request(name, write, |env, peer| {
            Ok(Arc::new(Peer(Callee::new(env, &peer)?)))
        })
    }
}

fn store<'p>(packet: &'p mut Writer, store: Option<&Store>) -> &'p mut Writer {
    let Some(store) = store else {
        return packet.optional(None);
    };
    let details = [
        &store.password,
        &store.kind,
        &store.provider,
        &store.algorithm,
    ];
    details
        .into_iter()
        .fold(packet.text(&store.file), |packet, text| {
            packet.optional(text.as_deref())
        })
}

fn blobs<'p>(packet: &'p mut Writer, all: &[&[u8]]) -> &'p mut Writer {
    packet.list(all, |packet, bytes| {
        packet.bytes(bytes);
    })
}

fn logins<'p>(packet: &'p mut Writer, all: &[Login]) -> &'p mut Writer {
    packet.list(all, |packet, login| {
        let (kind, file, principal) = match login {
            Login::Keytab { principal, file } => ("KEYTAB", Some(file), Some(principal)),
            Login::Hadoop => ("HADOOP", None, None),
            Login::Subject => ("SUBJECT", None, None),
            Login::Jaas => ("JAAS", None, None),
            Login::Cache(file) => ("CACHE", file.as_ref(), None),
            Login::Ambient => ("AMBIENT", None, None),
        };
        packet
            .text(kind)
            .optional(file.map(String::as_str))
            .optional(principal.map(String::as_str));
    })
}

impl Host for Callee {
    fn check_chain(&self, trust: Option<&Store>, chain: &[&[u8]]) -> HostResult<()> {
        self.ask("checkChain", |p| blobs(store(p, trust), chain), |_| Ok(()))
    }

    fn names_in(&self, certificate: &[u8]) -> HostResult<CertificateNames> {
        let read = |p: &mut Reader| {
            Ok(CertificateNames {
                dns: p.list(Reader::text)?,
                ip: p.list(Reader::text)?,
                common: p.optional()?,
            })
        };
        self.ask("names", |p| p.bytes(certificate), read)
    }

    fn verify(
        &self,
        certificate: &[u8],
        algorithm: Algorithm,
        message: &[u8],
        signature: &[u8],
    ) -> HostResult<bool> {
        self.ask(
            "verify",
            |p| {
                p.text(algorithm.name)
                    .optional(algorithm.pss_digest)
                    .bytes(certificate)
                    .bytes(message)
                    .bytes(signature)
            },
            Reader::flag,
        )
    }

    fn own_key(&self, keys: Option<&Store>, issuers: &[&[u8]]) -> HostResult<Option<OwnKey>> {
        self.ask(
            "ownKey",
            |p| blobs(store(p, keys), issuers),
            |p| {
                let Some(alias) = p.optional()? else {
                    return Ok(None);
                };
                Ok(Some(OwnKey {
                    alias,
                    kind: p.text()?,
                    bits: p.int()?,
                    chain: p.list(Reader::bytes)?,
                }))
            },
        )
    }

    fn sign(
        &self,
        keys: Option<&Store>,
        alias: &str,
        algorithm: Algorithm,
        message: &[u8],
    ) -> HostResult<Vec<u8>> {
        self.ask(
            "sign",
            |p| {
                store(p, keys)
                    .text(alias)
                    .text(algorithm.name)
                    .optional(algorithm.pss_digest)
                    .bytes(message)
            },
            Reader::bytes,
        )
    }

    fn canonical_name(&self, host: &str) -> HostResult<String> {
        self.ask("canonicalName", |p| p.text(host), Reader::text)
    }

    fn kerberos(
        &self,
        all: &[Login],
        service: &str,
        host: &str,
        qop: &str,
    ) -> HostResult<Arc<dyn SaslClient>> {
        Ok(self.open("kerberos", |p| {
            logins(p, all).text(service).text(host).text(qop)
        })?)
    }

    fn spnego_token(&self, all: &[Login], principal: &str) -> HostResult<Vec<u8>> {
        self.ask("spnego", |p| logins(p, all).text(principal), Reader::bytes)
    }

    fn digest(&self, user: &str, password: &str, qop: &str) -> HostResult<Arc<dyn SaslClient>> {
        Ok(self.open("digest", |p| p.text(user).text(password).text(qop))?)
    }

    fn hadoop_token(&self) -> HostResult<Option<String>> {
        self.ask("hadoopToken", |p| p, Reader::optional)
    }

    fn embedded_server(&self, confs: &[(String, String)]) -> HostResult<Arc<dyn EmbeddedServer>> {
        Ok(self.open("embedded", |p| p.pairs(confs))?)
    }
}

/// A Java `Peer`, which turns bytes into bytes.
struct Peer(Callee);

impl Peer {
    fn exchange(&self, operation: i32, bytes: &[u8]) -> HostResult<Vec<u8>> {
        self.0.attached(|env| {
            let bytes = env.byte_array_from_slice(bytes)?;
            let arguments = [JValue::Int(operation), JValue::Object(&bytes)];
            let answer = env.call_method(
                &self.0.object,
                jni_str!("exchange"),
                jni_sig!("(I[B)[B"),
                &arguments,
            )?;
            let answer = env.cast_local::<JByteArray>(answer.l()?)?;
            Ok(env.convert_byte_array(&answer)?)
        })
    }
}

impl SaslClient for Peer {
    fn evaluate(&self, challenge: &[u8]) -> HostResult<Vec<u8>> {
        self.exchange(0, challenge)
    }

    fn protection(&self) -> HostResult<Option<String>> {
        Ok(String::from_utf8(self.exchange(1, &[])?)
            .ok()
            .filter(|qop| !qop.is_empty()))
    }

    fn wrap(&self, plain: &[u8]) -> HostResult<Vec<u8>> {
        self.exchange(2, plain)
    }

    fn unwrap(&self, wrapped: &[u8]) -> HostResult<Vec<u8>> {
        self.exchange(3, wrapped)
    }
}

impl EmbeddedServer for Peer {
    fn answer(&self, call: &[u8]) -> HostResult<Vec<u8>> {
        self.exchange(0, call)
    }
}
