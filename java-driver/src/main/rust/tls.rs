//! TLS by rustls, with the JVM's certificates. The JVM also checks signatures, since rustls's own
//! checks refuse the X.509 v1 certificates and short keys that older clusters have.

use std::fmt;
use std::net::IpAddr;
use std::sync::Arc;

use gs_core::host::{HostResult, Store, Tls, TlsProvider, block_in_handshake, tls_builder};
use rustls::client::ResolvesClientCert;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::sign::{CertifiedKey, Signer, SigningKey};
use rustls::{ClientConfig, DigitallySignedStruct, SignatureAlgorithm, SignatureScheme};

use crate::certificates::{Algorithm, CertificateNames, Certificates, OwnKey};

/// A scheme, the kind of key that it takes, that key's size if it is fixed, and its names in the JVM.
type Scheme = (
    SignatureScheme,
    &'static str,
    Option<i32>,
    &'static str,
    Option<&'static str>,
);

#[rustfmt::skip]
const SCHEMES: &[Scheme] = &[
    (SignatureScheme::ECDSA_NISTP256_SHA256, "EC", Some(256), "SHA256withECDSA", None),
    (SignatureScheme::ECDSA_NISTP384_SHA384, "EC", Some(384), "SHA384withECDSA", None),
    (SignatureScheme::ECDSA_NISTP521_SHA512, "EC", Some(521), "SHA512withECDSA", None),
    (SignatureScheme::ED25519, "EdDSA", None, "Ed25519", None),
    (SignatureScheme::RSA_PSS_SHA256, "RSA", None, "RSASSA-PSS", Some("SHA-256")),
    (SignatureScheme::RSA_PSS_SHA384, "RSA", None, "RSASSA-PSS", Some("SHA-384")),
    (SignatureScheme::RSA_PKCS1_SHA256, "RSA", None, "SHA256withRSA", None),
    (SignatureScheme::RSA_PKCS1_SHA384, "RSA", None, "SHA384withRSA", None),
    (SignatureScheme::RSA_PKCS1_SHA512, "RSA", None, "SHA512withRSA", None),
];

fn algorithm(&(_, _, _, name, pss_digest): &Scheme) -> Algorithm {
    Algorithm { name, pss_digest }
}

pub struct JvmTls(pub Certificates);

impl TlsProvider for JvmTls {
    fn client_config(&self, tls: &Tls) -> HostResult<ClientConfig> {
        if let Some(keys) = &tls.keys {
            check_key_store(keys, &self.0)?;
        }
        let jvm = Arc::new(Jvm {
            tls: tls.clone(),
            host: self.0.clone(),
        });
        let verified = tls_builder()
            .dangerous()
            .with_custom_certificate_verifier(jvm.clone());
        Ok(verified.with_client_cert_resolver(jvm))
    }
}

/// Within the handshake a store cannot fail: the client would only go on without a certificate.
fn check_key_store(keys: &Store, host: &Certificates) -> HostResult<()> {
    let why = match host.own_key(Some(keys), &[]) {
        Ok(Some(_)) => return Ok(()),
        Ok(None) => format!("the store {} holds no private key", keys.file),
        Err(why) => why.message,
    };
    Err(format!("{why}; check the key store and its password").into())
}

fn general(why: impl ToString) -> rustls::Error {
    rustls::Error::General(why.to_string())
}

#[derive(Clone)]
struct Jvm {
    tls: Tls,
    host: Certificates,
}

impl fmt::Debug for Jvm {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the JVM's certificates")
    }
}

type TlsResult<T> = std::result::Result<T, rustls::Error>;

impl Jvm {
    fn check(&self, chain: &[&[u8]], server: &str) -> std::result::Result<(), String> {
        if self.tls.checks_chain {
            self.host.check_chain(self.tls.trust.as_ref(), chain).map_err(|why| {
                format!("the server's certificate is not trusted ({why}); set sslTrustStore and trustStorePassword to a store that holds its authority")
            })?;
        }
        if self.tls.checks_name {
            let names = self.host.names_in(chain[0]).map_err(|why| why.message)?;
            if !is_named(server, &names) {
                let all: Vec<_> = names
                    .dns
                    .into_iter()
                    .chain(names.ip)
                    .chain(names.common)
                    .collect();
                return Err(format!(
                    "the server's certificate is for {}, not {server}; connect by a name that it holds",
                    all.join(", ")
                ));
            }
        }
        Ok(())
    }
}

