//! Computes each output column from one input row.

use halley_kernels::Result;
use halley_wire as wire;

use crate::stream::evaluated::Evaluated;
use crate::stream::operator::Batches;
use crate::task::context::Node;

pub fn build(node: Node, wire: &wire::Project, children: Vec<Batches>) -> Result<Batches> {
    let program = node.compile(wire.shared.iter().chain(&wire.columns))?;
    let shared = wire.shared.len();
    let [input] = node.inputs(children)?;
    Ok(
        Evaluated::shared(input, program).map(node.schema, move |mut piece| {
            Ok(piece.values.split_off(shared))
        }),
    )
}
