//! `conf.properties`.

use std::collections::BTreeMap;
use std::sync::Arc;

use java_properties::{LineContent, PropertiesIter};
use parking_lot::RwLock;

use super::resolve::checked;
use super::value::Value;
use super::{Key, Setting, TABLE};
use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub struct FileValues {
    values: BTreeMap<Key, Value>,
    /// What the application has added to the texts that mean a lack of memory.
    added_texts: Vec<String>,
}

/// `conf.properties`, which all of a process's connections share.
#[derive(Default)]
pub struct ConfFile(RwLock<Arc<FileValues>>);

impl ConfFile {
    /// A file that starts with what this one has now.
    pub(crate) fn copied(&self) -> Self {
        // In the child of a fork, a writer's lock would never be released.
        let current = self.0.try_read().map(|values| values.clone());
        Self(RwLock::new(current.unwrap_or_default()))
    }

    pub(super) fn current(&self) -> Arc<FileValues> {
        self.0.read().clone()
    }

    /// Replaces the values in force, unless the file has a fault. `name` is for the error.
    pub fn load(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let values =
            parse(bytes).map_err(|error| error.reworded(|why| format!("{name}: {why}")))?;
        Arc::make_mut(&mut self.0.write()).values = values;
        Ok(())
    }

    /// The value or default of one of the file's own keys.
    pub fn value(&self, key: &str) -> Option<String> {
        self.current().text(key)
    }

    /// The texts by which an error of Impala's is known for a lack of memory.
    pub fn memory_texts(&self) -> Vec<String> {
        self.current().memory_texts()
    }

    /// Adds one to those, whatever file is loaded later.
    pub fn add_memory_text(&self, text: &str) {
        let mut current = self.0.write();
        if !is_among(text.trim(), &current.added_texts) {
            Arc::make_mut(&mut current)
                .added_texts
                .push(text.trim().to_owned());
        }
    }
}

impl FileValues {
    pub(super) fn given(&self, key: Key) -> Option<&Value> {
        self.values.get(&key)
    }

    fn text(&self, file_key: &str) -> Option<String> {
        let setting = in_file(file_key)?;
        self.given(setting.key)
            .cloned()
            .or(setting.default_value())
            .map(Value::into_text)
    }

    pub fn memory_texts(&self) -> Vec<String> {
        let listed = self
            .text(Key::MemoryTexts.setting().name())
            .unwrap_or_default();
        let all = listed
            .split(',')
            .chain(self.added_texts.iter().map(String::as_str));
        let mut texts = Vec::new();
        // An empty text would match every error.
        for text in all.map(str::trim).filter(|text| !text.is_empty()) {
            if !is_among(text, &texts) {
                texts.push(text.to_owned());
            }
        }
        texts
    }
}

fn is_among(text: &str, texts: &[String]) -> bool {
    texts.iter().any(|known| known.eq_ignore_ascii_case(text))
}

fn in_file(name: &str) -> Option<&'static Setting> {
    TABLE.iter().find(|setting| {
        setting
            .in_file
            .is_some_and(|own| own.eq_ignore_ascii_case(name))
    })
}

/// The file may be the application's too, so its other lines may hold anything.
fn parse(bytes: &[u8]) -> Result<BTreeMap<Key, Value>> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut values = BTreeMap::new();
    for line in PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8) {
        let (name, value) = match line.map(|line| line.consume_content()) {
            Ok(LineContent::KVPair(name, value)) => (name, Some(value)),
            Ok(LineContent::Comment(_)) => continue,
            // The crate promises nothing after an error; a test holds it to going on with the next line.
            Err(fault) => {
                let line = fault
                    .line_number()
                    .and_then(|number| text.lines().nth(number.saturating_sub(1)));
                let mut words = line
                    .unwrap_or_default()
                    .trim_start()
                    .split(['=', ':', ' ', '\t']);
                (words.next().unwrap_or_default().to_owned(), None)
            }
        };
        let Some(setting) = in_file(name.trim()) else {
            continue;
        };
        let value =
            value.ok_or_else(|| Error::config(format!("{name} has a malformed \\u escape")))?;
        if value.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::config(format!(
                "the value of {name} is not UTF-8; save the file as UTF-8"
            )));
        }
        match checked(setting, &name, value.trim())? {
            Some(value) => values.insert(setting.key, value),
            None => values.remove(&setting.key),
        };
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(file: &[u8]) -> Result<Option<u64>> {
        Ok(parse(file)?.get(&Key::RetryCount).and_then(Value::number))
    }

    #[test]
    fn a_file_as_editors_save_it_equals_a_clean_one() {
        let utf16: Vec<u8> = "\u{feff}impala.retry.max.count=7\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for file in [
            "\u{feff}impala.retry.max.count=7".as_bytes(),
            b"# c\r\n  Impala.Retry.Max.Count : 7 \t\r\n",
            b"app.dir=C:\\users\\x\rapp.name=\xd6\xd0\rimpala.retry.max.count 7\r",
            &utf16,
        ] {
            assert_eq!(count(file), Ok(Some(7)));
        }
    }

    #[test]
    fn a_fault_in_one_of_our_keys_is_named() {
        let fault = |file| count(file).unwrap_err().message;
        assert_eq!(
            fault(b"impala.retry.max.count=x"),
            "impala.retry.max.count must be a whole number of retries, not `x`"
        );
        assert!(
            fault(b"a=1\nconnection.default.cm.password=\\uZZ")
                .starts_with("connection.default.cm.password has a malformed")
        );
        assert!(fault(b"connection.default.cm.cluster.name=\xd6\xd0").contains("not UTF-8"));
    }
}
