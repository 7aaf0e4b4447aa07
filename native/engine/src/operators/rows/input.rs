//! Batches that the JVM hands over.

use arrow::array::RecordBatch;
use halley_kernels::Result;

use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build(node: Node) -> Result<Batches> {
    node.operator(Vec::new(), |node, []| Ok(BatchInput(node)))
}

struct BatchInput(Node);

impl Operator for BatchInput {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        self.0.context.host.next_batch(self.0.id, &self.0.schema)
    }
}
