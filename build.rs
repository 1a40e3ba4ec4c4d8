//! Stamps the library with the version in `pom.xml`, which the Java side checks when it loads it.

use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=pom.xml");
    let version = env::var("CARGO_PKG_VERSION").expect("cargo sets the version");
    let pom = fs::read_to_string("pom.xml").expect("pom.xml stands beside Cargo.toml");
    assert!(
        pom.contains(&format!("<version>{version}</version>")),
        "Cargo.toml has version {version}, and pom.xml another"
    );
    println!("cargo::rustc-env=GS_JDBC_VERSION={version}");

    // The JVM unloads a library along with its class loader, even while one of our threads is
    // still leaving it. For Windows see pin.rs; macOS keeps any library that has thread-locals.
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
}
