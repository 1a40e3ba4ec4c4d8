//! What this session's SQL can express.

use std::sync::Arc;

use super::escapes::may_ignore_escapes;
use super::version::is_at_least;
use super::{Server, Session};
use crate::error::Result;
use crate::sql::{Dialect, Syntax};

pub async fn syntax(session: &Arc<Session>) -> Result<Syntax> {
    let mut syntax = Syntax::current(session.server.dialect());
    match syntax.dialect {
        Dialect::Hive => {
            let is_old = session.server == Server::OldHive;
            syntax.compares_times_as_text = is_old;
            syntax.values_are_text = is_old || !is_at_least(session, 3, 0).await?;
            syntax.text_goes_into_xml = is_old || !is_at_least(session, 4, 0).await?;
            syntax.skips_ten_days = is_old || !is_at_least(session, 3, 1).await?;
        }
        Dialect::Impala => {
            syntax.has_date = is_at_least(session, 3, 3).await?;
            syntax.has_binary = is_at_least(session, 4, 2).await?;
        }
        Dialect::Spark => {
            syntax.has_timestamp_ntz = is_at_least(session, 3, 4).await?;
            syntax.may_ignore_escapes = may_ignore_escapes(session).await?;
        }
        Dialect::Trino | Dialect::Flink | Dialect::Postgres | Dialect::Unknown => {}
    }
    Ok(syntax)
}
