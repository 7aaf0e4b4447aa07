//! The join that spills.
//!
//! Both sides are split into files by their keys, again and again, until one side of each part fits
//! in memory. A part that a hot key keeps large is built a piece at a time, and its probe side is
//! read once for each. To restore the probe side's order, its rows carry their numbers: each pass
//! then yields a sorted run, and the runs are merged.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;

use crate::task::memory::Reservation;
use arrow::array::{BinaryViewArray, RecordBatch};
use arrow::buffer::BooleanBuffer;
use arrow::datatypes::SchemaRef;
use foldhash::quality::FixedState;
use futures::{StreamExt, TryStreamExt};
use halley_kernels::{Error, Result};

use super::codes::{Coder, MISS};
use super::layout::Source;
use super::probe::Probe;
use super::spec::{LEFT, RIGHT, ROW_BYTES, Spec, other};
use super::table::Table;
use crate::sorting::keyed::{keyed_schema, keys_of, with_keys, without_keys};
use crate::sorting::merge::{Merge, Runs};
use crate::spill::{Held, SpillFile, SpillReader, SpillWriter, WAYS, reserve_blocks};
use crate::stream::flat;
use crate::stream::operator::{Batches, Operator, batches_of, stream};

/// The blocks of a build side that are loaded even if the memory is refused, so that a task which
/// gets none does not split its input into single blocks.
const LEAST_BLOCKS: usize = 8;

/// Joins the narrowed inputs, whose first batches are `held` in `memory`.
pub async fn join(
    spec: Arc<Spec>,
    mut held: [Held; 2],
    memory: Reservation,
    mut inputs: [Batches; 2],
) -> Result<Batches> {
    let mut splitter = Splitter::new(&spec, 0)?;
    for side in [LEFT, RIGHT] {
        held[side]
            .take_batches()
            .into_iter()
            .try_for_each(|batch| splitter.push(side, batch))?;
    }
    drop(memory);
    for side in [LEFT, RIGHT] {
        while let Some(batch) = inputs[side].try_next().await? {
            splitter.push(side, batch)?;
        }
    }
    let schema = Arc::clone(&spec.node.schema);
    let mut parts = Parts {
        waiting: splitter.finish()?,
        spec: Arc::clone(&spec),
        current: None,
        matched: VecDeque::new(),
        probe: None,
    };
    if !spec.node.order_matters {
        return Ok(stream(schema, parts));
    }
    let keyed = keyed_schema(&schema);
    let mut runs = Runs::new(&spec.node, Arc::clone(&keyed));
    let mut failure: Option<(Vec<u8>, Error)> = None;
    while parts.start_pass()? {
        let mut run = runs.writer()?;
        loop {
            match parts.next_of_pass().await {
                Ok(Some(batch)) => flat::parts(&keyed, batch, spec.node.batch_bytes())
                    .try_for_each(|part| run.write(&part?))?,
                Ok(None) => break,
                Err(error) => {
                    let Some(row) = parts.end_pass() else {
                        return Err(error);
                    };
                    let own = (keys_of(&row).value(0).to_vec(), error);
                    failure = failure
                        .into_iter()
                        .chain([own])
                        .min_by(|a, b| a.0.cmp(&b.0));
                }
            }
        }
        runs.push(run)?;
    }
    let merge = runs.merge()?;
    Ok(match failure {
        None => stream(schema, merge),
        Some((row, error)) => {
            let rows = stream(Arc::clone(&schema), UpTo { merge, row });
            batches_of(schema, rows.chain(futures::stream::iter([Err(error)])))
        }
    })
}

/// The output as far as the first probe row that failed, by its number.
struct UpTo {
    merge: Merge,
    row: Vec<u8>,
}

impl Operator for UpTo {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        Ok(self.merge.next_keyed()?.and_then(|batch| {
            let rows = keys_of(&batch)
                .bytes_iter()
                .take_while(|&row| row <= &self.row[..])
                .count();
            (rows > 0).then(|| without_keys(batch).slice(0, rows))
        }))
    }
}

fn is_numbered(spec: &Spec, side: usize) -> bool {
    spec.node.order_matters && side != spec.build
}

fn spilled_schema(spec: &Spec, side: usize) -> SchemaRef {
    let schema = &spec.sides[side].schema;
    if is_numbered(spec, side) {
        keyed_schema(schema)
    } else {
        Arc::clone(schema)
    }
}

/// The rows of both sides for some of the keys.
struct Part {
    files: [Arc<SpillFile>; 2],
    build: usize,
    /// How many splits made it.
    depth: u64,
    /// Whether its last split failed to halve it, so that another would not help.
    skewed: bool,
}

struct Splitter<'a> {
    spec: &'a Spec,
    depth: u64,
    writers: [Vec<SpillWriter>; 2],
    rows: [usize; 2],
    _memory: Reservation,
}

impl<'a> Splitter<'a> {
    fn new(spec: &'a Spec, depth: u64) -> Result<Self> {
        let writers = |side| {
            let schema = spilled_schema(spec, side);
            (0..WAYS)
                .map(|_| SpillWriter::new(&spec.node, &schema))
                .collect::<Result<_>>()
        };
        let memory = reserve_blocks(&spec.node, 2 * WAYS);
        Ok(Self {
            spec,
            depth,
            writers: [writers(LEFT)?, writers(RIGHT)?],
            rows: [0; 2],
            _memory: memory,
        })
    }

