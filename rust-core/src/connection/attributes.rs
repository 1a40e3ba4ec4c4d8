//! The session's database, catalog, quoting and client information.

use std::sync::Arc;

use crate::error::{Error, ErrorKind, Result};
use crate::sql::{Dialect, ParsedSql, Syntax, quote_name, string_literal};
use crate::statement::{ExecutionContext, Shared, execute, query_texts, syntax_for};
use crate::wire::{Map, SetClientInfo};

pub async fn schema(shared: Arc<Shared>) -> Result<String> {
    let server = shared.sessions.server()?;
    if let Some(name) = shared
        .sessions
        .database()
        .filter(|_| server.schema_follows_use())
    {
        return Ok(name);
    }
    let name = first_cell(&shared, server.schema_query()).await?;
    let keeps_case = server.dialect().is_standard();
    Ok(if keeps_case {
        name
    } else {
        name.to_lowercase()
    })
}

pub async fn set_schema(shared: Arc<Shared>, name: String) -> Result<()> {
    switch(
        &shared,
        shared.sessions.server()?.schema_command(),
        name.trim(),
    )
    .await
}

pub async fn catalog(shared: Arc<Shared>) -> Result<String> {
    match shared.sessions.server()?.catalog_query() {
        Some(sql) => first_cell(&shared, sql).await,
        None => Ok(String::new()),
    }
}

pub async fn set_catalog(shared: Arc<Shared>, name: String) -> Result<()> {
    match shared.sessions.server()?.catalog_command() {
        Some(verb) if !name.is_empty() => switch(&shared, verb, &name).await,
        _ => Ok(()),
    }
}

pub async fn quote_literal(shared: Arc<Shared>, text: String) -> Result<String> {
    let syntax = match shared.sessions.dialect()? {
        Dialect::Spark => syntax_for(&ExecutionContext::internal(&shared), "", true).await?,
        dialect => Syntax::current(dialect),
    };
    string_literal(&text, syntax)
}

pub async fn set_client_info(shared: Arc<Shared>, info: Map<String>) -> Result<()> {
    let (session, _) = shared.sessions.live().await?;
    let request = SetClientInfo {
        session: session.handle.clone(),
        info,
    };
    match session.ask(&request).await {
        Err(error) if !matches!(error.kind, ErrorKind::Unsupported | ErrorKind::Server) => {
            Err(error)
        }
        _ => {
            shared.sessions.set_client_info(request.info);
            Ok(())
        }
    }
}

async fn switch(shared: &Arc<Shared>, verb: &str, name: &str) -> Result<()> {
    let dialect = shared.sessions.dialect()?;
    let statement = ParsedSql::parse(&format!("{verb} {}", quote_name(name, dialect)?), dialect)?;
    execute(&ExecutionContext::internal(shared), &statement)
        .await
        .map(drop)
}

async fn first_cell(shared: &Arc<Shared>, sql: &str) -> Result<String> {
    let rows = query_texts(&ExecutionContext::internal(shared), sql).await?;
    let cell = rows.into_iter().flatten().next();
    cell.ok_or_else(|| {
        Error::new(
            ErrorKind::Server,
            format!("The server gave no answer to {sql}"),
        )
    })
}
