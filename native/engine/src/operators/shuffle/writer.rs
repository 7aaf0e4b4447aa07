//! Splits its input into partitions and yields their blocks, for Spark's shuffle writer to store.
//!
//! It never spills: when memory is refused it hands over smaller blocks.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::task::memory::Reservation;
use arrow::array::{ArrayRef, Int32Array, Int64Array, LargeBinaryArray, RecordBatch};
use arrow::buffer::OffsetBuffer;
use arrow::datatypes::{DataType, Field, Schema};
use futures::TryStreamExt;
use halley_kernels::Result;
use halley_kernels::unsafe_row::Fields;
use halley_wire as wire;
use halley_wire::block_writer::{Partitioning, RoundRobin};

use super::checksum::row_hashes;
use super::dealing;
use super::partitioner::Partitioner;
use super::spark_rows::Sampler;
use crate::blocks::encode::{BlockBuilder, Source};
use crate::spill::{Held, batch_bytes};
use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

/// Blocks go to the JVM in groups of about this size.
const HANDOVER_BYTES: usize = 256 << 10;

pub fn build(mut node: Node, wire: &wire::BlockWriter, children: Vec<Batches>) -> Result<Batches> {
    let partitioner = Partitioner::new(&node, wire)?;
    // The blocks are only ever read by the JVM, so they take its layout at once.
    let types = [
        DataType::Int32,
        DataType::Int32,
        DataType::Int64,
        DataType::Int64,
        DataType::LargeBinary,
        DataType::LargeBinary,
    ];
    let fields = types
        .into_iter()
        .enumerate()
        .map(|(i, each)| Field::new(i.to_string(), each, true));
    node.schema = Arc::new(Schema::new(fields.collect::<Vec<_>>()));
    let sorted = wire.partitioning == Some(Partitioning::RoundRobin(RoundRobin { sorted: true }));
    let sampler = wire.samples.then(Sampler::default);
    let checksums = wire.checksums;
    node.operator(children, move |node, [mut input]| {
        if sorted {
            input = dealing::sorted(&node, input);
        }
        let (schema, partitions) = (input.schema(), partitioner.partitions());
        let overhead = BlockBuilder::overhead(&schema);
        let is_crowded = partitions * overhead > node.context.memory_share / 16 && partitions > 1;
        Ok(Writer {
            waiting: is_crowded.then(|| Held::new(schema, size_of::<u64>())),
            open: (0..if is_crowded { 1 } else { partitions })
                .map(|_| None)
                .collect(),
            closed: VecDeque::new(),
            held: 0,
            overhead,
            sampler,
            checksums,
            memory: node.reservation(),
            input: Some(input),
            partitioner,
            node,
        })
    })
}

struct Open {
    partition: usize,
    columns: BlockBuilder,
    /// The size of its rows in Spark's form.
    row_bytes: usize,
    checksum: u64,
}

struct Closed {
    partition: usize,
    rows: usize,
    row_bytes: usize,
    checksum: u64,
    bytes: Vec<u8>,
}

struct Writer {
    node: Node,
    input: Option<Batches>,
    partitioner: Partitioner,
    /// Where a builder for each partition would crowd out the rows, those wait here instead. One
    /// builder then makes all their blocks.
    waiting: Option<Held>,
    open: Vec<Option<Open>>,
    closed: VecDeque<Closed>,
    sampler: Option<Sampler>,
    checksums: bool,
    /// The memory of the open blocks, and that of one without rows.
    held: usize,
    overhead: usize,
    memory: Reservation,
}

impl Operator for Writer {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        while self.closed.is_empty() {
            let Some(input) = &mut self.input else {
                return Ok(None);
            };
            match input.try_next().await? {
                Some(batch) => self.accept(&batch)?,
                None => {
                    self.input = None;
                    self.close_all()?;
                }
            }
        }
        self.hand_over().map(Some)
    }
}

impl Writer {
    fn accept(&mut self, batch: &RecordBatch) -> Result<()> {
        let bytes = match &mut self.waiting {
            // The rows and their blocks will exist side by side.
            Some(waiting) => waiting.push(batch).map(|_| 2 * waiting.bytes)?,
            None => self.append(batch).map(|()| self.held)?,
        };
        if self.memory.try_resize(bytes).is_err() {
            self.close_all()?;
        }
        Ok(())
    }

