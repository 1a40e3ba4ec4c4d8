//! What differs between Hive, Spark, Kyuubi and Impala.

use std::time::Duration;

use super::features::{Feature, Support};
use super::kyuubi::KYUUBI_NAME;
use crate::batch::Column;
use crate::catalog::Capabilities;
use crate::sql::Dialect;
use crate::wire::{FetchResultsResp, Map};

const PLACEHOLDER_LABEL: &str = "Result";
const HIVE_FETCH_SIZE: &str = "hive.server2.thrift.resultset.default.fetch.size";
pub const KYUUBI_LAUNCH: &str = "kyuubi.session.engine.launch.handle.guid";
const LONG_POLL: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Server {
    /// Hive before 2.3.
    OldHive,
    Hive,
    Spark,
    /// With its engine's dialect, which is unknown until the launch has ended.
    Kyuubi(Dialect),
    /// Impala before 3.4, where a fetch waits for rows without limit.
    OldImpala,
    Impala,
}

use Server::{Hive, Impala, Kyuubi, OldHive, OldImpala, Spark};

impl Server {
    /// From the reply to OpenSession; `None` when only the product's name can tell.
    pub fn recognise(configuration: &Map<String>) -> Option<Self> {
        let has = |key| configuration.contains_key(key);
        if has(KYUUBI_LAUNCH) {
            Some(Kyuubi(Dialect::Unknown))
        } else if has("http_addr") && has("MEM_LIMIT") {
            Some(if has("FETCH_ROWS_TIMEOUT_MS") {
                Impala
            } else {
                OldImpala
            })
        } else {
            has(HIVE_FETCH_SIZE).then_some(Hive)
        }
    }

    pub fn named(product: &str, is_http: bool) -> Self {
        match product {
            "Spark SQL" => Spark,
            "Impala" => OldImpala,
            KYUUBI_NAME => Kyuubi(Dialect::Unknown),
            // There, Kyuubi up to 1.9.2 gives no sign of itself, and its engine's name.
            _ if is_http && !product.contains("Hive") => Kyuubi(Dialect::Unknown),
            _ => OldHive,
        }
    }

    pub fn dialect(self) -> Dialect {
        match self {
            OldHive | Hive => Dialect::Hive,
            Spark => Dialect::Spark,
            Kyuubi(engine) => engine,
            OldImpala | Impala => Dialect::Impala,
        }
    }

    pub fn is_impala(self) -> bool {
        matches!(self, OldImpala | Impala)
    }

    pub fn is_kyuubi(self) -> bool {
        matches!(self, Kyuubi(_))
    }

    /// Whether the handle's `hasResultSet` can be believed when it is true.
    pub fn handle_tells_of_rows(self) -> bool {
        !matches!(self, Spark | Kyuubi(_))
    }

    /// Spark keeps for good the placeholder schema that it gives before the query has finished.
    pub fn describes_early(self) -> bool {
        matches!(self, Hive | OldImpala | Impala)
    }

    pub fn fetches_early(self) -> bool {
        self != OldImpala
    }

    /// Kyuubi lets a session's calls wait for each other, and each socket costs Impala a thread.
    pub fn takes_calls_side_by_side(self) -> bool {
        self == Hive
    }

    /// Spark and Kyuubi describe a statement with no result as one column, `Result`.
    pub fn means_no_result(self, columns: &[Column]) -> bool {
        match columns {
            [] => true,
            [only] => !self.handle_tells_of_rows() && only.label == PLACEHOLDER_LABEL,
            _ => false,
        }
    }

    /// That column, on the servers that have it.
    pub fn placeholder_column(self) -> Option<Column> {
        let text = Column::of_type_name("string").filter(|_| !self.handle_tells_of_rows())?;
        let label = PLACEHOLDER_LABEL.into();
        Some(Column { label, ..text })
    }

    /// Hive, Spark and Kyuubi always deny having more rows; on Impala an empty batch is normal.
    pub fn is_last(self, reply: &FetchResultsResp, rows: usize) -> bool {
        match reply.has_more_rows {
            Some(more) if self.is_impala() => !more,
            _ => rows == 0,
        }
    }

