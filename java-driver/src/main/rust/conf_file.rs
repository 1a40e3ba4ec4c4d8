//! The natives of `conf.properties`.

use gs_core::Client;
use jni::Env;
use jni::objects::{JCharArray, JClass};

use crate::fault::Result;
use crate::packet::{Reader, Writer};

crate::natives! {
    fn load_conf(name_and_bytes: jchar[]);
    fn conf_value(key: jchar[]) -> jchar[];
    fn memory_texts() -> jchar[];
    fn add_memory_text(text: jchar[]);
}

fn load_conf<'l>(env: &mut Env<'l>, _: JClass<'l>, file: JCharArray<'l>) -> Result<()> {
    let mut file = Reader::new(env, &file)?;
    Ok(Client::shared()
        .conf_file()
        .load(&file.text()?, &file.bytes()?)?)
}

fn conf_value<'l>(env: &mut Env<'l>, _: JClass<'l>, key: JCharArray<'l>) -> Result<JCharArray<'l>> {
    let value = Client::shared()
        .conf_file()
        .value(&Reader::new(env, &key)?.text()?);
    Ok(Writer::default().optional(value.as_deref()).to_java(env)?)
}

fn memory_texts<'l>(env: &mut Env<'l>, _: JClass<'l>) -> Result<JCharArray<'l>> {
    Ok(Writer::default()
        .texts(&Client::shared().conf_file().memory_texts())
        .to_java(env)?)
}

fn add_memory_text<'l>(env: &mut Env<'l>, _: JClass<'l>, text: JCharArray<'l>) -> Result<()> {
    Client::shared()
        .conf_file()
        .add_memory_text(&Reader::new(env, &text)?.text()?);
    Ok(())
}
