//! Joins by the probe side's order, or in none: with a shared table, or with the task's own sides.

use std::sync::Arc;

use futures::TryStreamExt;
use halley_kernels::Result;

use super::probe::Probe;
use super::spec::{Spec, build_then_probe, other};
use super::table::Table;
use super::{cache, key_test, narrow, product, shuffled};
use crate::stream::flat::flat;
use crate::stream::operator::{Batches, deferred, stream};

pub fn joined(spec: Spec, inputs: [Batches; 2]) -> Batches {
    let spec = Arc::new(spec);
    deferred(Arc::clone(&spec.node.schema), async move {
        if spec.can_spill() {
            let inputs = inputs.map(|input| flat(input, spec.node.batch_bytes()));
            shuffled::join(spec, inputs).await
        } else if spec.is_own_product() {
            product::join(spec, inputs).await
        } else {
            join_whole(spec, inputs).await
        }
    })
}

/// Joins with a build side that every task has in full. A broadcast is charged to the executor.
async fn join_whole(spec: Arc<Spec>, inputs: [Batches; 2]) -> Result<Batches> {
    let (build, probe) = build_then_probe(inputs, spec.build);
    let load = async {
        let mut input = narrow::narrowed(&spec, spec.build, flat(build, spec.node.batch_bytes()));
        let mut held = spec.held(spec.build);
        while let Some(batch) = input.try_next().await? {
            held.push(&batch)?;
        }
        Table::build(&spec, spec.build, held)
    };
    let memory = spec.node.reservation();
    let table = match spec.node.child_broadcast(spec.build) {
        Some(broadcast) => cache::get_or_load(&spec, broadcast, load).await?,
        None => Arc::new(load.await.inspect(|table| memory.grow(table.bytes))?),
    };
    for filter in &spec.node.key_filters {
        key_test::arm(filter, &table, &spec.sides[spec.build]);
    }
    let probe = if spec.ignores_probe_keys(table.rows.num_rows(), table.has_null_key) {
        narrow::narrowed_without_keys(&spec, other(spec.build), probe)
    } else {
        narrow::narrowed(&spec, other(spec.build), probe)
    };
    Ok(stream(
        Arc::clone(&spec.node.schema),
        Probe::new(&spec, table, spec.build, probe, memory),
    ))
}
