//! The natives of `DatabaseMetaData`.

use gs_core::{
    Error, ErrorKind, Feature, FunctionGroup, InfoValue, MetadataRequest, NameFilter, ServerInfo,
};
use jni::Env;
use jni::objects::{JCharArray, JClass};
use jni::sys::jlong;

use crate::constant_listings::constant_listing;
use crate::fault::Result;
use crate::handles::{self, register_job};
use crate::jdbc_types::jdbc_type;
use crate::packet::Reader;
use crate::request::register_execution;

crate::natives! {
    fn ask_server_info(connection: jlong, request: jchar[]) -> jlong;
    fn start_listing(connection: jlong, request: jchar[]) -> jlong;
}

fn ask_server_info<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    request: JCharArray<'l>,
) -> Result<jlong> {
    let name = Reader::new(env, &request)?.text()?;
    let wanted = server_info_named(&name).ok_or_else(|| unknown(&name))?;
    let job = handles::connection(connection)?.server_info(wanted);
    Ok(match name.as_str() {
        // Without catalogs, the term is that of Apache's driver.
        "CATALOG_TERM" => register_job(job, |packet, has| {
            packet.text(if has == InfoValue::Flag(true) {
                "catalog"
            } else {
                "instance"
            });
        }),
        _ => register_job(job, |packet, value| {
            packet.text(&match value {
                InfoValue::Text(text) => text,
                InfoValue::Number(number) => number.to_string(),
                InfoValue::Flag(flag) => flag.to_string(),
            });
        }),
    })
}

/// By the name of the Java enum's constant.
fn server_info_named(name: &str) -> Option<ServerInfo> {
    use ServerInfo::*;
    Some(match name {
        "PRODUCT_NAME" => ProductName,
        "PRODUCT_VERSION" => ProductVersion,
        "MAJOR_VERSION" => MajorVersion,
        "MINOR_VERSION" => MinorVersion,
        "KEYWORDS" => Keywords,
        "NUMERIC_FUNCTIONS" => Functions(FunctionGroup::Numeric),
        "STRING_FUNCTIONS" => Functions(FunctionGroup::String),
        "SYSTEM_FUNCTIONS" => Functions(FunctionGroup::System),
        "TIME_DATE_FUNCTIONS" => Functions(FunctionGroup::TimeDate),
        "MAX_STATEMENT_LENGTH" => MaxStatementLength,
        "NULLS_SORT_HIGH" => NullsSortHigh,
        "STORES_LOWER_CASE" => StoresLowerCase,
        "QUOTED_NAMES_KEEP_CASE" => QuotedNamesKeepCase,
        "IDENTIFIER_QUOTE" => IdentifierQuote,
        "CATALOGS" | "CATALOG_TERM" => Catalogs,
        "DATE_TYPE" => DateType,
        "BINARY_TYPE" => BinaryType,
        "DROP_COLUMN" => Supports(Feature::DropColumn),
        "NOT_NULL" => Supports(Feature::NotNull),
        "ORDER_BY_UNRELATED" => Supports(Feature::OrderByUnrelated),
        "GRANTS" => Supports(Feature::Grants),
        "SCALAR_SUBQUERIES" => Supports(Feature::ScalarSubqueries),
        "QUANTIFIED_SUBQUERIES" => Supports(Feature::QuantifiedSubqueries),
        "UNION_DISTINCT" => Supports(Feature::UnionDistinct),
        _ => return None,
    })
}

fn unknown(name: &str) -> Error {
    Error::new(
        ErrorKind::Internal,
        format!("The library does not know {name}"),
    )
}

fn start_listing<'l>(
    env: &mut Env<'l>,
    _: JClass<'l>,
    connection: jlong,
    request: JCharArray<'l>,
) -> Result<jlong> {
    let mut request = Reader::new(env, &request)?;
    let (method, arguments) = (request.text()?, request.list(Reader::optional)?);
    let connection = handles::connection(connection)?;
    if let Some(request) = metadata_request(&method, &arguments) {
        return Ok(register_execution(
            connection.metadata(request, Some(jdbc_type)),
        ));
    }
    let (columns, rows) = constant_listing(&method).ok_or_else(|| unknown(&method))?;
    Ok(register_execution(connection.constant_rows(columns, &rows)))
}

/// `arguments` are the texts of that `DatabaseMetaData` method, in its order.
fn metadata_request(method: &str, arguments: &[Option<String>]) -> Option<MetadataRequest> {
    let text = |at: usize| arguments.get(at).cloned().flatten();
    let names = |at| NameFilter {
        catalog: text(at),
        schema: text(at + 1),
        name: text(at + 2),
    };
    Some(match method {
        "getCatalogs" => MetadataRequest::Catalogs,
        "getTableTypes" => MetadataRequest::TableTypes,
        "getTypeInfo" => MetadataRequest::TypeInfo,
        "getSchemas" => MetadataRequest::Schemas(names(0)),
        "getTables" => {
            MetadataRequest::Tables(names(0), (3..arguments.len()).filter_map(text).collect())
        }
        "getColumns" => MetadataRequest::Columns(names(0), text(3)),
        "getFunctions" => MetadataRequest::Functions(names(0)),
        "getPrimaryKeys" => MetadataRequest::PrimaryKeys(names(0)),
        "getImportedKeys" => MetadataRequest::ImportedKeys(names(0)),
        "getExportedKeys" => MetadataRequest::ExportedKeys(names(0)),
        "getCrossReference" => MetadataRequest::CrossReference(names(0), names(3)),
        _ => return None,
    })
}
