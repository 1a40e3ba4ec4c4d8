//! One request to a service beside Impala.

use reqwest::{RequestBuilder, StatusCode};

use crate::transport::http_failure;

/// The status and the body, or why there are none. The reason never holds the URL.
pub async fn fetch(
    request: RequestBuilder,
    max_bytes: usize,
) -> Result<(StatusCode, Vec<u8>), String> {
    let mut response = request.send().await.map_err(http_failure)?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(http_failure)? {
        if body.len() + chunk.len() > max_bytes {
            return Err(format!("its reply is longer than {max_bytes} bytes"));
        }
        body.extend(chunk);
    }
    Ok((response.status(), body))
}
