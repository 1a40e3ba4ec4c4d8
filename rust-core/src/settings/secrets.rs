//! Keeps a connection's secrets out of text that people and logs see.

use super::table::{Key, Setting};
use super::value::Form;
use super::{Settings, TABLE};
use crate::error::Error;

pub const HIDDEN: &str = "***";

/// A shorter secret occurs in ordinary words, where blanking it would give it away.
const SHORTEST_BLANKED: usize = 6;

pub fn is_secret(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let telling = ["password", "passwd", "pwd", "secret", "token"];
    telling.iter().any(|word| lower.contains(word))
        || lower.rsplit('.').next().is_some_and(is_misspelt_password)
        || Setting::named(name).iter().any(|s| s.form == Form::Secret)
}

/// After `?`, such a key is taken for a server setting, and would be shown.
fn is_misspelt_password(word: &str) -> bool {
    const RIGHT: &str = "password";
    word.len().abs_diff(RIGHT.len()) <= 1 && strsim::osa_distance(word, RIGHT) == 1
}

/// The secret values of one connection, which a server may echo in an error.
#[derive(Clone, Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn of(settings: &Settings) -> Self {
        let own = TABLE.iter().filter(|s| s.form == Form::Secret);
        let sent = settings.confs.iter().chain(&settings.vars);
        let user = settings.text(Key::User);
        let mut values: Vec<String> = own
            .flat_map(|setting| settings.all_given(setting.key))
            .map(|value| value.clone().into_text())
            .chain(settings.members.iter().map(|member| member.2.clone()))
            .chain(sent.filter(|(k, _)| is_secret(k)).map(|(_, v)| v.clone()))
            .filter(|value| value.len() >= SHORTEST_BLANKED && Some(value) != user.as_ref())
            .collect();
        // One secret may be part of another.
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        Self(values)
    }

    fn blank(&self, text: &mut String) {
        for secret in &self.0 {
            if text.contains(secret) {
                *text = text.replace(secret, HIDDEN);
            }
        }
    }

    pub fn and(mut self, secret: String) -> Self {
        self.0
            .extend(Some(secret).filter(|secret| secret.len() >= SHORTEST_BLANKED));
        self
    }

    pub fn blanked_text(&self, mut text: String) -> String {
        self.blank(&mut text);
        text
    }

    pub fn blanked(&self, mut error: Error) -> Error {
        self.blank(&mut error.message);
        for cause in &mut error.causes {
            self.blank(&mut cause.text);
        }
        error
    }
}
