//! Skips some rows and keeps some, and reads no further than it must.

use arrow::array::RecordBatch;
use futures::TryStreamExt;
use halley_kernels::Result;
use halley_wire as wire;

use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build(node: Node, wire: &wire::Limit, children: Vec<Batches>) -> Result<Batches> {
    let wanted = wire.fetch.map_or(usize::MAX, |rows| rows as usize);
    node.operator(children, |_, [input]| {
        Ok(Limit {
            input: (wanted > 0).then_some(input),
            skipped: wire.skip as usize,
            wanted,
        })
    })
}

struct Limit {
    /// Dropped, with its memory, once no more rows are wanted.
    input: Option<Batches>,
    /// How many rows are still to be skipped, and how many to be kept.
    skipped: usize,
    wanted: usize,
}

impl Operator for Limit {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        while let Some(input) = &mut self.input
            && let Some(batch) = input.try_next().await?
        {
            let start = self.skipped.min(batch.num_rows());
            let rows = self.wanted.min(batch.num_rows() - start);
            self.skipped -= start;
            self.wanted -= rows;
            if self.wanted == 0 {
                self.input = None;
            }
            if rows > 0 {
                return Ok(Some(batch.slice(start, rows)));
            }
        }
        Ok(None)
    }
}
