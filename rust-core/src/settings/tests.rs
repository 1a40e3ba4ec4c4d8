use proptest::prelude::*;

use super::value::Form;
use std::time::Duration;

use super::*;
use crate::error::ErrorKind;

fn with(rest: &str, properties: &[(&str, &str)]) -> crate::Result<Config> {
    let owned = |(key, value): &(&str, &str)| (key.to_string(), value.to_string());
    let properties: Vec<_> = properties.iter().map(owned).collect();
    Config::parse(&format!("jdbc:hive2://{rest}"), &properties)
}

fn parsed(rest: &str) -> Config {
    with(rest, &[]).unwrap()
}

fn refused(rest: &str) -> String {
    with(rest, &[]).err().expect(rest).message
}

fn pairs(pairs: &[(String, String)]) -> Vec<String> {
    pairs.iter().map(|(k, v)| format!("{k}→{v}")).collect()
}

#[test]
fn hosts_and_database_are_found_wherever_the_authority_ends() {
    for (rest, hosts, database) in [
        ("h", "h:10000", ""),
        ("h:1/db", "h:1", "db"),
        ("h:1?a=/x", "h:1", ""),
        ("h:1;user=a/b", "h:1", ""),
        ("my_host/db", "my_host:10000", "db"),
        (
            "[::1]:1, [::1],H2:2/d%20b;",
            "[::1]:1,[::1]:10000,h2:2",
            "d b",
        ),
        ("u:p@h:1/", "h:1", ""),
    ] {
        let config = parsed(rest);
        let found: Vec<_> = config.hosts.iter().map(Address::to_string).collect();
        assert_eq!(
            (found.join(",").as_str(), &*config.database),
            (hosts, database)
        );
    }
}

#[test]
fn lists_are_split_first_and_decoded_afterwards() {
    let config = parsed("hive/db;user=hive?a=x%3By;b=c=d;e={1 +2}%;q=1?2#v=%E4%B8%AD;w=#&");
    assert_eq!(config.user(), "hive");
    assert_eq!(
        pairs(&config.confs),
        ["a→x;y", "b→c=d", "e→{1 +2}%", "q→1?2"]
    );
    assert_eq!(pairs(&config.vars), ["v→中", "w→#&"]);
}

#[test]
fn a_url_as_people_type_it_equals_a_clean_one() {
    let url = "\u{feff} JDBC:Hive2:// h:1 /db ; USER = me ;\r\n Auth=NOSASL;;fetchsize=5;\r\n";
    let config = Config::parse(url, &[]).unwrap();
    assert_eq!((config.user(), &*config.database), ("me".into(), "db"));
    assert_eq!(config.mechanism(), Some(Mechanism::Bare));
    assert_eq!(config.number(Key::FetchSize), Some(5));
    assert_eq!(config.warnings, [""; 0]);
}

#[test]
fn a_password_keeps_its_marks_unless_a_list_follows() {
    for (rest, password, confs) in [
        ("h/;password=a#b?c", "a#b?c", 0),
        ("h/;password=a?hive.x=1", "a", 1),
        ("h/;password=a%3Fb%3D", "a?b=", 0),
        ("h/;password=100%ab", "100%ab", 0),
        ("h/?user=me;password=a", "a", 0),
    ] {
        let config = parsed(rest);
        assert_eq!(config.text(Key::Password).unwrap(), password);
        assert_eq!(config.confs.len(), confs);
    }
}

