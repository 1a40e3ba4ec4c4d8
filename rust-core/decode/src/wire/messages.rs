//! The calls and their replies.

use bytes::Bytes;

pub use super::codec::Map;
use super::codec::{Call, thrift_struct};
use super::rows::RowSet;

/// Protocol V6, the first with columns. A server refuses a version newer than its own instead of
/// lowering it, and no later version adds anything that this client uses.
pub const PROTOCOL: i32 = 5;

pub mod status_code {
    pub const SUCCESS: i32 = 0;
    pub const SUCCESS_WITH_INFO: i32 = 1;
    pub const STILL_EXECUTING: i32 = 2;
}

pub mod state {
    pub const RUNNING: i32 = 1;
    pub const FINISHED: i32 = 2;
    pub const CANCELED: i32 = 3;
    pub const CLOSED: i32 = 4;
    pub const ERROR: i32 = 5;
    pub const UNKNOWN: i32 = 6;
    pub const TIMED_OUT: i32 = 8;
}

pub mod orientation {
    pub const NEXT: i32 = 0;
    pub const FIRST: i32 = 4;
}

/// Hive and Spark drop the connection when asked for any type that they lack.
pub mod info {
    pub const SERVER_NAME: i32 = 13;
    pub const PRODUCT_NAME: i32 = 17;
    pub const PRODUCT_VERSION: i32 = 18;
}

macro_rules! structs {
    ($($(#[$doc:meta])* $name:ident: [$($direction:ident),+] $fields:tt)+) => {
        $(thrift_struct!($(#[$doc])* $name: [$($direction),+] $fields);)+
    };
}

/// A reply that starts with the outcome of its call.
pub trait Reply {
    fn status(&self) -> &Status;
}

macro_rules! replies {
    ($($name:ident { $($fields:tt)* })+) => {$(
        thrift_struct!($name: [Decode] { 1 status: Status, $($fields)* });

        impl Reply for $name {
            fn status(&self) -> &Status {
                &self.status
            }
        }
    )+};
}

macro_rules! calls {
    ($($name:ident $fields:tt -> $reply:ty;)+) => {$(
        thrift_struct!($name: [Encode] $fields);

        impl Call for $name {
            const METHOD: &'static str = stringify!($name);
            type Reply = $reply;
        }
    )+};
}
pub(super) use calls;

structs! {
    Status: [Decode] {
        1 code: i32,
        2 info: Option<Vec<String>>,
        3 sql_state: Option<String>,
        4 error_code: Option<i32>,
        5 message: Option<String>,
    }
    HandleId: [Decode, Encode] { 1 guid: Bytes, 2 secret: Bytes }
    SessionHandle: [Decode, Encode] { 1 id: HandleId }
    OperationHandle: [Decode, Encode] { 1 id: HandleId, 2 kind: i32, 3 has_result_set: bool }
    InfoValue: [Decode] { 1 text: Option<String> }
    Schema: [Decode] { 1 columns: Vec<ColumnDesc> }
    ColumnDesc: [Decode] { 1 name: String, 2 type_desc: TypeDesc }
    TypeDesc: [Decode] { 1 entries: Vec<TypeEntry> }
    /// Servers describe complex types as primitive too.
    TypeEntry: [Decode] { 1 primitive: Option<PrimitiveType> }
    PrimitiveType: [Decode] { 1 id: i32, 2 qualifiers: Option<Qualifiers> }
    Qualifiers: [Decode] { 1 by_name: Map<Qualifier> }
    Qualifier: [Decode] { 1 number: Option<i32>, 2 text: Option<String> }
    ProgressUpdateResp: [Decode] {
        1 headers: Vec<String>,
        2 rows: Vec<Vec<String>>,
        3 fraction: f64,
        4 status: i32,
        5 footer: String,
        6 start_millis: i64,
    }
    /// Rows by partition.
    DmlResult: [Decode] { 1 modified: Map<i64>, 2 row_errors: Option<i64>, 3 deleted: Option<Map<i64>> }
    /// The one reply with no status.
    GetQueryIdResp: [Decode] { 1 id: Option<String> }
}

replies! {
    StatusResp {}
    OpenSessionResp {
        2 protocol: i32,
        3 session: Option<SessionHandle>,
        4 configuration: Option<Map<String>>,
    }
    GetInfoResp { 2 value: Option<InfoValue> }
    OperationResp { 2 operation: Option<OperationHandle> }
    GetOperationStatusResp {
        2 state: Option<i32>,
        3 sql_state: Option<String>,
        4 error_code: Option<i32>,
        5 message: Option<String>,
        9 has_result_set: Option<bool>,
        10 progress: Option<ProgressUpdateResp>,
        11 modified_rows: Option<i64>,
    }
    TextResp { 2 text: Option<String> }
    CloseImpalaOperationResp { 2 changes: Option<DmlResult> }
    GetResultSetMetadataResp { 2 schema: Option<Schema> }
    FetchResultsResp { 2 has_more_rows: Option<bool>, 3 rows: Option<RowSet> }
}

calls! {
    OpenSession {
        1 protocol: i32,
        2 user: Option<String>,
        3 password: Option<String>,
        4 configuration: Map<String>,
    } -> OpenSessionResp;
    CloseSession { 1 session: SessionHandle } -> StatusResp;
    GetInfo { 1 session: SessionHandle, 2 kind: i32 } -> GetInfoResp;
    ExecuteStatement {
        1 session: SessionHandle,
        2 sql: String,
        3 overlay: Map<String>,
        4 run_async: bool,
        5 timeout_seconds: i64,
    } -> OperationResp;
    GetOperationStatus { 1 operation: OperationHandle, 2 wants_progress: Option<bool> } -> GetOperationStatusResp;
    GetResultSetMetadata { 1 operation: OperationHandle } -> GetResultSetMetadataResp;
    FetchResults {
        1 operation: OperationHandle,
        2 orientation: i32,
        3 max_rows: i64,
        4 fetch_type: i16,
    } -> FetchResultsResp;
    CancelOperation { 1 operation: OperationHandle } -> StatusResp;
    CloseOperation { 1 operation: OperationHandle } -> StatusResp;
    GetQueryId { 1 operation: OperationHandle } -> GetQueryIdResp;
    GetLog { 1 operation: OperationHandle } -> TextResp;
    GetRuntimeProfile { 1 operation: OperationHandle, 2 session: SessionHandle } -> TextResp;
    CloseImpalaOperation { 1 operation: OperationHandle } -> CloseImpalaOperationResp;
    GetDelegationToken { 1 session: SessionHandle, 2 owner: String, 3 renewer: String } -> TextResp;
    RenewDelegationToken { 1 session: SessionHandle, 2 token: String } -> StatusResp;
    CancelDelegationToken { 1 session: SessionHandle, 2 token: String } -> StatusResp;
    SetClientInfo { 1 session: SessionHandle, 2 info: Map<String> } -> StatusResp;
    GetCatalogs { 1 session: SessionHandle } -> OperationResp;
}

impl ColumnDesc {
    pub fn primitive(&self) -> Option<&PrimitiveType> {
        self.type_desc.entries.first()?.primitive.as_ref()
    }

    pub fn qualifier(&self, name: &str) -> Option<&Qualifier> {
        self.primitive()?.qualifiers.as_ref()?.by_name.get(name)
    }
}
