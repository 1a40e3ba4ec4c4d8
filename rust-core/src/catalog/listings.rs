//! Each result set as JDBC defines it.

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
    ClientInfo,
    Nothing,
}

/// What an argument is, and which column it narrows.
#[derive(Clone, Copy)]
pub enum Argument {
    Catalog,
    /// A pattern as JDBC defines it.
    Like(&'static str),
    /// A pattern that may also have the servers' own wildcards.
    Search(&'static str),
    Named(&'static str),
    /// Takes all the remaining arguments.
    TableTypes,
}

use Argument::{Catalog, Like, Named, Search, TableTypes};

pub struct Listing {
    pub method: &'static str,
    pub source: Source,
    pub arguments: &'static [Argument],
    /// Labels, each followed by its type unless that is text.
    columns: &'static str,
    pub order: &'static [&'static str],
}

impl Listing {
    pub fn of(method: &str) -> Option<&'static Self> {
        LISTINGS.iter().find(|listing| listing.method == method)
    }

    pub fn columns(&self) -> impl Iterator<Item = (&'static str, CellType)> {
        let declared = |text: &'static str| match text.split_once(':') {
            None => (text, CellType::Text),
            Some((label, "boolean")) => (label, CellType::Boolean),
            Some((label, "short")) => (label, CellType::Short),
            Some((label, "long")) => (label, CellType::Long),
            Some((label, _)) => (label, CellType::Int),
        };
        self.columns.split_whitespace().map(declared)
    }
}

const fn unnarrowed(
    method: &'static str,
    source: Source,
    columns: &'static str,
    order: &'static [&'static str],
) -> Listing {
    Listing {
        method,
        source,
        arguments: &[],
        columns,
        order,
    }
}

/// Something that the servers lack, or that their protocol cannot list.
const fn empty(method: &'static str, columns: &'static str) -> Listing {
    unnarrowed(method, Source::Nothing, columns, &[])
}

const fn foreign_keys(
    method: &'static str,
    arguments: &'static [Argument],
    order: &'static [&'static str],
) -> Listing {
    Listing {
        method,
        source: Source::ForeignKeys,
        arguments,
        columns: "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM
            FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:short UPDATE_RULE:short DELETE_RULE:short FK_NAME
            PK_NAME DEFERRABILITY:short",
        order,
    }
}

const BY_PARENT: &[&str] = &[
    "PKTABLE_CAT",
    "PKTABLE_SCHEM",
    "PKTABLE_NAME",
    "KEY_SEQ",
    "FK_NAME",
];
const BY_CHILD: &[&str] = &[
    "FKTABLE_CAT",
    "FKTABLE_SCHEM",
    "FKTABLE_NAME",
    "KEY_SEQ",
    "FK_NAME",
];

const ROW_COLUMNS: &str = "SCOPE:short COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int
    BUFFER_LENGTH:int DECIMAL_DIGITS:short PSEUDO_COLUMN:short";

