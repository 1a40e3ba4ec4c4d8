//! The natives that only `java -jar` uses.

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::Duration;

use gs_core::Outcome;
use gs_core::slices::Next;
use gs_core::text::{Format, RowWriter};
use jni::Env;
use jni::objects::{JByteArray, JCharArray, JClass};
use jni::sys::{jboolean, jlong};
use parking_lot::Mutex;

use crate::fault::Result;
use crate::handles::{self, Export, Object, register};
use crate::packet::{Reader, Writer};

crate::natives! {
    fn terminals() -> jchar[];
    fn check_format(format: jchar[]);
    fn split_script(connection: jlong, script: jbyte[]) -> jchar[];
    fn start_export(execution: jlong, format: jchar[], is_first: jboolean) -> jlong;
    fn next_export(export: jlong) -> jbyte[];
}

/// Java can tell only whether standard input and output both are one.
fn terminals<'l>(env: &mut Env<'l>, _: JClass<'l>) -> Result<JCharArray<'l>> {
    let mut packet = Writer::default();
    packet
        .flag(std::io::stdin().is_terminal())
        .flag(std::io::stderr().is_terminal());
    Ok(packet.to_java(env)?)
}

fn format_named(env: &Env<'_>, name: &JCharArray<'_>) -> Result<Format> {
    Ok(Reader::new(env, name)?.into_plain_text().parse()?)
}

fn check_format<'l>(env: &mut Env<'l>, _: JClass<'l>, name: JCharArray<'l>) -> Result<()> {
    format_named(env, &name).map(drop)
}

fn split_script<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    script: JByteArray<'l>,
) -> Result<JCharArray<'l>> {
    let statements =
        handles::connection(connection)?.split_script(&env.convert_byte_array(&script)?)?;
    Ok(Writer::default().texts(&statements).to_java(env)?)
}

fn start_export<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    execution: jlong,
    format: JCharArray<'l>,
    is_first: jboolean,
) -> Result<jlong> {
    let (statement, mut text) = (handles::execution(execution)?, Vec::new());
    let writer = match statement.wait()? {
        Outcome::Rows(layout) => Some(RowWriter::new(
            format_named(env, &format)?,
            layout,
            is_first,
            &mut text,
        )?),
        Outcome::Count(_) => None,
    };
    let export = Export {
        statement,
        writer,
        text,
    };
    Ok(register(Object::Export(Arc::new(Mutex::new(export)))))
}

/// Blocks for the next rows, which only a cancel ends. Null after the last.
fn next_export<'l>(env: &mut Env<'l>, _: JClass<'l>, export: jlong) -> Result<JByteArray<'l>> {
    let export = handles::export(export)?;
    let Export {
        statement,
        writer,
        text,
    } = &mut *export.lock();
    let Some(open) = writer else {
        return Ok(JByteArray::default());
    };
    match statement.next_slice(Duration::MAX)? {
        Some(Next::End) => writer.take().into_iter().for_each(|open| open.finish(text)),
        _ => statement
            .take_slice(|slice| open.write(slice, text))
            .unwrap_or(Ok(()))?,
    }
    Ok(env.byte_array_from_slice(&std::mem::take(text))?)
}
