//! The natives of the driver and of a connection.

use std::sync::Arc;
use std::time::Duration;

use gs_core::{Client, Config};
use jni::Env;
use jni::objects::{JCharArray, JClass, JObject};
use jni::sys::{jboolean, jint, jlong};

use crate::fault::Result;
use crate::handles::{self, Object, millis, register, register_job, silent_job};
use crate::host::jvm_host;
use crate::packet::{Reader, Writer};

crate::natives! {
    fn version() -> jchar[];
    fn property_info(request: jchar[]) -> jchar[];
    fn create(request: jchar[], callbacks: JObject) -> jlong;
    fn wants_identity(connection: jlong) -> jboolean;
    fn report(connection: jlong) -> jchar[];
    fn is_closed(connection: jlong) -> jboolean;
    fn open(connection: jlong, login_seconds: jint) -> jlong;
    fn identity(connection: jlong) -> jchar[];
    fn connection_warnings(connection: jlong) -> jchar[];
    fn is_valid(connection: jlong, seconds: jint) -> jlong;
    fn default_fetch_size(connection: jlong) -> jint;
    fn network_timeout(connection: jlong) -> jint;
    fn set_network_timeout(connection: jlong, timeout: jint);
    fn auto_commit(connection: jlong) -> jboolean;
    fn set_auto_commit(connection: jlong, on: jboolean);
    fn commit(connection: jlong);
    fn rollback(connection: jlong);
    fn close(connection: jlong) -> jlong;
    fn abort(connection: jlong);
}

/// JDBC writes "no limit" as 0.
pub fn seconds(seconds: jint) -> Option<Duration> {
    (seconds > 0).then(|| Duration::from_secs(seconds as u64))
}

fn version<'l>(env: &mut Env<'l>, _: JClass<'l>) -> Result<JCharArray<'l>> {
    Ok(Writer::default()
        .text(env!("GS_JDBC_VERSION"))
        .to_java(env)?)
}

fn property_info<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    request: JCharArray<'l>,
) -> Result<JCharArray<'l>> {
    let mut request = Reader::new(env, &request)?;
    let properties = Client::shared().property_info(&request.text()?, &request.pairs()?);
    let mut packet = Writer::default();
    packet.list(&properties, |packet, info| {
        packet.text(info.name).optional(info.value.as_deref());
        packet.text(info.description).texts(info.choices);
    });
    Ok(packet.to_java(env)?)
}

fn create<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    request: JCharArray<'l>,
    callbacks: JObject<'l>,
) -> Result<jlong> {
    let mut request = Reader::new(env, &request)?;
    let config = Config::parse(&request.text()?, &request.pairs()?)?;
    let host = jvm_host(env, &callbacks)?;
    Ok(register(Object::Connection(Arc::new(
        Client::shared().connection(config, host)?,
    ))))
}

fn wants_identity<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<jboolean> {
    Ok(handles::connection(connection)?.config().wants_identity())
}

fn report<'l>(env: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<JCharArray<'l>> {
    let connection = handles::connection(connection)?;
    let mut packet = Writer::default();
    packet.list(&connection.steps(), |packet, step| {
        packet
            .text(step.name)
            .text(&step.detail)
            .long(step.took.as_nanos() as i64)
            .flag(step.failed);
    });
    Ok(packet.pairs(&connection.config().shown()).to_java(env)?)
}

fn is_closed<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<jboolean> {
    Ok(handles::connection(connection).map_or(true, |connection| connection.is_closed()))
}

fn open<'l>(
    _: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    login_seconds: jint,
) -> Result<jlong> {
    let job = handles::connection(connection)?.open(seconds(login_seconds));
    Ok(silent_job(job))
}

fn identity<'l>(env: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<JCharArray<'l>> {
    let config = handles::connection(connection)?.config();
    let mut packet = Writer::default();
    Ok(packet
        .text(config.redacted_url())
        .text(&config.user())
        .to_java(env)?)
}

fn connection_warnings<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
) -> Result<JCharArray<'l>> {
    let warnings = handles::connection(connection)?.take_warnings();
    Ok(Writer::default().texts(&warnings).to_java(env)?)
}

fn is_valid<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong, limit: jint) -> Result<jlong> {
    let job = handles::connection(connection)?.is_valid(seconds(limit));
    Ok(register_job(job, |packet, valid| {
        packet.flag(valid);
    }))
}

fn default_fetch_size<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<jint> {
    // An adaptive fetch has no one size. Programs size buffers by this, so it is Apache's, not 0.
    const NOMINAL_ROWS: u64 = 1000;
    let rows = handles::connection(connection)?.fetch_size();
    Ok(rows.unwrap_or(NOMINAL_ROWS).try_into().unwrap_or(jint::MAX))
}

fn network_timeout<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<jint> {
    let timeout = handles::connection(connection)?.network_timeout();
    Ok(timeout.map_or(0, |t| t.as_millis().try_into().unwrap_or(jint::MAX)))
}

fn set_network_timeout<'l>(
    _: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    timeout: jint,
) -> Result<()> {
    handles::connection(connection)?.set_network_timeout((timeout > 0).then(|| millis(timeout)));
    Ok(())
}

fn auto_commit<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<jboolean> {
    Ok(handles::connection(connection)?.auto_commit())
}

fn set_auto_commit<'l>(
    _: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    on: jboolean,
) -> Result<()> {
    handles::connection(connection)?.set_auto_commit(on);
    Ok(())
}

fn commit<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<()> {
    Ok(handles::connection(connection)?.commit()?)
}

fn rollback<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<()> {
    Ok(handles::connection(connection)?.rollback()?)
}

fn close<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<jlong> {
    Ok(silent_job(handles::connection(connection)?.close()))
}

/// Aborting a closed connection does nothing.
fn abort<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<()> {
    if let Ok(connection) = handles::connection(connection) {
        connection.abort();
    }
    Ok(())
}
