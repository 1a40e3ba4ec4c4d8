//! The calls that list a catalog. Fields that are never sent are left out: servers match table
//! types, columns and functions' schemas too badly to be asked to.

use super::codec::{Call, thrift_struct};
use super::messages::{SessionHandle, Started, calls};

calls! {
    GetTypeInfo { 1 session: SessionHandle } -> Started;
    GetTableTypes { 1 session: SessionHandle } -> Started;
    GetSchemas {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        3 schema: Option<String>,
    } -> Started;
    GetTables {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        3 schema: Option<String>,
        4 table: Option<String>,
    } -> Started;
    GetColumns {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        3 schema: Option<String>,
        4 table: Option<String>,
    } -> Started;
    GetFunctions {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        4 function: String,
    } -> Started;
    GetPrimaryKeys {
        1 session: SessionHandle,
        2 catalog: Option<String>,
        3 schema: String,
        4 table: String,
    } -> Started;
    GetCrossReference {
        1 session: SessionHandle,
        3 parent_schema: Option<String>,
        4 parent_table: Option<String>,
        6 foreign_schema: Option<String>,
        7 foreign_table: Option<String>,
    } -> Started;
}
