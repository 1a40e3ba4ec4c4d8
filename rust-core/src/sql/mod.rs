//! SQL text. One lexer drives everything that has to tell code from strings and comments.

mod bind;
mod cell;
mod change;
mod comments;
mod description;
mod escapes;
mod functions;
mod insert;
mod lexer;
mod literal;
mod merge;
mod packed;
mod parsed;
mod place;
mod row_limit;
mod script;
mod shape;
#[cfg(feature = "record-batch")]
mod standard_quotes;
mod strings;
mod syntax;
mod target;

pub use bind::{Template, bind, parameter_count, without_rows};
pub use change::{Change, Name};
pub use comments::without_block_comments;
pub use description::Description;
pub use escapes::translate_escapes;
pub use functions::{FunctionGroup, escape_functions};
pub use insert::for_bound_values;
pub use lexer::{Dialect, Token, TokenKind, tokens};
pub use literal::Value;
#[cfg(feature = "record-batch")]
pub(crate) use literal::{SKIPPED_DAYS, instant};
pub use merge::{Group, merge_inserts, needs_description};
pub use parsed::{Effect, MAX_STATEMENT_BYTES, ParsedSql, check_length};
pub use row_limit::with_row_limit;
pub use script::{decode_script, split_script, split_statements};
pub use shape::shape;
#[cfg(feature = "record-batch")]
pub use standard_quotes::with_own_quotes;
pub use strings::{
    quote, quote_name, quote_name_for_any, quote_name_if_needed, string_literal, unquote_name,
};
pub use syntax::Syntax;
pub use target::{Destination, Target};

use crate::error::{Error, ErrorKind};

fn bad_sql(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message)
}
