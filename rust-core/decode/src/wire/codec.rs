//! Reads and writes declared structs in Thrift's binary protocol.

use std::collections::BTreeMap;
use std::io::Cursor;

use bytes::Bytes;
use thrift::TConfiguration;
use thrift::protocol::{
    TBinaryInputProtocol, TBinaryOutputProtocol, TFieldIdentifier, TInputProtocol, TListIdentifier,
    TMapIdentifier, TMessageIdentifier, TMessageType, TOutputProtocol, TType,
};

use super::scanner::{Scan, Scanner};
use crate::error::{Error, ErrorKind, Result};

/// No list but a column's values comes near this, and each entry may cost more than its bytes.
const MAX_ENTRIES: i32 = 1 << 20;

pub type Input = TBinaryInputProtocol<Cursor<Bytes>>;
pub type Output = TBinaryOutputProtocol<Vec<u8>>;

impl From<thrift::Error> for Error {
    fn from(cause: thrift::Error) -> Self {
        Error::malformed(cause)
    }
}

pub trait Typed {
    const TYPE: TType;
}

pub trait Decode: Typed + Sized {
    fn decode(input: &mut Input) -> Result<Self>;

    /// The value of a field that was not sent; `None` makes the field required.
    fn absent() -> Option<Self> {
        None
    }
}

pub trait Encode: Typed {
    fn encode(&self, output: &mut Output) -> thrift::Result<()>;

    fn encode_field(&self, id: i16, output: &mut Output) -> thrift::Result<()> {
        let field = TFieldIdentifier::new::<_, String, _>(None, Self::TYPE, id);
        output.write_field_begin(&field)?;
        self.encode(output)
    }
}

/// A request, which knows its method and its reply.
pub trait Call: Encode {
    const METHOD: &'static str;
    type Reply: Decode;
}

pub fn encode_call<C: Call>(call: &C, sequence: i32) -> Result<Vec<u8>> {
    let mut output = Output::new(Vec::with_capacity(128), true);
    let header = TMessageIdentifier::new(C::METHOD, TMessageType::Call, sequence);
    output.write_message_begin(&header)?;
    call.encode_field(1, &mut output)?;
    output.write_field_stop()?;
    Ok(output.transport)
}

/// `message` must have passed the [`Scanner`].
pub fn decode_reply<C: Call>(message: Bytes, sequence: i32) -> Result<C::Reply> {
    let input = &mut Input::with_config(Cursor::new(message), true, TConfiguration::no_limits());
    let header = input.read_message_begin()?;
    if header.name != C::METHOD || header.sequence_number != sequence {
        let method = C::METHOD;
        return Err(Error::malformed(format!("it does not answer {method}")));
    }
    if header.message_type == TMessageType::Exception {
        return Err(Refusal::decode(input)?.into_error(C::METHOD));
    }
    let mut reply = None;
    read_fields(input, |id, kind, input| match id {
        0 => read_into(&mut reply, kind, input),
        _ => skip(input),
    })?;
    reply.ok_or_else(|| Error::malformed("it holds no result"))
}

pub fn read_fields(
    input: &mut Input,
    mut field: impl FnMut(i16, TType, &mut Input) -> Result<()>,
) -> Result<()> {
    loop {
        let header = input.read_field_begin()?;
        match header.id {
            Some(id) if header.field_type != TType::Stop => field(id, header.field_type, input)?,
            _ => return Ok(()),
        }
    }
}

pub fn read_into<T: Decode>(slot: &mut Option<T>, kind: TType, input: &mut Input) -> Result<()> {
    expect(T::TYPE, kind)?;
    *slot = Some(T::decode(input)?);
    Ok(())
}

pub fn expect(declared: TType, sent: TType) -> Result<()> {
    if declared == sent {
        return Ok(());
    }
    Err(Error::malformed(format!("{sent} stands for {declared}")))
}

/// Skips the value of the field whose header was just read.
pub fn skip(input: &mut Input) -> Result<()> {
    const FIELD_HEADER: usize = 3;
    let cursor = &input.transport;
    let kind = cursor.get_ref()[cursor.position() as usize - FIELD_HEADER];
    match Scanner::value(kind).scan(unread(input))? {
        Scan::Complete(length) => take(length, input).map(drop),
        Scan::Needs(_) => Err(truncated()),
    }
}

pub fn unread(input: &Input) -> &[u8] {
    let cursor = &input.transport;
    &cursor.get_ref()[cursor.position() as usize..]
}

/// The next `length` bytes, without a copy.
pub fn take(length: usize, input: &mut Input) -> Result<Bytes> {
    let part = unread(input).get(..length).ok_or_else(truncated)?;
    let part = input.transport.get_ref().slice_ref(part);
    let cursor = &mut input.transport;
    cursor.set_position(cursor.position() + length as u64);
    Ok(part)
}

pub fn truncated() -> Error {
    Error::malformed("it ends too early")
}

