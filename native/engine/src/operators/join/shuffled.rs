//! Joins two sides that are the task's own.
//!
//! Estimates lie. So this reads whichever side has yielded less, until one ends or memory does.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, BooleanArray, RecordBatch};
use arrow::buffer::BooleanBuffer;
use arrow::compute::{concat, filter_record_batch};
use futures::{StreamExt, TryStreamExt};
use halley_kernels::Result;

use super::index::Index;
use super::probe::Probe;
use super::spec::{Alone, LEFT, RIGHT, Spec, build_then_probe, other};
use super::table::Table;
use super::{narrow, partitioned};
use crate::sorting::{self, keys::ascending};
use crate::spill::Held;
use crate::stream::operator::{Batches, batches_of, stream};
use crate::stream::transform::transformed;

pub async fn join(spec: Arc<Spec>, [left, right]: [Batches; 2]) -> Result<Batches> {
    let mut inputs = [
        narrow::narrowed(&spec, LEFT, left),
        narrow::narrowed(&spec, RIGHT, right),
    ];
    let mut held = [LEFT, RIGHT].map(|side| spec.held(side));
    let memory = spec.node.reservation();
    let schema = Arc::clone(&spec.node.schema);
    let (planned, probe) = (spec.build, other(spec.build));
    let mut probe_has_ended = false;
    let build = loop {
        let side = if probe_has_ended {
            planned
        } else {
            spec.side_to_read(held.each_ref().map(|held| held.bytes))
        };
        match inputs[side].try_next().await? {
            Some(batch) if held[side].push_within(&batch, &memory)? => {}
            Some(_) => {
                if spec.sorts_probe {
                    replay(&mut held[probe], &mut inputs[probe], |all| {
                        sorted(&spec, all)
                    });
                }
                return partitioned::join(spec, held, memory, inputs).await;
            }
            None if side == planned => break side,
            None if held[side].rows == 0 && spec.alone(planned) == Alone::Never => {
                return Ok(batches_of(schema, futures::stream::empty()));
            }
            None if spec.can_swap() => break side,
            // The small side has to be the probe side, so it thins out the large one instead.
            None => {
                probe_has_ended = true;
                let index = index_of(&spec, &held[probe])?;
                replay(&mut held[planned], &mut inputs[planned], |all| {
                    among(&spec, planned, all, move |keys, rows| {
                        index.contains(keys, rows)
                    })
                });
                memory.resize(held[probe].bytes);
            }
        }
    };
    let (build_rows, mut probe_rows) = build_then_probe(held, build);
    let (_, mut input) = build_then_probe(inputs, build);
    memory.resize(build_rows.bytes);
    let table = Arc::new(Table::build(&spec, build, build_rows)?);
    replay(&mut probe_rows, &mut input, |all| {
        if !spec.sorts_probe {
            all
        } else if matches!(spec.alone(probe), Alone::Never | Alone::Matched) {
            let table = Arc::clone(&table);
            let matching = among(&spec, probe, all, move |keys, rows| {
                table.index.contains(keys, rows)
            });
            sorted(&spec, matching)
        } else {
            sorted(&spec, all)
        }
    });
    Ok(stream(
        schema,
        Probe::new(&spec, table, build, input, memory),
    ))
}

/// Makes an input start again with the batches that were read from it, and pass through `step`.
fn replay(read: &mut Held, input: &mut Batches, step: impl FnOnce(Batches) -> Batches) {
    let schema = input.schema();
    let rest = std::mem::replace(
        input,
        batches_of(Arc::clone(&schema), futures::stream::empty()),
    );
    let read = futures::stream::iter(read.take_batches()).map(Ok);
    *input = step(batches_of(schema, read.chain(rest)));
}

fn index_of(spec: &Spec, probe: &Held) -> Result<Index> {
    let side = &spec.sides[other(spec.build)];
    let parts: Vec<_> = probe
        .batches()
        .iter()
        .map(|batch| side.keys_of(batch))
        .collect();
    let whole = |key: usize| {
        concat(
            &parts
                .iter()
                .map(|keys| keys[key].as_ref())
                .collect::<Vec<&dyn Array>>(),
        )
    };
    let keys = (0..side.key_count()).map(whole).collect::<Result<_, _>>()?;
    Ok(Index::build(keys, probe.rows)?.0)
}

/// The rows of a side whose keys pass a test.
fn among(
    spec: &Arc<Spec>,
    side: usize,
    input: Batches,
    test: impl Fn(&[ArrayRef], usize) -> Result<BooleanBuffer> + Send + 'static,
) -> Batches {
    let spec = Arc::clone(spec);
    let step = move |batch: &RecordBatch| {
        let passes = test(&spec.sides[side].keys_of(batch), batch.num_rows())?;
        Ok(filter_record_batch(
            batch,
            &BooleanArray::new(passes, None),
        )?)
    };
    transformed(input.schema(), input, step)
}

fn sorted(spec: &Arc<Spec>, probe: Batches) -> Batches {
    let keys = {
        let spec = Arc::clone(spec);
        move |batch: &RecordBatch| ascending(&spec.sides[other(spec.build)].keys_of(batch))
    };
    sorting::by(&spec.node, probe.schema(), probe, keys)
}
