//! What the client asks of TLS, whoever provides it.

use std::io;

use rustls::{AlertDescription, CertificateError, ClientConfig};

use crate::error::{Error, ErrorKind, Result};
use crate::host::{Host, block_in_handshake};
use crate::settings::Tls;

pub fn client_config(tls: &Tls, host: &Host) -> Result<ClientConfig> {
    let make = || host.tls.client_config(tls);
    let reads_files = tls.keys.is_some() || tls.trust.is_some();
    let config = if reads_files {
        block_in_handshake(make)
    } else {
        make()
    };
    config.map_err(|why| Error::new(ErrorKind::Config, why.message))
}

/// A TLS failure in words that name the remedy; any other as it is.
pub fn explain(cause: &io::Error) -> String {
    use AlertDescription::{
        BadCertificate, CertificateRequired, CertificateUnknown, HandshakeFailure,
        InsufficientSecurity, ProtocolVersion, UnknownCA,
    };
    const NEEDS: &str = "this driver needs TLS 1.2 or 1.3 and an ECDHE cipher suite with AES-GCM or \
        ChaCha20, which Impala before 3.1 lacks on an old OpenSSL; enable one on the server, or end \
        TLS at a proxy in front of it";
    match cause
        .get_ref()
        .map(|inner| (inner.downcast_ref(), inner.downcast_ref()))
    {
        Some((Some(rustls::Error::General(why)), _)) => why.clone(),
        Some((
            Some(rustls::Error::AlertReceived(
                alert @ (BadCertificate | CertificateRequired | CertificateUnknown | UnknownCA),
            )),
            _,
        )) => format!(
            "the server wants a client certificate that it trusts ({alert:?}); set twoWay=true, sslKeyStore and keyStorePassword"
        ),
        // TLS 1.2 has only this one alert for both causes.
        Some((Some(rustls::Error::AlertReceived(HandshakeFailure)), _)) => format!(
            "the server refused the handshake (HandshakeFailure); unless it wants a client certificate (sslKeyStore), it shares no cipher suite: {NEEDS}"
        ),
        Some((
            Some(
                refusal @ (rustls::Error::AlertReceived(InsufficientSecurity | ProtocolVersion)
                | rustls::Error::PeerIncompatible(_)),
            ),
            _,
        )) => format!("the server shares no TLS version or cipher suite ({refusal}): {NEEDS}"),
        Some((Some(rustls::Error::InvalidCertificate(CertificateError::UnknownIssuer)), _)) => {
            "the server's certificate is not trusted; set sslTrustStore to a file that holds its authority".to_owned()
        }
        Some((_, Some(inner))) => explain(inner),
        // Some servers send no alert. The handshake's end of file has no type of its own.
        _ if cause.kind() == io::ErrorKind::UnexpectedEof
            && cause.to_string().contains("handshake") =>
        {
            format!(
                "the server closed the socket during the handshake; if the port speaks TLS, it may share no cipher suite: {NEEDS}"
            )
        }
        _ => cause.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alert_that_may_mean_no_common_suite_names_what_is_needed() {
        use AlertDescription::{HandshakeFailure, InsufficientSecurity, ProtocolVersion};
        for alert in [HandshakeFailure, InsufficientSecurity, ProtocolVersion] {
            let cause = io::Error::other(rustls::Error::AlertReceived(alert));
            assert!(explain(&cause).contains("ECDHE"), "{alert:?}");
        }
    }
}
