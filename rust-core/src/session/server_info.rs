//! What a session tells of its server.

use std::sync::Arc;

use super::Session;
use super::server::{Feature, Support, dialect_keywords};
use super::syntax::syntax;
use super::version::{is_at_least, major_and_minor, product_name, version};
use crate::error::Result;
use crate::sql::{Dialect, FunctionGroup, escape_functions};

const ODBC_KEYWORDS: i32 = 10006;

/// What can be asked about a server.
#[derive(Clone, Copy, Debug)]
pub enum ServerInfo {
    /// Such as `Apache Hive`; behind Kyuubi, the engine's.
    ProductName,
    /// As the server words it.
    ProductVersion,
    /// The first number in that; 0 if there is none.
    MajorVersion,
    /// The second.
    MinorVersion,
    /// The dialect's words that SQL:2003 lacks, between commas.
    Keywords,
    /// The functions that `{fn ...}` translates, between commas.
    Functions(FunctionGroup),
    /// In bytes.
    MaxStatementLength,
    /// Whether NULL sorts after every value.
    NullsSortHigh,
    /// Whether names are folded to lower case.
    StoresLowerCase,
    /// Whether a name in quotes differs from the same name in another case.
    QuotedNamesKeepCase,
    /// The character around a name, or a blank if names cannot be quoted.
    IdentifierQuote,
    /// Whether there are catalogs above the databases.
    Catalogs,
    /// Whether there is a `DATE` type.
    DateType,
    /// Whether there is a `BINARY` type.
    BinaryType,
    /// Whether the server has this SQL.
    Supports(Feature),
}

/// The answer to a [`ServerInfo`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InfoValue {
    /// A name, or a list of them.
    Text(String),
    /// A version's part, or a length.
    Number(i32),
    /// Yes or no.
    Flag(bool),
}

pub async fn server_info(session: &Arc<Session>, wanted: ServerInfo) -> Result<InfoValue> {
    use InfoValue::{Flag, Number, Text};
    let (server, dialect) = (session.server, session.server.dialect());
    Ok(match wanted {
        ServerInfo::ProductName => Text(product_name(session).await?.to_owned()),
        ServerInfo::ProductVersion => Text(version(session).await?.to_owned()),
        ServerInfo::MajorVersion => Number(version_numbers(session).await?.0),
        ServerInfo::MinorVersion => Number(version_numbers(session).await?.1),
        ServerInfo::Keywords => Text(keywords(session).await?.to_owned()),
        ServerInfo::Functions(group) => Text(escape_functions(group)),
        ServerInfo::MaxStatementLength => Number(session.options.max_statement_length),
        ServerInfo::NullsSortHigh => {
            Flag(session.options.nulls_last || server.always_sorts_nulls_high())
        }
        // PostgreSQL folds only the names that are not quoted, so its listings hold both cases.
        ServerInfo::StoresLowerCase => {
            Flag(server.capabilities().stores_lower_case || dialect == Dialect::Postgres)
        }
        ServerInfo::QuotedNamesKeepCase => Flag(server.quoted_names_keep_case()),
        ServerInfo::IdentifierQuote => Text(dialect.identifier_quote().unwrap_or(' ').into()),
        ServerInfo::Catalogs => Flag(server.capabilities().has_catalogs),
        ServerInfo::DateType | ServerInfo::BinaryType if dialect == Dialect::Spark => Flag(true),
        ServerInfo::DateType => Flag(syntax(session).await?.has_date),
        ServerInfo::BinaryType => Flag(syntax(session).await?.has_binary),
        ServerInfo::Supports(feature) => Flag(supports(session, feature).await?),
    })
}

async fn version_numbers(session: &Session) -> Result<(i32, i32)> {
    let (major, minor) = major_and_minor(version(session).await?).unwrap_or_default();
    Ok((major.try_into().unwrap_or(0), minor.try_into().unwrap_or(0)))
}

async fn supports(session: &Session, feature: Feature) -> Result<bool> {
    Ok(match session.server.support(feature) {
        Support::Since(major, minor) => is_at_least(session, major, minor).await?,
        support => support == Support::Always,
    })
}

async fn keywords(session: &Session) -> Result<&str> {
    if supports(session, Feature::KeywordList).await? {
        return Ok(session
            .cache
            .keywords
            .get_or_try_init(|| session.info(ODBC_KEYWORDS))
            .await?);
    }
    Ok(dialect_keywords(session.server.dialect()))
}
