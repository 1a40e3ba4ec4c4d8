//! Kerberos through the system's GSSAPI library and ticket cache.
//!
//! The published bindings all link that library, so a machine without it could not even load the
//! driver. This crate opens it when a connection first asks for Kerberos.

mod context;
mod library;
mod sasl;

use std::net::ToSocketAddrs;
use std::sync::Arc;

use gs_core::host::{Authenticator, HostResult, Login, SaslClient};

use context::{Context, Credential, Mechanism, Name};
use sasl::GssapiClient;

/// The identity that `kinit` has left, or that of a keytab.
pub struct SystemKerberos;

impl Authenticator for SystemKerberos {
    fn canonical_name(&self, host: &str) -> HostResult<String> {
        let mut addresses = (host, 0)
            .to_socket_addrs()
            .map_err(|cause| format!("the name {host} cannot be resolved: {cause}"))?;
        let name = addresses
            .next()
            .and_then(|address| dns_lookup::lookup_addr(&address.ip()).ok());
        Ok(name.unwrap_or_else(|| host.to_owned()))
    }

    fn kerberos(
        &self,
        logins: &[Login],
        service: &str,
        host: &str,
        qop: &str,
    ) -> HostResult<Arc<dyn SaslClient>> {
        let server = Name::of_service(service, host)?;
        let context = Context::new(credential(logins)?, server, Mechanism::Kerberos);
        Ok(Arc::new(GssapiClient::new(context, qop)))
    }

    fn spnego_token(&self, logins: &[Login], principal: &str) -> HostResult<Vec<u8>> {
        let server = match principal.split_once('/') {
            // This form lets the library find the host's realm.
            Some((service, host)) if !host.contains('@') => Name::of_service(service, host)?,
            _ => Name::of_principal(principal)?,
        };
        Context::new(credential(logins)?, server, Mechanism::Spnego).step(&[])
    }

    fn digest(&self, _: &str, _: &str, _: &str) -> HostResult<Arc<dyn SaslClient>> {
        let why = "only a JVM has the DIGEST-MD5 that a delegation token needs on the binary \
                   transport; use transportMode=http";
        Err(why.to_owned().into())
    }

    fn hadoop_token(&self) -> HostResult<Option<String>> {
        Ok(None)
    }
}

/// The first of `logins` that exists outside a JVM.
fn credential(logins: &[Login]) -> HostResult<Credential> {
    let acquired = logins.iter().find_map(|login| match login {
        Login::Keytab { principal, file } => Some(Credential::from_keytab(principal, file)),
        Login::Cache(path) => Some(Credential::from_cache(path.as_deref())),
        Login::Hadoop | Login::Subject | Login::Jaas | Login::Ambient => None,
    });
    let why = "only a JVM has a Subject or a JAAS login; use the ticket cache or a keytab";
    acquired.unwrap_or_else(|| Err(why.to_owned().into()))
}
