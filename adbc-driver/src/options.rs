//! Options, all of which are text to the core.

use adbc_core::error::{Error, Result, Status};
use adbc_core::options::OptionValue;
use gs_core::ErrorKind;

use crate::error::{refuse, unsupported};

pub fn text(key: &impl AsRef<str>, value: OptionValue) -> Result<String> {
    match value {
        OptionValue::String(text) => Ok(text),
        OptionValue::Int(number) => Ok(number.to_string()),
        OptionValue::Double(number) => Ok(number.to_string()),
        _ => refuse(
            ErrorKind::BadValue,
            format!("The option {} takes text, not bytes", key.as_ref()),
        ),
    }
}

pub fn unknown<T>(key: &impl AsRef<str>) -> Result<T> {
    unsupported(&format!("The option {}", key.as_ref()))
}

pub fn absent(key: &impl AsRef<str>) -> Error {
    let message = format!("The option {} has no value to show", key.as_ref());
    Error::with_message_and_status(message, Status::NotFound)
}

/// The getters of `Optionable` that follow from `get_option_string`.
macro_rules! typed_getters {
    () => {
        fn get_option_bytes(&self, key: Self::Option) -> Result<Vec<u8>> {
            self.get_option_string(key).map(String::into_bytes)
        }

        fn get_option_int(&self, key: Self::Option) -> Result<i64> {
            let text = self.get_option_string(key.clone())?;
            text.parse().map_err(|_| crate::options::absent(&key))
        }

        fn get_option_double(&self, key: Self::Option) -> Result<f64> {
            let text = self.get_option_string(key.clone())?;
            text.parse().map_err(|_| crate::options::absent(&key))
        }
    };
}
pub(crate) use typed_getters;
