//! Computes each output column from one input row.

use halley_kernels::Result;
use halley_wire as wire;

use super::transform::Transform;
use crate::context::Node;
use crate::operator::Plan;

pub fn build(node: Node, wire: &wire::Project, children: Vec<Plan>) -> Result<Plan> {
    let program = node.compile(wire.shared.iter().chain(&wire.columns))?;
    let shared = wire.shared.len();
    node.operator("Project", children, move |node, [input]| {
        Ok(Transform::new(
            input,
            program.is_deterministic(),
            move |batch: &_| {
                node.batch(program.evaluate(batch)?.split_off(shared), batch.num_rows())
            },
        ))
    })
}
