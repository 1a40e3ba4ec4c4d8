//! The listings of `DatabaseMetaData` that no server is asked for.

use gs_core::{Column, Value};

const ROW_COLUMNS: &str = "SCOPE:smallint COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int
    BUFFER_LENGTH:int DECIMAL_DIGITS:smallint PSEUDO_COLUMN:smallint";
const CLIENT_INFO: &str = "getClientInfoProperties";

/// As Apache's driver reports it.
const MAX_NAME_LENGTH: i64 = 1000;

/// Each method with its labels, each followed by its type unless that is text. All but the first
/// list something that the servers lack, or that their protocol cannot list.
const LISTINGS: &[(&str, &str)] = &[
    (CLIENT_INFO, "NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION"),
    (
        "getProcedures",
        "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS
            PROCEDURE_TYPE:smallint SPECIFIC_NAME",
    ),
    (
        "getProcedureColumns",
        "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE:smallint DATA_TYPE:int
            TYPE_NAME PRECISION:int LENGTH:int SCALE:smallint RADIX:smallint NULLABLE:smallint REMARKS
            COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int
            ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME",
    ),
    (
        "getFunctionColumns",
        "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE:smallint DATA_TYPE:int
            TYPE_NAME PRECISION:int LENGTH:int SCALE:smallint RADIX:smallint NULLABLE:smallint REMARKS
            CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME",
    ),
    (
        "getColumnPrivileges",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE",
    ),
    (
        "getTablePrivileges",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE",
    ),
    (
        "getBestRowIdentifier",
        ROW_COLUMNS,
    ),
    (
        "getVersionColumns",
        ROW_COLUMNS,
    ),
    (
        "getIndexInfo",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:smallint
            ORDINAL_POSITION:smallint COLUMN_NAME ASC_OR_DESC CARDINALITY:int PAGES:int
            FILTER_CONDITION",
    ),
    (
        "getUDTs",
        "TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:int",
    ),
    (
        "getSuperTypes",
        "TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME",
    ),
    (
        "getSuperTables",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME",
    ),
    (
        "getAttributes",
        "TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:int ATTR_TYPE_NAME ATTR_SIZE:int
            DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS ATTR_DEF SQL_DATA_TYPE:int
            SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE
            SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint",
    ),
    (
        "getPseudoColumns",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int COLUMN_SIZE:int
            DECIMAL_DIGITS:int NUM_PREC_RADIX:int COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:int
            IS_NULLABLE",
    ),
];

pub fn constant_listing(method: &str) -> Option<(Vec<Column>, Vec<Vec<Value>>)> {
    let (_, labels) = LISTINGS.iter().find(|(own, _)| *own == method)?;
    let column = |declared: &str| {
        let (label, type_name) = declared.split_once(':').unwrap_or((declared, "string"));
        let label = label.to_owned();
        Column::of_type_name(type_name).map(|column| Column { label, ..column })
    };
    let columns = labels
        .split_whitespace()
        .map(column)
        .collect::<Option<_>>()?;
    let application_name = || {
        vec![
            Value::Text("ApplicationName".to_owned()),
            Value::Integer(MAX_NAME_LENGTH),
            Value::Null,
            Value::Null,
        ]
    };
    Some((
        columns,
        Vec::from_iter((method == CLIENT_INFO).then(application_name)),
    ))
}
