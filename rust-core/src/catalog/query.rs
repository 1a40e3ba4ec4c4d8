//! One request on one server: which rows it wants, and what to ask the server for.

use super::capabilities::Capabilities;
use super::cells::Row;
use super::listings::{self, Listing, Source};
use super::pattern::Pattern;
use super::request::{MetadataRequest, NameFilter};

#[derive(Clone)]
pub struct MetadataQuery {
    pub(super) listing: &'static Listing,
    pub(super) capabilities: Capabilities,
    /// A server that has catalogs applies this itself.
    pub catalog: Option<String>,
    filters: Vec<Filter>,
}

#[derive(Clone)]
struct Filter {
    column: &'static str,
    /// As the caller wrote them.
    texts: Vec<String>,
    any_of: Vec<Pattern>,
}

/// The table whose keys are asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableName {
    pub schema: Option<String>,
    pub name: String,
    /// Whether it is the table that the foreign keys point to.
    pub is_parent: bool,
}

impl MetadataQuery {
    pub fn new(request: &MetadataRequest, capabilities: Capabilities) -> Self {
        use MetadataRequest as Request;
        let of = |listing| Self {
            listing,
            capabilities,
            catalog: None,
            filters: Vec::new(),
        };
        const TABLE: [&str; 2] = ["TABLE_SCHEM", "TABLE_NAME"];
        const PARENT: [&str; 2] = ["PKTABLE_SCHEM", "PKTABLE_NAME"];
        const CHILD: [&str; 2] = ["FKTABLE_SCHEM", "FKTABLE_NAME"];
        match request {
            Request::Catalogs => of(&listings::CATALOGS),
            Request::TableTypes => of(&listings::TABLE_TYPES),
            Request::TypeInfo => of(&listings::TYPE_INFO),
            Request::Schemas(names) => of(&listings::SCHEMAS).in_catalog(names).with(
                "TABLE_SCHEM",
                names.schema.as_slice(),
                search,
            ),
            Request::Tables(names, types) => of(&listings::TABLES)
                .with_names(TABLE, names, search)
                .with("TABLE_TYPE", types, table_type),
            Request::Columns(names, column) => of(&listings::COLUMNS)
                .with_names(TABLE, names, search)
                .with("COLUMN_NAME", column.as_slice(), search),
            Request::Functions(names) => of(&listings::FUNCTIONS)
                .in_catalog(names)
                .with("FUNCTION_SCHEM", names.schema.as_slice(), search)
                .with("FUNCTION_NAME", names.name.as_slice(), search),
            Request::PrimaryKeys(table) => {
                of(&listings::PRIMARY_KEYS).with_names(TABLE, table, named)
            }
            Request::ImportedKeys(child) => {
                of(&listings::KEYS_BY_PARENT).with_names(CHILD, child, named)
            }
            Request::ExportedKeys(parent) => {
                of(&listings::KEYS_BY_CHILD).with_names(PARENT, parent, named)
            }
            Request::CrossReference(parent, child) => of(&listings::KEYS_BY_CHILD)
                .with_names(PARENT, parent, named)
                .with_names(CHILD, child, named),
        }
    }

