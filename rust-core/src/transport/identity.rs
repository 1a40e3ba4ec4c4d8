//! The server's Kerberos principal and the client's tokens, as each sign-in needs them.

use super::Connector;
use super::token::{Token, from_token_file};
use crate::error::{Error, ErrorKind, Result};
use crate::host::spawn_host_call;
use crate::settings::{Key, Principal};

const TOKEN_FILE: &str = "HADOOP_TOKEN_FILE_LOCATION";

pub const STALE_TOKEN: &str =
    "the delegation token may be cancelled, expired or another server's; get a new one";

/// What the JVM says, and what to do about it.
const REMEDIES: &[(&str, &str)] = &[
    (
        "No common protection layer",
        "remove saslQop, or set it to the server's hive.server2.thrift.sasl.qop",
    ),
    (
        "Failed to find any Kerberos tgt",
        "the ticket has expired or is missing, so run kinit or log in again",
    ),
    ("Clock skew", "set this machine's clock to the KDC's"),
    (
        "Cannot locate",
        "name the realm and its KDC in krb5.conf, which -Djava.security.krb5.conf can point to",
    ),
];

pub fn refused(why: impl Into<String>) -> Error {
    Error::new(ErrorKind::Authentication, why)
}

/// A failure of our own credentials is the same at every host; one of the server's name is not.
pub fn kerberos_failure(why: String, principal: &Principal) -> Error {
    if why.contains("not found in Kerberos database (7)") {
        let message = format!(
            "the KDC does not know the server {principal}; check the key principal ({why})"
        );
        return Error::new(ErrorKind::Unreachable, message);
    }
    failure(&format!("Kerberos sign-in to {principal}"), why)
}

/// A failure of the JVM's part in a sign-in.
pub fn failure(authenticate: &str, why: String) -> Error {
    let remedy = REMEDIES.iter().find(|(sign, _)| why.contains(sign));
    let remedy = remedy.map_or(String::new(), |(_, remedy)| format!("; {remedy}"));
    refused(format!("{authenticate} failed: {why}{remedy}"))
}

impl Connector {
    /// The URL's principal, for this host.
    pub(super) async fn principal(&self) -> Result<Principal> {
        let mut principal = self.config.principal()?;
        let names_other_server = |host: &str| {
            let same = |name: &str| name.eq_ignore_ascii_case(host);
            !same(&self.address.host) && self.config.hosts.iter().any(|other| same(&other.host))
        };
        if principal.host == "_HOST" || names_other_server(&principal.host) {
            let (host, name) = (self.context.host.clone(), self.address.host.clone());
            principal.host = if self.config.flag(Key::CanonicalHost) {
                spawn_host_call(move || host.canonical_name(&name))
                    .await
                    .map_err(super::unreachable)?
                    .to_lowercase()
            } else {
                name
            };
        }
        Ok(principal)
    }

    pub(super) async fn delegation_token(&self) -> Result<Token> {
        let token = self.find_delegation_token().await?;
        for form in [&token.text, &token.user, &token.password] {
            self.context.sent_credentials.note(form);
        }
        Ok(token)
    }

    async fn find_delegation_token(&self) -> Result<Token> {
        if let Some(text) = self.config.text(Key::DelegationToken) {
            return Token::parse(&text).map_err(refused);
        }
        let host = self.context.host.clone();
        let found = spawn_host_call(move || {
            let file = std::env::var_os(TOKEN_FILE).and_then(|path| std::fs::read(path).ok());
            match file.and_then(|bytes| from_token_file(&bytes)) {
                Some(token) => Ok(Some(token)),
                None => host
                    .hadoop_token()?
                    .map(|text| Token::parse(&text))
                    .transpose(),
            }
        });
        found.await.map_err(refused)?.ok_or_else(|| {
            refused(format!("there is no delegation token; set the key DelegationToken, or give one to the Hadoop user or in ${TOKEN_FILE}"))
        })
    }

    pub(super) fn bearer_token(&self) -> Result<String> {
        let token = self
            .config
            .text(Key::Jwt)
            .or_else(|| std::env::var("JWT").ok());
        token.ok_or_else(|| refused("auth=jwt needs the key jwt, or the environment variable JWT"))
    }
}
