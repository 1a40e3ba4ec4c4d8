//! The JVM's trust stores, keys and signatures.

use std::sync::Arc;

use gs_core::host::{HostResult, Store};

use crate::callback::JavaObject;
use crate::packet::{Reader, Writer};

#[derive(Clone)]
pub struct Certificates(pub Arc<JavaObject>);

#[derive(Default)]
pub struct CertificateNames {
    pub dns: Vec<String>,
    pub ip: Vec<String>,
    pub common: Option<String>,
}

pub struct OwnKey {
    pub alias: String,
    /// `RSA`, `EC` or `EdDSA`, and the key's size in bits.
    pub kind: String,
    pub bits: i32,
    pub chain: Vec<Vec<u8>>,
}

/// A signature algorithm by its names in the JVM.
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    pub name: &'static str,
    /// The digest, if the algorithm is RSASSA-PSS.
    pub pss_digest: Option<&'static str>,
}

impl Certificates {
    /// `chain` starts with the server's certificate. With no store, the JVM's own is used.
    pub fn check_chain(&self, trust: Option<&Store>, chain: &[&[u8]]) -> HostResult<()> {
        self.0
            .ask("checkChain", |p| blobs(store(p, trust), chain), |_| Ok(()))
    }

    pub fn names_in(&self, certificate: &[u8]) -> HostResult<CertificateNames> {
        let read = |p: &mut Reader| {
            Ok(CertificateNames {
                dns: p.list(Reader::text)?,
                ip: p.list(Reader::text)?,
                common: p.optional()?,
            })
        };
        self.0.ask("names", |p| p.bytes(certificate), read)
    }

    pub fn verify(
        &self,
        certificate: &[u8],
        algorithm: Algorithm,
        message: &[u8],
        signature: &[u8],
    ) -> HostResult<bool> {
        self.0.ask(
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

    /// A key from one of `issuers`, or from any if they are none.
    pub fn own_key(&self, keys: Option<&Store>, issuers: &[&[u8]]) -> HostResult<Option<OwnKey>> {
        self.0.ask(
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

    pub fn sign(
        &self,
        keys: Option<&Store>,
        alias: &str,
        algorithm: Algorithm,
        message: &[u8],
    ) -> HostResult<Vec<u8>> {
        self.0.ask(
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
