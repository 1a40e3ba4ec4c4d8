//! The client of IML-predictor.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use reqwest::Client;
use reqwest::header::CONTENT_TYPE;
use serde::Serialize;
use serde_json::{Map, Value};

use super::web::fetch;

const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_REPLY_BYTES: usize = 64 << 10;
/// After this many slow failures in a row, statements stop waiting.
const MAX_WAITS: u32 = 2;
const SLOW: Duration = Duration::from_secs(1);
/// How often a predictor that was given up is tried, with no statement waiting for it.
const PROBE_EVERY: Duration = Duration::from_secs(10);

#[derive(Serialize)]
pub struct PredictRequest {
    pub sql: String,
    pub db: String,
    pub pool: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

pub struct Prediction {
    pub bytes: u64,
    pub reply: Map<String, Value>,
}

struct Outage {
    waits: u32,
    tried: Instant,
}

/// The predictors that have lately been slow to fail, by URL.
#[derive(Default)]
pub struct Outages(Mutex<HashMap<String, Outage>>);

pub async fn predict(
    outages: &'static Outages,
    client: Client,
    url: String,
    request: PredictRequest,
) -> Result<Prediction, String> {
    let is_probe = match outages.0.lock().get_mut(&url) {
        Some(trouble) if trouble.waits >= MAX_WAITS => {
            let is_due = trouble.tried.elapsed() >= PROBE_EVERY;
            if is_due {
                trouble.tried = Instant::now();
            }
            Some(is_due)
        }
        _ => None,
    };
    // As a task of its own, the wait is counted even if the statement is cancelled first.
    let asking = (is_probe != Some(false))
        .then(|| tokio::spawn(ask_and_note(outages, client, url, request)));
    match asking.filter(|_| is_probe.is_none()) {
        Some(asking) => asking.await.map_err(|cause| cause.to_string())?,
        None => Err("it has stopped answering".to_owned()),
    }
}

async fn ask_and_note(
    outages: &'static Outages,
    client: Client,
    url: String,
    request: PredictRequest,
) -> Result<Prediction, String> {
    let started = Instant::now();
    let answer = ask(&client, &url, &request).await;
    let mut all = outages.0.lock();
    if answer.is_err() && started.elapsed() >= SLOW {
        let waits = all
            .get(&url)
            .map_or(0, |trouble| trouble.waits)
            .saturating_add(1);
        all.insert(
            url,
            Outage {
                waits,
                tried: Instant::now(),
            },
        );
    } else if answer.is_ok() {
        all.remove(&url);
    }
    answer
}

async fn ask(client: &Client, url: &str, request: &PredictRequest) -> Result<Prediction, String> {
    let body = serde_json::to_vec(request).map_err(|cause| cause.to_string())?;
    let request = client
        .post(url)
        .header(CONTENT_TYPE, "application/json")
        .body(body);
    let (status, body) = fetch(request.timeout(TIMEOUT), MAX_REPLY_BYTES).await?;
    read_reply(status.is_success(), &body).map_err(|why| format!("HTTP {}: {why}", status.as_u16()))
}

fn read_reply(is_success: bool, body: &[u8]) -> Result<Prediction, String> {
    let reply: Map<String, Value> =
        serde_json::from_slice(body).map_err(|_| "its reply is no JSON object")?;
    let number = |key| match reply.get(key)? {
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    };
    if !is_success || (reply.contains_key("error_code") && number("error_code") != Some(0.0)) {
        return Err(reply
            .get("message")
            .and_then(Value::as_str)
            .unwrap_or("it reports an error")
            .to_owned());
    }
    let bytes = number("mem").map(|megabytes| megabytes * f64::from(1 << 20));
    match bytes.filter(|bytes| (1.0..i64::MAX as f64).contains(bytes)) {
        Some(bytes) => Ok(Prediction {
            bytes: bytes as u64,
            reply,
        }),
        None => Err("its reply has no usable mem".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn megabytes(body: &str) -> Option<u64> {
        read_reply(true, body.as_bytes())
            .ok()
            .map(|prediction| prediction.bytes >> 20)
    }

    #[test]
    fn mem_is_a_number_or_a_string() {
        assert_eq!(megabytes(r#"{"mem": 400, "error_code": 0}"#), Some(400));
        assert_eq!(
            megabytes(r#"{"mem": "400.5", "error_code": "0"}"#),
            Some(400)
        );
    }

    #[test]
    fn nonsense_is_no_prediction() {
        for body in [
            "",
            "[]",
            "{}",
            r#"{"mem":0}"#,
            r#"{"mem":-1}"#,
            r#"{"mem":"NaN"}"#,
            r#"{"mem":1e300}"#,
            r#"{"mem":1,"error_code":3}"#,
        ] {
            assert_eq!(megabytes(body), None, "{body}");
        }
    }
}
