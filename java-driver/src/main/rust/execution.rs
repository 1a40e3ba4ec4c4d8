//! The natives of a running statement and its rows.

use gs_core::slices::{Layout, Next};
use gs_core::{BatchCount, ColumnKind, Outcome};
use jni::Env;
use jni::objects::{JByteArray, JCharArray, JClass, JIntArray, JLongArray};
use jni::sys::{jboolean, jint, jlong};

use crate::fault::Result;
use crate::handles::{self, millis, register_job, silent_job};
use crate::jdbc_types::{display_size, jdbc_type};
use crate::packet::Writer;
use crate::request::register_execution;

const NOT_YET: jlong = -1;

crate::natives! {
    fn accepted(execution: jlong, max_wait: jint) -> jlong;
    fn counts(execution: jlong) -> jlong[];
    fn fetch_log(execution: jlong, from_start: jboolean, lines: jint) -> jlong;
    fn take_log(execution: jlong) -> jchar[];
    fn operation_id(execution: jlong) -> jchar[];
    fn query_id(execution: jlong) -> jlong;
    fn outcome(execution: jlong, max_wait: jint) -> jchar[];
    fn execution_warnings(execution: jlong) -> jchar[];
    fn next_slice(execution: jlong, max_wait: jint, sizes: jint[]) -> jlong;
    fn take_slice(execution: jlong, cells: jlong[], bytes: jbyte[], units: jchar[]) -> jint;
    fn set_fetch_size(execution: jlong, rows: jint);
    fn rewind(execution: jlong);
    fn cancel(execution: jlong);
    fn halt(execution: jlong);
    fn close_result(execution: jlong);
    fn still_reading(execution: jlong);
    fn next_result(execution: jlong) -> jlong;
    fn interrupt(execution: jlong);
}

fn accepted<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong, max_wait: jint) -> Result<jlong> {
    let has_rows = handles::execution(execution)?.accepted(millis(max_wait))?;
    Ok(has_rows.map_or(NOT_YET, jlong::from))
}

fn counts<'l>(env: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<JLongArray<'l>> {
    let counts = jdbc_counts(&handles::execution(execution)?.batch_counts());
    let array = JLongArray::new(env, counts.len())?;
    array.set_region(env, 0, &counts)?;
    Ok(array)
}

/// After a failure they end with the last entry that was stored, unless merging left gaps before
/// it: then there is one for every entry, as JDBC's other form has it.
fn jdbc_counts(mut counts: &[BatchCount]) -> Vec<jlong> {
    const SUCCESS_NO_INFO: jlong = -2;
    const EXECUTE_FAILED: jlong = -3;
    let is_stored = |count: &BatchCount| *count != BatchCount::NotStored;
    let (stored, rest) =
        counts.split_at(counts.iter().take_while(|count| is_stored(count)).count());
    if !rest.iter().any(is_stored) {
        counts = stored;
    }
    let number = |count: &BatchCount| match count {
        BatchCount::Rows(rows) => *rows as jlong,
        BatchCount::Unknown => SUCCESS_NO_INFO,
        BatchCount::NotStored => EXECUTE_FAILED,
    };
    counts.iter().map(number).collect()
}

fn fetch_log<'l>(
    _: &mut Env<'l>,
    _: JClass<'l>,
    execution: jlong,
    from_start: jboolean,
    lines: jint,
) -> Result<jlong> {
    let job = handles::execution(execution)?.fetch_log(from_start, lines as u64);
    Ok(silent_job(job))
}

fn take_log<'l>(env: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<JCharArray<'l>> {
    Ok(Writer::default()
        .texts(&handles::execution(execution)?.take_log())
        .to_java(env)?)
}

fn operation_id<'l>(env: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<JCharArray<'l>> {
    let id = handles::execution(execution)
        .ok()
        .and_then(|e| e.operation_id());
    Ok(Writer::default().optional(id.as_deref()).to_java(env)?)
}

fn query_id<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<jlong> {
    Ok(register_job(
        handles::execution(execution)?.query_id(),
        |packet, id| {
            packet.optional(id.as_deref());
        },
    ))
}

fn outcome<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    execution: jlong,
    max_wait: jint,
) -> Result<JCharArray<'l>> {
    let mut packet = Writer::default();
    let execution = handles::execution(execution)?;
    match execution.outcome(millis(max_wait))? {
        None => return Ok(JCharArray::default()),
        Some(Outcome::Count(count)) => packet.flag(false).long(count as i64),
        Some(Outcome::Rows(layout)) => write_layout(
            packet.flag(true).flag(execution.escapes_nested_quotes()),
            &layout,
        ),
    };
    Ok(packet.to_java(env)?)
}

