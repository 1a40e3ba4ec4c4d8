//! Starts the fixtures' real HiveServer2.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use gs_core::{Client, Config, Connection, Value};

/// It ends when this is dropped, or with this process.
pub struct Hive {
    launcher: Child,
    /// What the Java class `ServeHive` has printed.
    pub printed: Vec<String>,
}

impl Hive {
    pub fn start(arguments: &[&str]) -> Self {
        let list = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../tests/suite/target/fixtures.classpath"
        );
        let classpath =
            std::fs::read_to_string(list).expect("`mvn -Ptest verify` has built the fixtures");
        let mut launcher = Command::new("java")
            .args([
                "-XX:TieredStopAtLevel=1",
                "com.gridsum.jdbc.fixtures.ServeHive",
            ])
            .args(arguments)
            .env("CLASSPATH", classpath)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(launcher.stdout.take().unwrap())
            .lines()
            .next();
        let line = line.expect("Hive starts").unwrap();
        let printed = line.split('\t').map(str::to_owned).collect();
        Self { launcher, printed }
    }

    pub fn shared() -> &'static Self {
        static SHARED: OnceLock<Hive> = OnceLock::new();
        SHARED.get_or_init(|| Self::start(&["tls"]))
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.printed[0])
    }

    pub fn url(&self) -> String {
        format!("jdbc:hive2://{}/default", self.address())
    }
}

impl Drop for Hive {
    /// Waiting closes the launcher's input, at which it kills the server.
    fn drop(&mut self) {
        self.launcher.wait().unwrap();
    }
}

pub fn connect(url: &str) -> gs_core::Result<Connection> {
    Client::shared().connect(Config::parse(url, &[])?)
}

pub fn run(connection: &Connection, sql: &str) {
    connection
        .execute(sql.to_owned(), None, Default::default())
        .wait()
        .unwrap();
}

pub fn rows(connection: &Connection, sql: &str, values: &[Value]) -> Vec<Vec<Value>> {
    connection
        .query(sql, values)
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

pub fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}
