//! The natives of a statement's progress and statistics.

use std::time::Duration;

use gs_core::Stage;
use jni::Env;
use jni::objects::JClass;
use jni::sys::jlong;

use crate::fault::Result;
use crate::handles::{self, register_job};

crate::natives! {
    fn progress(execution: jlong) -> jlong;
    fn statistics(execution: jlong) -> jlong;
}

fn progress<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<jlong> {
    let job = handles::execution(execution)?.progress();
    Ok(register_job(job, |packet, progress| {
        packet.text(match progress.stage {
            Stage::Compiling => "COMPILING",
            Stage::Queued => "QUEUED",
            Stage::Running => "RUNNING",
            Stage::Fetching => "FETCHING",
            Stage::Ended => "ENDED",
        });
        packet.long(progress.fraction.unwrap_or(f64::NAN).to_bits() as i64);
        packet.flag(progress.table.is_some());
        if let Some(table) = progress.table {
            packet
                .texts(&table.headers)
                .list(&table.rows, |packet, row| {
                    packet.texts(row);
                });
            packet.text(&table.footer).long(table.start_millis);
        }
    }))
}

fn statistics<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<jlong> {
    let job = handles::execution(execution)?.statistics();
    Ok(register_job(job, |packet, all| {
        let nanos = |time: Duration| time.as_nanos() as i64;
        packet
            .text(&all.to_string())
            .optional(all.query_id.as_deref())
            .optional(all.server.as_deref());
        packet
            .long(nanos(all.compiling))
            .long(nanos(all.running))
            .long(all.to_first_row.map_or(-1, nanos));
        packet
            .long(nanos(all.waiting_for_server))
            .long(nanos(all.waiting_for_application));
        for count in [all.rows, all.bytes, all.round_trips, all.retries] {
            packet.long(count as i64);
        }
        packet.list(&all.memory_limits, |packet, &bytes| {
            packet.long(bytes as i64);
        });
    }))
}
