//! What differs between servers in their catalogs and their SQL.

use super::Server::{self, Hive, Impala, Kyuubi, OldHive, OldImpala, Spark};
use crate::catalog::Capabilities;
use crate::error::{Error, ErrorKind};
use crate::session::Expected;
use crate::sql::Dialect;

/// SQL that some servers lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    DropColumn,
    NotNull,
    OrderByUnrelated,
    Grants,
    ScalarSubqueries,
    QuantifiedSubqueries,
    UnionDistinct,
    /// Asking a server that cannot list them costs the connection.
    KeywordList,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Always,
    /// From this major and minor version on.
    Since(u32, u32),
    Never,
}

impl Server {
    pub fn capabilities(self) -> Capabilities {
        let is_spark = self.dialect() == Dialect::Spark;
        Capabilities {
            has_catalogs: self.catalog_query().is_some(),
            may_have_keys: self != OldImpala,
            stores_lower_case: matches!(
                self.dialect(),
                Dialect::Hive | Dialect::Impala | Dialect::Trino
            ),
            repeats_functions: is_spark,
        }
    }

    /// Hive has a setting for it.
    pub fn always_sorts_nulls_high(self) -> bool {
        matches!(self.dialect(), Dialect::Impala | Dialect::Postgres)
    }

    /// Whether a name in quotes differs from the same name in another case.
    pub fn quoted_names_keep_case(self) -> bool {
        matches!(self.dialect(), Dialect::Postgres | Dialect::Flink)
    }

    /// All but Kyuubi are known to finish a listing before they give its handle.
    pub fn listing_expected(self) -> Expected {
        if self.is_kyuubi() {
            Expected::Listing
        } else {
            Expected::FinishedRows
        }
    }

    /// `None` where only the server can tell: Kyuubi gives its engine's name, and a server that
    /// shows no sign of its kind is taken for an old Hive.
    pub fn product_name(self) -> Option<&'static str> {
        match self {
            Hive => Some("Apache Hive"),
            Spark => Some("Spark SQL"),
            OldImpala | Impala => Some("Impala"),
            OldHive | Kyuubi(_) => None,
        }
    }

    pub fn support(self, feature: Feature) -> Support {
        use Feature::*;
        use Support::{Always, Never, Since};
        match (feature, self) {
            (DropColumn, OldImpala | Impala | Kyuubi(Dialect::Impala)) => Always,
            (KeywordList, Kyuubi(_)) => Never,
            (_, Kyuubi(Dialect::Postgres | Dialect::Trino)) => Always,
            (NotNull | OrderByUnrelated, Hive) => Since(3, 0),
            (KeywordList, Hive) => Since(3, 1),
            (QuantifiedSubqueries, Hive) => Since(4, 0),
            (DropColumn | NotNull | KeywordList | QuantifiedSubqueries, _) => Never,
            (Grants, Spark | Kyuubi(_)) => Never,
            (UnionDistinct, OldHive) => Since(1, 2),
            (OrderByUnrelated, OldHive) => Never,
            (ScalarSubqueries, OldHive) => Since(2, 2),
            (Grants | UnionDistinct | OrderByUnrelated | ScalarSubqueries, _) => Always,
        }
    }

    /// Words of the dialect that SQL:2003 lacks, for servers that cannot list their own.
    pub fn keywords(self) -> &'static str {
        match self.dialect() {
            Dialect::Hive => {
                "CLUSTER,CONF,DATABASE,DISTRIBUTE,EXCHANGE,EXTENDED,IF,IMPORT,LESS,LIMIT,MACRO,\
                 MORE,OVERWRITE,PARTIALSCAN,PERCENT,REDUCE,REGEXP,RLIKE,SORT,TINYINT,UNIQUEJOIN"
            }
            Dialect::Spark => {
                "ANTI,CLUSTER,DATABASE,DISTRIBUTE,DIV,IF,ILIKE,LIMIT,MINUS,OFFSET,OVERWRITE,PIVOT,\
                 REGEXP,RLIKE,SEMI,SORT,UNPIVOT"
            }
            Dialect::Postgres => {
                "ANALYSE,ANALYZE,CONCURRENTLY,DO,FREEZE,ILIKE,ISNULL,LIMIT,NOTNULL,OFFSET,RETURNING,VARIADIC,VERBOSE"
            }
            Dialect::Trino | Dialect::Flink | Dialect::Unknown => "LIMIT,OFFSET",
            Dialect::Impala => {
                "AGGREGATE,ANALYTIC,ANTI,AVRO,CACHED,CHANGE,CLASS,COLUMNS,COMMENT,COMPUTE,DATABASE,\
                 DATABASES,DATETIME,DELIMITED,DIV,ESCAPED,EXPLAIN,EXTENDED,FIELDS,FILEFORMAT,FILES,\
                 FORMAT,FORMATTED,FUNCTIONS,IF,IGNORE,ILIKE,INCREMENTAL,INPATH,INVALIDATE,IREGEXP,\
                 KUDU,LIMIT,LINES,LOAD,LOCATION,METADATA,OFFSET,OVERWRITE,PARQUET,PARTITIONED,\
                 PARTITIONS,PURGE,RCFILE,RECOVER,REFRESH,REGEXP,RENAME,REPLACE,REPLICATION,RLIKE,\
                 ROLES,SCHEMAS,SEMI,SEQUENCEFILE,SERDEPROPERTIES,SHOW,SORT,STATS,STORED,\
                 STRAIGHT_JOIN,STRING,STRUCT,SYMBOL,TABLES,TBLPROPERTIES,TERMINATED,TEXTFILE,\
                 TINYINT,TRUNCATE,UNCACHED,UPSERT,USE"
            }
        }
    }
}

/// Whether a key call failed because the server has no keys: old ones lack the method, and
/// Kyuubi's engines refuse it.
pub fn refuses_keys(error: &Error) -> bool {
    let says_so = error.sql_state == "0A000" || error.message.contains("feature not supported");
    error.kind == ErrorKind::Unsupported || (error.kind == ErrorKind::Server && says_so)
}
