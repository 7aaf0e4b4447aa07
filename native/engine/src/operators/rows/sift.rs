//! Drops the rows that a broadcast need not hold, and measures them for Spark's planner.

use std::sync::Arc;

use arrow::array::{AsArray, RecordBatch};
use arrow::compute::filter_record_batch;
use halley_kernels::unsafe_row::Fields;
use halley_kernels::{Result, SqlType, plan_err};
use halley_wire::Metric;

use crate::stream::operator::Batches;
use crate::stream::transform::transformed;
use crate::task::context::Node;

pub fn build(node: Node, children: Vec<Batches>) -> Result<Batches> {
    let [input] = node.inputs(children)?;
    if node.child_types[0].split_last() != Some((&SqlType::Boolean, &node.types)) {
        return plan_err!("a sift needs its output's columns, and then a boolean");
    }
    let schema = Arc::clone(&node.schema);
    Ok(transformed(schema, input, move |batch: &RecordBatch| {
        let (columns, flags) = batch.columns().split_at(node.types.len());
        let keep = flags[0].as_boolean();
        let dropped: Vec<_> = (!keep.values()).set_indices_u32().collect();
        let bytes = Fields::new(columns, &node.types).size(&dropped);
        node.metrics.add(Metric::DroppedRows, dropped.len());
        node.metrics.add(Metric::DroppedBytes, bytes);
        let rows = node.batch(columns.to_vec(), batch.num_rows())?;
        Ok(filter_record_batch(&rows, keep)?)
    }))
}
