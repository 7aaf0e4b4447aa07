//! Runs a step over each batch.

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use futures::{TryStreamExt, future};
use halley_kernels::Result;

use crate::stream::operator::{Batches, batches_of};

/// The batches that `step` makes, but for those without rows.
pub fn transformed(
    schema: SchemaRef,
    input: Batches,
    mut step: impl FnMut(&RecordBatch) -> Result<RecordBatch> + Send + 'static,
) -> Batches {
    let batches = input.try_filter_map(move |batch| {
        future::ready(step(&batch).map(|output| (output.num_rows() > 0).then_some(output)))
    });
    batches_of(schema, batches)
}