#[test]
fn a_bad_url_is_refused_by_its_cause() {
    for (rest, cause) in [
        (";serviceDiscoveryMode=zooKeeper", "names no host"),
        ("h:0", "port must be a number"),
        ("h:1user=a", "port must be a number"),
        ("::1", "IPv6 address in brackets"),
        ("h/user=a", "put `;` before each key"),
        ("h/;user=a;USER=b", "gives user twice"),
        (
            "h/;fetchSize=ten",
            "fetchSize must be a whole number of rows, not `ten`",
        ),
        ("h/;auth=magic", "auth must be one of"),
        ("h/;sockettimeout=5", "ambiguous"),
        (
            "h/;DelegationUID=SomeOneREQUEST_POOL=MyPool",
            "lacks a `;` before REQUEST_POOL",
        ),
        (
            "h/;MEM_LIMIT=2GiB",
            "MEM_LIMIT must be a size such as 500mb or 2g",
        ),
        ("h:1/;BACK_UP=b,H", "names the primary itself"),
        (
            "h/;auth=noSasl;principal=a/b@C",
            "auth asks for no SASL, but principal for Kerberos",
        ),
        ("h/;auth=kerberos", "needs the server's principal"),
        ("h/;principal=hive", "needs the server's principal"),
        (
            "h/;sslTrustStore=t",
            "sslTrustStore is for TLS, but ssl is not set",
        ),
        ("h/;saslQop=auth-conf", "saslQop needs Kerberos"),
        ("h/;jwt=x", "needs transportMode=http"),
        (
            "h/;principal=a/b;kyuubiClientKeytab=k",
            "needs kyuubiClientPrincipal",
        ),
        ("h/;auth=browser", "through a browser"),
        ("h/;serverSelectStrategy=a.B", "loading a class"),
        ("h/?krbJAASFile=f", "loading login modules"),
        ("h/;storePasswordPath=jceks://f", "credential providers"),
        ("h/;ssl", "ssl has no `=`"),
        ("h/;user=SomeOneFetchSize=5", "lacks a `;` before fetchSize"),
        ("h/;user=a&password=b", "lacks a `;` before password"),
        ("h/;user=a pwd:MySecret==", "before a secret's key, which"),
        ("h/?a=b=1&ssl=true", "lacks a `;` before ssl"),
        ("h/;password=a&ssl=true", "lacks a `;` before ssl"),
    ] {
        assert!(refused(rest).contains(cause), "{rest}: {}", refused(rest));
    }
}

#[test]
fn a_value_may_hold_a_word_that_sounds_secret() {
    for (key, name, value) in [
        (Key::InitFile, "initFile", "/a b/token=1/c.sql"),
        (Key::ApplicationName, "applicationName", "tokenizer=v2"),
    ] {
        assert_eq!(
            parsed(&format!("h/;{name}={value}")).text(key).unwrap(),
            value
        );
    }
}

#[test]
fn a_misspelt_password_is_not_shown() {
    for key in ["pasword", "Passwrod", "db.passsword"] {
        let shown = parsed(&format!("h/?{key}=hush-hush"));
        let echo = Secrets::of(&shown).redacted_text("not hush-hush".to_owned());
        assert_eq!(echo, "not ***");
    }
}

#[test]
fn protection_counts_wherever_it_is_asked_for() {
    for rest in ["h/;SSL=1", "h/?ssl=true", "h/#a=1;ssl=TRUE"] {
        assert!(parsed(rest).tls().is_some(), "{rest}");
    }
    assert!(with("h", &[("ssl", "true")]).unwrap().tls().is_some());
    assert!(with("h/;ssl=false", &[("ssl", "true")]).is_err());
    assert_eq!(
        pairs(&parsed("h/#auth=x;user=y").vars),
        ["auth→x", "user→y"]
    );
    for name in Key::Delegation.setting().names {
        assert_eq!(
            parsed(&format!("h/?{name}=u"))
                .text(Key::Delegation)
                .unwrap(),
            "u"
        );
    }
}

#[test]
fn the_keys_for_scripts_and_batches_are_the_drivers_after_a_question_mark_too() {
    let config = parsed("h/?allowMultiQueries=true;rewriteBatchedStatements=false");
    assert!(config.flag(Key::AllowMultiQueries) && !config.flag(Key::RewriteBatches));
    assert_eq!(config.confs, []);
}