static LISTINGS: &[Listing] = &[
    unnarrowed("getCatalogs", Source::Catalogs, "TABLE_CAT", &["TABLE_CAT"]),
    unnarrowed(
        "getTableTypes",
        Source::TableTypes,
        "TABLE_TYPE",
        &["TABLE_TYPE"],
    ),
    unnarrowed(
        "getTypeInfo",
        Source::Types,
        "TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS
            NULLABLE:short CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean
            FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:short
            MAXIMUM_SCALE:short SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int",
        // By name, STRING comes before VARCHAR, which cannot be used without a length.
        &["DATA_TYPE", "TYPE_NAME"],
    ),
    unnarrowed(
        "getClientInfoProperties",
        Source::ClientInfo,
        "NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION",
        &["NAME"],
    ),
    Listing {
        method: "getSchemas",
        source: Source::Schemas,
        arguments: &[Catalog, Search("TABLE_SCHEM")],
        columns: "TABLE_SCHEM TABLE_CATALOG",
        order: &["TABLE_CATALOG", "TABLE_SCHEM"],
    },
    Listing {
        method: "getTables",
        source: Source::Tables,
        arguments: &[
            Catalog,
            Search("TABLE_SCHEM"),
            Search("TABLE_NAME"),
            TableTypes,
        ],
        columns: "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
            SELF_REFERENCING_COL_NAME REF_GENERATION",
        order: &["TABLE_TYPE", "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME"],
    },
    Listing {
        method: "getColumns",
        source: Source::Columns,
        arguments: &[
            Catalog,
            Search("TABLE_SCHEM"),
            Search("TABLE_NAME"),
            Search("COLUMN_NAME"),
        ],
        columns: "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME
            COLUMN_SIZE:int BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int
            REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int
            ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE
            SOURCE_DATA_TYPE:short IS_AUTOINCREMENT IS_GENERATEDCOLUMN",
        order: &["TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "ORDINAL_POSITION"],
    },
    Listing {
        method: "getFunctions",
        source: Source::Functions,
        arguments: &[Catalog, Search("FUNCTION_SCHEM"), Like("FUNCTION_NAME")],
        columns: "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:short
            SPECIFIC_NAME",
        order: &[
            "FUNCTION_CAT",
            "FUNCTION_SCHEM",
            "FUNCTION_NAME",
            "SPECIFIC_NAME",
        ],
    },
    Listing {
        method: "getPrimaryKeys",
        source: Source::PrimaryKeys,
        arguments: &[Catalog, Named("TABLE_SCHEM"), Named("TABLE_NAME")],
        columns: "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:short PK_NAME",
        order: &["COLUMN_NAME", "TABLE_SCHEM"],
    },
    foreign_keys(
        "getImportedKeys",
        &[Catalog, Named("FKTABLE_SCHEM"), Named("FKTABLE_NAME")],
        BY_PARENT,
    ),
    foreign_keys(
        "getExportedKeys",
        &[Catalog, Named("PKTABLE_SCHEM"), Named("PKTABLE_NAME")],
        BY_CHILD,
    ),
    foreign_keys(
        "getCrossReference",
        &[
            Catalog,
            Named("PKTABLE_SCHEM"),
            Named("PKTABLE_NAME"),
            Catalog,
            Named("FKTABLE_SCHEM"),
            Named("FKTABLE_NAME"),
        ],
        BY_CHILD,
    ),
    empty(
        "getProcedures",
        "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS
            PROCEDURE_TYPE:short SPECIFIC_NAME",
    ),
    empty(
        "getProcedureColumns",
        "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE:short DATA_TYPE:int
            TYPE_NAME PRECISION:int LENGTH:int SCALE:short RADIX:short NULLABLE:short REMARKS
            COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int
            ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME",
    ),
    empty(
        "getFunctionColumns",
        "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE:short DATA_TYPE:int
            TYPE_NAME PRECISION:int LENGTH:int SCALE:short RADIX:short NULLABLE:short REMARKS
            CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME",
    ),
    empty(
        "getColumnPrivileges",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE",
    ),
    empty(
        "getTablePrivileges",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE",
    ),
    empty("getBestRowIdentifier", ROW_COLUMNS),
    empty("getVersionColumns", ROW_COLUMNS),
    empty(
        "getIndexInfo",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:short
            ORDINAL_POSITION:short COLUMN_NAME ASC_OR_DESC CARDINALITY:long PAGES:long
            FILTER_CONDITION",
    ),
    empty(
        "getUDTs",
        "TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:short",
    ),
    empty(
        "getSuperTypes",
        "TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME",
    ),
    empty(
        "getSuperTables",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME",
    ),
    empty(
        "getAttributes",
        "TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:int ATTR_TYPE_NAME ATTR_SIZE:int
            DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS ATTR_DEF SQL_DATA_TYPE:int
            SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE
            SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:short",
    ),
    empty(
        "getPseudoColumns",
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int COLUMN_SIZE:int
            DECIMAL_DIGITS:int NUM_PREC_RADIX:int COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:int
            IS_NULLABLE",
    ),
];
