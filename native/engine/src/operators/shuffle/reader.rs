//! Joins the blocks of a shuffle or a broadcast into batches of a useful size.

use arrow::array::RecordBatch;
use halley_kernels::Result;

use crate::blocks::decode::BatchBuilder;
use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build(node: Node) -> Result<Batches> {
    node.operator(Vec::new(), |node, []| Ok(Reader(node)))
}

struct Reader(Node);

impl Operator for Reader {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        let Node {
            id,
            context,
            schema,
            ..
        } = &self.0;
        let Some(first) = context.host.next_block(*id)? else {
            return Ok(None);
        };
        let mut batch = BatchBuilder::new(schema);
        batch.append(&first)?;
        while batch.rows < context.batch_size.div_ceil(2)
            && batch.bytes() < self.0.batch_bytes() / 2
            && let Some(block) = context.host.next_block(*id)?
        {
            batch.append(&block)?;
        }
        batch.finish().map(Some)
    }
}
