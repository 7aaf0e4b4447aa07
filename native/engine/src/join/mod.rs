//! Every join, as a hash join.
//!
//! Where the order matters it gives Spark's, even when it spills, so it also serves where Spark
//! planned a sort-merge join. A nested-loop join is the case with no keys.

mod cache;
mod codes;
mod index;
mod key_filter;
mod layout;
mod marks;
mod matching;
mod partitioned;
mod probe;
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

use std::sync::Arc;

use futures::TryStreamExt;
use halley_kernels::Result;
use halley_wire as wire;

pub use self::key_filter::{KeyFilter, Pace};
use self::probe::Probe;
pub use self::screen::screened;
use self::spec::{Alone, LEFT, Spec, build_side, other};
use self::table::Table;
pub use self::tracer::key_filters;
use crate::context::Node;
use crate::operator::{Batches, Plan, deferred, plan_of, stream};

pub fn build(node: Node, wire: &wire::Join, children: Vec<Plan>) -> Result<Plan> {
    let (node, wire) = (node.prune(), wire.clone());
    Ok(plan_of(
        "Join",
        Arc::clone(&node.schema),
        children,
        move |mut inputs| {
            let inputs = [inputs.remove(0), inputs.remove(0)];
            if node.order_matters && Alone::of(wire.kind(), build_side(&wire)) != Alone::Never {
                ranked::join(&node, &wire, inputs)
            } else if wire.probe_can_fail || wire.build_can_fail {
                let spec = Spec::compile(node.clone(), &wire)?;
                Ok(deferred(Arc::clone(&node.schema), async move {
                    reach::join(&node, &wire, inputs, |inputs| joined(spec, inputs)).await
                }))
            } else {
                Ok(joined(Spec::compile(node, &wire)?, inputs))
            }
        },
    ))
}

fn joined(spec: Spec, inputs: [Batches; 2]) -> Batches {
    let spec = Arc::new(spec);
    deferred(Arc::clone(&spec.node.schema), async move {
        if spec.can_spill() {
            shuffled::join(spec, inputs).await
        } else {
            join_whole(spec, inputs).await
        }
    })
}

fn build_then_probe<T>([left, right]: [T; 2], build: usize) -> (T, T) {
    if build == LEFT {
        (left, right)
    } else {
        (right, left)
    }
}

/// Joins with a build side that every task has in full. As in Spark, no one task is charged for it.
async fn join_whole(spec: Arc<Spec>, inputs: [Batches; 2]) -> Result<Batches> {
    let (build, probe) = build_then_probe(inputs, spec.build);
    let load = async {
        let mut input = side::narrowed(&spec, spec.build, build);
        let mut held = spec.held(spec.build);
        while let Some(batch) = input.try_next().await? {
            held.push(&batch)?;
        }
        Table::build(&spec, spec.build, held)
    };
    let table = match spec.node.child_broadcast(spec.build) {
        Some(broadcast) => cache::get_or_load(&spec, broadcast, load).await?,
        None => Arc::new(load.await?),
    };
    for filter in &spec.node.key_filters {
        filter.arm(&table, &spec.sides[spec.build]);
    }
    let probe = if spec.ignores_probe_keys(&table) {
        side::narrowed_without_keys(&spec, other(spec.build), probe)
    } else {
        side::narrowed(&spec, other(spec.build), probe)
    };
    Ok(stream(
        Arc::clone(&spec.node.schema),
        Probe::new(&spec, table, spec.build, probe, None),
    ))
}
