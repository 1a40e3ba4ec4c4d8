//! The way in, and the owner of all that a process's connections share.

use crate::connection::Connection;
use crate::error::Result;
use crate::failover::SessionManager;
use crate::host::Host;
use crate::impala::{History, Services};
use crate::process::PerProcess;
use crate::runtime::{RuntimeGuard, SharedRuntime};
use crate::settings::{ConfFile, Config, PropertyInfo, property_info};
use crate::statement::Shared;
use crate::transport::{AddressCache, Context};

/// What a process's connections share: their threads, what they remember of servers, the memory
/// limits that they have learned, and `conf.properties`.
#[derive(Default)]
pub struct Client {
    runtime: SharedRuntime,
    addresses: AddressCache,
    impala: History,
    conf_file: ConfFile,
}

impl Client {
    /// This process's. The child of a `fork` gets a new one, which keeps only `conf.properties`.
    pub fn shared() -> &'static Self {
        static SHARED: PerProcess<Client> = PerProcess::new();
        SHARED.get(|parent| Self {
            conf_file: parent
                .map(|parent| parent.conf_file.copied())
                .unwrap_or_default(),
            ..Self::default()
        })
    }

    /// Blocks until a session is open, with what [`Host::native`] lends.
    #[cfg(feature = "native-tls")]
    pub fn connect(&'static self, config: Config) -> Result<Connection> {
        let connection = self.connection(config, Host::native())?;
        connection.open(None).wait()?;
        Ok(connection)
    }

    /// A connection that has yet to be [opened](Connection::open).
    pub fn connection(&'static self, config: Config, host: Host) -> Result<Connection> {
        let impala = Services::new(&self.impala, host.clone());
        let sessions =
            SessionManager::new(config, Context::new(host, &self.addresses), &self.conf_file);
        let runtime = RuntimeGuard::acquire(&self.runtime)?;
        Ok(Connection::new(Shared::new(sessions, impala, runtime)))
    }

    /// It is empty until it is loaded.
    pub fn conf_file(&self) -> &ConfFile {
        &self.conf_file
    }

    /// Every key, with the value that this URL and these properties give it.
    pub fn property_info(&self, url: &str, properties: &[(String, String)]) -> Vec<PropertyInfo> {
        property_info(url, properties, &self.conf_file)
    }
}
