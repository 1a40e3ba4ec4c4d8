//! Bound values, as the Java class `Parameter` packs them.

use gs_core::Parameters;
use gs_core::Value;
use gs_core::{Error, ErrorKind};

use crate::fault::Result;
use crate::packet::Reader;

const UNSET: i32 = 0;

pub fn read_values(packet: &mut Reader) -> Result<Parameters> {
    packet.list(|packet| match packet.int()? {
        UNSET => Ok(None),
        tag => tagged(tag, packet).map(Some),
    })
}

/// Java bounds the nesting.
fn tagged(tag: i32, packet: &mut Reader) -> Result<Value> {
    let items = |packet: &mut Reader| packet.list(|packet| tagged(packet.int()?, packet));
    Ok(match tag {
        1 => Value::Null,
        2 => Value::Boolean(packet.flag()?),
        3 => Value::Integer(packet.long()?),
        4 => Value::Float(f32::from_bits(packet.int()? as u32)),
        5 => Value::Double(f64::from_bits(packet.long()? as u64)),
        6 => Value::Decimal(packet.text()?, packet.int()?),
        7 => Value::Text(packet.text()?),
        8 => Value::Bytes(packet.bytes()?),
        9 => Value::Date(packet.long()?),
        10 => Value::Timestamp(packet.long()?, packet.int()? as u32),
        11 => Value::Months(packet.long()?),
        12 => Value::Duration(packet.long()?, packet.int()? as u32),
        13 => Value::Array(items(packet)?),
        14 => Value::Map(items(packet)?),
        15 => Value::Long(packet.long()?),
        _ => {
            return Err(
                Error::new(ErrorKind::Internal, format!("A value has the tag {tag}")).into(),
            );
        }
    })
}
