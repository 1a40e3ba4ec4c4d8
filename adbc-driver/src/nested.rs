//! Builds ADBC's nested listings from JSON values.

use std::sync::Arc;

use adbc_core::error::Result;
use arrow_array::{
    ArrayRef, BooleanArray, Int16Array, Int32Array, Int64Array, ListArray, RecordBatch,
    StringArray, StructArray, new_null_array,
};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use arrow_schema::{DataType, Fields, SchemaRef};
use gs_core::executor::Source;
use serde_json::Value as Json;

use crate::stream::single;

/// Each row is an object. A field that it lacks is null.
pub fn listing(schema: &SchemaRef, rows: &[Json]) -> Result<Source> {
    let columns = columns(schema.fields(), &Vec::from_iter(rows))?;
    Ok(single(RecordBatch::try_new(schema.clone(), columns)?))
}

fn columns(fields: &Fields, rows: &[&Json]) -> Result<Vec<ArrayRef>> {
    let columns = fields.iter().map(|field| {
        let cells = Vec::from_iter(rows.iter().map(|row| &row[field.name()]));
        array(field.data_type(), &cells)
    });
    columns.collect()
}

pub fn array(kind: &DataType, cells: &[&Json]) -> Result<ArrayRef> {
    let each = cells.iter();
    Ok(match kind {
        DataType::Utf8 => Arc::new(StringArray::from_iter(each.map(|it| it.as_str()))),
        DataType::Boolean => Arc::new(BooleanArray::from_iter(each.map(|it| it.as_bool()))),
        DataType::Int16 => Arc::new(Int16Array::from_iter(each.map(whole))),
        DataType::Int32 => Arc::new(Int32Array::from_iter(each.map(whole))),
        DataType::Int64 => Arc::new(Int64Array::from_iter(each.map(whole))),
        DataType::Struct(fields) => {
            let columns = columns(fields, cells)?;
            Arc::new(StructArray::try_new(fields.clone(), columns, None)?)
        }
        DataType::List(item) => {
            let lists = each.map(|it| it.as_array());
            let lengths = lists.clone().map(|list| list.map_or(0, Vec::len));
            let present = NullBuffer::from_iter(lists.clone().map(|list| list.is_some()));
            let items = array(item.data_type(), &Vec::from_iter(lists.flatten().flatten()))?;
            let offsets = OffsetBuffer::from_lengths(lengths);
            Arc::new(ListArray::try_new(
                item.clone(),
                offsets,
                items,
                Some(present),
            )?)
        }
        _ => new_null_array(kind, cells.len()),
    })
}

fn whole<T: TryFrom<i64>>(cell: &&Json) -> Option<T> {
    cell.as_i64()?.try_into().ok()
}
