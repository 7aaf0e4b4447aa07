//! Joins the blocks of a shuffle, a broadcast or a cache into batches of a useful size.

use arrow::array::RecordBatch;
use halley_kernels::{Error, Result};

use crate::blocks::decode::BatchBuilder;
use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build(node: Node) -> Result<Batches> {
    node.operator(Vec::new(), |node, []| {
        Ok(Reader {
            node,
            failure: None,
        })
    })
}

struct Reader {
    node: Node,
    /// It waits for the rows before it, since a limit may never get past those.
    failure: Option<Error>,
}

impl Operator for Reader {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        let Node {
            id,
            context,
            schema,
            ..
        } = &self.node;
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        let Some(first) = context.host.next_block(*id)? else {
            return Ok(None);
        };
        let mut batch = BatchBuilder::new(schema);
        batch.append(&first)?;
        while batch.rows < context.batch_size.div_ceil(2)
            && batch.bytes() < self.node.batch_bytes() / 2
        {
            match context.host.next_block(*id) {
                Ok(Some(block)) => batch.append(&block)?,
                end => {
                    self.failure = end.err();
                    break;
                }
            }
        }
        batch.finish().map(Some)
    }
}
