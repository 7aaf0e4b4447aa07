//! Sorts a partition, or keeps its leading rows.

mod lazy;
#[cfg(test)]
mod tests;

use halley_kernels::Result;
use halley_wire as wire;

use self::lazy::LazyKeys;
use crate::sorting::radix;
use crate::sorting::sorter::Sort;
use crate::stream::operator::Batches;
use crate::task::context::Node;

pub fn build(node: Node, wire: &wire::Sort, children: Vec<Batches>) -> Result<Batches> {
    let keys = LazyKeys::compile(&node, &wire.keys)?;
    let fetch = wire.fetch.map_or(usize::MAX, |fetch| fetch as usize);
    node.prune().operator(children, |node, [mut input]| {
        if wire.radix {
            input = radix::as_inserted(&node, input, node.compile(&wire.keys[0].value)?);
        }
        Ok(Sort::new(node, input, keys, fetch))
    })
}
