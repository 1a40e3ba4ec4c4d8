//! The SQL that reads and changes a session's catalog and schema.

use super::Server::{self, Kyuubi};
use crate::sql::Dialect::{Flink, Postgres, Spark, Trino};

impl Server {
    /// Kyuubi's engines start in a schema of their own choosing, and `USE` may name a catalog.
    pub fn schema_follows_use(self) -> bool {
        !self.is_kyuubi()
    }

    pub fn schema_query(self) -> &'static str {
        match self.dialect() {
            Trino | Postgres => "SELECT current_schema",
            Flink => "SHOW CURRENT DATABASE",
            _ => "SELECT current_database()",
        }
    }

    /// The quoted name follows.
    pub fn schema_command(self) -> &'static str {
        match self.dialect() {
            Postgres => "SET search_path =",
            _ => "USE",
        }
    }

    /// `None` where there are no catalogs.
    pub fn catalog_query(self) -> Option<&'static str> {
        match self {
            Kyuubi(Spark) => Some("SELECT current_catalog()"),
            Kyuubi(Trino | Postgres) => Some("SELECT current_catalog"),
            Kyuubi(Flink) => Some("SHOW CURRENT CATALOG"),
            _ => None,
        }
    }

    /// `None` where a session stays in its catalog, as PostgreSQL's does in its database.
    pub fn catalog_command(self) -> Option<&'static str> {
        match self {
            Kyuubi(Spark | Trino) => Some("SET CATALOG"),
            Kyuubi(Flink) => Some("USE CATALOG"),
            _ => None,
        }
    }
}