#[test]
fn other_drivers_urls_mean_what_they_mean_there() {
    use Mechanism::{Bare, Delegation, Kerberos, Plain};
    for (url, place, mechanism) in [
        ("jdbc:kyuubi:///c/d", "localhost:10009 Some(\"c\") d", None),
        (
            "jdbc:kyuubi://h/;kyuubiServerPrincipal=k/_HOST@R",
            "h:10009 None ",
            Some(Kerberos),
        ),
        (
            "jdbc:impala://h;AuthMech=0;DB=d",
            "h:21050 None d",
            Some(Bare),
        ),
        (
            "jdbc:impala://h;transportMode=http;AuthMech=3;UID=u",
            "h:28000 None ",
            Some(Plain),
        ),
        (
            "jdbc:impala://h/d;AuthMech=3;UseSasl=0",
            "h:21050 None d",
            Some(Bare),
        ),
        (
            "jdbc:hive2://h;AuthMech=1;KrbServiceName=hive",
            "h:10000 None ",
            Some(Kerberos),
        ),
        (
            "jdbc:hive2://zk=a/ns,zk=b:1/ns;AuthMech=6",
            "a:2181 None ",
            Some(Delegation),
        ),
        (
            "jdbc:hive2://h/;auth=delegationToken;principal=a/b",
            "h:10000 None ",
            Some(Delegation),
        ),
    ] {
        let config = Config::parse(url, &[]).expect(url);
        let found = format!(
            "{} {:?} {}",
            config.hosts[0], config.catalog, config.database
        );
        assert_eq!((found.as_str(), config.mechanism()), (place, mechanism));
    }
    let cloudera =
        parsed("h;AuthMech=3;PWD=a%41?b=#;NUM_NODES=1;SSP_x.y=2;UseNativeQuery=1;SocketTimeout=5");
    assert_eq!(cloudera.text(Key::Password).unwrap(), "a%41?b=#");
    assert_eq!(pairs(&cloudera.confs), ["NUM_NODES→1", "x.y→2"]);
    assert_eq!(cloudera.network_timeout(), Some(Duration::from_secs(5)));
}

#[test]
fn every_key_of_the_other_drivers_is_in_the_table() {
    let apache = "user password auth jwt browserResponsePort browserResponseTimeout
        browserDisableSslCheck principal kerberosAuthType kerberosEnableCanonicalHostnameCheck
        saslQop sasl.qop hive.server2.proxy.user ssl sslTrustStore trustStorePassword trustStoreType
        keyStoreType trustManagerFactoryAlgorithm twoWay sslKeyStore keyStorePassword
        storePasswordPath transportMode hive.server2.transport.mode httpPath
        hive.server2.thrift.http.path cookieAuth cookieName http.header.X http.cookie.x requestTrack
        serviceDiscoveryMode zooKeeperNamespace zooKeeperSSLEnable zooKeeperKeystoreLocation
        zooKeeperKeystorePassword zooKeeperKeystoreType zooKeeperTruststoreLocation
        zooKeeperTruststorePassword zooKeeperTruststoreType retries retryInterval socketTimeout
        thrift.client.max.message.size fetchSize fetchThreads initFile applicationName
        ApplicationName wmPool hiveCreateAsExternalLegacy mode driver url";
    let kyuubi = "kyuubiServerPrincipal kyuubiClientPrincipal kyuubiClientKeytab
        kyuubiClientTicketCache connectTimeout clientProtocolVersion serverSelectStrategy";
    let cloudera = "AuthMech UID PWD KrbServiceName KrbHostFQDN KrbRealm KrbAuthType krbJAASFile
        DelegationUID DelegationToken JWTString SSL SSLTrustStore SSLTrustStorePwd SSLTrustStoreType
        SSLTrustStoreProvider SSLKeyStore SSLKeyStorePwd SSLKeyStoreType SSLKeyStoreProvider
        AllowSelfSignedCerts CAIssuedCertNamesMismatch CAIssuedCertsMismatch UseSasl
        RowsFetchedPerBlock SocketTimeout LoginTimeout UseNativeQuery SSP_x LogLevel LogPath
        AsyncExecPollInterval BinaryColumnLength CatalogSchemaSwitch DecimalColumnScale
        DefaultStringColumnLength FastConnection IgnoreTransactions LowerCaseResultSetColumnName
        NonRowcountQueryPrefixes PreparedMetaLimitZero OptimizedInsert";
    for name in [apache, kyuubi, cloudera]
        .into_iter()
        .flat_map(str::split_whitespace)
    {
        assert_eq!(table::Setting::named(name).len(), 1, "{name}");
    }
}

