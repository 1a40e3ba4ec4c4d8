//! What the JVM lends the core. The Java class `HostCallbacks` answers.

use std::sync::Arc;

use gs_core::host::{Authenticator, EmbeddedServer, Embedder, Host, HostResult, Login, SaslClient};
use jni::objects::{JByteArray, JObject};
use jni::{Env, JValue, jni_sig, jni_str};

use crate::callback::JavaObject;
use crate::certificates::Certificates;
use crate::fault::Result;
use crate::packet::{Reader, Writer};

pub fn jvm_host(env: &mut Env<'_>, callbacks: &JObject<'_>) -> Result<Host> {
    let callbacks = Arc::new(JavaObject::new(env, callbacks)?);
    let jvm = Arc::new(Jvm(callbacks.clone()));
    Ok(Host {
        tls: Arc::new(crate::tls::JvmTls(Certificates(callbacks))),
        authenticator: Some(jvm.clone()),
        embedder: Some(jvm),
    })
}

struct Jvm(Arc<JavaObject>);

impl Jvm {
    fn open(
        &self,
        name: &str,
        write: impl FnOnce(&mut Writer) -> &mut Writer,
    ) -> HostResult<Arc<ByteExchange>> {
        self.0.request(name, write, |env, peer| {
            Ok(Arc::new(ByteExchange(JavaObject::new(env, &peer)?)))
        })
    }
}

impl Authenticator for Jvm {
    fn canonical_name(&self, host: &str) -> HostResult<String> {
        self.0.ask("canonicalName", |p| p.text(host), Reader::text)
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
        self.0
            .ask("spnego", |p| logins(p, all).text(principal), Reader::bytes)
    }

    fn digest(&self, user: &str, password: &str, qop: &str) -> HostResult<Arc<dyn SaslClient>> {
        Ok(self.open("digest", |p| p.text(user).text(password).text(qop))?)
    }

    fn hadoop_token(&self) -> HostResult<Option<String>> {
        self.0.ask("hadoopToken", |p| p, Reader::optional)
    }
}

impl Embedder for Jvm {
    fn start(&self, confs: &[(String, String)]) -> HostResult<Arc<dyn EmbeddedServer>> {
        Ok(self.open("embedded", |p| p.pairs(confs))?)
    }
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

/// A Java `ByteExchange`, which turns bytes into bytes.
struct ByteExchange(JavaObject);

impl ByteExchange {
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

impl SaslClient for ByteExchange {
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

impl EmbeddedServer for ByteExchange {
    fn answer(&self, call: &[u8]) -> HostResult<Vec<u8>> {
        self.exchange(0, call)
    }
}
