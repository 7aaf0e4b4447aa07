use halley_kernels::Result;

use crate::context::Node;
use crate::operator::Plan;

pub fn build(_: Node, _: &halley_wire::Window, _: Vec<Plan>) -> Result<Plan> {
    datafusion_common::not_impl_err!("Window")
}

pub fn build_group_limit(_: Node, _: &halley_wire::WindowGroupLimit, _: Vec<Plan>) -> Result<Plan> {
    datafusion_common::not_impl_err!("WindowGroupLimit")
}