#[test]
fn sizes_are_read_as_impala_reads_them() {
    let sizes = [
        "500mb", "2G", "1.5GB", "1k", "123b", "-1", "0", "1.5", "-2g", "50%", "infg", "mb",
    ];
    let (mb, none) = (1 << 20, None);
    assert_eq!(
        sizes.map(parse_size),
        [
            Some(500 * mb),
            Some(2048 * mb),
            Some(1536 * mb),
            Some(1024),
            Some(123),
            Some(0),
            Some(0),
            none,
            none,
            none,
            none,
            none
        ]
    );
}

#[test]
fn set_cannot_send_a_secret_to_a_host_that_the_url_does_not_name() {
    let set = |config: &Config, key, value| {
        config.with(Assignment::parse(key, value, true).unwrap().unwrap())
    };
    let secret = parsed("h/;password=p;BACK_UP=b;CM_API_HOST=cm;CM_API_PASSWORD=q");
    assert!(set(&secret, "back_up", "'b:2'").is_ok());
    assert!(
        set(&secret, "BACK_UP", "b,x")
            .err()
            .unwrap()
            .message
            .contains("set.allowed.hosts")
    );
    assert!(set(&parsed("h/?my.token=t"), "BACK_UP", "x").is_err());
    assert!(set(&parsed("h"), "BACK_UP", "x").is_ok());
    assert!(set(&parsed("h/;principal=hive/h@R;password=p"), "BACK_UP", "x").is_ok());
    for exposed in [
        "h/;principal=hive/h@R;transportMode=http",
        "h/;principal=hive/h@R;http.header.X-Key=k",
        "h/;principal=hive/h@R?fs.azure.sas.c=0123456789abcdef",
        "h/#api_key=k",
    ] {
        assert!(set(&parsed(exposed), "BACK_UP", "x").is_err(), "{exposed}");
    }
    let moved = set(&secret, "CM_API_HOST", "x").unwrap();
    assert_eq!(
        (
            moved.manager_credentials("x").1,
            moved.manager_credentials("cm").1
        ),
        ("cmguest".into(), "q".into())
    );
}

#[test]
fn properties_sign_in_unless_the_url_has_both_credentials() {
    let user = |rest, name| with(rest, &[("user", name), ("password", " p ")]).unwrap();
    assert_eq!(user("h/;user=a;password=b", "c").user(), "a");
    assert_eq!(user("h/;user=a", "c").user(), "c");
    assert_eq!(user("h/;user=a", "").user(), "a");
    assert_eq!(user("h", "").user(), ANONYMOUS);
    assert_eq!(user("h", "").text(Key::Password).unwrap(), " p ");
}

#[test]
fn properties_add_server_settings_after_the_urls() {
    let properties = [
        ("hiveconf:a", "2"),
        ("hivevar:v", "3"),
        ("auth", "noSasl"),
        ("mine", "x"),
    ];
    let config = with(
        "h/;auth=ldap;applicationName=app;mode=HPLSQL?a=1",
        &properties,
    )
    .unwrap();
    assert_eq!(pairs(&config.confs), ["a→1", "a→2"]);
    assert_eq!(pairs(&config.vars), ["v→3", "wmapp→app", "mode→HPLSQL"]);
    assert_eq!(config.mechanism(), Some(Mechanism::Bare));
    assert_eq!(config.warnings, [""; 0]);
}

