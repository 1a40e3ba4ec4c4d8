//! The statements that `initFile` has every new connection run.

use std::fs::File;
use std::io::{self, Read};

use crate::error::{Error, ErrorKind, Result};
use crate::settings::Key;
use crate::sql::{ParsedSql, decode_script, split_script};
use crate::statement::{ExecutionContext, execute};

const MAX_FILE_BYTES: u64 = 1 << 20;

pub(super) async fn run_init_file(context: &ExecutionContext) -> Result<()> {
    let Some(path) = context.sessions().config().text(Key::InitFile) else {
        return Ok(());
    };
    let refused = |why: String| Error::new(ErrorKind::Config, format!("initFile {path} {why}"));
    let reading = tokio::task::spawn_blocking({
        let path = path.clone();
        move || read_script(&path)
    });
    let script = reading.await.unwrap_or_else(|cause| Err(cause.into()));
    let script = script.map_err(|cause| refused(format!("cannot be read: {cause}")))?;
    let dialect = context.sessions().dialect()?;
    // A URL can name any file, so nothing is sent unless all of it is SQL.
    let statements = split_script(&script, dialect, true)
        .map_err(|line| refused(format!("is not SQL at line {line}; none of it was sent")))?;
    for (number, sql) in (1..).zip(statements) {
        let failed = |why: &str| format!("Statement {number} of initFile {path} failed: {why}");
        let ran = execute(context, &ParsedSql::parse(&sql, dialect)?).await;
        ran.map_err(|error| error.reworded(failed))?;
    }
    Ok(())
}

fn read_script(path: &str) -> io::Result<String> {
    // Opening a pipe or a device could block for good.
    if !std::fs::metadata(path)?.is_file() {
        return Err(unfit());
    }
    text_of(File::open(path)?)
}

fn unfit() -> io::Error {
    io::Error::other("it is not a regular file of at most 1 MiB")
}

/// A file's stated length cannot be trusted: those under `/proc` give 0, and some never end.
fn text_of(file: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(unfit());
    }
    decode_script(&bytes).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_no_further_than_the_limit() {
        let endless = io::repeat(b' ');
        assert!(
            text_of(endless)
                .unwrap_err()
                .to_string()
                .contains("at most 1 MiB")
        );
        assert_eq!(
            text_of(io::repeat(b' ').take(MAX_FILE_BYTES))
                .unwrap()
                .len(),
            1 << 20
        );
    }
}
