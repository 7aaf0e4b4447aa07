//! Computes each output column from one input row.

use halley_kernels::Result;
use halley_wire as wire;

use super::transform::Transform;
use crate::context::Node;
use crate::operator::Plan;

pub fn build(node: Node, wire: &wire::Project, children: Vec<Plan>) -> Result<Plan> {
    let program = node.compile(&wire.columns)?;
    node.operator("Project", children, |node, [input]| {
        Ok(Transform::new(
            input,
            program.is_deterministic(),
            move |batch: &_| node.batch(program.evaluate(batch)?, batch.num_rows()),
        ))
    })
}
