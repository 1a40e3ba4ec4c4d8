//! A server's host and port.

use std::fmt;
use std::net::Ipv6Addr;

use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

impl Address {
    /// Reads `host[:port]`, or a comma-separated list of them.
    ///
    /// Errors do not quote the text: a mistyped URL can put a password here.
    pub fn parse_list(text: &str, default_port: u16) -> Result<Vec<Self>> {
        let entries = text.split(',').map(str::trim).filter(|e| !e.is_empty());
        entries.map(|e| Self::parse(e, default_port)).collect()
    }

    fn parse(text: &str, default_port: u16) -> Result<Self> {
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !text.ends_with(']') => (host.trim(), port.trim()),
            _ => (text, ""),
        };
        let port = match port {
            "" => default_port,
            digits => digits.parse().ok().filter(|&p| p != 0).ok_or_else(|| {
                Error::config("The port must be a number from 1 to 65535, followed by `/` or `;`")
            })?,
        };
        let in_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_');
        let host = match host.strip_prefix('[').and_then(|h| h.strip_suffix(']')) {
            Some(literal) if literal.parse::<Ipv6Addr>().is_ok() => literal,
            None if !host.is_empty() && host.chars().all(in_name) => host,
            _ => {
                return Err(Error::config(
                    "The host must be a name, an IPv4 address, or an IPv6 address in brackets",
                ));
            }
        };
        Ok(Self {
            host: host.to_ascii_lowercase(),
            port,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.host.contains(':') {
            write!(out, "[{}]:{}", self.host, self.port)
        } else {
            write!(out, "{}:{}", self.host, self.port)
        }
    }
}
