//! `GetInfo`.

use std::collections::HashSet;
use std::sync::Arc;

use adbc_core::constants::ADBC_VERSION_1_1_0;
use adbc_core::error::Result;
use adbc_core::options::InfoCode;
use adbc_core::schemas::GET_INFO_SCHEMA;
use arrow_array::{RecordBatch, UInt32Array, UnionArray};
use arrow_schema::DataType;
use gs_core::executor::{Executor, Source};
use gs_core::{InfoValue, ServerInfo};
use serde_json::{Value as Json, json};

use crate::error::OrAdbc;
use crate::nested::array;
use crate::stream::single;

/// The major version of the crate `arrow-array`.
const ARROW_VERSION: &str = "v60";

const KNOWN: [InfoCode; 8] = [
    InfoCode::VendorName,
    InfoCode::VendorVersion,
    InfoCode::VendorSql,
    InfoCode::VendorSubstrait,
    InfoCode::DriverName,
    InfoCode::DriverVersion,
    InfoCode::DriverArrowVersion,
    InfoCode::DriverAdbcVersion,
];

pub fn info(executor: &Executor, wanted: Option<HashSet<InfoCode>>) -> Result<Source> {
    let is_wanted = |code: &&InfoCode| wanted.as_ref().is_none_or(|all| all.contains(code));
    let codes = Vec::from_iter(KNOWN.iter().filter(is_wanted));
    let values = codes.iter().map(|code| value(executor, code));
    let values = values.collect::<Result<Vec<_>>>()?;
    let DataType::Union(members, _) = GET_INFO_SCHEMA.field(1).data_type() else {
        unreachable!("ADBC defines it as a union")
    };
    // Every member has a cell for every row, and the row picks one.
    let cells = Vec::from_iter(&values);
    let children = members.iter().map(|(_, it)| array(it.data_type(), &cells));
    let picks = values.iter().map(|value| match value {
        Json::Bool(_) => 1,
        Json::Number(_) => 2,
        _ => 0,
    });
    let union = UnionArray::try_new(
        members.clone(),
        picks.collect(),
        Some((0..values.len() as i32).collect()),
        children.collect::<Result<_>>()?,
    )?;
    let names = UInt32Array::from_iter_values(codes.into_iter().map(u32::from));
    let columns = vec![Arc::new(names) as _, Arc::new(union) as _];
    Ok(single(RecordBatch::try_new(
        GET_INFO_SCHEMA.clone(),
        columns,
    )?))
}

fn value(executor: &Executor, code: &InfoCode) -> Result<Json> {
    Ok(match code {
        InfoCode::VendorName => ask(executor, ServerInfo::ProductName)?,
        InfoCode::VendorVersion => ask(executor, ServerInfo::ProductVersion)?,
        InfoCode::VendorSql => json!(true),
        InfoCode::VendorSubstrait => json!(false),
        InfoCode::DriverName => json!("GS-JDBC ADBC driver"),
        InfoCode::DriverVersion => json!(concat!("v", env!("CARGO_PKG_VERSION"))),
        InfoCode::DriverArrowVersion => json!(ARROW_VERSION),
        InfoCode::DriverAdbcVersion => json!(ADBC_VERSION_1_1_0),
        _ => Json::Null,
    })
}

pub fn ask(executor: &Executor, wanted: ServerInfo) -> Result<Json> {
    let answer = executor.wait(|connection| connection.server_info(wanted));
    Ok(match answer.or_adbc()? {
        InfoValue::Text(text) => json!(text),
        InfoValue::Number(number) => json!(number),
        InfoValue::Flag(flag) => json!(flag),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_reported_arrow_version_is_the_locked_one() {
        let major = &super::ARROW_VERSION[1..];
        let entry = format!("name = \"arrow-array\"\nversion = \"{major}.");
        assert!(include_str!("../../Cargo.lock").contains(&entry));
    }
}
