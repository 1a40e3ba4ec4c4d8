//! Each listing's columns and order, as ODBC and JDBC define them.
//!
//! Programs written for Apache's driver cast a key's numbers to `Integer`, and ask for two columns
//! by Hive's misspelt labels. So those numbers are ints, and those labels follow JDBC's columns.

use super::cells::CellType;

/// Where a listing's rows come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Catalogs,
    Schemas,
    TableTypes,
    Types,
    Tables,
    Columns,
    Functions,
    PrimaryKeys,
    ForeignKeys,
    Nothing,
}

pub struct Listing {
    pub source: Source,
    /// Labels, each followed by its type unless that is text.
    columns: &'static str,
    pub order: &'static [&'static str],
}

impl Listing {
    pub fn columns(&self) -> impl Iterator<Item = (&'static str, CellType)> {
        let declared = |text: &'static str| match text.split_once(':') {
            None => (text, CellType::Text),
            Some((label, "boolean")) => (label, CellType::Boolean),
            Some((label, "short")) => (label, CellType::Short),
            Some((label, _)) => (label, CellType::Int),
        };
        self.columns.split_whitespace().map(declared)
    }
}

pub const CATALOGS: Listing = Listing {
    source: Source::Catalogs,
    columns: "TABLE_CAT",
    order: &["TABLE_CAT"],
};

pub const TABLE_TYPES: Listing = Listing {
    source: Source::TableTypes,
    columns: "TABLE_TYPE",
    order: &["TABLE_TYPE"],
};

/// By name, STRING comes before VARCHAR, which cannot be used without a length.
pub const TYPE_INFO: Listing = Listing {
    source: Source::Types,
    columns: "TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS
            NULLABLE:short CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean
            FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:short
            MAXIMUM_SCALE:short SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int",
    order: &["DATA_TYPE", "TYPE_NAME"],
};

pub const SCHEMAS: Listing = Listing {
    source: Source::Schemas,
    columns: "TABLE_SCHEM TABLE_CATALOG",
    order: &["TABLE_CATALOG", "TABLE_SCHEM"],
};

pub const TABLES: Listing = Listing {
    source: Source::Tables,
    columns: "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
            SELF_REFERENCING_COL_NAME REF_GENERATION",
    order: &["TABLE_TYPE", "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME"],
};

pub const COLUMNS: Listing = Listing {
    source: Source::Columns,
    columns: "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME
            COLUMN_SIZE:int BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int
            REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int
            ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE
            SOURCE_DATA_TYPE:short IS_AUTOINCREMENT IS_GENERATEDCOLUMN IS_AUTO_INCREMENT",
    order: &["TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "ORDINAL_POSITION"],
};

pub const FUNCTIONS: Listing = Listing {
    source: Source::Functions,
    columns: "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:int
            SPECIFIC_NAME",
    order: &[
        "FUNCTION_CAT",
        "FUNCTION_SCHEM",
        "FUNCTION_NAME",
        "SPECIFIC_NAME",
    ],
};

/// In the key's own order, as the servers give it, and not by name as JDBC has it.
pub const PRIMARY_KEYS: Listing = Listing {
    source: Source::PrimaryKeys,
    columns: "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:int PK_NAME KEQ_SEQ:int",
    order: &["TABLE_SCHEM", "KEY_SEQ"],
};

pub const KEYS_BY_PARENT: Listing = Listing {
    source: Source::ForeignKeys,
    columns: "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM
            FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:int UPDATE_RULE:int DELETE_RULE:int FK_NAME
            PK_NAME DEFERRABILITY:int KEQ_SEQ:int",
    order: &[
        "PKTABLE_CAT",
        "PKTABLE_SCHEM",
        "PKTABLE_NAME",
        "KEY_SEQ",
        "FK_NAME",
    ],
};

pub const KEYS_BY_CHILD: Listing = Listing {
    order: &[
        "FKTABLE_CAT",
        "FKTABLE_SCHEM",
        "FKTABLE_NAME",
        "KEY_SEQ",
        "FK_NAME",
    ],
    ..KEYS_BY_PARENT
};
