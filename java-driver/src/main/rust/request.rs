//! The natives that start an execution.

use std::sync::Arc;

use gs_core::{Batch, Error, ErrorKind, Options, Statement};
use jni::Env;
use jni::objects::{JCharArray, JClass, JObjectArray};
use jni::sys::{jint, jlong};

use crate::connection::seconds;
use crate::fault::{Fault, Result};
use crate::handles::{self, Object, register};
use crate::packet::Reader;
use crate::values::read_values;

crate::natives! {
    fn parameter_count(connection: jlong, sql: jchar[]) -> jint;
    fn execute(connection: jlong, request: jchar[]) -> jlong;
    fn describe(connection: jlong, request: jchar[]) -> jlong;
    fn execute_batch(connection: jlong, request: jchar[]) -> jlong;
    fn execute_prepared_batch(connection: jlong, request: jchar[], rows: jchar[][]) -> jlong;
}

pub fn read_options(request: &mut Reader) -> Result<Options> {
    Ok(Options {
        timeout: seconds(request.int()?),
        max_rows: request.long()? as u64,
        fetch_size: request.int()? as u64,
        scrollable: request.flag()?,
        escapes: request.flag()?,
        wants_rows: request.flag()?,
        logs_statistics: request.flag()?,
        arrow: false,
    })
}

pub fn register_execution(execution: Statement) -> jlong {
    register(Object::Statement(Arc::new(execution)))
}

fn parameter_count<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    sql: JCharArray<'l>,
) -> Result<jint> {
    let sql = Reader::new(env, &sql)?.text()?;
    Ok(handles::connection(connection)?.parameter_count(&sql)? as jint)
}

fn execute<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    request: JCharArray<'l>,
) -> Result<jlong> {
    let request = &mut Reader::new(env, &request)?;
    let (options, sql) = (read_options(request)?, request.text()?);
    let values = request.flag()?.then(|| read_values(request)).transpose()?;
    Ok(register_execution(
        handles::connection(connection)?.execute(sql, values, options),
    ))
}

fn describe<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    request: JCharArray<'l>,
) -> Result<jlong> {
    let request = &mut Reader::new(env, &request)?;
    let (options, sql, values) = (
        read_options(request)?,
        request.text()?,
        read_values(request)?,
    );
    Ok(register_execution(
        handles::connection(connection)?.describe(sql, values, options),
    ))
}

fn execute_batch<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    request: JCharArray<'l>,
) -> Result<jlong> {
    let request = &mut Reader::new(env, &request)?;
    let options = read_options(request)?;
    let batch = Batch::Statements(request.list(Reader::text)?);
    Ok(register_execution(
        handles::connection(connection)?.execute_batch(batch, options),
    ))
}

fn execute_prepared_batch<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    request: JCharArray<'l>,
    rows: JObjectArray<'l, JCharArray<'l>>,
) -> Result<jlong> {
    let request = &mut Reader::new(env, &request)?;
    let (options, sql) = (read_options(request)?, request.text()?);
    let mut packets = Vec::new();
    for at in 0..rows.len(env)? {
        packets.push(env.with_local_frame(2, |env| {
            let packet = rows.get_element(env, at)?;
            Reader::new(env, &packet)
        })?);
    }
    let rows_of = |mut packet: Reader| {
        std::iter::from_fn(move || {
            let row = (!packet.is_at_end()).then(|| read_values(&mut packet))?;
            Some(row.map_err(|fault| match fault {
                Fault::Core(error) => error,
                other => Error::new(ErrorKind::Internal, other.to_string()),
            }))
        })
    };
    let batch = Batch::Prepared(sql, Box::new(packets.into_iter().flat_map(rows_of)));
    Ok(register_execution(
        handles::connection(connection)?.execute_batch(batch, options),
    ))
}
