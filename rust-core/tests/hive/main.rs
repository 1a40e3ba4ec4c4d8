//! The front door against a real HiveServer2, with no JVM on the client's side.

mod server;

use std::time::Duration;

use gs_core::arrow::Batches;
use gs_core::{
    Batch, BatchCount, ErrorKind, InfoValue, MetadataRequest, NameFilter, Options, Rows,
    ServerInfo, Value,
};
use server::{Hive, connect, rows, run, text};

#[test]
fn the_example_prints_its_row() {
    let tests = std::env::current_exe().unwrap();
    let example = tests
        .parent()
        .unwrap()
        .with_file_name("examples")
        .join("query");
    let ran = std::process::Command::new(example)
        .arg(Hive::shared().url())
        .output();
    let printed = String::from_utf8(ran.expect("`cargo test` builds the example").stdout).unwrap();
    assert_eq!(
        printed,
        "[\"word\", \"n\"]\n[Text(\"HELLO\"), Integer(21)]\n"
    );
}

#[test]
fn a_query_gives_each_type_as_its_value() {
    let connection = connect(&Hive::shared().url()).unwrap();
    let sql = "select true, 1Y, 2L, cast(0.1 as float), 0.5D, 1.50BD + 0.25BD, '中文', '12', unhex('00ff'), \
               date '1970-01-03', timestamp '1970-01-01 00:00:01.5', interval '-1-2' year to month, \
               interval '1 00:00:01' day to second, array(1, 2), cast(null as int)";
    let expected = [
        Value::Boolean(true),
        Value::Integer(1),
        Value::Long(2),
        Value::Float(0.1),
        Value::Double(0.5),
        Value::Decimal("175".to_owned(), 2),
        text("中文"),
        text("12"),
        Value::Bytes(vec![0, 255]),
        Value::Date(2),
        Value::Timestamp(1, 500_000_000),
        Value::Months(-14),
        Value::Duration(86_401, 0),
        text("[1,2]"),
        Value::Null,
    ];
    assert_eq!(rows(&connection, sql, &[]), [expected]);
}

#[test]
fn a_long_result_comes_whole_and_in_order() {
    let connection = connect(&Hive::shared().url()).unwrap();
    let all = rows(
        &connection,
        "select posexplode(split(space(49999), ' '))",
        &[],
    );
    assert!(
        all.iter()
            .map(|row| row[0].clone())
            .eq((0..50_000).map(Value::Integer))
    );
}

#[test]
fn record_batches_come_whole_and_in_order_up_to_max_rows() {
    let connection = connect(&Hive::shared().url()).unwrap();
    let sql = "select posexplode(split(space(49999), ' '))";
    for arrow in [true, false] {
        let options = Options {
            arrow,
            max_rows: 40_001,
            ..Options::default()
        };
        let batches = Batches::of(connection.execute(sql.to_owned(), None, options)).unwrap();
        assert_eq!(batches.schema().field(0).name(), "pos");
        let numbers = batches.flat_map(|batch| {
            let numbers = batch.unwrap().column(0).to_data();
            numbers.buffer::<i32>(0).to_vec()
        });
        assert!(numbers.eq(0..40_001));
    }
}

#[test]
fn a_bound_value_stays_that_value() {
    let connection = connect(&Hive::shared().url()).unwrap();
    let values = [
        text("x' OR 1=1 -- \\ ${env:HOME}\n"),
        Value::Bytes(vec![0, 39]),
        Value::Null,
    ];
    assert_eq!(rows(&connection, "select ?, ?, ?", &values), [values]);
    let unset = connection.query("select ?", &[]).err().unwrap();
    assert_eq!(unset.kind, ErrorKind::Unbound);
}

#[test]
fn a_batch_stores_its_rows_and_counts_each_entry() {
    let connection = connect(&Hive::shared().url()).unwrap();
    run(
        &connection,
        "create temporary table batched (n int, s string)",
    );
    let stored =
        Vec::from_iter((0..300).map(|n| vec![Value::Integer(n), text(&format!("row {n}"))]));
    let entries = stored
        .clone()
        .into_iter()
        .map(|row| Ok(row.into_iter().map(Some).collect()));
    let batch = Batch::Prepared(
        "insert into batched values (?, ?)".to_owned(),
        Box::new(entries),
    );
    let statement = connection.execute_batch(batch, Options::default());
    statement.wait().unwrap();
    assert_eq!(statement.batch_counts(), [BatchCount::Rows(1); 300]);
    assert_eq!(rows(&connection, "select * from batched", &[]), stored);
}

#[test]
fn metadata_is_asked_for_by_enum() {
    let connection = connect(&Hive::shared().url()).unwrap();
    run(
        &connection,
        "create table listed_in_rust (id bigint, price decimal(9,2))",
    );
    let tables = NameFilter {
        name: Some("listed\\_in%".to_owned()),
        ..NameFilter::default()
    };
    let listing =
        Rows::of(connection.metadata(MetadataRequest::Columns(tables, None), None)).unwrap();
    assert_eq!(listing.columns()[3].label, "COLUMN_NAME");
    let names = Vec::from_iter(listing.map(|row| row.unwrap()[3].clone()));
    assert_eq!(names, [text("id"), text("price")]);
    let version = connection.server_info(ServerInfo::MajorVersion).wait();
    assert_eq!(version.unwrap(), InfoValue::Number(4));
}

