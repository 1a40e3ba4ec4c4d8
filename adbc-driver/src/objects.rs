//! `GetObjects` and `GetTableTypes`: the core's flat listings, nested as ADBC has them.

use std::collections::BTreeMap;

use adbc_core::error::Result;
use adbc_core::options::ObjectDepth;
use adbc_core::schemas::{GET_OBJECTS_SCHEMA, GET_TABLE_TYPES_SCHEMA};
use gs_core::executor::{Executor, Source};
use gs_core::{MetadataRequest, NameFilter, ServerInfo, Value};
use serde_json::{Value as Json, json};

use crate::error::OrAdbc;
use crate::info::ask;
use crate::nested::listing;

/// A row of a listing, with JDBC's columns in their order.
type Row = Vec<Json>;

pub fn table_types(executor: &Executor) -> Result<Source> {
    let types = rows(executor, MetadataRequest::TableTypes)?;
    let types = Vec::from_iter(types.iter().map(|row| json!({"table_type": row[0]})));
    listing(&GET_TABLE_TYPES_SCHEMA, &types)
}

pub struct Objects {
    pub executor: Executor,
    pub depth: ObjectDepth,
    /// Here the catalog is a pattern too.
    pub names: NameFilter,
    pub table_types: Vec<String>,
    pub column: Option<String>,
}

impl Objects {
    /// A server without catalogs has one, whose name is empty.
    pub fn list(&self) -> Result<Source> {
        let mut catalogs = vec![String::new()];
        if ask(&self.executor, ServerInfo::Catalogs)? == true {
            let all = rows(&self.executor, MetadataRequest::Catalogs)?;
            catalogs = all.iter().map(|row| name(&row[0])).collect();
        }
        if let Some(pattern) = &self.names.catalog {
            catalogs.retain(|catalog| NameFilter::matches(pattern, catalog));
        }
        let catalogs = catalogs.into_iter().map(|catalog| {
            Ok(json!({"catalog_db_schemas": self.schemas(&catalog)?, "catalog_name": catalog}))
        });
        listing(&GET_OBJECTS_SCHEMA, &catalogs.collect::<Result<Vec<_>>>()?)
    }

    fn schemas(&self, catalog: &str) -> Result<Option<Vec<Json>>> {
        if self.depth == ObjectDepth::Catalogs {
            return Ok(None);
        }
        // To ADBC this asks for the tables outside any database, and to the core for all.
        if self.names.schema.as_deref() == Some("") {
            return Ok(Some(Vec::new()));
        }
        let names = NameFilter {
            catalog: Some(catalog.to_owned()),
            ..self.names.clone()
        };
        let schemas = rows(&self.executor, MetadataRequest::Schemas(names.clone()))?;
        let mut tables = match self.depth {
            ObjectDepth::Schemas => None,
            _ => Some(self.tables(&names)?),
        };
        let schemas = schemas.iter().map(|row| {
            let own = tables.as_mut().map(|all| all.remove(&name(&row[0])));
            json!({"db_schema_name": row[0], "db_schema_tables": own.map(Option::unwrap_or_default)})
        });
        Ok(Some(schemas.collect()))
    }

    /// By their database.
    fn tables(&self, names: &NameFilter) -> Result<BTreeMap<String, Vec<Json>>> {
        let request = MetadataRequest::Tables(names.clone(), self.table_types.clone());
        let found = rows(&self.executor, request)?;
        let has_columns = self.depth != ObjectDepth::Tables && !found.is_empty();
        let mut columns = BTreeMap::<_, Vec<_>>::new();
        if has_columns {
            let request = MetadataRequest::Columns(names.clone(), self.column.clone());
            for row in rows(&self.executor, request)? {
                let table = (name(&row[1]), name(&row[2]));
                columns.entry(table).or_default().push(column(&row));
            }
        }
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for row in found {
            let (schema, own) = (name(&row[1]), name(&row[2]));
            let mut table = json!({"table_name": own, "table_type": name(&row[3])});
            if has_columns {
                let exact = NameFilter {
                    catalog: names.catalog.clone(),
                    schema: Some(schema.clone()),
                    name: Some(own.clone()),
                };
                table["table_constraints"] = self.constraints(exact)?.into();
                let own = columns.remove(&(schema.clone(), own));
                table["table_columns"] = own.unwrap_or_default().into();
            }
            tables.entry(schema).or_default().push(table);
        }
        Ok(tables)
    }

    fn constraints(&self, table: NameFilter) -> Result<Vec<Json>> {
        let primary = rows(&self.executor, MetadataRequest::PrimaryKeys(table.clone()))?;
        let mut all = Vec::from_iter(primary.first().map(|first| {
            json!({
                "constraint_name": first[5],
                "constraint_type": "PRIMARY KEY",
                "constraint_column_names": Vec::from_iter(primary.iter().map(|row| &row[3])),
            })
        }));
        let mut foreign = BTreeMap::<_, Vec<_>>::new();
        for row in rows(&self.executor, MetadataRequest::ImportedKeys(table))? {
            let key = [11, 1, 2].map(|at| name(&row[at]));
            foreign.entry(key).or_default().push(row);
        }
        all.extend(foreign.values().map(|key| {
            let usage = key.iter().map(|row| {
                json!({
                    "fk_catalog": name(&row[0]),
                    "fk_db_schema": row[1],
                    "fk_table": row[2],
                    "fk_column_name": row[3],
                })
            });
            json!({
                "constraint_name": key[0][11],
                "constraint_type": "FOREIGN KEY",
                "constraint_column_names": Vec::from_iter(key.iter().map(|row| &row[7])),
                "constraint_column_usage": Vec::from_iter(usage),
            })
        }));
        Ok(all)
    }
}

fn column(row: &Row) -> Json {
    let flag = |cell: &Json| (cell == "YES" || cell == "NO").then(|| cell == "YES");
    json!({
        "column_name": row[3],
        "xdbc_data_type": row[4],
        "xdbc_type_name": row[5],
        "xdbc_column_size": row[6],
        "xdbc_decimal_digits": row[8],
        "xdbc_num_prec_radix": row[9],
        "xdbc_nullable": row[10],
        "remarks": row[11],
        "xdbc_column_def": row[12],
        "xdbc_sql_data_type": row[13],
        "xdbc_datetime_sub": row[14],
        "xdbc_char_octet_length": row[15],
        "ordinal_position": row[16],
        "xdbc_is_nullable": row[17],
        "xdbc_is_autoincrement": flag(&row[22]),
        "xdbc_is_generatedcolumn": flag(&row[23]),
    })
}

fn rows(executor: &Executor, request: MetadataRequest) -> Result<Vec<Row>> {
    let cell = |value| match value {
        Value::Text(text) => json!(text),
        Value::Integer(number) | Value::Long(number) => json!(number),
        _ => Json::Null,
    };
    let all = executor.list(request).or_adbc()?.into_iter();
    Ok(all.map(|row| row.into_iter().map(cell).collect()).collect())
}

fn name(cell: &Json) -> String {
    cell.as_str().unwrap_or_default().to_owned()
}