    fn push(&mut self, side: usize, mut batch: RecordBatch) -> Result<()> {
        let numbers = self.rows[side]..self.rows[side] + batch.num_rows();
        self.rows[side] = numbers.end;
        if self.depth == 0 && is_numbered(self.spec, side) {
            let keys = BinaryViewArray::from_iter_values(numbers.clone().map(usize::to_be_bytes));
            batch = with_keys(
                &spilled_schema(self.spec, side),
                batch.columns().to_vec(),
                keys,
            )?;
        }
        let codes =
            Coder::Hashed.codes(&self.spec.sides[side].keys_of(&batch), batch.num_rows())?;
        let hasher = FixedState::with_seed(self.depth);
        let mut shares = vec![Vec::new(); WAYS];
        for (row, (code, number)) in codes.into_iter().zip(numbers).enumerate() {
            // A null key matches nothing, so those rows need not crowd into one part.
            let way = if code == MISS {
                number
            } else {
                hasher.hash_one(code) as usize
            };
            shares[way % WAYS].push(row as u32);
        }
        SpillWriter::scatter(
            &batch,
            self.writers[side]
                .iter_mut()
                .zip(shares.iter().map(Vec::as_slice)),
        )
    }

    fn finish(self) -> Result<Vec<Part>> {
        let [left, right] = self.writers;
        let part = |(left, right): (SpillWriter, SpillWriter)| {
            let files = [left.finish()?, right.finish()?];
            let build = self.spec.smaller_side(
                files
                    .each_ref()
                    .map(|file| file.bytes + file.rows * ROW_BYTES),
            );
            let skewed = files[build].rows > self.rows[build] / 2;
            Ok(Part {
                files,
                build,
                depth: self.depth + 1,
                skewed,
            })
        };
        left.into_iter().zip(right).map(part).collect()
    }
}

struct Parts {
    spec: Arc<Spec>,
    waiting: Vec<Part>,
    /// A part that needs another pass, with the rest of its build side.
    current: Option<(Part, SpillReader)>,
    /// What the last pass left for it.
    matched: VecDeque<BooleanBuffer>,
    probe: Option<Probe>,
}

impl Parts {
    /// Loads the next table, and returns false if there is none.
    fn start_pass(&mut self) -> Result<bool> {
        let spec = Arc::clone(&self.spec);
        loop {
            let Some((part, mut reader)) = self.current.take().or_else(|| {
                let part = self.waiting.pop()?;
                let reader = part.files[part.build].read();
                Some((part, reader))
            }) else {
                return Ok(false);
            };
            let (held, memory) = load(&spec, part.build, &mut reader)?;
            if !reader.is_done() && !part.skewed {
                drop((held, memory));
                self.waiting.extend(split(&spec, &part)?);
                continue;
            }
            let side = other(part.build);
            let table = Arc::new(Table::build(&spec, part.build, held)?);
            let input = stream(spilled_schema(&spec, side), part.files[side].read());
            let mut probe = Probe::new(&spec, table, part.build, input, memory);
            if spec.node.order_matters {
                probe.output.schema = keyed_schema(&probe.output.schema);
                probe
                    .output
                    .sources
                    .push(Source::Column(side, spec.sides[side].schema.fields().len()));
            }
            probe.passes.earlier = std::mem::take(&mut self.matched);
            if !reader.is_done() {
                probe.passes.later = Some(VecDeque::new());
                self.current = Some((part, reader));
            }
            self.probe = Some(probe);
            return Ok(true);
        }
    }

    async fn next_of_pass(&mut self) -> Result<Option<RecordBatch>> {
        let Some(probe) = &mut self.probe else {
            return Ok(None);
        };
        let batch = probe.next().await?;
        if batch.is_none() {
            self.end_pass();
        }
        Ok(batch)
    }

    /// Returns the probe row on which the pass failed, if it did.
    fn end_pass(&mut self) -> Option<RecordBatch> {
        let probe = self.probe.take()?;
        self.matched = probe.passes.later.unwrap_or_default();
        probe.failed_row
    }
}

impl Operator for Parts {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            let batch = self.next_of_pass().await?;
            if batch.is_some() || !self.start_pass()? {
                return Ok(batch);
            }
        }
    }
}

/// Reads as much of a build side as fits.
fn load(spec: &Spec, side: usize, reader: &mut SpillReader) -> Result<(Held, Reservation)> {
    let (mut held, memory) = (spec.held(side), spec.node.reservation());
    let mut blocks = 0;
    while let Some(batch) = reader.next_batch()? {
        blocks += 1;
        if !held.push_within(&batch, &memory)? && blocks >= LEAST_BLOCKS {
            break;
        }
    }
    memory.resize(held.bytes);
    Ok((held, memory))
}

fn split(spec: &Spec, part: &Part) -> Result<Vec<Part>> {
    let mut splitter = Splitter::new(spec, part.depth)?;
    for side in [LEFT, RIGHT] {
        let mut reader = part.files[side].read();
        while let Some(batch) = reader.next_batch()? {
            splitter.push(side, batch)?;
        }
    }
    splitter.finish()
}
