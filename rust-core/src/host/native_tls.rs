//! TLS with no JVM: rustls's own verifier, and PEM files.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use super::traits::{HostError, HostResult, TlsProvider, tls_builder};
use crate::settings::{Store, Tls};

/// Trusts the certificates in the PEM file `sslTrustStore`, or else the system's. `sslKeyStore` is
/// a PEM file with the client's certificates and its key, which is not encrypted.
pub struct NativeTls;

impl TlsProvider for NativeTls {
    fn client_config(&self, tls: &Tls) -> HostResult<ClientConfig> {
        let builder = tls_builder();
        let trusted = match &tls.trust {
            Some(store) => certificates(store)?,
            None => system_certificates(),
        };
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(trusted);
        let verifier = Arc::new(Verifier {
            roots: tls.checks_chain.then_some(roots),
            checks_name: tls.checks_name,
            algorithms: builder.crypto_provider().signature_verification_algorithms,
        });
        let builder = builder
            .dangerous()
            .with_custom_certificate_verifier(verifier);
        let Some(store) = &tls.keys else {
            return Ok(builder.with_no_client_auth());
        };
        let key =
            PrivateKeyDer::from_pem_file(&store.file).map_err(|cause| unusable(store, cause))?;
        let config = builder.with_client_auth_cert(certificates(store)?, key);
        config.map_err(|cause| unusable(store, cause))
    }
}

/// Reading them takes milliseconds, and every HTTP session asks, with TLS or without.
fn system_certificates() -> Vec<CertificateDer<'static>> {
    static READ: once_cell::race::OnceBox<Vec<CertificateDer<'static>>> =
        once_cell::race::OnceBox::new();
    READ.get_or_init(|| Box::new(rustls_native_certs::load_native_certs().certs))
        .clone()
}

fn certificates(store: &Store) -> HostResult<Vec<CertificateDer<'static>>> {
    let all =
        CertificateDer::pem_file_iter(&store.file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    match all.map_err(|cause| unusable(store, cause))? {
        none if none.is_empty() => Err(unusable(store, "it holds no certificate")),
        all => Ok(all),
    }
}

fn unusable(store: &Store, why: impl std::fmt::Display) -> HostError {
    let file = &store.file;
    format!("{file} is not usable ({why}); without a JVM, a store is a PEM file").into()
}

/// rustls's two checks, either of which a URL may waive.
#[derive(Debug)]
struct Verifier {
    roots: Option<RootCertStore>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        server: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
        let own = ParsedCertificate::try_from(own)?;
        if let Some(roots) = &self.roots {
            verify_server_cert_signed_by_trust_anchor(
                &own,
                roots,
                intermediates,
                now,
                self.algorithms.all,
            )?;
        }
        if self.checks_name {
            verify_server_name(&own, server)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signed, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
