//! Every key that the driver knows. Parsing, set mode, `getPropertyInfo`, redaction and the manual
//! read this.

use super::value::{Form, Value};

pub const DEFAULT_REPLY_LIMIT: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Honoured,
    /// Honoured wherever in the URL it stands, and never overruled in silence.
    Protects,
    /// Honoured, and `SET` changes it on any server.
    Settable,
    /// Honoured, and `SET` changes it on Impala. Other servers get that `SET` themselves.
    SettableOnImpala,
    /// Only `conf.properties` gives it.
    FileOnly,
    /// Accepted, though it has no meaning in this driver.
    Accepted,
    /// Asks for `feature`, which the driver does not have, unless the value is one of `except`.
    Refused {
        feature: &'static str,
        except: &'static [&'static str],
    },
}

#[derive(Debug)]
pub struct Setting {
    pub key: Key,
    #[cfg(test)]
    pub topic: &'static str,
    /// The name in the manual, then its aliases. A final `*` stands for any name.
    pub names: &'static [&'static str],
    /// Its key in `conf.properties`.
    pub in_file: Option<&'static str>,
    pub form: Form,
    pub default: Option<&'static str>,
    pub support: Support,
    pub help: &'static str,
}

macro_rules! table {
    ($($topic:literal { $(
        $key:ident [$($name:literal),*] $(in $file:literal)? $(= $default:literal)?, $form:expr, $support:expr, $help:literal;
    )+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(clippy::enum_variant_names, reason = "a key store is the field's word")]
        pub enum Key { $($($key,)+)+ }

        pub const TABLE: &[Setting] = &[$($(Setting {
            key: Key::$key,
            #[cfg(test)]
            topic: $topic,
            names: &[$($name),*],
            in_file: table!(@optional $($file)?),
            form: $form,
            default: table!(@optional $($default)?),
            support: $support,
            help: $help,
        },)+)+];
    };
    (@optional) => { None };
    (@optional $value:literal) => { Some($value) };
}

use Form::{
    Choice, Flag, Gigabytes, Hosts, Name, Number, PathPattern, Port, Positive, Secret, Service,
    Size, Text,
};
use Support::{Accepted, FileOnly, Honoured, Protects, Settable, SettableOnImpala};

const fn needs(feature: &'static str, except: &'static [&'static str]) -> Support {
    Support::Refused { feature, except }
}

table! {
    "Authentication" {
        User ["user", "UID"], Text, Honoured,
            "The name to authenticate as; `anonymous` when absent or empty, but with `auth=noSasl` the server then chooses.";
        Password ["password", "PWD"], Secret, Honoured,
            "That user's password. It may be empty.";
        Auth ["auth"],
            Choice(&["noSasl", "plain", "none", "simple", "ldap", "pam", "custom", "kerberos", "delegationToken", "jwt", "browser"]),
            Protects,
            "`noSasl` is bare Thrift; `plain` to `custom` are a user and password; `browser` is single sign-on with SAML. When absent, a principal or token decides, and failing that the driver finds out whether the port speaks SASL.";
        AuthMech ["AuthMech"], Choice(&["0", "1", "2", "3", "6"]), Protects,
            "Cloudera's form of `auth`: no SASL, Kerberos, user, user and password, delegation token.";
        UseSasl ["UseSasl"], Flag, Honoured,
            "Cloudera's: false sends a user and password without SASL.";
        Delegation ["DelegationUID", "hive.server2.proxy.user", "impala.doas.user"], Text, Protects,
            "The user that every statement runs as.";
        DelegationToken ["DelegationToken"], Secret, Protects,
            "A delegation token. When absent, `auth=delegationToken` takes it from `$HADOOP_TOKEN_FILE_LOCATION` or the Hadoop user.";
        Jwt ["jwt", "JWTString"], Secret, Protects,
            "A bearer token, for HTTP. When absent, `auth=jwt` takes it from `$JWT`.";
        JwtFile ["jwtFile"], Text, Protects,
            "A file that holds one JSON Web Token. It is read whenever the token is sent, so a renewed one counts at once.";
        BrowserPort ["browserResponsePort"] = "0", Text, Honoured,
            "The loopback port on which `auth=browser` awaits the browser; 0 is any free one.";
        BrowserTimeout ["browserResponseTimeout"] = "120", Positive("seconds"), Honoured,
            "The longest that `auth=browser` waits for the user.";
        BrowserWithoutTls ["browserDisableSslCheck"] = "false", Flag, Honoured,
            "Allows `auth=browser` without `ssl=true`, which lets anyone on the path act as the user.";
    }
    "Kerberos" {
        Principal ["principal", "kyuubiServerPrincipal"], Text, Protects,
            "The server's `service/host@REALM`. `_HOST` stands for the host connected to.";
        ServiceName ["KrbServiceName"], Text, Protects, "The principal's service, in Cloudera's form.";
        ServiceHost ["KrbHostFQDN"] = "_HOST", Text, Protects, "The principal's host, in Cloudera's form.";
        Realm ["KrbRealm"], Text, Protects, "The principal's realm, in Cloudera's form.";
        CanonicalHost ["kerberosEnableCanonicalHostnameCheck"] = "true", Flag, Honoured,
            "Whether `_HOST` becomes the host's canonical DNS name.";
        LoginKind ["kerberosAuthType"], Choice(&["fromSubject", "fromKeytab", "fromTicketCache"]), Protects,
            "Where the client's credentials come from. When absent: the keytab, Hadoop's user, the caller's `Subject`, the ticket cache.";
        ClouderaLogin ["KrbAuthType"], Choice(&["0", "1", "2"]), Protects,
            "Cloudera's form: find out, the JVM's JAAS entry `Client`, the ticket cache.";
        ClientPrincipal ["kyuubiClientPrincipal"], Text, Protects, "The client's principal in the keytab.";
        Keytab ["kyuubiClientKeytab"], Text, Protects, "A keytab that this connection logs in from, again whenever its ticket has expired.";
        TicketCache ["kyuubiClientTicketCache"], Text, Protects, "A ticket cache, in place of `$KRB5CCNAME` or the JDK's default.";
        Qop ["saslQop", "sasl.qop"], Choice(&["auth", "auth-int", "auth-conf"]), Protects,
            "The protection to insist on: none, signed, encrypted. When absent, the strongest that the server offers.";
    }
    "TLS" {
        Ssl ["ssl"], Flag, Protects, "Whether to use TLS.";
        TrustStore ["sslTrustStore"], Text, Protects, "The certificates to trust, in place of the JVM's.";
        TrustPassword ["trustStorePassword", "SSLTrustStorePwd"], Secret, Honoured, "That store's password.";
        TrustType ["trustStoreType", "SSLTrustStoreType"], Text, Honoured, "That store's type; JKS and PKCS12 need none.";
        TrustProvider ["SSLTrustStoreProvider"], Text, Honoured, "The installed security provider that reads that store.";
        TrustAlgorithm ["trustManagerFactoryAlgorithm"], Text, Honoured, "The JVM's algorithm for checking a chain.";
        TwoWay ["twoWay"], Flag, Protects, "Whether a client certificate is meant to be shown. A key store implies it.";
        KeyStore ["sslKeyStore"], Text, Protects, "The client's key and certificate, in place of `javax.net.ssl.keyStore`.";
        KeyPassword ["keyStorePassword", "SSLKeyStorePwd"], Secret, Honoured, "That store's and that key's password.";
        KeyType ["keyStoreType", "SSLKeyStoreType"], Text, Honoured, "That store's type; JKS and PKCS12 need none.";
        KeyProvider ["SSLKeyStoreProvider"], Text, Honoured, "The installed security provider that reads that store.";
        CredentialProvider ["storePasswordPath"], Secret, Honoured,
            "Local JCEKS files, as `jceks://file/<path>` between commas, that hold the store passwords which the URL omits.";
        AnyIssuer ["AllowSelfSignedCerts"] = "false", Flag, Honoured, "Accepts a certificate that is not trusted, which lets anyone on the path read the connection.";
        AnyName ["CAIssuedCertNamesMismatch", "CAIssuedCertsMismatch"] = "false", Flag, Honoured, "Accepts a certificate for another host name.";
    }
    "HTTP" {
        TransportMode ["transportMode", "hive.server2.transport.mode"] = "binary", Choice(&["binary", "sasl", "tcp", "http"]), Protects,
            "`binary`, `sasl` and `tcp` are Thrift on a socket.";
        HttpPath ["httpPath", "hive.server2.thrift.http.path"], Text, Protects, "The path, usually `cliservice`, or a gateway's.";
        CookieAuth ["cookieAuth"] = "true", Flag, Honoured, "Whether the server's cookies are kept and returned.";
        CookieName ["cookieName"] = "hive.server2.auth", Text, Honoured, "While this cookie is held, credentials are left out.";
        HttpHeader ["http.header.*"], Secret, Honoured, "A header for every request.";
        HttpCookie ["http.cookie.*"], Secret, Honoured, "A cookie for every request.";
        RequestTrack ["requestTrack"] = "false", Flag, Honoured, "Adds `X-Request-ID` to every request.";
    }
    "HTTP proxy" {
        UseProxy ["UseProxy"], Flag, Protects, "Whether to go through the proxy. When absent, `ProxyHost` implies it.";
        ProxyHost ["ProxyHost"], Text, Protects, "The proxy's name or address.";
        ProxyPort ["ProxyPort"], Port, Protects, "The proxy's port.";
        ProxyAuth ["ProxyAuth"], Flag, Protects, "Whether the proxy gets a user and password, by HTTP Basic. When absent, `ProxyUID` implies it.";
        ProxyUser ["ProxyUID"], Text, Protects, "The user there.";
        ProxyPassword ["ProxyPWD"], Secret, Honoured, "That user's password.";
        ProxyIgnored ["ProxyIgnoreList"], Text, Protects, "Hosts, between commas, that are reached without the proxy. `.example.com` and `*.example.com` stand for a domain.";
    }
    "ZooKeeper" {
        Discovery ["serviceDiscoveryMode"] = "none", Choice(&["none", "zooKeeper", "zooKeeperHA"]), Protects,
            "Takes the URL's hosts for ZooKeeper's, which list the servers. `zooKeeperHA` is Hive's active/passive mode.";
        Namespace ["zooKeeperNamespace"], Text, Honoured, "Where they are listed: by default `hiveserver2`, or `hs2ActivePassiveHA`.";
        ZooKeeperTls ["zooKeeperSSLEnable"], Flag, Protects, "Whether to use TLS to ZooKeeper.";
        ZooKeeperTrust ["zooKeeperTruststoreLocation"], Text, Honoured, "The certificates to trust there, in place of the JVM's.";
        ZooKeeperTrustPassword ["zooKeeperTruststorePassword"], Secret, Honoured, "That store's password.";
        ZooKeeperTrustType ["zooKeeperTruststoreType"], Text, Honoured, "That store's type.";
        ZooKeeperKeys ["zooKeeperKeystoreLocation"], Text, Honoured, "The client's key and certificate there.";
        ZooKeeperKeysPassword ["zooKeeperKeystorePassword"], Secret, Honoured, "That store's password.";
        ZooKeeperKeysType ["zooKeeperKeystoreType"], Text, Honoured, "That store's type.";
    }
    "Timeouts and failover" {
        LoginTimeout ["loginTimeout"] = "120", Number("seconds"), Honoured,
            "The longest that connecting may take, `initFile` included; 0 is no limit. When absent, a login timeout set through JDBC replaces the default. It also bounds a reconnect to a host that answers.";
        ConnectTimeout ["connectTimeout"], Number("milliseconds"), Honoured,
            "The longest that reaching one host, or authenticating there, may take. When 0 or absent, the socket timeout.";
        SocketTimeout ["socketTimeout"], Number("milliseconds"), Honoured,
            "The longest that the server may stay silent while a reply is due, as `setNetworkTimeout` sets it; 0 or absent is no limit. Over HTTP it counts seconds, as in Apache's driver, except in a `jdbc:kyuubi://` URL.";
        SocketSeconds ["SocketTimeout"], Number("seconds"), Honoured,
            "The same in Cloudera's spelling and unit. The two differ only in letter case, so any third spelling is refused.";
        Retries ["retries"] = "1", Number("attempts"), Honoured,
            "Connection attempts in all. A refused password is not tried again.";
        RetryInterval ["retryInterval"] = "1000", Number("milliseconds"), Honoured,
            "The pause between connection attempts.";
        KeepAlive ["keepAlive"] = "0", Number("seconds"), Honoured,
            "How often an open connection tells the server that it is still wanted, so that an idle session, with its temporary tables, does not expire; 0 is never.";
        Backup ["BACK_UP"], Hosts, Settable, "The servers to switch to. One with no port has the primary's.";
        RetryReads ["retryReads"] = "false", Flag, Honoured,
            "Runs a query again on the next server if its own failed before any row was delivered.";
        BackupTimeout [] in "backup.timeout" = "30", Positive("seconds"), FileOnly,
            "The longest that one search for a live server may spend on silent ones, and how long a failed one is tried last.";
        AllowedHosts [] in "set.allowed.hosts", Hosts, FileOnly,
            "Further hosts to which `SET` may send the connection's passwords.";
    }
    "Sessions and results" {
        FetchSize ["fetchSize", "RowsFetchedPerBlock"], Number("rows"), Honoured,
            "Rows asked for in each fetch; up to 128 fetches are in flight. When 0 or absent, the driver adapts it to the rows' width.";
        ReplyLimit ["thrift.client.max.message.size"], Number("bytes"), Honoured,
            "The most that one reply, all unread replies of one result, or one metadata listing may hold; 1 GiB when 0 or absent.";
        ArrowUnit ["arrowTimestampUnit"] = "microseconds", Choice(&["microseconds", "nanoseconds"]), Honoured,
            "The unit of timestamps and day-time intervals in [Arrow results](arrow.md). Microseconds hold every year, nanoseconds those from 1678 to 2261. A value that the unit cannot hold exactly is an error.";
        InitFile ["initFile"], Text, Honoured,
            "A file of SQL statements, at most 1 MiB, to run after connecting; UTF-8, or UTF-16 with a byte order mark. Lines that start with `#` are skipped. Nothing is sent unless all of it is SQL.";
        AllowMultiQueries ["allowMultiQueries"] = "false", Flag, Honoured,
            "Whether one call may hold several statements between semicolons. They run in order and stop at the first failure.";
        RewriteBatches ["rewriteBatchedStatements"] = "true", Flag, Honoured,
            "Whether a batch's inserts are merged into few statements. When false, each entry is a statement of its own.";
        ServerSetting ["SSP_*"], Text, Honoured, "A server setting, in Cloudera's form.";
        ApplicationName ["applicationName"], Text, Honoured, "Sent as the variable `wmapp`, for Hive's workload management.";
        WorkloadPool ["wmPool"], Text, Honoured, "Sent as the variable `wmpool`, for Hive's workload management.";
        ExternalLegacy ["hiveCreateAsExternalLegacy"], Flag, Honoured, "Sent as the server setting `hive.create.as.external.legacy`.";
        Mode ["mode"], Choice(&["hplsql"]), Honoured,
            "Starts the session in HPL/SQL mode, where statements are sent exactly as written.";
    }
    "Impala" {
        Pool ["REQUEST_POOL"], Name, SettableOnImpala, "The admission pool.";
        MemLimit ["MEM_LIMIT"], Size, SettableOnImpala, "The memory that a query may use on each node.";
        Database ["DB"], Text, SettableOnImpala,
            "The first database, if the URL's path names none. `SET DB` only names the one that the predictor is told.";
        Predict ["PREDICT_MEM_AUTO"] = "false", Flag, SettableOnImpala, "Gives each read-only query a predicted memory limit.";
        PredictCluster ["PREDICT_MEM_CLUSTER"], Text, SettableOnImpala, "The cluster that the predictor is told.";
        PredictUser ["PREDICT_MEM_USER"], Text, SettableOnImpala, "The user that the predictor is told.";
        PredictUrl ["PREDICT_URL"] in "impala.predict.url", Service(80), Honoured, "IML-predictor's address. When absent, the driver learns from retries.";
        PredictPool [] in "connection.default.impala.predict.pool" = "default", Text, FileOnly, "The pool that the predictor is told when the session has none.";
        RetryCount ["RETRY_COUNT", "IMPALA_RETRY_COUNT"] in "impala.retry.max.count" = "3", Number("retries"), SettableOnImpala,
            "The most retries after running out of memory; 0 turns them off. A value in the file also caps it.";
        RetryMemory ["MAX_RETRY_MEM", "IMPALA_MAX_RETRY_MEM"] in "impala.retry.max.memory" = "5", Gigabytes, SettableOnImpala, "The highest limit of a retry.";
        RetryMultiple [] in "impala.retry.memory.multiple" = "2", Positive("times"), FileOnly, "What each retry multiplies the limit by.";
        MemoryTexts [] in "impala.oom.exception" = "memory limit exceeded,cannot perform hash join,cannot perform aggregate join", Text, FileOnly,
            "Texts, between commas, by which an error is known for a lack of memory.";
        ProfilePath [] in "impala.query.profile" = "/query_profile?json&query_id=%s", PathPattern, FileOnly, "A query's profile on the web port.";
        WebPort ["IMPALA_QUERY_PORT"] in "connection.default.cm.query.port" = "25000", Port, SettableOnImpala,
            "The coordinator's web port. When absent, the one that it announces wins over the default.";
        ManagerHost ["CM_API_HOST", "CM_API_URL"], Service(7180), SettableOnImpala, "Cloudera Manager, for the reason of a failure that Impala does not give.";
        ManagerUser ["CM_API_USERNAME"] in "connection.default.cm.username" = "guest", Text, SettableOnImpala, "The user there.";
        ManagerPassword ["CM_API_PASSWORD"] in "connection.default.cm.password" = "cmguest", Secret, Settable, "That user's password.";
        ManagerCluster ["CM_API_CLUSTER_NAME"] in "connection.default.cm.cluster.name" = "cluster", Text, SettableOnImpala, "The cluster's name there.";
        ManagerService ["CM_API_IMPALA_SERVICE_NAME"] in "connection.default.cm.impala.service.name" = "impala", Text, SettableOnImpala, "Impala's service name there.";
    }
    "Other drivers' keys" {
        FetchThreads ["fetchThreads"], Text, Accepted, "Fetching ahead needs no threads of its own here.";
        Beeline ["driver", "url"], Secret, Accepted, "Read by Beeline, which leaves them in the URL.";
        Protocol ["clientProtocolVersion"], Text, Accepted, "The driver asks for the one version that every server has.";
        ClouderaLog ["LogLevel", "LogPath"], Text, Accepted, "The driver logs to `java.util.logging`.";
        ClouderaTuning ["UseNativeQuery", "AsyncExecPollInterval", "BinaryColumnLength", "CatalogSchemaSwitch", "DecimalColumnScale", "DefaultStringColumnLength", "FastConnection", "IgnoreTransactions", "LowerCaseResultSetColumnName", "NonRowcountQueryPrefixes", "PreparedMetaLimitZero", "OptimizedInsert"],
            Text, Accepted, "They tune parts of Cloudera's driver that this one does not have. SQL is sent as written.";
        Strategy ["serverSelectStrategy"], Text, needs("loading a class", &["random", "polling"]), "";
        Jaas ["krbJAASFile"], Text, needs("loading login modules", &[]), "";
    }
}

impl Key {
    pub fn setting(self) -> &'static Setting {
        &TABLE[self as usize]
    }
}

impl Setting {
    pub fn name(&self) -> &'static str {
        self.names
            .first()
            .copied()
            .or(self.in_file)
            .unwrap_or_default()
    }

    pub(super) fn protects(&self) -> bool {
        matches!(self.support, Protects | Support::Refused { .. })
    }

    pub(super) fn default_value(&self) -> Option<Value> {
        self.form.parse(self.default?)
    }

    /// The user's part of `name`, if this key ends in one.
    pub(super) fn member<'a>(&self, name: &'a str) -> Option<&'a str> {
        name.get(self.name().strip_suffix('*')?.len()..)
    }

    /// The settings that `name` may mean: one spelt exactly so, else all that match in any case.
    pub(super) fn named(name: &str) -> Vec<&'static Setting> {
        let has_name = |setting: &Setting, same: fn(&str, &str) -> bool| {
            setting
                .names
                .iter()
                .any(|known| match known.as_bytes().last() {
                    Some(b'*') => name
                        .get(..known.len() - 1)
                        .is_some_and(|n| same(n, &known[..n.len()])),
                    _ => name.len() == known.len() && same(name, known),
                })
        };
        let mut found: Vec<_> = TABLE
            .iter()
            .filter(|s| has_name(s, str::eq_ignore_ascii_case))
            .collect();
        if found.iter().any(|s| has_name(s, str::eq)) {
            found.retain(|s| has_name(s, str::eq));
        }
        found
    }
}

pub fn all_names() -> impl Iterator<Item = &'static str> {
    TABLE.iter().flat_map(|s| s.names.iter().copied())
}
