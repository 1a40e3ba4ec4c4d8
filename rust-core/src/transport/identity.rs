//! The server's Kerberos principal and the client's tokens, as each authentication needs them.

use super::Route;
use super::jwt_file::read_jwt;
use super::token::{Token, from_token_file};
use crate::error::{Error, ErrorKind, Result};
use crate::host::{HostError, HostErrorKind, spawn_host_call};
use crate::runtime::off_worker;
use crate::settings::{Key, Principal, TokenSource};

const TOKEN_FILE: &str = "HADOOP_TOKEN_FILE_LOCATION";

pub const STALE_TOKEN: &str =
    "the delegation token may be cancelled, expired or another server's; get a new one";

pub fn refused(why: impl Into<String>) -> Error {
    Error::new(ErrorKind::Authentication, why)
}

/// A failure of our own credentials is the same at every host; one of the server's name is not.
pub fn kerberos_failure(why: HostError, principal: &Principal) -> Error {
    if why.kind == HostErrorKind::UnknownServer {
        let message = format!(
            "the KDC does not know the server {principal}; check the key principal ({why})"
        );
        return Error::new(ErrorKind::Unreachable, message);
    }
    failure(&format!("Kerberos authentication to {principal}"), why)
}

/// A failure of the host's part in authenticating.
pub fn failure(what: &str, why: HostError) -> Error {
    let remedy = match why.kind {
        HostErrorKind::NoCommonProtection => {
            "; remove saslQop, or set it to the server's hive.server2.thrift.sasl.qop"
        }
        HostErrorKind::NoCredentials => {
            "; the ticket has expired or is missing, so run kinit or log in again"
        }
        HostErrorKind::ClockSkew => "; set this machine's clock to the KDC's",
        HostErrorKind::UnknownRealm => {
            "; name the realm and its KDC in krb5.conf, which -Djava.security.krb5.conf can point to, or without a JVM $KRB5_CONFIG"
        }
        HostErrorKind::UnknownServer | HostErrorKind::Other => "",
    };
    refused(format!("{what} failed: {why}{remedy}"))
}

/// The URL's principal, for this host.
pub(super) async fn server_principal(route: &Route) -> Result<Principal> {
    let mut principal = route.config.principal()?;
    let names_other_server = |host: &str| {
        let same = |name: &str| name.eq_ignore_ascii_case(host);
        !same(&route.address.host) && route.config.hosts.iter().any(|other| same(&other.host))
    };
    if principal.host == "_HOST" || names_other_server(&principal.host) {
        let (host, name) = (route.context.host.clone(), route.address.host.clone());
        principal.host = if route.config.flag(Key::CanonicalHost) {
            spawn_host_call(move || host.authenticator()?.canonical_name(&name))
                .await
                .map_err(Error::unreachable)?
                .to_lowercase()
        } else {
            name
        };
    }
    Ok(principal)
}

pub(super) async fn delegation_token(route: &Route) -> Result<Token> {
    let token = find_delegation_token(route).await?;
    for form in [&token.text, &token.user, &token.password] {
        route.context.sent_credentials.note(form);
    }
    Ok(token)
}

async fn find_delegation_token(route: &Route) -> Result<Token> {
    if let Some(text) = route.config.text(Key::DelegationToken) {
        return Token::parse(&text).map_err(refused);
    }
    let host = route.context.host.clone();
    let found = spawn_host_call(move || {
        let file = std::env::var_os(TOKEN_FILE).and_then(|path| std::fs::read(path).ok());
        match file.and_then(|bytes| from_token_file(&bytes)) {
            Some(token) => Ok(Some(token)),
            None => {
                let text = host
                    .authenticator
                    .map(|own| own.hadoop_token())
                    .transpose()?;
                Ok(text.flatten().map(|text| Token::parse(&text)).transpose()?)
            }
        }
    });
    found.await.map_err(|why| refused(why.message))?.ok_or_else(|| {
            refused(format!("there is no delegation token; set the key DelegationToken, or give one to the Hadoop user or in ${TOKEN_FILE}"))
        })
}

pub(super) async fn bearer_token(route: &Route) -> Result<String> {
    if let TokenSource::File(path) = route.config.token_source() {
        return off_worker(move || read_jwt(&path)).await?;
    }
    let token = route
        .config
        .text(Key::Jwt)
        .or_else(|| std::env::var("JWT").ok());
    token.ok_or_else(|| {
        refused("auth=jwt needs the key jwt or jwtFile, or the environment variable JWT")
    })
}
