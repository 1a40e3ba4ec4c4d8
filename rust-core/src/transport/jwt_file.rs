//! Reads a bearer token from a file. A URL may name any file, so only a token is let out of one.

use std::fs::{File, metadata};
use std::io::{self, Read};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use crate::error::{Error, ErrorKind, Result};

/// More than any server takes in a header.
const MAX_FILE_BYTES: u64 = 64 << 10;

/// It blocks.
pub fn read_jwt(path: &str) -> Result<String> {
    let failure = |why: String| Error::new(ErrorKind::Authentication, format!("jwtFile {why}"));
    let bytes = read(path).map_err(|cause| failure(format!("cannot be read: {cause}")))?;
    let text = str::from_utf8(&bytes).unwrap_or_default();
    let token = text.trim_start_matches('\u{feff}').trim();
    match is_jwt(token) {
        true => Ok(token.to_owned()),
        false => Err(failure(
            "must hold one JSON Web Token and nothing else".to_owned(),
        )),
    }
}

fn read(path: &str) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for its writer.
    let found = metadata(path)?;
    if !found.is_file() || found.len() > MAX_FILE_BYTES {
        return Err(io::Error::other("it is not a plain file of at most 64 KiB"));
    }
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_FILE_BYTES)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Three parts if signed and five if encrypted, of which the first names the algorithm.
fn is_jwt(text: &str) -> bool {
    let decoded = |part: &str| {
        BASE64_URL_SAFE_NO_PAD
            .decode(part.trim_end_matches('='))
            .ok()
    };
    let parts: Option<Vec<_>> = text.split('.').map(decoded).collect();
    parts.is_some_and(|parts| {
        matches!(parts.len(), 3 | 5)
            && serde_json::from_slice::<serde_json::Value>(&parts[0])
                .is_ok_and(|header| header["alg"].is_string())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_token_counts_as_one() {
        let token = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhbmEifQ.c2ln";
        assert!(is_jwt(token));
        let twice = format!("{token}\n{token}");
        let others = [
            "",
            "hunter22",
            "host.test.info",
            "e30.e30.c2ln",
            &token[..38],
            &twice,
        ];
        assert_eq!(others.map(is_jwt), [false; 6]);
    }
}
