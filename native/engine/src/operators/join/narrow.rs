//! Streams an input in its narrowed form. See [`Side`].

use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch, new_null_array};
use halley_kernels::Result;

use super::side::Side;
use super::spec::Spec;
use crate::stream::operator::{Batches, stream};
use crate::stream::transform::Transform;

/// The narrowed batches of an input, none of them empty.
pub fn narrowed(spec: &Arc<Spec>, side: usize, input: Batches) -> Batches {
    narrowed_by(spec, side, input, |side, batch| {
        side.program.evaluate(batch)
    })
}

/// The same, with null for each key that would have to be computed.
pub fn narrowed_without_keys(spec: &Arc<Spec>, side: usize, input: Batches) -> Batches {
    narrowed_by(spec, side, input, |side, batch| {
        let keys = &side.schema.fields()[side.payload.len()..];
        Ok(keys
            .iter()
            .map(|key| new_null_array(key.data_type(), batch.num_rows()))
            .collect())
    })
}

fn narrowed_by(
    spec: &Arc<Spec>,
    side: usize,
    input: Batches,
    keys: fn(&Side, &RecordBatch) -> Result<Vec<ArrayRef>>,
) -> Batches {
    let (schema, spec) = (Arc::clone(&spec.sides[side].schema), Arc::clone(spec));
    let repeatable = spec.sides[side].program.is_deterministic();
    let step =
        move |batch: &RecordBatch| spec.sides[side].narrow(batch, keys(&spec.sides[side], batch)?);
    stream(schema, Transform::new(input, repeatable, step))
}
