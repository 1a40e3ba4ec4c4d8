//! A statement's request, in the form that this server takes.

use std::time::Duration;

use super::{Server, Session};
use crate::sql::{
    Dialect, ParsedSql, Token, TokenKind, tokens, unquote_name, without_block_comments,
};
use crate::wire::{ExecuteStatement, Map};

/// What holds for one statement only.
#[derive(Clone, Copy, Default)]
pub struct Overlay {
    pub timeout: Option<Duration>,
    /// Bytes.
    pub mem_limit: Option<u64>,
    /// Whether its result may be rewound.
    pub is_reread: bool,
}

pub fn execute_request(session: &Session, statement: &ParsedSql, own: Overlay) -> ExecuteStatement {
    let mut overlay = Map::new();
    if let Some(bytes) = own.mem_limit {
        overlay.insert("MEM_LIMIT".to_owned(), bytes.to_string());
    }
    if own.is_reread && session.server.is_impala() {
        let rows = session.cache.result_cache.rows().to_string();
        overlay.insert("impala.resultset.cache.size".to_owned(), rows);
    }
    if statement.unoptimized {
        overlay.insert("hive.cbo.enable".to_owned(), "false".to_owned());
    }
    session
        .cache
        .ignores_escapes
        .forget_if_changed_by(statement);
    let sql = if let Some(catalog) = catalog_without_sql(session, statement) {
        overlay.insert("kyuubi.operation.set.current.catalog".to_owned(), catalog);
        "_SET_CATALOG".to_owned()
    } else if session.server.reads_block_comments() || statement.is_command {
        statement.text.clone()
    } else {
        without_block_comments(&statement.text, session.server.dialect())
    };
    ExecuteStatement {
        session: session.handle.clone(),
        sql,
        overlay,
        run_async: true,
        timeout_seconds: own.timeout.map_or(0, |timeout| timeout.as_secs() as i64),
    }
}

/// Trino has no `SET CATALOG`, but Kyuubi has an operation for it. The statement stands for
/// that operation, so that a new session can repeat it.
fn catalog_without_sql(session: &Session, statement: &ParsedSql) -> Option<String> {
    if session.server != Server::Kyuubi(Dialect::Trino) || !statement.is_command {
        return None;
    }
    let code = tokens(&statement.text, Dialect::Trino).filter(Token::is_code);
    match Vec::from_iter(code)[..] {
        [set, catalog, name]
            if set.is_word("SET")
                && catalog.is_word("CATALOG")
                && matches!(name.kind, TokenKind::Word | TokenKind::QuotedName) =>
        {
            Some(unquote_name(name.text))
        }
        _ => None,
    }
}
