//! The SQL and the calls that only some servers have.

use crate::error::{Error, ErrorKind};
use crate::sql::Dialect;

/// SQL that some servers lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// `ALTER TABLE ... DROP COLUMN`.
    DropColumn,
    /// Columns that refuse NULL.
    NotNull,
    /// Ordering by a column that is not selected.
    OrderByUnrelated,
    /// `GRANT` and `REVOKE`.
    Grants,
    /// A subquery as a value.
    ScalarSubqueries,
    /// `ALL` and `ANY` before a subquery.
    QuantifiedSubqueries,
    /// `UNION` without `ALL`.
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

/// Whether a key call failed because the server has no keys: old ones lack the method, and
/// Kyuubi's engines refuse it.
pub fn refuses_keys(error: &Error) -> bool {
    let says_so = error.sql_state == "0A000" || error.message.contains("feature not supported");
    error.kind == ErrorKind::Unsupported || (error.kind == ErrorKind::Server && says_so)
}

/// Words of the dialect that SQL:2003 lacks, for servers that cannot list their own.
pub fn dialect_keywords(dialect: Dialect) -> &'static str {
    match dialect {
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
