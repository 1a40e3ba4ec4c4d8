//! What a server's SQL can express.

use super::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syntax {
    pub dialect: Dialect,
    pub has_date: bool,
    pub has_binary: bool,
    /// Whether `INSERT ... VALUES` passes its values through a text file, which garbles them.
    pub values_are_text: bool,
    /// Whether a statement's text goes into a job's XML, which cannot hold U+FFFE or U+FFFF.
    pub text_goes_into_xml: bool,
    /// Whether the calendar lacks 5 to 14 October 1582.
    pub skips_ten_days: bool,
    /// Whether a timestamp is compared with a string by its text, which has no `.0`.
    pub compares_times_as_text: bool,
    /// Whether Spark has `TIMESTAMP_NTZ`, which no session's zone shifts.
    pub has_timestamp_ntz: bool,
    /// Whether a string's escapes may be left as they stand, as `escapedStringLiterals` has Spark do.
    pub may_ignore_escapes: bool,
}

impl Syntax {
    pub const fn current(dialect: Dialect) -> Self {
        Self {
            dialect,
            has_date: true,
            has_binary: true,
            values_are_text: false,
            text_goes_into_xml: false,
            skips_ten_days: false,
            compares_times_as_text: false,
            has_timestamp_ntz: matches!(dialect, Dialect::Spark),
            may_ignore_escapes: false,
        }
    }
}