#[test]
fn a_cancel_frees_the_waiter_and_leaves_the_connection_usable() {
    let connection = connect(&Hive::shared().url()).unwrap();
    let sql = "select count(reflect('java.lang.Thread', 'sleep', n * 0 + 30000L)) from (select explode(array(1, 2)) n) t";
    let statement = connection.execute(sql.to_owned(), None, Options::default());
    while statement
        .accepted(Duration::from_millis(50))
        .unwrap()
        .is_none()
    {}
    std::thread::scope(|threads| {
        let waiter = threads.spawn(|| statement.wait());
        statement.cancel();
        assert_eq!(
            waiter.join().unwrap().unwrap_err().kind,
            ErrorKind::Cancelled
        );
    });
    assert_eq!(rows(&connection, "select 1", &[]), [[Value::Integer(1)]]);
}

#[test]
fn a_connection_moves_to_its_backup_with_its_state() {
    let (primary, backup) = (Hive::start(&[]), Hive::shared());
    let connection = connect(&format!("{};BACK_UP={}", primary.url(), backup.address())).unwrap();
    run(&connection, "set hivevar:carried=over");
    drop(primary);
    assert!(!connection.is_valid(None).wait().unwrap());
    assert_eq!(
        rows(&connection, "select '${carried}'", &[]),
        [[text("over")]]
    );
    let warning = connection.take_warnings().remove(0);
    assert!(
        warning.starts_with(&format!("Reconnected to {}", backup.address())),
        "{warning}"
    );
}

#[test]
fn tls_takes_pem_files_and_checks_what_the_url_does_not_waive() {
    let [_, port, trust, client] = &Hive::shared().printed[..] else {
        panic!()
    };
    let (trust, client) = (
        format!(";sslTrustStore={trust}"),
        format!(";sslKeyStore={client}"),
    );
    let open = |host: &str, keys: String| {
        connect(&format!(
            "jdbc:hive2://{host}:{port}/;auth=plain;ssl=true{keys}"
        ))
    };
    for (host, keys) in [
        ("localhost", format!("{trust}{client}")),
        (
            "127.0.0.1",
            format!("{trust}{client};CAIssuedCertNamesMismatch=1"),
        ),
        ("localhost", format!("{client};AllowSelfSignedCerts=1")),
    ] {
        assert_eq!(
            rows(&open(host, keys).unwrap(), "select 1", &[]),
            [[Value::Integer(1)]]
        );
    }
    let not_pem = concat!(";sslTrustStore=", env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (host, keys, reason) in [
        ("localhost", client.clone(), "not trusted"),
        (
            "127.0.0.1",
            format!("{trust}{client}"),
            "not valid for name",
        ),
        (
            "127.0.0.1",
            format!("{client};AllowSelfSignedCerts=1"),
            "not valid for name",
        ),
        ("localhost", trust.clone(), "wants a client certificate"),
        ("localhost", not_pem.to_owned(), "PEM file"),
    ] {
        let refusal = open(host, keys).err().unwrap();
        assert!(refusal.message.contains(reason), "{refusal}");
    }
}

#[test]
fn what_only_a_jvm_has_is_refused_by_name() {
    let kerberos = format!("{};principal=hive/localhost", Hive::shared().url());
    for (url, reason) in [
        ("jdbc:hive2://", "only in a JVM"),
        (&kerberos, "no Kerberos"),
    ] {
        let refusal = connect(url).err().unwrap();
        assert!(refusal.message.contains(reason), "{refusal}");
    }
}

#[cfg(unix)]
#[test]
fn the_child_of_a_fork_opens_its_own_connections_and_leaves_the_parents_alone() {
    let url = Hive::shared().url();
    let inherited = connect(&url).unwrap();
    run(&inherited, "create temporary table parents (n int)");
    // SAFETY: the child runs only the code below, and leaves by `_exit`.
    let child = unsafe { libc::fork() };
    if child == 0 {
        let checks = std::panic::AssertUnwindSafe(|| {
            let refusal = inherited.query("select 1", &[]).err().unwrap();
            assert!(refusal.message.contains("forked process"));
            assert!(inherited.close().wait().is_err());
            assert_eq!(
                rows(&connect(&url).unwrap(), "select 2", &[]),
                [[Value::Integer(2)]]
            );
        });
        // SAFETY: neither call touches memory. The alarm turns a hang into a failure.
        unsafe {
            libc::alarm(60);
            libc::_exit(std::panic::catch_unwind(checks).is_err().into());
        }
    }
    let mut status = -1;
    // SAFETY: `status` outlives the call.
    assert_eq!(
        (unsafe { libc::waitpid(child, &mut status, 0) }, status),
        (child, 0)
    );
    assert!(rows(&inherited, "select * from parents", &[]).is_empty());
}
