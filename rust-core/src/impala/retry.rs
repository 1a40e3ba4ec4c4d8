//! Runs one Impala query under a predicted memory limit, and again under higher ones.

use serde_json::{Map, Value};

use super::learner::QueryKey;
use super::limits::{Attempts, Rules, is_limit_too_high, pretty};
use super::predictor::{PredictRequest, predict};
use super::services::Services;
use crate::error::{Error, ErrorKind, Result};
use crate::session::Session;
use crate::settings::{Config, Key, parse_size};
use crate::sql::{Dialect, shape};
use crate::warnings::Warnings;

/// A query that only reads, and where it runs.
pub struct Query<'a> {
    pub sql: &'a str,
    pub session: &'a Session,
    /// The session's, if it is known.
    pub database: Option<String>,
    pub config: &'a Config,
    pub services: &'a Services,
    pub warnings: &'a Warnings,
}

/// `attempt` runs a text under a limit in bytes; `None` leaves the session's in force.
pub async fn execute_with_retry<T, F>(
    query: Query<'_>,
    attempt: impl Fn(String, Option<u64>) -> F,
) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    let mut plan = MemoryPlan::new(query).await;
    loop {
        match attempt(plan.annotated_sql(), plan.limit).await {
            Err(error) => plan.raise_or_fail(error)?,
            result => {
                plan.succeeded();
                return result;
            }
        }
    }
}

/// The memory limit of each attempt.
struct MemoryPlan<'a> {
    query: Query<'a>,
    /// `None` leaves it to the pool.
    session_limit: Option<u64>,
    pool: String,
    /// For this statement only; `None` leaves the session's in force.
    limit: Option<u64>,
    /// The limit of the first attempt that counts, if it had one of its own.
    planned: Option<u64>,
    annotation: Map<String, Value>,
    attempts: Attempts,
}

impl<'a> MemoryPlan<'a> {
    async fn new(query: Query<'a>) -> Self {
        let Query {
            session, config, ..
        } = query;
        let session_limit = match config.text_from_set(Key::MemLimit) {
            Some(text) => parse_size(&text),
            None => Some(session.options.mem_limit)
                .filter(|&bytes| bytes > 0 || config.is_given(Key::MemLimit)),
        };
        let pool = config
            .text_from_set(Key::Pool)
            .or(session.options.pool.clone());
        let pool = pool.filter(|name| !name.is_empty());
        let mut memory = Self {
            query,
            session_limit,
            pool: pool.or(config.text(Key::PredictPool)).unwrap_or_default(),
            limit: None,
            planned: None,
            annotation: Map::new(),
            attempts: Attempts::default(),
        };
        match memory.query.config.text(Key::PredictUrl) {
            _ if !memory.query.config.flag(Key::Predict) => {}
            Some(url) => memory.ask_predictor(url).await,
            None => memory.use_learned(),
        }
        memory.planned = memory.limit;
        memory
    }

    fn database(&self) -> String {
        let session = || self.query.database.clone();
        self.query
            .config
            .text_from_set(Key::Database)
            .or_else(session)
            .unwrap_or_default()
    }

    async fn ask_predictor(&mut self, url: String) {
        let request = PredictRequest {
            sql: self.query.sql.to_owned(),
            db: self.database(),
            pool: self.pool.clone(),
            cluster: self.query.config.text(Key::PredictCluster),
            user: self.query.config.text(Key::PredictUser),
        };
        let Query {
            services, config, ..
        } = self.query;
        let answer = async {
            let client = services.client(config).map_err(|error| error.message)?;
            predict(&services.history.outages, client, url, request).await
        };
        match answer.await {
            Ok(prediction) => {
                (self.limit, self.annotation) = (Some(prediction.bytes), prediction.reply);
                self.annotation.remove("retry");
            }
            Err(why) => self.go_without("The memory predictor failed", why),
        }
    }

    fn go_without(&mut self, trouble: &str, why: String) {
        self.query.warnings.push(format!(
            "{trouble} ({why}), so the query runs under the session's limit"
        ));
        self.annotation = Map::from_iter([("error".to_owned(), why.into())]);
        (self.limit, self.planned) = (None, None);
    }

    fn query_key(&self) -> QueryKey {
        let first_host = || self.query.config.hosts.first().map(ToString::to_string);
        QueryKey {
            cluster: self
                .query
                .config
                .text(Key::PredictCluster)
                .or_else(first_host)
                .unwrap_or_default(),
            pool: self.pool.clone(),
            database: self.database(),
            shape: shape(self.query.sql, Dialect::Impala),
        }
    }

    fn use_learned(&mut self) {
        let query = self.query_key();
        self.limit = self.query.services.history.learner.lock().limit(
            &query,
            self.session_limit,
            self.query.config.max_retry_bytes(),
        );
        if let Some(bytes) = self.limit {
            self.annotation
                .insert("learned".to_owned(), (bytes >> 20).into());
        }
    }

    /// The text to send. JSON has no raw line break, so nothing from outside can end the comment.
    fn annotated_sql(&self) -> String {
        if self.annotation.is_empty() {
            return self.query.sql.to_owned();
        }
        format!(
            "{}\n--gs-annotation {}",
            self.query.sql,
            Value::Object(self.annotation.clone())
        )
    }

    /// Returns only if the query is to run again.
    fn raise_or_fail(&mut self, error: Error) -> Result<()> {
        let was_predicted = self.planned.is_some() && self.attempts.limits.is_empty();
        if was_predicted && error.kind == ErrorKind::Server && is_limit_too_high(&error.message) {
            self.go_without("Impala refused the predicted memory limit", error.message);
            return Ok(());
        }
        let rules = Rules {
            texts: self.query.config.memory_texts(),
            multiple: self
                .query
                .config
                .number(Key::RetryMultiple)
                .unwrap_or_default(),
            max_bytes: self.query.config.max_retry_bytes(),
            max_retries: self.query.config.max_retries() as usize,
        };
        let sent = self.limit.or(self.session_limit).unwrap_or(0);
        let next = (error.kind == ErrorKind::Server)
            .then(|| self.attempts.next_limit(&error.message, sent, &rules));
        let limits = &self.attempts.limits;
        let Some(next) = next.flatten() else {
            let tried = Vec::from_iter(limits.iter().copied().map(pretty)).join(", ");
            return Err(match limits.len() {
                ..2 => error,
                _ => error.reworded(|why| format!("{why}\nMemory limits tried: {tried}")),
            });
        };
        let (retry, last) = (limits.len(), pretty(limits[limits.len() - 1]));
        let warning = format!(
            "The query ran out of memory under {last}; retry {retry} has {}",
            pretty(next)
        );
        log::info!("{warning}");
        self.query.warnings.push(warning);
        self.annotation.insert("retry".to_owned(), retry.into());
        self.limit = Some(next);
        Ok(())
    }

    fn succeeded(&self) {
        if let (Some(limit), Some(&first)) = (self.limit, self.attempts.limits.first()) {
            let was_the_pools = self.planned.or(self.session_limit).is_none();
            // A rejection does not state the pool's limit, only that there is one.
            let pools_limit = was_the_pools.then_some(first.max(1));
            let query = self.query_key();
            self.query
                .services
                .history
                .learner
                .lock()
                .learn(&query, limit, pools_limit);
        }
    }
}