#[test]
fn an_unknown_key_warns_of_the_nearest() {
    assert!(parsed("h/;fetchSiez=1").warnings[0].ends_with("the nearest known key is fetchSize"));
}

#[test]
fn a_server_setting_before_the_question_mark_is_told_its_place() {
    for rest in [
        "h/;tez.queue.name=q",
        "h/;NUM_NODES=1",
        "h/;password=p;tez.queue.name=q",
    ] {
        let warning = &parsed(rest).warnings[0];
        assert!(warning.contains("belongs after `?`"), "{warning}");
        assert!(!warning.contains("nearest"), "{warning}");
    }
}

#[test]
fn an_ampersand_separates_settings_unless_the_value_is_a_query_string() {
    for (list, expected) in [
        ("tez.queue.name=q1&my.key=2", "tez.queue.name→q1 my.key→2"),
        ("link=a=1&b=2", "link→a=1&b=2"),
        (
            "a=1&link=http://h/?b=2&c=3;d=4",
            "a→1 link→http://h/?b=2&c=3 d→4",
        ),
        ("team=R&D;a=x%26b=1", "team→R&D a→x&b=1"),
        ("my.secret=a&b=c", "my.secret→a&b=c"),
        ("my.secret=a&my.key=c", "my.secret→a my.key→c"),
    ] {
        assert_eq!(
            pairs(&parsed(&format!("h/?{list}")).confs).join(" "),
            expected
        );
        assert_eq!(
            pairs(&parsed(&format!("h/#{list}")).vars).join(" "),
            expected
        );
    }
    let own = parsed("h/?a=1&password=p&user=me&ssl=true");
    assert_eq!(
        (own.user(), own.text(Key::Password).unwrap()),
        ("me".into(), "p".into())
    );
    assert!(own.tls().is_some());
}

#[test]
fn a_cloud_warehouses_url_means_port_443_and_seconds() {
    let keys = "h/default;transportMode=http;httpPath=cliservice;socketTimeout=60;retries=3";
    for (url, port, millis) in [
        (format!("jdbc:hive2://{keys};ssl=true"), 443, 60_000),
        (format!("jdbc:hive2://{keys}"), 10000, 60_000),
        (format!("jdbc:kyuubi://{keys};ssl=true"), 10009, 60),
        (
            "jdbc:hive2://h/;ssl=true;socketTimeout=60".to_owned(),
            10000,
            60,
        ),
    ] {
        let config = Config::parse(&url, &[]).unwrap();
        assert_eq!(config.hosts[0].port, port, "{url}");
        assert_eq!(config.second_port, (port == 443).then_some(10000));
        assert_eq!(
            config.network_timeout().unwrap().as_millis(),
            millis,
            "{url}"
        );
    }
}

#[test]
fn one_name_and_a_slash_is_a_catalog_where_there_are_catalogs() {
    let config = parsed("h/lake/;user=a");
    assert_eq!(
        (config.catalog.as_deref(), &*config.database),
        (Some("lake"), "")
    );
    assert_eq!(config.shown_url, "jdbc:hive2://h:10000/lake/;user=a");
    let elsewhere = config.with_catalog_as_database().unwrap();
    assert_eq!((elsewhere.catalog, &*elsewhere.database), (None, "lake"));
    for rest in ["h/", "h//", "h/db", "h/lake/db/", "h/db/;AuthMech=0"] {
        assert!(parsed(rest).with_catalog_as_database().is_none(), "{rest}");
    }
}

