//! Holds the core's log records until a Java thread collects them. The runtime's threads never call
//! into the JVM, where a handler could block them.

use std::collections::VecDeque;

use jni::Env;
use jni::objects::{JCharArray, JClass};
use log::{Level, LevelFilter, Log, Metadata, Record};
use parking_lot::Mutex;

use crate::fault::Result;
use crate::packet::Writer;

const MAX_HELD: usize = 1000;

struct Held(Mutex<VecDeque<(Level, String)>>);

static HELD: Held = Held(Mutex::new(VecDeque::new()));

pub fn install() {
    // It fails only if this very copy of the library was loaded before, and has it already.
    let _ = log::set_logger(&HELD);
    log::set_max_level(LevelFilter::Debug);
}

impl Log for Held {
    /// Other crates' records may hold anything, secrets included.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("gs_")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let mut held = self.0.lock();
            if held.len() == MAX_HELD {
                held.pop_front();
            }
            held.push_back((record.level(), record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

crate::natives! {
    fn take_records() -> jchar[];
}

fn take_records<'l>(env: &mut Env<'l>, _: JClass<'l>) -> Result<JCharArray<'l>> {
    let records = Vec::from(std::mem::take(&mut *HELD.0.lock()));
    if records.is_empty() {
        return Ok(JCharArray::default());
    }
    let mut packet = Writer::default();
    packet.list(&records, |packet, (level, text)| {
        packet.flag(*level <= Level::Warn).text(text);
    });
    Ok(packet.to_java(env)?)
}
