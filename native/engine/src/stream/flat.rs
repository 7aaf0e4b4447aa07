//! Gives each row its own nested values, in batches of bounded size.
//!
//! An operator that repeats rows shares their nested values, and repeats a string by its view. So
//! its batches may stand for any number of bytes. Whatever copies or holds rows reads them from here.

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use futures::TryStreamExt;
use halley_kernels::declare::{Datum, flattened};
use halley_kernels::{Result, size};

use crate::stream::operator::{Batches, batches_of};
use crate::task::context::{batch_of, is_shared};

pub fn flat(input: Batches, most_bytes: usize) -> Batches {
    let (schema, output) = (input.schema(), input.schema());
    let parts = input.map_ok(move |batch| futures::stream::iter(parts(&schema, batch, most_bytes)));
    batches_of(output, parts.try_flatten())
}

/// The rows of one batch, with the columns of `schema`.
pub fn parts(
    schema: &SchemaRef,
    batch: RecordBatch,
    most_bytes: usize,
) -> impl Iterator<Item = Result<RecordBatch>> + use<> {
    let (schema, mut shared, mut copied) = (schema.clone(), Some(batch), None);
    std::iter::from_fn(move || {
        if copied.is_none() {
            let batch = shared.take()?;
            copied = Some(if batch.columns().iter().any(is_shared) {
                let columns: Vec<_> = batch.columns().iter().cloned().map(Datum::of).collect();
                let leading = flattened(&columns, batch.num_rows(), most_bytes);
                match leading.and_then(|(rows, columns)| batch_of(&schema, columns, rows)) {
                    Ok(leading) => {
                        shared = after(&batch, leading.num_rows());
                        leading
                    }
                    Err(error) => return Some(Err(error)),
                }
            } else {
                batch
            });
        }
        let batch = copied.take()?;
        let rows = size::leading(batch.columns(), batch.num_rows(), most_bytes);
        copied = after(&batch, rows);
        Some(Ok(if copied.is_some() {
            batch.slice(0, rows)
        } else {
            batch
        }))
    })
}

/// The rows that follow the first `rows`, if there are any.
pub fn after(batch: &RecordBatch, rows: usize) -> Option<RecordBatch> {
    (rows < batch.num_rows()).then(|| batch.slice(rows, batch.num_rows() - rows))
}
