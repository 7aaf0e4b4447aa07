//! Skips some rows and keeps some, and reads no further than it must.

use std::sync::Arc;

use datafusion_common::plan_err;
use datafusion_physical_plan::limit::GlobalLimitExec;
use halley_kernels::Result;
use halley_wire as wire;

use crate::context::Node;
use crate::operator::Plan;

pub fn build(node: Node, wire: &wire::Limit, children: Vec<Plan>) -> Result<Plan> {
    let Ok([input]) = <[Plan; 1]>::try_from(children) else {
        return plan_err!("limit {} takes one input", node.id);
    };
    let fetch = wire.fetch.map(|rows| rows as usize);
    Ok(Arc::new(GlobalLimitExec::new(
        input,
        wire.skip as usize,
        fetch,
    )))
}
