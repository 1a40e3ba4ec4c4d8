//! How the client signs in and what protects the link, from the keys of three drivers.

use std::fmt;

use super::{Config, Key};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mechanism {
    /// Thrift with no SASL and no frames.
    Bare,
    Plain,
    Kerberos,
    Delegation,
    Bearer,
}

impl fmt::Display for Mechanism {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Mechanism::Bare => "no SASL",
            Mechanism::Plain => "a user and password",
            Mechanism::Kerberos => "Kerberos",
            Mechanism::Delegation => "a delegation token",
            Mechanism::Bearer => "a bearer token",
        })
    }
}

/// A source of Kerberos credentials.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Login {
    /// A login of its own, from a keytab.
    Keytab {
        /// The client's.
        principal: String,
        /// The keytab's path.
        file: String,
    },
    /// Hadoop's current user.
    Hadoop,
    /// The caller's `Subject`.
    Subject,
    /// The entry `Client` of the JVM's own JAAS configuration.
    Jaas,
    /// The ticket cache at this path, or else the default one.
    Cache(Option<String>),
    /// Whatever the JVM finds by itself, if `useSubjectCredsOnly` is false.
    Ambient,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Principal {
    pub service: String,
    pub host: String,
    pub realm: Option<String>,
}

impl fmt::Display for Principal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.service, self.host)?;
        self.realm
            .iter()
            .try_for_each(|realm| write!(out, "@{realm}"))
    }
}

/// A file of certificates or keys, as the URL describes it.
#[derive(Clone)]
pub struct Store {
    /// Its path.
    pub file: String,
    /// Its own, and its key's.
    pub password: Option<String>,
    /// Such as `JKS`.
    pub kind: Option<String>,
    /// The security provider that reads it.
    pub provider: Option<String>,
    /// The one that checks a chain.
    pub algorithm: Option<String>,
}

/// What the URL asks of TLS.
#[derive(Clone)]
pub struct Tls {
    /// The authorities to trust, in place of the host's own.
    pub trust: Option<Store>,
    /// The client's certificate and key.
    pub keys: Option<Store>,
    /// False if any issuer will do.
    pub checks_chain: bool,
    /// False if a certificate for any name will do.
    pub checks_name: bool,
}

impl Default for Tls {
    fn default() -> Self {
        Self {
            trust: None,
            keys: None,
            checks_chain: true,
            checks_name: true,
        }
    }
}

impl Config {
    /// Each key that asks for a mechanism, with that mechanism.
    fn asked_mechanisms(&self) -> Vec<(Key, Mechanism)> {
        use Mechanism::{Bare, Bearer, Delegation, Kerberos, Plain};
        let named = |key, text: String| match text.as_str() {
            "noSasl" | "0" => Some((key, Bare)),
            "kerberos" | "1" => Some((key, Kerberos)),
            "delegationToken" | "6" => Some((key, Delegation)),
            "jwt" => Some((key, Bearer)),
            "2" | "3" if self.is(Key::UseSasl, "false") => Some((key, Bare)),
            "2" | "3" => Some((key, Plain)),
            // As in Apache's driver, these yield to a principal.
            _ => None,
        };
        let mut asked: Vec<_> = [Key::Auth, Key::AuthMech]
            .into_iter()
            .filter_map(|key| named(key, self.text(key)?))
            .collect();
        let implying = [(Key::Jwt, Bearer), (Key::DelegationToken, Delegation)];
        asked.extend(implying.into_iter().filter(|(key, _)| self.is_given(*key)));
        // A token stands in for Kerberos, and URLs keep the principal beside it.
        if !asked
            .iter()
            .any(|(_, mechanism)| matches!(mechanism, Bearer | Delegation))
        {
            let implying = [Key::Principal, Key::ServiceName, Key::Keytab].into_iter();
            asked.extend(
                implying
                    .filter(|key| self.is_given(*key))
                    .map(|key| (key, Kerberos)),
            );
        }
        asked
    }

    /// `None` when no key names one, so that the driver has to find it.
    pub(crate) fn mechanism(&self) -> Option<Mechanism> {
        let asked = self
            .asked_mechanisms()
            .first()
            .map(|(_, mechanism)| *mechanism);
        asked.or(self.is_given(Key::Auth).then_some(Mechanism::Plain))
    }

    /// Whether the caller's identity may be needed, now or at a later reconnect.
    pub fn wants_identity(&self) -> bool {
        self.discovery().is_some()
            || matches!(
                self.mechanism(),
                Some(Mechanism::Kerberos | Mechanism::Delegation)
            )
    }

    pub(crate) fn principal(&self) -> Result<Principal> {
        let whole = self.text(Key::Principal).map(|text| {
            let (name, realm) = text
                .split_once('@')
                .map_or((&text[..], None), |(name, realm)| {
                    (name, Some(realm.to_owned()))
                });
            let (service, host) = name
                .split_once('/')
                .filter(|(service, host)| !service.is_empty() && !host.is_empty())?;
            Some(Principal {
                service: service.to_owned(),
                host: host.to_owned(),
                realm,
            })
        });
        let in_parts = || {
            Some(Principal {
                service: self.text(Key::ServiceName)?,
                host: self.text(Key::ServiceHost)?,
                realm: self.text(Key::Realm),
            })
        };
        whole.unwrap_or_else(in_parts).ok_or_else(|| {
            Error::config("Kerberos needs the server's principal, as principal=<service>/_HOST@<REALM> or KrbServiceName=<service>")
        })
    }

