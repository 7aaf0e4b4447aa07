//! Drops the rows of an operator's output that a join further up would drop.

use std::sync::Arc;

use arrow::array::{BooleanArray, RecordBatch};
use arrow::compute::filter_record_batch;
use halley_kernels::Result;

use crate::stream::operator::Batches;
use crate::stream::transform::transformed;
use crate::task::key_filter::{KeyFilter, Pace};

pub fn screened(input: Batches, filters: Vec<Arc<KeyFilter>>) -> Batches {
    if filters.is_empty() {
        return input;
    }
    let schema = input.schema();
    let mut tests: Vec<_> = filters
        .into_iter()
        .map(|filter| (filter, Pace::default()))
        .collect();
    let step = move |batch: &RecordBatch| {
        tests
            .iter_mut()
            .try_fold(batch.clone(), |batch, (filter, pace)| {
                screen(batch, filter, pace)
            })
    };
    transformed(schema, input, step)
}

fn screen(batch: RecordBatch, filter: &KeyFilter, pace: &mut Pace) -> Result<RecordBatch> {
    let rows = batch.num_rows();
    if rows == 0 || !pace.is_due() {
        return Ok(batch);
    }
    let keys = batch.project(&filter.columns)?;
    let passes = filter.passes(keys.columns(), rows)?;
    pace.note(rows, passes.count_set_bits());
    Ok(filter_record_batch(
        &batch,
        &BooleanArray::new(passes, None),
    )?)
}
