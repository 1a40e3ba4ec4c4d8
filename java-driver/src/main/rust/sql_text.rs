//! The natives of SQL text that needs no connection.

use gs_core::text;
use jni::Env;
use jni::objects::{JCharArray, JClass};
use jni::sys::{jboolean, jint};

use crate::fault::Result;
use crate::packet::{Reader, Writer};

crate::natives! {
    fn max_statement_length() -> jint;
    fn quote_literal(text: jchar[]) -> jchar[];
    fn quote_name(name: jchar[], always: jboolean) -> jchar[];
}

fn max_statement_length<'l>(_: &mut Env<'l>, _: JClass<'l>) -> Result<jint> {
    Ok(text::MAX_STATEMENT_BYTES as jint)
}

fn quote_literal<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    text: JCharArray<'l>,
) -> Result<JCharArray<'l>> {
    let mut literal = String::new();
    text::quote(&Reader::new(env, &text)?.text()?, &mut literal);
    Ok(Writer::default().text(&literal).to_java(env)?)
}

fn quote_name<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    name: JCharArray<'l>,
    always: jboolean,
) -> Result<JCharArray<'l>> {
    let quoted = text::quote_name_for_any(&Reader::new(env, &name)?.text()?, always)?;
    Ok(Writer::default().text(&quoted).to_java(env)?)
}