    /// In the order in which they are tried.
    pub(crate) fn logins(&self) -> Vec<Login> {
        let cache = Login::Cache(
            self.text(Key::TicketCache)
                .or_else(|| std::env::var("KRB5CCNAME").ok()),
        );
        let keytab = self.text(Key::ClientPrincipal).zip(self.text(Key::Keytab));
        let kind = self.text(Key::LoginKind).or(self.text(Key::ClouderaLogin));
        match (kind.as_deref(), keytab) {
            (Some("fromSubject"), _) => vec![Login::Subject],
            (Some("fromTicketCache" | "2"), _) => vec![cache],
            (Some("1"), _) => vec![Login::Jaas],
            (_, Some((principal, file))) => vec![Login::Keytab { principal, file }],
            _ if self.is_given(Key::TicketCache) => vec![cache],
            _ if self.flavour.is_cloudera() => vec![
                Login::Subject,
                Login::Hadoop,
                Login::Jaas,
                cache,
                Login::Ambient,
            ],
            _ => vec![Login::Hadoop, Login::Subject, cache, Login::Ambient],
        }
    }

    /// The SASL protections to offer, strongest first.
    pub(crate) fn protections(&self) -> String {
        self.text(Key::Qop)
            .unwrap_or("auth-conf,auth-int,auth".to_owned())
    }

    fn store(&self, file: Key, password: Key, kind: Key, provider: Option<Key>) -> Option<Store> {
        Some(Store {
            file: self.text(file)?,
            password: self.text(password),
            kind: self.text(kind),
            provider: provider.and_then(|key| self.text(key)),
            algorithm: self.text(Key::TrustAlgorithm),
        })
    }

    /// For Impala's web port and Cloudera Manager, whose certificates are always checked.
    pub(crate) fn side_tls(&self) -> Tls {
        Tls {
            trust: self.store(
                Key::TrustStore,
                Key::TrustPassword,
                Key::TrustType,
                Some(Key::TrustProvider),
            ),
            ..Tls::default()
        }
    }

    pub(crate) fn tls(&self) -> Option<Tls> {
        self.flag(Key::Ssl).then(|| Tls {
            keys: self.store(
                Key::KeyStore,
                Key::KeyPassword,
                Key::KeyType,
                Some(Key::KeyProvider),
            ),
            checks_chain: !self.flag(Key::AnyIssuer),
            checks_name: !self.flag(Key::AnyName),
            ..self.side_tls()
        })
    }

    pub(crate) fn zookeeper_tls(&self) -> Option<Tls> {
        self.flag(Key::ZooKeeperTls).then(|| Tls {
            trust: self.store(
                Key::ZooKeeperTrust,
                Key::ZooKeeperTrustPassword,
                Key::ZooKeeperTrustType,
                None,
            ),
            keys: self.store(
                Key::ZooKeeperKeys,
                Key::ZooKeeperKeysPassword,
                Key::ZooKeeperKeysType,
                None,
            ),
            ..Tls::default()
        })
    }

    /// Refuses keys that ask for protection that the others rule out.
    pub(super) fn check_security(&self) -> Result<()> {
        let name = |key: Key| key.setting().name();
        let (asked, mechanism) = (self.asked_mechanisms(), self.mechanism());
        if let Some(pair) = asked.windows(2).find(|pair| pair[0].1 != pair[1].1) {
            let [(one, first), (other, second)] = [pair[0], pair[1]];
            return Err(Error::config(format!(
                "{} asks for {first}, but {} for {second}; remove one",
                name(one),
                name(other)
            )));
        }
        let mut for_tls = [Key::TrustStore, Key::KeyStore]
            .into_iter()
            .filter(|key| self.is_given(*key));
        if let Some(key) = for_tls
            .next()
            .or(self.flag(Key::TwoWay).then_some(Key::TwoWay))
            .filter(|_| !self.is_given(Key::Ssl))
        {
            return Err(Error::config(format!(
                "{} is for TLS, but ssl is not set; add ssl=true, or ssl=false to go without",
                name(key)
            )));
        }
        let can_wrap = matches!(mechanism, Some(Mechanism::Kerberos | Mechanism::Delegation))
            && !self.is_http();
        let wants_wrap = self.is(Key::Qop, "auth-int") || self.is(Key::Qop, "auth-conf");
        let lacks_keytab = self.is(Key::LoginKind, "fromKeytab") && !self.is_given(Key::Keytab);
        let conflicts = [
            (
                wants_wrap && !can_wrap && !self.flag(Key::Ssl),
                "saslQop needs Kerberos or a delegation token on the binary transport; elsewhere use ssl=true",
            ),
            (
                mechanism == Some(Mechanism::Bearer) && !self.is_http(),
                "A bearer token (jwt) needs transportMode=http",
            ),
            (
                self.is_given(Key::Keytab) && !self.is_given(Key::ClientPrincipal),
                "kyuubiClientKeytab needs kyuubiClientPrincipal",
            ),
            (
                lacks_keytab,
                "kerberosAuthType=fromKeytab needs kyuubiClientKeytab",
            ),
            (
                self.is_given(Key::LoginKind) && mechanism.is_none(),
                "kerberosAuthType needs the server's principal",
            ),
        ];
        match conflicts.iter().find(|(holds, _)| *holds) {
            Some((_, message)) => Err(Error::config(*message)),
            None if mechanism == Some(Mechanism::Kerberos) => self.principal().map(drop),
            None => Ok(()),
        }
    }
}
