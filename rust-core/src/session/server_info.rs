//! What a session knows of its server. Nothing is asked before it is needed, or twice.

use std::sync::Arc;

use tokio::sync::OnceCell;

use super::Session;
use super::server::{Feature, Support, major_and_minor};
use crate::error::{Error, ErrorKind, Result};
use crate::settings::Config;
use crate::sql::{Dialect, FunctionGroup, escape_functions};
use crate::wire::{Map, info};

const ODBC_KEYWORDS: i32 = 10006;
const NULLS_LAST: &str = "hive.default.nulls.last";
const MAX_STATEMENT_BYTES: i32 = crate::sql::MAX_STATEMENT_BYTES as i32;

#[derive(Clone, Copy, Debug)]
pub enum ServerInfo {
    ProductName,
    ProductVersion,
    MajorVersion,
    MinorVersion,
    Keywords,
    Functions(FunctionGroup),
    MaxStatementLength,
    NullsSortHigh,
    StoresLowerCase,
    QuotedNamesKeepCase,
    IdentifierQuote,
    Catalogs,
    CatalogTerm,
    DateType,
    BinaryType,
    Supports(Feature),
}

impl ServerInfo {
    /// By the name of the Java enum's constant.
    pub fn named(name: &str) -> Result<Self> {
        use ServerInfo::*;
        Ok(match name {
            "PRODUCT_NAME" => ProductName,
            "PRODUCT_VERSION" => ProductVersion,
            "MAJOR_VERSION" => MajorVersion,
            "MINOR_VERSION" => MinorVersion,
            "KEYWORDS" => Keywords,
            "NUMERIC_FUNCTIONS" => Functions(FunctionGroup::Numeric),
            "STRING_FUNCTIONS" => Functions(FunctionGroup::String),
            "SYSTEM_FUNCTIONS" => Functions(FunctionGroup::System),
            "TIME_DATE_FUNCTIONS" => Functions(FunctionGroup::TimeDate),
            "LONGEST_STATEMENT" => MaxStatementLength,
            "NULLS_SORT_HIGH" => NullsSortHigh,
            "STORES_LOWER_CASE" => StoresLowerCase,
            "QUOTED_NAMES_KEEP_CASE" => QuotedNamesKeepCase,
            "IDENTIFIER_QUOTE" => IdentifierQuote,
            "CATALOGS" => Catalogs,
            "CATALOG_TERM" => CatalogTerm,
            "DATE_TYPE" => DateType,
            "BINARY_TYPE" => BinaryType,
            "DROP_COLUMN" => Supports(Feature::DropColumn),
            "NOT_NULL" => Supports(Feature::NotNull),
            "ORDER_BY_UNRELATED" => Supports(Feature::OrderByUnrelated),
            "GRANTS" => Supports(Feature::Grants),
            "SCALAR_SUBQUERIES" => Supports(Feature::ScalarSubqueries),
            "QUANTIFIED_SUBQUERIES" => Supports(Feature::QuantifiedSubqueries),
            "UNION_DISTINCT" => Supports(Feature::UnionDistinct),
            _ => {
                return Err(Error::new(
                    ErrorKind::Internal,
                    format!("{name} is not a fact"),
                ));
            }
        })
    }
}

pub struct InfoCache {
    name: OnceCell<String>,
    keywords: OnceCell<String>,
    nulls_last: bool,
    max_statement_length: i32,
}

impl InfoCache {
    /// From the reply to OpenSession, and the settings that were sent with it.
    pub fn new(configuration: &Map<String>, sent: &Config) -> Self {
        // Hive's reply has the server's default, whatever the session asked for.
        let asked = sent.confs.iter().rfind(|(key, _)| *key == NULLS_LAST);
        let default = configuration.get(NULLS_LAST);
        let nulls_last = default.map(|default| asked.map_or(default, |(_, value)| value));
        let longest = configuration.get("MAX_STATEMENT_LENGTH_BYTES");
        let longest = longest.and_then(|bytes| bytes.parse().ok());
        Self {
            name: OnceCell::new(),
            keywords: OnceCell::new(),
            nulls_last: nulls_last.is_some_and(|on| on.eq_ignore_ascii_case("true")),
            max_statement_length: longest
                .filter(|bytes| (1..MAX_STATEMENT_BYTES).contains(bytes))
                .unwrap_or(MAX_STATEMENT_BYTES),
        }
    }
}

impl Session {
    pub async fn fact(self: &Arc<Self>, fact: ServerInfo) -> Result<String> {
        let (capabilities, dialect) = (self.server.capabilities(), self.server.dialect());
        Ok(match fact {
            ServerInfo::ProductName => self.product_name().await?.to_owned(),
            ServerInfo::ProductVersion => self.version().await?.to_owned(),
            ServerInfo::MajorVersion => self.version_numbers().await?.0.to_string(),
            ServerInfo::MinorVersion => self.version_numbers().await?.1.to_string(),
            ServerInfo::Keywords => self.keywords().await?.to_owned(),
            ServerInfo::Functions(group) => escape_functions(group),
            ServerInfo::MaxStatementLength => self.known.max_statement_length.to_string(),
            ServerInfo::NullsSortHigh => {
                (self.known.nulls_last || self.server.always_sorts_nulls_high()).to_string()
            }
            // PostgreSQL folds only the names that are not quoted, so its listings hold both cases.
            ServerInfo::StoresLowerCase => {
                (capabilities.stores_lower_case || dialect == Dialect::Postgres).to_string()
            }
            ServerInfo::QuotedNamesKeepCase => self.server.quoted_names_keep_case().to_string(),
            // A blank is JDBC's way to say that names cannot be quoted.
            ServerInfo::IdentifierQuote => dialect.identifier_quote().unwrap_or(' ').to_string(),
            ServerInfo::Catalogs => capabilities.has_catalogs.to_string(),
            ServerInfo::CatalogTerm if capabilities.has_catalogs => "catalog".to_owned(),
            // The term of Apache's driver.
            ServerInfo::CatalogTerm => "instance".to_owned(),
            ServerInfo::DateType | ServerInfo::BinaryType if dialect == Dialect::Spark => {
                true.to_string()
            }
            ServerInfo::DateType => self.syntax().await?.has_date.to_string(),
            ServerInfo::BinaryType => self.syntax().await?.has_binary.to_string(),
            ServerInfo::Supports(feature) => self.supports(feature).await?.to_string(),
        })
    }

    pub(super) async fn product_name(&self) -> Result<&str> {
        match self.server.product_name() {
            Some(name) => Ok(name),
            None => self.once(&self.known.name, info::PRODUCT_NAME).await,
        }
    }

    async fn version_numbers(&self) -> Result<(i32, i32)> {
        let (major, minor) = major_and_minor(self.version().await?).unwrap_or_default();
        Ok((major.try_into().unwrap_or(0), minor.try_into().unwrap_or(0)))
    }

    async fn supports(&self, feature: Feature) -> Result<bool> {
        Ok(match self.server.support(feature) {
            Support::Since(major, minor) => self.is_at_least(major, minor).await?,
            support => support == Support::Always,
        })
    }

    async fn keywords(&self) -> Result<&str> {
        if self.supports(Feature::KeywordList).await? {
            return self.once(&self.known.keywords, ODBC_KEYWORDS).await;
        }
        Ok(self.server.keywords())
    }

    async fn once<'a>(&self, cell: &'a OnceCell<String>, kind: i32) -> Result<&'a str> {
        Ok(cell.get_or_try_init(|| self.info(kind)).await?)
    }
}
