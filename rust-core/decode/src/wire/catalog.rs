//! The calls that list a catalog. Fields that are never sent are left out: servers match table
//! types, columns and functions' schemas too badly to be asked to.

use super::codec::{Call, thrift_struct};
use super::messages::{OperationResp, SessionHandle, calls};

calls! {
    GetTypeInfo { 1 session: SessionHandle } -> OperationResp;
    GetTableTypes { 1 session: SessionHandle } -> OperationResp;
    GetSchemas {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        3 schema: Option<String>,
    } -> OperationResp;
    GetTables {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        3 schema: Option<String>,
        4 table: Option<String>,
    } -> OperationResp;
    GetColumns {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        3 schema: Option<String>,
        4 table: Option<String>,
    } -> OperationResp;
    GetFunctions {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        4 function: String,
    } -> OperationResp;
    GetPrimaryKeys {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        3 schema: String,
        4 table: String,
    } -> OperationResp;
    GetCrossReference {
        1 session: SessionHandle,
        3 parent_schema: Option<String>,
        4 parent_table: Option<String>,
        6 foreign_schema: Option<String>,
        7 foreign_table: Option<String>,
    } -> OperationResp;
}
