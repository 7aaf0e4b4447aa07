//! Computes each output column from one input row.

use halley_kernels::Result;
use halley_wire as wire;

use crate::stream::operator::Batches;
use crate::stream::transform::Transform;
use crate::task::context::Node;

pub fn build(node: Node, wire: &wire::Project, children: Vec<Batches>) -> Result<Batches> {
    let program = node.compile(wire.shared.iter().chain(&wire.columns))?;
    let shared = wire.shared.len();
    node.operator(children, move |node, [input]| {
        Ok(Transform::new(
            input,
            program.is_deterministic(),
            move |batch: &_| {
                node.batch(program.evaluate(batch)?.split_off(shared), batch.num_rows())
            },
        ))
    })
}
