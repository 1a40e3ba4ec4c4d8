//! Finds why a query failed in its profile, when the Thrift replies do not say.

use std::time::Duration;

use reqwest::{Client, RequestBuilder, StatusCode, Url};
use serde::Deserialize;

use super::web::fetch;
use crate::settings::{Address, Config, Key};

/// With the five seconds over Thrift, these keep all look-ups within 35.
const WEB_TIMEOUT: Duration = Duration::from_secs(6);
const MANAGER_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_PROFILE_BYTES: usize = 64 << 20;

/// The status runs to the next version line. It is the first, since the SQL can imitate any key.
pub fn query_status(profile: &str) -> Result<String, String> {
    let status = profile.split_once("Query Status: ").map(|(_, rest)| {
        let lines = rest
            .split_inclusive('\n')
            .take_while(|line| !line.trim_start().starts_with("Impala Version: "));
        rest[..lines.map(str::len).sum()].trim().to_owned()
    });
    let reason = status.filter(|status| !status.is_empty() && status != "OK");
    reason.ok_or_else(|| "the profile names no error".to_owned())
}

pub struct Sources<'a> {
    pub client: Client,
    pub config: &'a Config,
    /// The host that the session is on, as the user named it.
    pub host: &'a str,
    /// Where the coordinator says that its web port is. Behind a balancer it is another host.
    pub web_address: Option<Address>,
    pub query_id: &'a str,
}

impl Sources<'_> {
    /// The reason; or else each place that was tried, with what went wrong there.
    pub async fn reason(&self) -> Result<String, Vec<String>> {
        let mut tried = Vec::new();
        let address = self.web();
        let path = self
            .config
            .text(Key::ProfilePath)
            .unwrap_or_default()
            .replace("%s", self.query_id);
        // The web port has TLS or not, whatever the Thrift port has.
        for scheme in ["http", "https"] {
            let request = self.client.get(format!("{scheme}://{address}{path}"));
            match read(request.timeout(WEB_TIMEOUT)).await {
                Ok(reason) => return Ok(reason),
                Err(why) => tried.push(format!("the web port at {scheme}://{address} ({why})")),
            }
        }
        if let Some(url) = self.config.text(Key::ManagerHost) {
            match self.ask_manager(&url).await {
                Ok(reason) => return Ok(reason),
                Err(why) => tried.push(format!("Cloudera Manager ({why})")),
            }
        }
        Err(tried)
    }

    fn web(&self) -> Address {
        let configured = self.config.number(Key::WebPort).unwrap_or_default() as u16;
        let mut address = self.web_address.clone().unwrap_or(Address {
            host: self.host.to_owned(),
            port: configured,
        });
        if self.config.is_given(Key::WebPort) {
            address.port = configured;
        }
        address
    }

    async fn ask_manager(&self, base: &str) -> Result<String, String> {
        let text = |key| self.config.text(key).unwrap_or_default();
        let mut url = Url::parse(base).map_err(|cause| cause.to_string())?;
        let (user, password) = self
            .config
            .manager_credentials(url.host_str().unwrap_or_default());
        let (cluster, service) = (text(Key::ManagerCluster), text(Key::ManagerService));
        let path = [
            "api",
            "v12",
            "clusters",
            &cluster,
            "services",
            &service,
            "impalaQueries",
            self.query_id,
        ];
        url.path_segments_mut()
            .map_err(|()| "its URL can have no path")?
            .pop_if_empty()
            .extend(path);
        url.set_query(Some("format=text"));
        let request = self.client.get(url).basic_auth(user, Some(password));
        read(request.timeout(MANAGER_TIMEOUT)).await
    }
}

/// The web port's names, and Cloudera Manager's. A tree of all the JSON could take a hundred times
/// its bytes.
#[derive(Default, Deserialize)]
struct Page {
    #[serde(alias = "details")]
    profile: Option<String>,
    #[serde(alias = "message")]
    error: Option<String>,
}

async fn read(request: RequestBuilder) -> Result<String, String> {
    let (status, body) = fetch(request, MAX_PROFILE_BYTES).await?;
    reason_on_page(status, &body)
}

fn reason_on_page(status: StatusCode, body: &[u8]) -> Result<String, String> {
    let page: Page = serde_json::from_slice(body).unwrap_or_default();
    match (page.profile.as_deref(), page.error.as_deref()) {
        (Some(profile), _) if status.is_success() => query_status(profile),
        (_, why) => Err(format!(
            "HTTP {}: {}",
            status.as_u16(),
            why.unwrap_or("no profile").trim()
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_has_many_lines_and_is_not_the_sqls_imitation() {
        let profile = "Summary:\n  Query Status: a\nb\n\n  Impala Version: 1\n  Sql Statement: Query Status: c";
        assert_eq!(query_status(profile).unwrap(), "a\nb");
        assert!(query_status(&profile.replace("a\nb", "OK")).is_err());
    }

    #[test]
    fn other_keys_are_passed_over_however_deep_and_a_cut_page_has_no_profile() {
        let nested = "[".repeat(1_000_000) + &"]".repeat(1_000_000);
        let page = format!(r#"{{"other": {nested}, "details": "Query Status: a"}}"#);
        assert_eq!(
            reason_on_page(StatusCode::OK, page.as_bytes()).unwrap(),
            "a"
        );
        let cut = &page.as_bytes()[..page.len() - 1];
        assert_eq!(
            reason_on_page(StatusCode::OK, cut).unwrap_err(),
            "HTTP 200: no profile"
        );
    }
}
