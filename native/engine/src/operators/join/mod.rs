//! Every join, as a hash join.
//!
//! Where the order matters it gives Spark's, even when it spills, so it also serves where Spark
//! planned a sort-merge join. A nested-loop join is the case with no keys.

mod cache;
mod codes;
mod index;
mod key_test;
mod layout;
mod marks;
mod matching;
mod narrow;
mod partitioned;
mod probe;
mod product;
mod ranked;
mod reach;
mod screen;
mod shuffled;
mod side;
mod spec;
mod table;
#[cfg(test)]
mod tests;
mod tracer;
mod unranked;

use std::sync::Arc;

use halley_kernels::Result;
use halley_wire as wire;

pub use self::cache::broadcast_bytes;
pub use self::screen::screened;
use self::spec::{Alone, Spec, build_side};
pub use self::tracer::key_filters;
use self::unranked::joined;
use crate::stream::flat::flat;
use crate::stream::operator::{Batches, deferred};
use crate::task::context::Node;

pub fn build(node: Node, wire: &wire::Join, children: Vec<Batches>) -> Result<Batches> {
    let (inputs, node) = (node.inputs(children)?, node.prune());
    let most_bytes = node.batch_bytes();
    let held = move |inputs: [Batches; 2]| inputs.map(|input| flat(input, most_bytes));
    if node.order_matters && Alone::of(wire.kind(), build_side(wire)) != Alone::Never {
        return ranked::join(&node, wire, held(inputs));
    }
    let spec = Spec::compile(node.clone(), wire)?;
    if !wire.probe_can_fail && !wire.build_can_fail {
        return Ok(joined(spec, inputs));
    }
    let wire = wire.clone();
    Ok(deferred(Arc::clone(&node.schema), async move {
        reach::join(&node, &wire, held(inputs), |inputs| joined(spec, inputs)).await
    }))
}