    fn append(&mut self, batch: &RecordBatch) -> Result<()> {
        let sources: Vec<_> = batch.columns().iter().map(Source::of).collect();
        let spark_rows = Fields::new(batch.columns(), &self.node.child_types[0]);
        let (most_rows, most_bytes) = (self.node.context.batch_size, self.node.batch_bytes() / 2);
        let row_bytes = batch_bytes(batch) / batch.num_rows().max(1) + 1;
        let is_crowded = self.waiting.is_some();
        let hashes = self
            .checksums
            .then(|| row_hashes(batch, &self.node.child_types[0]));
        for (partition, rows) in self.partitioner.split(batch)?.iter() {
            let slot = if is_crowded { 0 } else { partition };
            let mut runs = rows
                .chunks(most_rows.min(most_bytes / row_bytes + 1))
                .peekable();
            while let Some(run) = runs.next() {
                let block = self.open[slot].get_or_insert_with(|| {
                    self.held += self.overhead;
                    Open {
                        partition,
                        columns: BlockBuilder::new(batch.schema_ref()),
                        row_bytes: 0,
                        checksum: 0,
                    }
                });
                block.partition = partition;
                block.row_bytes += spark_rows.size(run);
                if let Some(hashes) = &hashes {
                    let hashes = run.iter().map(|&row| hashes[row as usize]);
                    block.checksum = hashes.fold(block.checksum, u64::wrapping_add);
                }
                self.held -= capacity(&block.columns);
                block.columns.append(&sources, run);
                self.held += capacity(&block.columns);
                let is_full = block.columns.rows >= most_rows.div_ceil(2)
                    || block.columns.bytes >= most_bytes;
                if is_full || is_crowded && runs.peek().is_none() {
                    self.close(slot, is_crowded);
                }
            }
        }
        Ok(())
    }

    fn close(&mut self, slot: usize, keeps_builder: bool) {
        if let Some(block) = &mut self.open[slot]
            && block.columns.rows > 0
        {
            self.held -= capacity(&block.columns);
            let (rows, mut bytes) = (block.columns.rows, Vec::new());
            block.columns.write(&mut bytes);
            bytes.shrink_to_fit();
            let row_bytes = std::mem::take(&mut block.row_bytes);
            self.closed.push_back(Closed {
                partition: block.partition,
                rows,
                row_bytes,
                checksum: std::mem::take(&mut block.checksum),
                bytes,
            });
        }
        if !keeps_builder && self.open[slot].take().is_some() {
            self.held -= self.overhead;
        }
    }

    fn close_all(&mut self) -> Result<()> {
        if let Some(rows) = self.waiting.as_mut().map(Held::take).transpose()? {
            self.append(&rows)?;
        }
        (0..self.open.len()).for_each(|slot| self.close(slot, false));
        Ok(())
    }

    fn hand_over(&mut self) -> Result<RecordBatch> {
        let (mut partitions, mut rows, mut row_bytes) = (Vec::new(), Vec::new(), Vec::new());
        let mut checksums = Vec::new();
        let (mut blocks, mut samples) = (Binaries::default(), Binaries::default());
        while blocks.bytes.len() < HANDOVER_BYTES
            && let Some(block) = self.closed.pop_front()
        {
            partitions.push(block.partition as i32);
            rows.push(block.rows as i32);
            row_bytes.push(block.row_bytes as i64);
            checksums.push(block.checksum.cast_signed());
            if let Some(sampler) = &mut self.sampler {
                let types = &self.node.child_types[0];
                sampler.sample(&block.bytes, block.row_bytes, types, &mut samples.bytes)?;
            }
            blocks.bytes.extend(block.bytes);
            blocks.end_value();
            samples.end_value();
        }
        if self.closed.is_empty()
            && self.held == 0
            && self
                .waiting
                .as_ref()
                .is_none_or(|waiting| waiting.rows == 0)
        {
            self.memory.free();
        }
        let count = rows.len();
        let columns: Vec<ArrayRef> = vec![
            Arc::new(Int32Array::from(partitions)),
            Arc::new(Int32Array::from(rows)),
            Arc::new(Int64Array::from(row_bytes)),
            Arc::new(Int64Array::from(checksums)),
            blocks.finish()?,
            samples.finish()?,
        ];
        self.node.batch(columns, count)
    }
}

/// Buffers grow by doubling, so they are two thirds full on average.
fn capacity(block: &BlockBuilder) -> usize {
    block.bytes / 2 * 3
}

/// A column whose values are written straight into its buffer.
#[derive(Default)]
struct Binaries {
    bytes: Vec<u8>,
    ends: Vec<i64>,
}

impl Binaries {
    fn end_value(&mut self) {
        self.ends.push(self.bytes.len() as i64);
    }

    fn finish(mut self) -> Result<ArrayRef> {
        self.ends.insert(0, 0);
        let offsets = OffsetBuffer::new(self.ends.into());
        Ok(Arc::new(LargeBinaryArray::try_new(
            offsets,
            self.bytes.into(),
            None,
        )?))
    }
}