impl ServerCertVerifier for Jvm {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        server: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> TlsResult<ServerCertVerified> {
        let chain: Vec<&[u8]> = [own]
            .into_iter()
            .chain(intermediates)
            .map(AsRef::as_ref)
            .collect();
        block_in_handshake(|| self.check(&chain, &server.to_str())).map_err(general)?;
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> TlsResult<HandshakeSignatureValid> {
        let scheme = SCHEMES.iter().find(|scheme| scheme.0 == signed.scheme);
        let scheme =
            scheme.ok_or(rustls::PeerMisbehaved::SignedHandshakeWithUnadvertisedSigScheme)?;
        let valid = block_in_handshake(|| {
            self.host
                .verify(certificate, algorithm(scheme), message, signed.signature())
        });
        if !valid.map_err(general)? {
            return Err(rustls::CertificateError::BadSignature.into());
        }
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> TlsResult<HandshakeSignatureValid> {
        use SignatureScheme::{RSA_PKCS1_SHA256, RSA_PKCS1_SHA384, RSA_PKCS1_SHA512};
        if matches!(
            signed.scheme,
            RSA_PKCS1_SHA256 | RSA_PKCS1_SHA384 | RSA_PKCS1_SHA512
        ) {
            return Err(rustls::PeerMisbehaved::SignedHandshakeWithUnadvertisedSigScheme.into());
        }
        self.verify_tls12_signature(message, certificate, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        SCHEMES.iter().map(|scheme| scheme.0).collect()
    }
}

impl ResolvesClientCert for Jvm {
    fn resolve(&self, issuers: &[&[u8]], _: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        let found = block_in_handshake(|| self.host.own_key(self.tls.keys.as_ref(), issuers));
        let OwnKey {
            alias,
            kind,
            bits,
            chain,
        } = found
            .inspect_err(|why| log::warn!("No client certificate: {why}"))
            .ok()??;
        let fits = |scheme: &&Scheme| scheme.1 == kind && scheme.2.is_none_or(|own| own == bits);
        let key = JvmKey {
            jvm: self.clone(),
            alias,
            schemes: SCHEMES.iter().filter(fits).collect(),
        };
        let chain = chain.into_iter().map(CertificateDer::from).collect();
        Some(Arc::new(CertifiedKey::new(chain, Arc::new(key))))
    }

    fn has_certs(&self) -> bool {
        true
    }
}

/// A private key that stays in the JVM. As a signer it has just the one scheme.
#[derive(Clone, Debug)]
struct JvmKey {
    jvm: Jvm,
    alias: String,
    schemes: Vec<&'static Scheme>,
}

impl SigningKey for JvmKey {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        let schemes = vec![
            *self
                .schemes
                .iter()
                .find(|scheme| offered.contains(&scheme.0))?,
        ];
        Some(Box::new(Self {
            schemes,
            ..self.clone()
        }))
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        match self.schemes.first().map(|scheme| scheme.1) {
            Some("RSA") => SignatureAlgorithm::RSA,
            Some("EC") => SignatureAlgorithm::ECDSA,
            _ => SignatureAlgorithm::ED25519,
        }
    }
}

impl Signer for JvmKey {
    fn sign(&self, message: &[u8]) -> TlsResult<Vec<u8>> {
        let (Jvm { tls, host }, algorithm) = (&self.jvm, algorithm(self.schemes[0]));
        block_in_handshake(|| host.sign(tls.keys.as_ref(), &self.alias, algorithm, message))
            .map_err(general)
    }

    fn scheme(&self) -> SignatureScheme {
        self.schemes[0].0
    }
}

/// As the JVM's own HTTPS does it: the common name counts only where there is no DNS name, and a
/// wildcard stands for the first label.
fn is_named(server: &str, names: &CertificateNames) -> bool {
    if let Ok(address) = server.parse::<IpAddr>() {
        return names.ip.iter().any(|name| name.parse() == Ok(address));
    }
    let server = server.trim_end_matches('.');
    let matches = |name: &String| match (name.strip_prefix("*."), server.split_once('.')) {
        (Some(domain), Some((_, own))) => domain.contains('.') && domain.eq_ignore_ascii_case(own),
        _ => name.eq_ignore_ascii_case(server),
    };
    names
        .dns
        .iter()
        .chain(names.common.iter().filter(|_| names.dns.is_empty()))
        .any(matches)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_certificate_names_only_what_it_lists() {
        let names = CertificateNames {
            dns: vec!["*.dw.example".into(), "*.example".into(), "One".into()],
            ip: vec!["0:0:0:0:0:0:0:1".into()],
            common: Some("two".into()),
        };
        let named = [
            "a.dw.example",
            "one",
            "::1",
            "a.b.dw.example",
            "dw.example",
            "two",
            "127.0.0.1",
        ]
        .map(|s| is_named(s, &names));
        assert_eq!(named, [true, true, true, false, false, false, false]);
        assert!(is_named(
            "two",
            &CertificateNames {
                dns: vec![],
                ..names
            }
        ));
    }
}
