//! Streams an input in its narrowed form. See [`Side`](super::side::Side).

use std::sync::Arc;

use arrow::array::{RecordBatch, new_null_array};

use super::spec::Spec;
use crate::stream::evaluated::Evaluated;
use crate::stream::operator::Batches;
use crate::stream::transform::transformed;
use crate::task::context::batch_of;

/// The narrowed batches of an input, none of them empty.
pub fn narrowed(spec: &Arc<Spec>, side: usize, input: Batches) -> Batches {
    let (own, spec) = (&spec.sides[side], Arc::clone(spec));
    Evaluated::flat(input, own.program.clone()).map(Arc::clone(&own.schema), move |piece| {
        Ok(spec.sides[side].narrow(&piece.input, piece.values))
    })
}

/// The same, with null for each key that would have to be computed.
pub fn narrowed_without_keys(spec: &Arc<Spec>, side: usize, input: Batches) -> Batches {
    let (schema, spec) = (Arc::clone(&spec.sides[side].schema), Arc::clone(spec));
    transformed(schema, input, move |batch: &RecordBatch| {
        let (side, rows) = (&spec.sides[side], batch.num_rows());
        let keys = side.schema.fields()[side.payload.len()..].iter();
        let keys = keys.map(|key| new_null_array(key.data_type(), rows));
        batch_of(&side.schema, side.narrow(batch, keys.collect()), rows)
    })
}
