//! Blocks that the JVM keeps and puts together, in a cache or beside a Python function.
//!
//! Each function takes the columns' types as an encoded `SqlType` of a struct.

use std::ops::Range;

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use arrow::ffi::FFI_ArrowArray;
use halley_kernels::{Result, SqlType, plan_error, schema_of};
use prost::Message;

use super::decode::BatchBuilder;
use super::encode::{BlockBuilder, Source};
use crate::boundary;

/// For each run of the batch's rows, up to the next of `ends`, a block of each column.
pub fn encode_columns(types: &[u8], batch: FFI_ArrowArray, ends: &[i32]) -> Result<Vec<Vec<u8>>> {
    let batch = boundary::import(batch, &schema(types)?)?;
    let (mut blocks, mut start) = (Vec::new(), 0);
    for end in ends.iter().map(|&end| end as u32) {
        for column in 0..batch.num_columns() {
            blocks.push(encode(&batch.project(&[column])?, start..end));
        }
        start = end;
    }
    Ok(blocks)
}

/// The blocks of the first `rows` rows, and of the others.
pub fn split_block(types: &[u8], block: &[u8], rows: u32) -> Result<Vec<Vec<u8>>> {
    let mut builder = BatchBuilder::new(&schema(types)?);
    builder.append(block)?;
    let batch = builder.finish()?;
    let parts = [0..rows, rows..batch.num_rows() as u32];
    Ok(parts.map(|part| encode(&batch, part)).into())
}

fn encode(batch: &RecordBatch, rows: Range<u32>) -> Vec<u8> {
    let sources: Vec<_> = batch.columns().iter().map(Source::of).collect();
    let (mut builder, mut block) = (BlockBuilder::new(batch.schema_ref()), Vec::new());
    builder.append(&sources, &rows.collect::<Vec<_>>());
    builder.write(&mut block);
    block
}

fn schema(types: &[u8]) -> Result<SchemaRef> {
    let wire = halley_wire::SqlType::decode(types)
        .map_err(|error| plan_error!("the types of a block are damaged: {error}"))?;
    let members = wire.members.iter().map(SqlType::from_wire);
    Ok(schema_of(&members.collect::<Result<Vec<_>>>()?))
}
