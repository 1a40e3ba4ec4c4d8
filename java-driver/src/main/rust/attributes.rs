//! The natives of a connection's database, catalog, client information and tokens.

use jni::Env;
use jni::objects::{JCharArray, JClass};
use jni::sys::{jboolean, jlong};

use crate::fault::Result;
use crate::handles::{self, silent_job, text_job};
use crate::packet::{Reader, Writer};

crate::natives! {
    fn schema(connection: jlong) -> jlong;
    fn set_schema(connection: jlong, name: jchar[]) -> jlong;
    fn catalog(connection: jlong) -> jlong;
    fn set_catalog(connection: jlong, name: jchar[]) -> jlong;
    fn client_info(connection: jlong) -> jchar[];
    fn set_client_info(connection: jlong, pairs: jchar[]) -> jlong;
    fn delegation_token(connection: jlong, owner_and_renewer: jchar[]) -> jlong;
    fn update_token(connection: jlong, token: jchar[], renew: jboolean) -> jlong;
    fn native_sql(connection: jlong, sql: jchar[]) -> jlong;
    fn enquote_literal(connection: jlong, text: jchar[]) -> jlong;
    fn enquote_name(connection: jlong, name: jchar[], always: jboolean) -> jchar[];
}

fn schema<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<jlong> {
    Ok(text_job(handles::connection(connection)?.schema()))
}

fn set_schema<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    name: JCharArray<'l>,
) -> Result<jlong> {
    let name = Reader::new(env, &name)?.text()?;
    Ok(silent_job(
        handles::connection(connection)?.set_schema(name),
    ))
}

fn catalog<'l>(_: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<jlong> {
    Ok(text_job(handles::connection(connection)?.catalog()))
}

fn set_catalog<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    name: JCharArray<'l>,
) -> Result<jlong> {
    let name = Reader::new(env, &name)?.text()?;
    Ok(silent_job(
        handles::connection(connection)?.set_catalog(name),
    ))
}

fn enquote_literal<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    text: JCharArray<'l>,
) -> Result<jlong> {
    let text = Reader::new(env, &text)?.text()?;
    Ok(text_job(
        handles::connection(connection)?.quote_literal(text),
    ))
}

fn enquote_name<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    name: JCharArray<'l>,
    always: jboolean,
) -> Result<JCharArray<'l>> {
    let name = Reader::new(env, &name)?.text()?;
    let quoted = handles::connection(connection)?.quote_name(&name, always)?;
    Ok(Writer::default().text(&quoted).to_java(env)?)
}

fn client_info<'l>(env: &mut Env<'l>, _: JClass<'l>, connection: jlong) -> Result<JCharArray<'l>> {
    let pairs = Vec::from_iter(handles::connection(connection)?.client_info());
    Ok(Writer::default().pairs(&pairs).to_java(env)?)
}

fn set_client_info<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    pairs: JCharArray<'l>,
) -> Result<jlong> {
    let info = Reader::new(env, &pairs)?.pairs()?.into_iter().collect();
    Ok(silent_job(
        handles::connection(connection)?.set_client_info(info),
    ))
}

fn native_sql<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    sql: JCharArray<'l>,
) -> Result<jlong> {
    let sql = Reader::new(env, &sql)?.text()?;
    Ok(text_job(handles::connection(connection)?.native_sql(sql)))
}

fn delegation_token<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    names: JCharArray<'l>,
) -> Result<jlong> {
    let mut names = Reader::new(env, &names)?;
    Ok(text_job(
        handles::connection(connection)?.delegation_token(names.text()?, names.text()?),
    ))
}

fn update_token<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    token: JCharArray<'l>,
    renew: jboolean,
) -> Result<jlong> {
    let token = Reader::new(env, &token)?.text()?;
    let connection = handles::connection(connection)?;
    Ok(silent_job(if renew {
        connection.renew_token(token)
    } else {
        connection.cancel_token(token)
    }))
}
