//! Keeps a connection's secrets out of text that people and logs see.

use std::collections::HashSet;

use super::table::{Key, Setting};
use super::value::Form;
use super::{Config, TABLE};
use crate::error::Error;

pub const HIDDEN: &str = "***";

/// A shorter secret occurs in ordinary words, where blanking it would give it away.
const MIN_REDACTED_BYTES: usize = 6;
/// Servers cut what they echo, so any part of a credential that is this long is blanked too.
const PIECE: usize = 10;
/// Generated keys and tokens are at least this long, and the names of queues and tables seldom are.
const MIN_KEY_BYTES: usize = 16;

pub fn is_secret(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let telling = ["password", "passwd", "pwd", "secret", "token"];
    telling.iter().any(|word| lower.contains(word))
        || lower.rsplit('.').next().is_some_and(is_misspelt_password)
        || Setting::named(name).iter().any(|s| s.form == Form::Secret)
}

/// Whether the value of one of the driver's keys may have swallowed another key and its secret.
pub fn may_hold_secret(value: &str) -> bool {
    value.contains('=') || is_secret(value)
}

/// Whether a server setting or a variable is guarded even in a server's own words. To guard all
/// would take the table's name out of `Table not found`.
pub fn is_guarded((key, value): &(String, String)) -> bool {
    let lower = key.to_ascii_lowercase();
    let last_word = lower.rsplit(['.', '_', '-']).next().unwrap_or_default();
    value.len() >= MIN_KEY_BYTES
        || is_secret(key)
        || matches!(last_word, "key" | "apikey" | "credential" | "credentials")
}

/// After `?`, such a key is taken for a server setting.
fn is_misspelt_password(word: &str) -> bool {
    const RIGHT: &str = "password";
    word.len().abs_diff(RIGHT.len()) <= 1 && strsim::osa_distance(word, RIGHT) == 1
}

/// The secret values of one connection, which a server may echo in an error.
#[derive(Clone, Default)]
pub struct Secrets {
    /// Each text, with the length of its start that may be shown.
    whole: Vec<(String, usize)>,
    pieces: HashSet<Vec<u8>>,
}

impl Secrets {
    pub fn of(config: &Config) -> Self {
        let own = TABLE.iter().filter(|s| s.form == Form::Secret);
        let user = config.text(Key::User);
        let is_not_user = |value: &String| Some(value) != user.as_ref();
        // A header's value may be a scheme and a token, of which a server echoes only the token.
        let members = config.members.iter().flat_map(|(_, _, value)| {
            [value.as_str(), value.rsplit(' ').next().unwrap_or(value)].map(str::to_owned)
        });
        let mut secrets = own
            .flat_map(|setting| config.all_given(setting.key))
            .map(|value| value.clone().into_text())
            .chain(members)
            .filter(is_not_user)
            .fold(Self::default(), Self::and);
        for pair @ (key, value) in config.confs.iter().chain(&config.vars) {
            if is_guarded(pair) && is_not_user(value) {
                secrets.add_whole(value);
            }
            if value.len() >= MIN_REDACTED_BYTES {
                secrets
                    .whole
                    .push((format!("{key}={value}"), key.len() + 1));
            }
        }
        secrets
    }

    /// For a refusal to open a session, where whatever the server quotes came from the URL.
    pub fn and_all_sent(mut self, config: &Config) -> Self {
        for (_, value) in config.confs.iter().chain(&config.vars) {
            self.add_whole(value);
        }
        self
    }

    /// With one more credential.
    pub fn and(mut self, secret: String) -> Self {
        self.add_whole(&secret);
        let pieces = secret.as_bytes().windows(PIECE);
        self.pieces.extend(pieces.map(<[u8]>::to_vec));
        self
    }

    fn add_whole(&mut self, secret: &str) {
        if secret.len() >= MIN_REDACTED_BYTES {
            self.whole.push((secret.to_owned(), 0));
        }
    }

    /// Marks first and replaces afterwards, since one secret may overlap another.
    fn blank(&self, text: &mut String) {
        let mut is_hidden = vec![false; text.len()];
        for (secret, shown) in &self.whole {
            for (at, _) in text.match_indices(secret) {
                is_hidden[at + shown..at + secret.len()].fill(true);
            }
        }
        for (at, window) in text.as_bytes().windows(PIECE).enumerate() {
            if self.pieces.contains(window) {
                is_hidden[at..at + PIECE].fill(true);
            }
        }
        let (mut redacted, mut was_hidden) = (String::with_capacity(text.len()), false);
        for (at, c) in text.char_indices() {
            match (is_hidden[at], was_hidden) {
                (false, _) => redacted.push(c),
                (true, false) => redacted.push_str(HIDDEN),
                (true, true) => {}
            }
            was_hidden = is_hidden[at];
        }
        *text = redacted;
    }

    pub fn redacted_text(&self, mut text: String) -> String {
        self.blank(&mut text);
        text
    }

    pub fn redacted(&self, mut error: Error) -> Error {
        self.blank(&mut error.message);
        for cause in &mut error.causes {
            self.blank(&mut cause.text);
        }
        error
    }
}