fn write_layout<'p>(packet: &'p mut Writer, layout: &Layout) -> &'p mut Writer {
    let columns: Vec<_> = layout.columns.iter().zip(&layout.extra_at).collect();
    packet
        .int(layout.row_width as i32)
        .list(&columns, |packet, &(column, &extra_at)| {
            packet
                .text(&column.label)
                .text(column.name())
                .optional(column.table());
            packet.text(kind_name(column.kind));
            packet.text(column.type_name).int(jdbc_type(column));
            packet.int(column.precision).int(column.scale);
            packet.int(display_size(column)).int(extra_at as i32);
        })
}

/// As the Java class `Kind` knows it.
fn kind_name(kind: ColumnKind) -> &'static str {
    match kind {
        ColumnKind::Boolean => "BOOLEAN",
        ColumnKind::TinyInt => "TINYINT",
        ColumnKind::SmallInt => "SMALLINT",
        ColumnKind::Int => "INT",
        ColumnKind::BigInt => "BIGINT",
        ColumnKind::Float => "FLOAT",
        ColumnKind::Double => "DOUBLE",
        ColumnKind::Decimal => "DECIMAL",
        ColumnKind::String => "STRING",
        ColumnKind::Binary => "BINARY",
        ColumnKind::Date => "DATE",
        ColumnKind::Timestamp => "TIMESTAMP",
        ColumnKind::ZonedTimestamp => "ZONED_TIMESTAMP",
        ColumnKind::YearMonth => "INTERVAL_YEAR_MONTH",
        ColumnKind::DayTime => "INTERVAL_DAY_TIME",
        ColumnKind::Array => "ARRAY",
        ColumnKind::Map => "MAP",
        ColumnKind::Struct => "STRUCT",
        ColumnKind::Union => "UNION",
        ColumnKind::Void => "VOID",
    }
}

fn execution_warnings<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    execution: jlong,
) -> Result<JCharArray<'l>> {
    let warnings = handles::execution(execution).map(|e| e.take_warnings());
    Ok(Writer::default()
        .texts(&warnings.unwrap_or_default())
        .to_java(env)?)
}

fn next_slice<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    execution: jlong,
    max_wait: jint,
    sizes: JIntArray<'l>,
) -> Result<jlong> {
    let next = handles::execution(execution)?.next_slice(millis(max_wait))?;
    if let Some(Next::Slice(lengths)) = next {
        sizes.set_region(env, 0, &lengths.map(|length| length as jint))?;
    }
    Ok(next.map_or(NOT_YET, |next| (next != Next::End).into()))
}

fn take_slice<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    execution: jlong,
    cells: JLongArray<'l>,
    bytes: JByteArray<'l>,
    units: JCharArray<'l>,
) -> Result<jint> {
    let copied = handles::execution(execution)?.take_slice(|slice| {
        cells.set_region(env, 0, &slice.cells)?;
        bytes.set_region(env, 0, bytemuck::cast_slice(&slice.bytes))?;
        units.set_region(env, 0, &slice.units)?;
        Ok(slice.rows as jint)
    });
    copied.unwrap_or(Ok(0))
}

fn set_fetch_size<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong, rows: jint) -> Result<()> {
    handles::execution(execution)?.set_fetch_size(rows as u64);
    Ok(())
}

fn rewind<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<()> {
    Ok(handles::execution(execution)?.rewind()?)
}

/// A cancel that comes after the close has nothing left to do.
fn cancel<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<()> {
    if let Ok(execution) = handles::execution(execution) {
        execution.cancel();
    }
    Ok(())
}

fn halt<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<()> {
    if let Ok(execution) = handles::execution(execution) {
        execution.close();
    }
    Ok(())
}

fn close_result<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<()> {
    if let Ok(execution) = handles::execution(execution) {
        execution.close_result();
    }
    Ok(())
}

fn still_reading<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<()> {
    if let Ok(execution) = handles::execution(execution) {
        execution.still_reading();
    }
    Ok(())
}

fn next_result<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<jlong> {
    let next = handles::execution(execution)?.next_result();
    Ok(next.map_or(NOT_YET, register_execution))
}

fn interrupt<'l>(_: &mut Env<'l>, _: JClass<'l>, execution: jlong) -> Result<()> {
    handles::execution(execution)?.interrupt();
    Ok(())
}
