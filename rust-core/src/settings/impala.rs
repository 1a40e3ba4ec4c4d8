//! The settings of memory prediction and retry.

use super::value::{Value, parse_size};
use super::{Config, Key};

impl Config {
    pub(crate) fn max_retries(&self) -> u64 {
        let cap = self.file.given(Key::RetryCount).and_then(Value::number);
        self.number(Key::RetryCount)
            .unwrap_or(0)
            .min(cap.unwrap_or(u64::MAX))
    }

    pub(crate) fn max_retry_bytes(&self) -> u64 {
        let gigabytes = self.text(Key::RetryMemory).unwrap_or_default();
        parse_size(&format!("{gigabytes}g")).unwrap_or(0)
    }

    pub(crate) fn memory_texts(&self) -> Vec<String> {
        self.file.memory_texts()
    }
}
