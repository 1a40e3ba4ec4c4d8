//! Structured values cross the bridge as one `char[]`: text as UTF-16 behind its length, numbers as
//! 16-bit pieces, highest first. The Java classes `PacketReader` and `PacketWriter` mirror these.

use gs_core::{Error, ErrorKind};
use jni::Env;
use jni::objects::JCharArray;

use crate::fault::Result;

const ABSENT: i32 = -1;

#[derive(Default)]
pub struct Writer(Vec<u16>);

impl Writer {
    pub fn int(&mut self, value: i32) -> &mut Self {
        self.0.extend([(value >> 16) as u16, value as u16]);
        self
    }

    pub fn long(&mut self, value: i64) -> &mut Self {
        self.int((value >> 32) as i32).int(value as i32)
    }

    pub fn flag(&mut self, value: bool) -> &mut Self {
        self.int(value.into())
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.int(text.encode_utf16().count() as i32);
        self.0.extend(text.encode_utf16());
        self
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.int(bytes.len() as i32);
        let unit = |pair: &[u8]| u16::from_be_bytes([pair[0], pair.get(1).copied().unwrap_or(0)]);
        self.0.extend(bytes.chunks(2).map(unit));
        self
    }

    pub fn pairs(&mut self, pairs: &[(String, String)]) -> &mut Self {
        self.list(pairs, |packet, (name, value)| {
            packet.text(name).text(value);
        })
    }

    pub fn optional(&mut self, text: Option<&str>) -> &mut Self {
        match text {
            Some(text) => self.text(text),
            None => self.int(ABSENT),
        }
    }

    pub fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) -> &mut Self {
        self.int(items.len() as i32);
        items.iter().for_each(|item| write(self, item));
        self
    }

    pub fn texts(&mut self, texts: &[impl AsRef<str>]) -> &mut Self {
        self.list(texts, |packet, text| {
            packet.text(text.as_ref());
        })
    }

    pub fn to_java<'l>(&self, env: &mut Env<'l>) -> jni::errors::Result<JCharArray<'l>> {
        let array = JCharArray::new(env, self.0.len())?;
        array.set_region(env, 0, &self.0)?;
        Ok(array)
    }
}

#[derive(Default)]
pub struct Reader {
    units: Vec<u16>,
    at: usize,
}

impl Reader {
    pub fn new(env: &Env<'_>, array: &JCharArray<'_>) -> Result<Self> {
        let mut reader = Self::default();
        reader.append(env, array)?;
        Ok(reader)
    }

    pub fn append(&mut self, env: &Env<'_>, array: &JCharArray<'_>) -> Result<()> {
        let start = self.len();
        self.units.resize(start + array.len(env)?, 0);
        Ok(array.get_region(env, 0, &mut self.units[start..])?)
    }

    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// For an array that is only a text, with no length before it.
    pub fn into_plain_text(self) -> String {
        String::from_utf16_lossy(&self.units)
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.units.len()
    }

    fn take(&mut self, count: usize) -> Result<&[u16]> {
        let units = self.units[self.at..].get(..count);
        let units =
            units.ok_or_else(|| Error::new(ErrorKind::Internal, "A packet ends too early"))?;
        self.at += count;
        Ok(units)
    }

    pub fn int(&mut self) -> Result<i32> {
        let units = self.take(2)?;
        Ok(i32::from(units[0]) << 16 | i32::from(units[1]))
    }

    pub fn long(&mut self) -> Result<i64> {
        Ok(i64::from(self.int()?) << 32 | i64::from(self.int()? as u32))
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.int()? != 0)
    }

    pub fn optional(&mut self) -> Result<Option<String>> {
        let Ok(length) = usize::try_from(self.int()?) else {
            return Ok(None);
        };
        let text = String::from_utf16(self.take(length)?).map_err(|_| {
            Error::new(
                ErrorKind::Data,
                "The text holds half of a surrogate pair, which UTF-8 cannot carry",
            )
        })?;
        Ok(Some(text))
    }

    /// Two to a unit, behind their number.
    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let length = self.int()? as usize;
        let units = self.take(length.div_ceil(2))?.iter();
        Ok(units
            .flat_map(|unit| unit.to_be_bytes())
            .take(length)
            .collect())
    }

    pub fn text(&mut self) -> Result<String> {
        Ok(self.optional()?.unwrap_or_default())
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.int()?).map(|_| read(self)).collect()
    }

    pub fn pairs(&mut self) -> Result<Vec<(String, String)>> {
        self.list(|packet| Ok((packet.text()?, packet.text()?)))
    }
}
