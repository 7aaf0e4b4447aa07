//! Finds the kernel of a window function, which may be an aggregate's.

use halley_kernels::declare::Kind;
use halley_kernels::error::malformed;
use halley_kernels::{Result, RootCall};
use halley_wire as wire;

use crate::task::context::Node;

pub fn window_call(node: &Node, call: Option<&wire::Expression>) -> Result<RootCall> {
    let call = call.ok_or_else(|| malformed("a window function is missing"))?;
    let parse = |kind| RootCall::parse(kind, call, &node.context.env);
    parse(Kind::Window).or_else(|_| parse(Kind::Aggregate))
}
