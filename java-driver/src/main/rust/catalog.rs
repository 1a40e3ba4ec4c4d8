//! The natives of `DatabaseMetaData`.

use jni::Env;
use jni::objects::{JCharArray, JClass};
use jni::sys::jlong;

use crate::fault::Result;
use crate::handles::{self, text_job};
use crate::packet::Reader;
use crate::request::register_execution;

crate::natives! {
    fn ask_fact(connection: jlong, request: jchar[]) -> jlong;
    fn start_listing(connection: jlong, request: jchar[]) -> jlong;
}

fn ask_fact<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    request: JCharArray<'l>,
) -> Result<jlong> {
    let name = Reader::new(env, &request)?.text()?;
    let job = handles::connection(connection)?.fact(&name)?;
    Ok(text_job(job))
}

fn start_listing<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    request: JCharArray<'l>,
) -> Result<jlong> {
    let mut request = Reader::new(env, &request)?;
    let (method, arguments) = (request.text()?, request.list(Reader::optional)?);
    let execution = handles::connection(connection)?.list(&method, &arguments)?;
    Ok(register_execution(execution))
}
