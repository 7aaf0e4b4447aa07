//! Keeps the rows that meet every condition.

use halley_kernels::Result;
use halley_wire as wire;

use crate::stream::conditions::Conditions;
use crate::stream::operator::Batches;
use crate::stream::transform::Transform;
use crate::task::context::Node;

pub fn build(node: Node, wire: &[wire::Expression], children: Vec<Batches>) -> Result<Batches> {
    let conditions = Conditions::compile(&node, wire)?;
    node.prune().operator(children, move |_, [input]| {
        Ok(Transform::new(
            input,
            conditions.are_deterministic(),
            move |batch: &_| conditions.apply(batch),
        ))
    })
}
