//! Keeps the rows that meet every condition.

use arrow::array::RecordBatch;
use futures::TryStreamExt;
use halley_kernels::Result;
use halley_wire as wire;

use crate::stream::conditions::Conditions;
use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build(node: Node, wire: &[wire::Expression], children: Vec<Batches>) -> Result<Batches> {
    let conditions = Conditions::compile(&node, wire)?;
    node.prune().operator(children, |node, [input]| {
        Ok(Filter {
            node,
            input,
            conditions,
        })
    })
}

struct Filter {
    node: Node,
    input: Batches,
    conditions: Conditions,
}

impl Operator for Filter {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            match self.conditions.next()? {
                Some(kept) if kept.num_rows() > 0 => return Ok(Some(kept)),
                Some(_) => self.node.check_cancelled()?,
                None => match self.input.try_next().await? {
                    Some(batch) => self.conditions.start(batch),
                    None => return Ok(None),
                },
            }
        }
    }
}
