//! Every join, as a hash join.
//!
//! It keeps the order of its probe side even when it spills, so it also serves where Spark planned
//! a sort-merge join. A nested-loop join is the case with no keys.

mod cache;
mod codes;
mod index;
mod key_filter;
mod layout;
mod marks;
mod matching;
mod partitioned;
mod probe;
mod screen;
mod side;
mod spec;
mod table;
#[cfg(test)]
mod tests;
mod tracer;

use std::sync::Arc;

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use datafusion_physical_plan::stream::RecordBatchStreamAdapter;
use futures::{Stream, StreamExt, TryStreamExt};
use halley_kernels::Result;
use halley_wire as wire;

pub use self::key_filter::{KeyFilter, Pace};
use self::probe::Probe;
pub use self::screen::screened;
use self::spec::{LEFT, RIGHT, Spec, other};
use self::table::Table;
pub use self::tracer::key_filters;
use crate::context::Node;
use crate::operator::{Batches, Plan, plan_of, stream};
use crate::spill::Held;

pub fn build(node: Node, wire: &wire::Join, children: Vec<Plan>) -> Result<Plan> {
    let spec = Arc::new(Spec::compile(node.prune(), wire)?);
    let schema = Arc::clone(&spec.node.schema);
    Ok(plan_of(
        "Join",
        Arc::clone(&schema),
        children,
        move |mut inputs| {
            let inputs = [inputs.remove(0), inputs.remove(0)];
            let joined = async move {
                if spec.can_spill() {
                    join_shuffled(spec, inputs).await
                } else {
                    join_whole(spec, inputs).await
                }
            };
            Ok(batches_of(
                schema,
                futures::stream::once(joined).try_flatten(),
            ))
        },
    ))
}

fn batches_of(
    schema: SchemaRef,
    batches: impl Stream<Item = Result<RecordBatch>> + Send + 'static,
) -> Batches {
    Box::pin(RecordBatchStreamAdapter::new(schema, batches))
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

/// Estimates lie. So where either side will do, this reads whichever has yielded less, and builds
/// the first to end. If memory ends first, both sides go to disk.
async fn join_shuffled(spec: Arc<Spec>, [left, right]: [Batches; 2]) -> Result<Batches> {
    let mut inputs = [
        side::narrowed(&spec, LEFT, left),
        side::narrowed(&spec, RIGHT, right),
    ];
    let mut held: [Held; 2] = [LEFT, RIGHT].map(|side| spec.held(side));
    let memory = spec.node.reservation();
    let build = loop {
        let side = spec.smaller_side(held.each_ref().map(|held| held.bytes));
        match inputs[side].try_next().await? {
            None => break side,
            Some(batch) if held[side].push_within(&batch, &memory)? => {}
            Some(_) => return partitioned::join(spec, held, memory, inputs).await,
        }
    };
    let (build_rows, mut probe_rows) = build_then_probe(held, build);
    let (_, rest) = build_then_probe(inputs, build);
    memory.resize(build_rows.bytes);
    let table = Arc::new(Table::build(&spec, build, build_rows)?);
    let read = futures::stream::iter(probe_rows.take_batches()).map(Ok);
    let probe = batches_of(rest.schema(), read.chain(rest));
    Ok(stream(
        Arc::clone(&spec.node.schema),
        Probe::new(&spec, table, build, probe, Some(memory)),
    ))
}