    fn with_names(
        self,
        [schema, name]: [&'static str; 2],
        names: &NameFilter,
        read: fn(&str) -> Vec<Pattern>,
    ) -> Self {
        self.in_catalog(names)
            .with(schema, names.schema.as_slice(), read)
            .with(name, names.name.as_slice(), read)
    }

    /// `Connection.getCatalog` gives an empty name, and tools pass `%` though this is no pattern.
    /// Where there are no catalogs they pass the database's name, which the servers ignore.
    fn in_catalog(mut self, names: &NameFilter) -> Self {
        let is_meant =
            |name: &String| self.capabilities.has_catalogs && !matches!(&**name, "" | "%");
        self.catalog = names.catalog.clone().filter(is_meant).or(self.catalog);
        self
    }

    fn with(
        mut self,
        column: &'static str,
        texts: &[String],
        read: fn(&str) -> Vec<Pattern>,
    ) -> Self {
        // The servers take an empty schema for any, though JDBC takes it for none.
        let is_any_schema = column.ends_with("_SCHEM") && texts == [""];
        if !texts.is_empty() && !is_any_schema {
            let any_of = texts.iter().flat_map(|text| read(text)).collect();
            self.filters.push(Filter {
                column,
                texts: texts.to_vec(),
                any_of,
            });
        }
        self
    }

    /// For a server that takes an empty name for any.
    pub fn ignore_empty_names(&mut self) {
        self.filters.retain(|filter| filter.texts != [""]);
    }

    /// `Nothing` when the server need not be asked, since no row could match.
    pub fn source(&self) -> Source {
        let source = self.listing.source;
        let wants_keys = matches!(source, Source::PrimaryKeys | Source::ForeignKeys);
        let wants_no_name = |f: &Filter| f.column.ends_with("_NAME") && f.texts == [""];
        let is_hopeless = (source == Source::Catalogs && !self.capabilities.has_catalogs)
            || (wants_keys && !self.capabilities.may_have_keys)
            || self.filters.iter().any(wants_no_name);
        if is_hopeless { Source::Nothing } else { source }
    }

    pub fn schema_pattern(&self) -> Option<String> {
        self.widened("TABLE_SCHEM")
    }

    pub fn table_pattern(&self) -> Option<String> {
        self.widened("TABLE_NAME")
    }

    fn widened(&self, column: &str) -> Option<String> {
        let alternatives = Pattern::alternatives(&self.filter(column)?.texts[0]);
        // Kyuubi's engines are the only servers with catalogs, and some of them do not know `|`.
        if alternatives.len() > 1 && self.capabilities.has_catalogs {
            return None;
        }
        let widened: Option<Vec<_>> = alternatives.iter().map(Pattern::widened).collect();
        Some(self.as_stored(&widened?.join("|")))
    }

    /// One table is enough to ask about: the other side of a cross reference is filtered here.
    pub fn keyed_table(&self) -> Option<TableName> {
        let name = |column: String| Some(self.as_stored(&self.filter(&column)?.texts[0]));
        ["", "FK", "PK"].into_iter().find_map(|side| {
            Some(TableName {
                name: name(format!("{side}TABLE_NAME"))?,
                schema: name(format!("{side}TABLE_SCHEM")),
                is_parent: side == "PK",
            })
        })
    }

    /// The tables of this name, in any schema.
    pub fn tables_named(&self, name: &str) -> Self {
        let (listing, filters) = (&listings::TABLES, Vec::new());
        let escaped = name.chars().flat_map(|c| ['\\', c]).collect();
        Self {
            listing,
            filters,
            ..self.clone()
        }
        .with("TABLE_NAME", &[escaped], like)
    }

    fn filter(&self, column: &str) -> Option<&Filter> {
        self.filters.iter().find(|filter| filter.column == column)
    }

    fn as_stored(&self, name: &str) -> String {
        if self.capabilities.stores_lower_case {
            name.to_lowercase()
        } else {
            name.to_owned()
        }
    }

    pub(super) fn wants(&self, row: &Row) -> bool {
        self.filters.iter().all(|filter| {
            let text = row.get(filter.column).text();
            filter.any_of.iter().any(|pattern| pattern.matches(text))
        })
    }
}

fn like(text: &str) -> Vec<Pattern> {
    vec![Pattern::parse(text)]
}

/// A column's name may itself hold a `|`, so JDBC's reading counts as well.
fn search(text: &str) -> Vec<Pattern> {
    [like(text), Pattern::alternatives(text)].concat()
}

fn named(text: &str) -> Vec<Pattern> {
    vec![Pattern::exactly(text)]
}

/// The metastore has names of its own for JDBC's types, and Hive's rows have one or the other.
/// A row that says `TABLE` does not tell whether the table is managed, so it counts as both.
fn table_type(text: &str) -> Vec<Pattern> {
    let others: &[&str] = match text.to_ascii_uppercase().replace(' ', "_").as_str() {
        "TABLE" => &["MANAGED_TABLE", "EXTERNAL_TABLE"],
        "MANAGED_TABLE" | "EXTERNAL_TABLE" => &["TABLE"],
        "VIEW" => &["VIRTUAL_VIEW"],
        "VIRTUAL_VIEW" => &["VIEW"],
        _ => &[],
    };
    others
        .iter()
        .chain([&text])
        .map(|name| Pattern::exactly(name))
        .collect()
}
