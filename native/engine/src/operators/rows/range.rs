//! One slice of `range(start, end, step)`.

use std::sync::Arc;

use arrow::array::{Int64Array, RecordBatch};
use halley_kernels::Result;
use halley_wire as wire;

use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build(node: Node, wire: &wire::Range) -> Result<Batches> {
    let wire = *wire;
    let edge =
        |slice: u128| (slice * u128::from(wire.rows) / u128::from(wire.slices.max(1))) as u64;
    let slice = u128::from(node.context.env.partition);
    let positions = edge(slice)..edge(slice + 1);
    node.operator(Vec::new(), move |node, []| {
        Ok(Range {
            node,
            wire,
            positions,
        })
    })
}

struct Range {
    node: Node,
    wire: wire::Range,
    positions: std::ops::Range<u64>,
}

impl Operator for Range {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        let first = self.positions.start;
        let rows = self
            .positions
            .end
            .saturating_sub(first)
            .min(self.node.context.batch_size as u64);
        if rows == 0 {
            return Ok(None);
        }
        self.positions.start += rows;
        // The product may wrap, but every value of the range fits, so the sum wraps back.
        let wire::Range { start, step, .. } = self.wire;
        let value = |position: u64| start.wrapping_add(step.wrapping_mul(position as i64));
        let values = Int64Array::from_iter_values((first..first + rows).map(value));
        self.node
            .batch(vec![Arc::new(values)], rows as usize)
            .map(Some)
    }
}
