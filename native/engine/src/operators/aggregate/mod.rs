//! One stage of an aggregation. Its buffers have Spark's layouts, so stages may mix engines.

mod functions;
mod grouping;
mod hashed;
mod order;
mod partitions;
mod sorted;
mod switch;

use halley_kernels::Result;
use halley_kernels::keys::Key;
use halley_wire::aggregate::Grouping;
use halley_wire::{self as wire};

use self::functions::Functions;
use self::hashed::HashAggregate;
use self::sorted::SortedAggregate;
use self::switch::Switch;
use crate::stream::evaluated::Evaluated;
use crate::stream::operator::{Batches, deferred, stream};
use crate::stream::transform::transformed;
use crate::task::context::Node;

pub fn build(node: Node, wire: &wire::Aggregate, children: Vec<Batches>) -> Result<Batches> {
    let functions = Functions::new(&node, wire)?;
    let results = wire
        .results
        .as_ref()
        .map(|results| node.compile(&results.columns))
        .transpose()?;
    let grouping = if wire.keys.is_empty() {
        Grouping::Sorted
    } else {
        wire.grouping()
    };
    let keys = node.compile(&wire.keys)?;
    Key::Group.admit(&keys.types())?;
    let radix_key = wire.radix.then(|| keys.clone());
    let switch = wire.sorts_from.map(|groups| Switch::at(groups, radix_key));
    let [input] = node.inputs(children)?;
    let finished = results.is_some();
    let schema = functions.schema(finished);
    let groups = if grouping == Grouping::Sorted {
        stream(
            schema,
            SortedAggregate::new(&node, input, functions, keys, finished),
        )
    } else {
        // A group that left early would come twice, and so move the switch of the next stage.
        let best_effort = grouping == Grouping::BestEffort && switch.is_none();
        let groups = HashAggregate::new(
            node.clone(),
            input,
            functions,
            finished,
            best_effort,
            switch,
        )?;
        deferred(schema, groups.start())
    };
    Ok(match results {
        Some(results) => {
            Evaluated::shared(groups, results).map(node.schema, |piece| Ok(piece.values))
        }
        None => transformed(node.schema.clone(), groups, move |batch| {
            node.batch(batch.columns().to_vec(), batch.num_rows())
        }),
    })
}
