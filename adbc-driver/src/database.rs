//! The driver, and a database: a URL with its options.

use std::collections::BTreeMap;
use std::sync::Arc;

use adbc_core::Optionable;
use adbc_core::error::Result;
use adbc_core::options::{OptionConnection, OptionDatabase, OptionValue};
use gs_core::host::Host;
use gs_core::{Client, Config, ErrorKind};
use gs_gssapi::SystemKerberos;

use crate::connection::Connection;
use crate::error::{OrAdbc, refuse};
use crate::options::{absent, text, typed_getters};

#[derive(Default)]
pub struct Driver;

impl adbc_core::Driver for Driver {
    type DatabaseType = Database;

    fn new_database(&mut self) -> Result<Database> {
        Ok(Database::default())
    }

    fn new_database_with_opts(
        &mut self,
        options: impl IntoIterator<Item = (OptionDatabase, OptionValue)>,
    ) -> Result<Database> {
        let mut database = Database::default();
        for (key, value) in options {
            database.set_option(key, value)?;
        }
        database.config().map(|_| database)
    }
}

#[derive(Default)]
pub struct Database {
    url: Option<String>,
    options: BTreeMap<String, String>,
}

impl Database {
    fn config(&self) -> Result<Config> {
        let Some(url) = &self.url else {
            let message = "Set the option uri, as in hive2://localhost:10000/default";
            return refuse(ErrorKind::Config, message);
        };
        Config::parse_native(url, &Vec::from_iter(self.options.clone())).or_adbc()
    }
}

fn core_name(key: &OptionDatabase) -> &str {
    match key {
        OptionDatabase::Username => "user",
        other => other.as_ref(),
    }
}

impl Optionable for Database {
    type Option = OptionDatabase;

    fn set_option(&mut self, key: OptionDatabase, value: OptionValue) -> Result<()> {
        if key == OptionDatabase::Uri {
            self.url = Some(text(&key, value)?);
            return Ok(());
        }
        let name = core_name(&key);
        Config::check_option(name).or_adbc()?;
        self.options.insert(name.to_owned(), text(&key, value)?);
        Ok(())
    }

    /// Only what the core would show, so never a secret.
    fn get_option_string(&self, key: OptionDatabase) -> Result<String> {
        let config = self.config()?;
        if key == OptionDatabase::Uri {
            return Ok(config.redacted_url().to_owned());
        }
        config.public_value(core_name(&key)).ok_or(absent(&key))
    }

    typed_getters!();
}

impl adbc_core::Database for Database {
    type ConnectionType = Connection;

    fn new_connection(&self) -> Result<Connection> {
        let host = Host {
            authenticator: Some(Arc::new(SystemKerberos)),
            ..Host::native()
        };
        let connection = Client::shared().connection(self.config()?, host);
        let connection = connection.or_adbc()?;
        connection.open(None).wait().or_adbc()?;
        Ok(Connection::new(connection))
    }

    fn new_connection_with_opts(
        &self,
        options: impl IntoIterator<Item = (OptionConnection, OptionValue)>,
    ) -> Result<Connection> {
        let mut connection = self.new_connection()?;
        let mut options = Vec::from_iter(options);
        // They come in no order, and a database is looked for in the current catalog.
        options.sort_by_key(|(key, _)| *key != OptionConnection::CurrentCatalog);
        for (key, value) in options {
            connection.set_option(key, value)?;
        }
        Ok(connection)
    }
}