    /// Impala's query runs on, and holds its memory, until its last row is fetched and it is closed.
    pub fn runs_while_fetched(self) -> bool {
        self.is_impala()
    }

    /// A failed fetch is the end of Impala's query, and of all that it could be asked about it.
    pub fn forgets_failed_fetches(self) -> bool {
        self.is_impala()
    }

    /// Hive writes the output of all of a session's commands to one file.
    pub fn shares_command_output(self) -> bool {
        self.dialect() == Dialect::Hive
    }

    pub fn takes_memory_limits(self) -> bool {
        self.is_impala()
    }

    /// Others give a write's count with its last status.
    pub fn counts_at_close(self) -> bool {
        self.is_impala()
    }

    pub fn keeps_profiles(self) -> bool {
        self.is_impala()
    }

    /// Impala ignores a fetch's type, so fetching its log would eat the result's rows.
    pub fn has_log_call(self) -> bool {
        self.is_impala()
    }

    /// Others close a session when its socket ends. Impala does so up to 3.2.
    pub fn keeps_sessions_without_link(self) -> bool {
        self == OldHive || self.is_impala()
    }

    /// Hive before 2.3 takes every `/*` for the start of a hint.
    pub fn reads_block_comments(self) -> bool {
        self != OldHive
    }

    /// Spark answers GetInfo without looking the session up, and Hive while it is stopping.
    pub fn info_shows_health(self) -> bool {
        !matches!(self, Spark | Hive)
    }

    /// How long the server may hold a status call for an operation of this age.
    pub fn status_hold(self, age: Duration, wants_progress: bool) -> Duration {
        match self {
            // On Tez it waits for the work to be submitted.
            Hive | Kyuubi(Dialect::Hive) if wants_progress => LONG_POLL + Duration::from_secs(30),
            // Half a second for each started ten seconds, and one more for a call on the boundary.
            Hive => Duration::from_millis(500 * ((age.as_secs() + 1) / 10 + 1)).min(LONG_POLL),
            OldHive | Spark | Kyuubi(_) => LONG_POLL,
            OldImpala | Impala => Duration::ZERO,
        }
    }

    /// How long the server may hold a fetch while it has no rows.
    pub fn fetch_hold(self) -> Duration {
        match self {
            Impala => Duration::from_secs(10),
            _ => Duration::ZERO,
        }
    }

    /// Whether quotes inside the text of an array, map or struct are escaped.
    pub fn escapes_nested_quotes(self) -> bool {
        self.dialect() != Dialect::Spark
    }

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

    /// Kyuubi's engines start in a schema of their own choosing, and `USE` may name a catalog.
    pub fn schema_follows_use(self) -> bool {
        !self.is_kyuubi()
    }

    pub fn schema_query(self) -> &'static str {
        match self.dialect() {
            Dialect::Trino | Dialect::Postgres => "SELECT current_schema",
            Dialect::Flink => "SHOW CURRENT DATABASE",
            _ => "SELECT current_database()",
        }
    }

    /// The quoted name follows.
    pub fn schema_command(self) -> &'static str {
        match self.dialect() {
            Dialect::Postgres => "SET search_path =",
            _ => "USE",
        }
    }

    /// `None` where there are no catalogs.
    pub fn catalog_query(self) -> Option<&'static str> {
        match self {
            Kyuubi(Dialect::Spark) => Some("SELECT current_catalog()"),
            Kyuubi(Dialect::Trino | Dialect::Postgres) => Some("SELECT current_catalog"),
            Kyuubi(Dialect::Flink) => Some("SHOW CURRENT CATALOG"),
            _ => None,
        }
    }

    /// `None` where a session stays in its catalog, as PostgreSQL's does in its database.
    pub fn catalog_command(self) -> Option<&'static str> {
        match self {
            Kyuubi(Dialect::Spark | Dialect::Trino) => Some("SET CATALOG"),
            Kyuubi(Dialect::Flink) => Some("USE CATALOG"),
            _ => None,
        }
    }
}