#[test]
fn an_echo_is_blanked_whole_or_in_part_and_ordinary_words_are_not() {
    let config =
        parsed("h/;http.header.A=Bearer 123456?any=0123456789abcdefgh;queue=reports#t=orders");
    let secrets = Secrets::of(&config).and("eyJhbGciOi.é.payload.signature".to_owned());
    for (echo, shown) in [
        ("bad token eyJhbGciOi.é.pay...", "bad token ***..."),
        ("...load.signature expired", "...*** expired"),
        ("token 123456", "token ***"),
        ("key 0123456789abcdefgh is bad", "key *** is bad"),
        ("{queue=reports}", "{queue=***}"),
        ("Table orders not found", "Table orders not found"),
    ] {
        assert_eq!(secrets.redacted_text(echo.to_owned()), shown);
    }
    let at_opening = secrets.and_all_sent(&config);
    assert_eq!(at_opening.redacted_text("no reports".to_owned()), "no ***");
}

#[test]
fn no_secret_is_shown() {
    let own = TABLE
        .iter()
        .filter(|s| s.form == Form::Secret)
        .flat_map(|s| s.names);
    let mut urls: Vec<_> = own.map(|name| format!("h/;{name}=HUSH")).collect();
    urls.extend(
        [
            "h/?fs.s3a.secret.key=HUSH#my_token=HUSH",
            "h/;password=a;HUSH=HUSH;HUSH",
            "h/?fs.azure.account.key.a=HUSH&any=HUSH#api_key=HUSH",
            "h/;AuthMech=3;any=HUSH;SSP_other=HUSH",
            "h/;AuthMech=3;UID=me?any=HUSH",
            "h/;any.setting=HUSH",
            "h/;applicationName=a&any=HUSH",
            "h/?ssl=true any=HUSH",
            "h/?password=a&HUSH=HUSH",
            "h/;passwrd=HUSH",
            "h/;fetchSize=1 password HUSH",
            "h/?jdbc=x://h/?password=HUSH",
            "u:HUSH@h",
            "u:HUSH/HUSH@h",
            "u:1/HUSH@h",
        ]
        .map(str::to_owned),
    );
    for rest in urls {
        let shown = match with(&rest, &[]) {
            Ok(config) => {
                let info =
                    property_info(&format!("jdbc:hive2://{rest}"), &[], &ConfFile::default());
                let values = Vec::from_iter(info.into_iter().map(|info| info.value));
                let lists = (config.shown(), values, &config.warnings);
                format!("{} {lists:?}", config.shown_url)
            }
            Err(error) => error.message,
        };
        assert!(!shown.contains("HUSH"), "{shown}");
    }
    assert_eq!(
        parsed("h/d;user=a;password=b?c=1;d=2#e=3").shown_url,
        "jdbc:hive2://h:10000/d;user=a;password=***?c=***;d=***#e=***"
    );
}

#[test]
fn every_default_is_valid_and_every_name_is_its_own() {
    for setting in TABLE {
        assert_eq!(setting.default.is_some(), setting.default_value().is_some());
        for name in setting.names {
            let found: Vec<_> = Setting::named(name).iter().map(|s| s.key).collect();
            assert_eq!(found, [setting.key]);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_encoded_value_comes_back_whole(value in "\\PC{1,20}") {
        let encoded = percent_encoding::utf8_percent_encode(&value, percent_encoding::NON_ALPHANUMERIC);
        let config = parsed(&format!("h/;password={encoded}?a={encoded}#b={encoded}"));
        prop_assert_eq!(&config.text(Key::Password).unwrap(), &value);
        prop_assert_eq!((&config.confs[0].1, &config.vars[0].1), (&value, &value));
    }

    #[test]
    fn any_text_is_a_url_or_a_refusal(rest in "([h1:/;?#=%@,&\\[\\] é]|password|ssl|user){0,16}") {
        match with(&rest, &[]) {
            Ok(config) => prop_assert!(config.shown_url.starts_with("jdbc:hive2://")),
            Err(error) => prop_assert_eq!(error.kind, ErrorKind::Config),
        }
    }
}
