//! The natives that parse one cell's text. Those for times give null for text of another form.

use gs_core::text::{complex, temporal};
use gs_core::{Error, ErrorKind};
use jni::Env;
use jni::objects::{JByteArray, JCharArray, JClass};
use jni::sys::jboolean;

use crate::fault::Result;
use crate::packet::{Reader, Writer};

crate::natives! {
    fn parse_complex(escapes_quotes: jboolean, text: jbyte[], is_array: jboolean) -> jbyte[];
    fn parse_date_time(text: jchar[], takes_time_alone: jboolean) -> jchar[];
    fn parse_year_month(text: jchar[]) -> jchar[];
    fn parse_day_time(text: jchar[]) -> jchar[];
}

fn parse_complex<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    escapes_quotes: jboolean,
    text: JByteArray<'l>,
    is_array: jboolean,
) -> Result<JByteArray<'l>> {
    let text = env.convert_byte_array(&text)?;
    let shape = if is_array {
        complex::Shape::List
    } else {
        complex::Shape::Map
    };
    let values = complex::parse(&text, shape, escapes_quotes)
        .map_err(|why| Error::new(ErrorKind::Data, why))?;
    Ok(env.byte_array_from_slice(&values)?)
}

fn parse_date_time<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    text: JCharArray<'l>,
    takes_time_alone: jboolean,
) -> Result<JCharArray<'l>> {
    parsed(env, &text, |text, packet| {
        let time = match takes_time_alone {
            true => temporal::DateTime::parse_with_time_alone(text)?,
            false => temporal::DateTime::parse(text)?,
        };
        Some(
            packet
                .long(time.second)
                .int(time.nanos as i32)
                .optional(time.zone),
        )
    })
}

fn parse_year_month<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    text: JCharArray<'l>,
) -> Result<JCharArray<'l>> {
    parsed(env, &text, |text, packet| {
        let (years, months) = temporal::year_month(text)?;
        Some(packet.int(years as i32).int(months as i32))
    })
}

fn parse_day_time<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    text: JCharArray<'l>,
) -> Result<JCharArray<'l>> {
    parsed(env, &text, |text, packet| {
        let (seconds, nanos) = temporal::day_time(text)?;
        Some(packet.long(seconds).int(nanos as i32))
    })
}

fn parsed<'l>(
    env: &mut Env<'l>,
    text: &JCharArray<'l>,
    parse: impl for<'p> FnOnce(&[u8], &'p mut Writer) -> Option<&'p mut Writer>,
) -> Result<JCharArray<'l>> {
    let text = Reader::new(env, text)?.into_plain_text();
    match parse(text.as_bytes(), &mut Writer::default()) {
        Some(packet) => Ok(packet.to_java(env)?),
        None => Ok(JCharArray::default()),
    }
}
