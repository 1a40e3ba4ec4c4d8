//! What people get wrong when they type a URL.

use super::secrets::is_secret;
use super::table::{Setting, all_names};
use super::url::Item;
use crate::error::{Error, Result};

const MAX_SUGGESTED_FOR_BYTES: usize = 64;

/// Refuses a value that swallowed the next key, which stands behind `glue` in place of a `;`.
pub fn check_separated(item: &Item<'_>, glue: &str) -> Result<()> {
    check_swallowed(item, glue, |_| true)
}

/// A secret may hold anything, so there only a request for protection counts.
pub fn check_secret_separated(item: &Item<'_>) -> Result<()> {
    check_swallowed(item, "&", |name| {
        Setting::named(name)
            .iter()
            .any(|setting| setting.protects())
    })
}

fn check_swallowed(item: &Item<'_>, glue: &str, counts: fn(&str) -> bool) -> Result<()> {
    let mut parts = item.raw.split('=');
    parts.next();
    parts.next_back();
    let ends_with = |part: &str, name: &str| {
        let start = part.len().checked_sub(name.len());
        let split = start.and_then(|at| part.split_at_checked(at));
        split.is_some_and(|(head, tail)| tail.eq_ignore_ascii_case(name) && head.ends_with(glue))
    };
    let swallowed = parts.find_map(|part| {
        let names = all_names().filter(|name| ends_with(part.trim_end(), name) && counts(name));
        // The table cannot list every name that holds a secret. The word may be a value, too.
        let word = part
            .trim_end()
            .rsplit_once([' ', ',', '&'])
            .map(|(_, word)| word);
        let secret = word.filter(|word| glue.is_empty() && !word.contains('/') && is_secret(word));
        names
            .max_by_key(|name| name.len())
            .or(secret.map(|_| "a secret's key"))
    });
    swallowed.map_or(Ok(()), |name| {
        Err(Error::config(format!(
            "The URL lacks a `;` before {name}, which has become part of the value of {}",
            item.key
        )))
    })
}

/// What follows a secret and makes no sense may be the rest of that secret, so it is not quoted.
pub fn unknown_key(key: &str, after_secret: bool) -> String {
    const PLACE: &str = "a server setting belongs after `?`, as in /default;user=me?name=value";
    match nearest_key(key) {
        Some(name) if key.contains('.') => format!(
            "The URL key {key} is unknown and ignored; {PLACE}, and the nearest known key is {name}"
        ),
        Some(name) => {
            format!("The URL key {key} is unknown and ignored; the nearest known key is {name}")
        }
        None if after_secret => format!(
            "An unknown URL key is ignored; {PLACE}, and a `;` in a password is written %3B"
        ),
        None => format!("The URL key {key} is unknown and ignored; {PLACE}"),
    }
}

/// The known key that this one is a slip for, if any is near enough.
pub fn nearest_key(key: &str) -> Option<&'static str> {
    if key.len() > MAX_SUGGESTED_FOR_BYTES {
        return None;
    }
    let lower = key.to_ascii_lowercase();
    let distance = |name: &str| strsim::osa_distance(&lower, &name.to_ascii_lowercase());
    let (distance, name) = all_names().map(|name| (distance(name), name)).min()?;
    (distance <= (name.len() / 4).max(1)).then_some(name)
}
