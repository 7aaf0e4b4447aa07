//! A Cartesian product of two sides that are the task's own.
//!
//! A build side that does not fit in memory goes to a file. That is read again for each probe row,
//! which keeps Spark's order, or for each probe batch where the order is free.

use std::sync::Arc;

use arrow::array::RecordBatch;
use futures::TryStreamExt;
use halley_kernels::Result;

use super::narrow::narrowed;
use super::probe::Probe;
use super::spec::{Spec, build_then_probe, other};
use super::table::Table;
use crate::spill::{SpillFile, SpillReader, SpillWriter};
use crate::stream::flat::{after, flat};
use crate::stream::operator::{Batches, Operator, batches_of, stream};

pub async fn join(spec: Arc<Spec>, inputs: [Batches; 2]) -> Result<Batches> {
    let (build, probe) = build_then_probe(inputs, spec.build);
    let mut build = narrowed(&spec, spec.build, flat(build, spec.node.batch_bytes()));
    let input = narrowed(&spec, other(spec.build), probe);
    let (mut held, memory) = (spec.held(spec.build), spec.node.reservation());
    let schema = Arc::clone(&spec.node.schema);
    loop {
        match build.try_next().await? {
            Some(batch) if held.push_within(&batch, &memory)? => {}
            Some(_) => break,
            None => {
                let table = Arc::new(Table::build(&spec, spec.build, held)?);
                let probe = Probe::new(&spec, table, spec.build, input, memory);
                return Ok(stream(schema, probe));
            }
        }
    }
    let mut file = SpillWriter::new(&spec.node, &build.schema())?;
    for batch in held.take_batches() {
        file.write(&batch)?;
    }
    drop(memory);
    while let Some(batch) = build.try_next().await? {
        file.write(&batch)?;
    }
    let spilled = Spilled {
        spec,
        file: file.finish()?,
        input,
        rest: None,
        pass: None,
        probe: None,
    };
    Ok(stream(schema, spilled))
}

struct Spilled {
    spec: Arc<Spec>,
    file: Arc<SpillFile>,
    input: Batches,
    /// The rows of a probe batch that have had no pass yet.
    rest: Option<RecordBatch>,
    /// The probe rows that are meeting the file.
    pass: Option<(RecordBatch, SpillReader)>,
    probe: Option<Probe>,
}

impl Spilled {
    /// Pairs the rows of the pass with the next block, if there is one.
    fn next_block(&mut self) -> Result<Option<Probe>> {
        let Some((rows, reader)) = &mut self.pass else {
            return Ok(None);
        };
        let Some(block) = reader.next_batch()? else {
            return Ok(None);
        };
        let spec = &self.spec;
        let (mut held, memory) = (spec.held(spec.build), spec.node.reservation());
        memory.grow(held.push(&block)?);
        let table = Arc::new(Table::build(spec, spec.build, held)?);
        let input = batches_of(
            self.input.schema(),
            futures::stream::iter([Ok(rows.clone())]),
        );
        Ok(Some(Probe::new(spec, table, spec.build, input, memory)))
    }
}

impl Operator for Spilled {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some(mut probe) = self.probe.take()
                && let Some(batch) = probe.next().await?
            {
                self.probe = Some(probe);
                return Ok(Some(batch));
            }
            self.probe = self.next_block()?;
            if self.probe.is_some() {
                continue;
            }
            if self.rest.is_none() {
                self.rest = self.input.try_next().await?;
            }
            let Some(batch) = self.rest.take() else {
                return Ok(None);
            };
            let rows = match self.spec.node.order_matters {
                true => 1,
                false => batch.num_rows(),
            };
            self.rest = after(&batch, rows);
            self.pass = Some((batch.slice(0, rows), self.file.read()));
        }
    }
}