/// Declares a struct with its field ids, and implements the named directions for it.
macro_rules! thrift_struct {
    ($(#[$doc:meta])* $name:ident: [$($direction:ident),+] $fields:tt) => {
        thrift_struct!(@declare $(#[$doc])* $name $fields);
        $(thrift_struct!(@$direction $name $fields);)+
    };
    (@declare $(#[$doc:meta])* $name:ident { $($id:literal $field:ident: $kind:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name { $(pub $field: $kind),* }

        impl $crate::wire::codec::Typed for $name {
            const TYPE: thrift::protocol::TType = thrift::protocol::TType::Struct;
        }
    };
    (@Decode $name:ident { $($id:literal $field:ident: $kind:ty),* $(,)? }) => {
        impl $crate::wire::codec::Decode for $name {
            fn decode(input: &mut $crate::wire::codec::Input) -> $crate::Result<Self> {
                use $crate::wire::codec::{Decode, read_fields, read_into, skip};
                $(let mut $field: Option<$kind> = None;)*
                read_fields(input, |id, kind, input| match id {
                    $($id => read_into(&mut $field, kind, input),)*
                    _ => skip(input),
                })?;
                Ok(Self { $($field: $field.or_else(Decode::absent).ok_or_else(|| {
                    $crate::Error::malformed(concat!(stringify!($name), " lacks ", stringify!($field)))
                })?),* })
            }
        }
    };
    (@Encode $name:ident { $($id:literal $field:ident: $kind:ty),* $(,)? }) => {
        impl $crate::wire::codec::Encode for $name {
            fn encode(&self, output: &mut $crate::wire::codec::Output) -> thrift::Result<()> {
                $($crate::wire::codec::Encode::encode_field(&self.$field, $id, output)?;)*
                thrift::protocol::TOutputProtocol::write_field_stop(output)
            }
        }
    };
}
pub(super) use thrift_struct;

thrift_struct! {
    /// Thrift's own exception, sent in place of a reply.
    Refusal: [Decode] { 1 message: Option<String>, 2 kind: Option<i32> }
}

impl Refusal {
    fn into_error(self, method: &str) -> Error {
        const UNKNOWN_METHOD: i32 = 1;
        let kind = match self.kind {
            Some(UNKNOWN_METHOD) => ErrorKind::Unsupported,
            _ => ErrorKind::Server,
        };
        let reason = self.message.unwrap_or_default();
        Error::new(kind, format!("The server refused {method}: {reason}"))
    }
}

macro_rules! scalars {
    ($($rust:ty: $kind:ident, $read:ident, $write:ident;)+) => {$(
        impl Typed for $rust {
            const TYPE: TType = TType::$kind;
        }
        impl Decode for $rust {
            fn decode(input: &mut Input) -> Result<Self> {
                Ok(input.$read()?)
            }
        }
        impl Encode for $rust {
            fn encode(&self, output: &mut Output) -> thrift::Result<()> {
                output.$write(*self)
            }
        }
    )+};
}

scalars! {
    bool: Bool, read_bool, write_bool;
    i16: I16, read_i16, write_i16;
    i32: I32, read_i32, write_i32;
    i64: I64, read_i64, write_i64;
    f64: Double, read_double, write_double;
}

impl Typed for Bytes {
    const TYPE: TType = TType::String;
}

impl Decode for Bytes {
    /// A copy, so that a handle does not keep the whole read buffer alive.
    fn decode(input: &mut Input) -> Result<Self> {
        Ok(input.read_bytes()?.into())
    }
}

impl Encode for Bytes {
    fn encode(&self, output: &mut Output) -> thrift::Result<()> {
        output.write_bytes(self)
    }
}

impl Typed for String {
    const TYPE: TType = TType::String;
}

impl Decode for String {
    fn decode(input: &mut Input) -> Result<Self> {
        Ok(String::from_utf8_lossy(&input.read_bytes()?).into_owned())
    }
}

impl Encode for String {
    fn encode(&self, output: &mut Output) -> thrift::Result<()> {
        output.write_string(self)
    }
}

impl<T: Typed> Typed for Option<T> {
    const TYPE: TType = T::TYPE;
}

impl<T: Decode> Decode for Option<T> {
    fn decode(input: &mut Input) -> Result<Self> {
        T::decode(input).map(Some)
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, output: &mut Output) -> thrift::Result<()> {
        self.iter().try_for_each(|value| value.encode(output))
    }

    fn encode_field(&self, id: i16, output: &mut Output) -> thrift::Result<()> {
        self.iter().try_for_each(|v| v.encode_field(id, output))
    }
}

fn entries(count: i32) -> Result<std::ops::Range<i32>> {
    if count > MAX_ENTRIES {
        return Err(Error::malformed(format!("it has a list of {count}")));
    }
    Ok(0..count)
}

impl<T> Typed for Vec<T> {
    const TYPE: TType = TType::List;
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(input: &mut Input) -> Result<Self> {
        let list = input.read_list_begin()?;
        expect(T::TYPE, list.element_type)?;
        entries(list.size)?.map(|_| T::decode(input)).collect()
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, output: &mut Output) -> thrift::Result<()> {
        output.write_list_begin(&TListIdentifier::new(T::TYPE, self.len() as i32))?;
        self.iter().try_for_each(|value| value.encode(output))
    }
}

pub type Map<V> = BTreeMap<String, V>;

impl<V> Typed for Map<V> {
    const TYPE: TType = TType::Map;
}

impl<V: Decode> Decode for Map<V> {
    fn decode(input: &mut Input) -> Result<Self> {
        let map = input.read_map_begin()?;
        expect(TType::String, map.key_type.unwrap_or(TType::Void))?;
        expect(V::TYPE, map.value_type.unwrap_or(TType::Void))?;
        let entry = |_| Ok((String::decode(input)?, V::decode(input)?));
        entries(map.size)?.map(entry).collect()
    }
}

impl<V: Encode> Encode for Map<V> {
    fn encode(&self, output: &mut Output) -> thrift::Result<()> {
        let header = TMapIdentifier::new(TType::String, V::TYPE, self.len() as i32);
        output.write_map_begin(&header)?;
        self.iter().try_for_each(|(key, value)| {
            key.encode(output)?;
            value.encode(output)
        })
    }
}
