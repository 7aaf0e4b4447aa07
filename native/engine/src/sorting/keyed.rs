//! A keyed batch has each row's sort key, as bytes, in an extra last column.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, BinaryViewArray, RecordBatch};
use arrow::datatypes::{DataType, Field, Schema, SchemaRef};
use halley_kernels::Result;

use crate::task::context::batch_of;

pub fn keyed_schema(schema: &Schema) -> SchemaRef {
    let mut fields = schema.fields().to_vec();
    fields.push(Arc::new(Field::new(
        fields.len().to_string(),
        DataType::BinaryView,
        true,
    )));
    Arc::new(Schema::new(fields))
}

pub fn with_keys(
    schema: &SchemaRef,
    mut columns: Vec<ArrayRef>,
    keys: BinaryViewArray,
) -> Result<RecordBatch> {
    let rows = keys.views().len();
    columns.push(Arc::new(keys));
    batch_of(schema, columns, rows)
}

pub fn keys_of(keyed: &RecordBatch) -> &BinaryViewArray {
    keyed.column(keyed.num_columns() - 1).as_binary_view()
}

pub fn without_keys(mut keyed: RecordBatch) -> RecordBatch {
    keyed.remove_column(keyed.num_columns() - 1);
    keyed
}
