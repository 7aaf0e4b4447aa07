use halley_kernels::Result;

use crate::context::Node;
use crate::operator::Plan;

pub fn build(_: Node, _: &halley_wire::Join, _: Vec<Plan>) -> Result<Plan> {
    datafusion_common::not_impl_err!("Join")
}
