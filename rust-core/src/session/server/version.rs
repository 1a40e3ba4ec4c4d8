//! What depends on the server's version, which costs a call the first time.

use std::sync::Arc;

use super::Server;
use crate::error::Result;
use crate::session::Session;
use crate::sql::{Dialect, Syntax};
use crate::wire::info;

impl Session {
    pub async fn version(&self) -> Result<&str> {
        let asked = self
            .version
            .get_or_try_init(|| self.info(info::PRODUCT_VERSION));
        Ok(asked.await?)
    }

    /// A version that cannot be read counts as current.
    pub async fn is_at_least(&self, major: u32, minor: u32) -> Result<bool> {
        if self.server == Server::Impala && (major, minor) <= (3, 4) {
            return Ok(true);
        }
        Ok(major_and_minor(self.version().await?).is_none_or(|own| own >= (major, minor)))
    }

    pub async fn syntax(self: &Arc<Self>) -> Result<Syntax> {
        let mut syntax = Syntax::current(self.server.dialect());
        match syntax.dialect {
            Dialect::Hive => {
                let is_old = self.server == Server::OldHive;
                syntax.values_are_text = is_old || !self.is_at_least(3, 0).await?;
                syntax.text_goes_into_xml = is_old || !self.is_at_least(4, 0).await?;
                syntax.compares_times_as_text = is_old;
                syntax.skips_ten_days = is_old || !self.is_at_least(3, 1).await?;
            }
            Dialect::Impala => {
                syntax.has_date = self.is_at_least(3, 3).await?;
                syntax.has_binary = self.is_at_least(4, 2).await?;
            }
            Dialect::Spark => {
                syntax.has_timestamp_ntz = self.is_at_least(3, 4).await?;
                syntax.may_ignore_escapes = self.may_ignore_escapes().await?;
            }
            Dialect::Trino | Dialect::Flink | Dialect::Postgres | Dialect::Unknown => {}
        }
        Ok(syntax)
    }
}

pub fn major_and_minor(version: &str) -> Option<(u32, u32)> {
    let mut numbers = version
        .split(|c: char| !c.is_ascii_digit())
        .filter(|part| !part.is_empty());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}
