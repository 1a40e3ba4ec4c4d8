//! One call of a `DatabaseMetaData` method: which rows it wants, and what to ask a server for.

use super::Capabilities;
use super::cells::Row;
use super::listings::{Argument, Listing, Source};
use super::pattern::Pattern;
use crate::error::{Error, ErrorKind, Result};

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
    /// `arguments` are the method's texts, in its order; an absent one narrows nothing.
    pub fn new(
        method: &str,
        arguments: &[Option<String>],
        capabilities: Capabilities,
    ) -> Result<Self> {
        let unknown = || Error::new(ErrorKind::Internal, format!("{method} is not a listing"));
        let listing = Listing::of(method).ok_or_else(unknown)?;
        let mut query = Self {
            listing,
            capabilities,
            catalog: None,
            filters: Vec::new(),
        };
        for (at, (argument, given)) in listing.arguments.iter().zip(arguments).enumerate() {
            let given = std::slice::from_ref(given);
            match *argument {
                Argument::Catalog => query.narrow_to_catalog(given[0].as_deref()),
                Argument::Like(column) => query.narrow(column, given, like),
                Argument::Search(column) => query.narrow(column, given, search),
                Argument::Named(column) => query.narrow(column, given, named),
                Argument::TableTypes => query.narrow("TABLE_TYPE", &arguments[at..], table_type),
            }
        }
        Ok(query)
    }

    /// `Connection.getCatalog` gives an empty name, and tools pass `%` though this is no pattern.
    /// Where there are no catalogs they pass the database's name, which the servers ignore.
    fn narrow_to_catalog(&mut self, name: Option<&str>) {
        if let Some(name) =
            name.filter(|name| self.capabilities.has_catalogs && !matches!(*name, "" | "%"))
        {
            self.catalog = Some(name.to_owned());
        }
    }

    fn narrow(
        &mut self,
        column: &'static str,
        given: &[Option<String>],
        read: fn(&str) -> Vec<Pattern>,
    ) {
        let texts: Vec<String> = given.iter().flatten().cloned().collect();
        // The servers take an empty schema for any, though JDBC takes it for none.
        let is_any_schema = column.ends_with("_SCHEM") && texts == [""];
        if !texts.is_empty() && !is_any_schema {
            let any_of = texts.iter().flat_map(|text| read(text)).collect();
            self.filters.push(Filter {
                column,
                texts,
                any_of,
            });
        }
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
    pub fn tables_named(&self, name: &str) -> Result<Self> {
        let mut tables = Self::new("getTables", &[], self.capabilities)?;
        tables.catalog.clone_from(&self.catalog);
        let escaped = name.chars().flat_map(|c| ['\\', c]).collect();
        tables.narrow("TABLE_NAME", &[Some(escaped)], like);
        Ok(tables)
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
