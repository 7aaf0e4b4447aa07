//! Splits its input into partitions and yields their blocks, for Spark's shuffle writer to store.
//!
//! It never spills: when memory is refused it hands over smaller blocks.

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

use super::partitioner::Partitioner;
use super::spark_rows::{Sampler, dealing_keys};
use crate::blocks::encode::{BlockBuilder, Source};
use crate::sorting;
use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

/// A block is closed once it holds this much.
pub const BLOCK_BYTES: usize = 4 << 20;

/// Wide rows are appended in runs of about this size, so that no block outgrows a Java array.
const RUN_BYTES: usize = 64 << 20;

/// Blocks go to the JVM in groups of about this size.
const HANDOVER_BYTES: usize = 256 << 10;

pub fn build(mut node: Node, wire: &wire::BlockWriter, children: Vec<Batches>) -> Result<Batches> {
    let partitioner = Partitioner::new(&node, wire)?;
    // The blocks are only ever read by the JVM, so they take its layout at once.
    let types = [
        DataType::Int32,
        DataType::Int32,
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
    node.operator(children, move |node, [mut input]| {
        if sorted {
            let types = node.child_types[0].clone();
            let keys = move |batch: &RecordBatch| Ok(dealing_keys(batch, &types));
            input = sorting::by(&node, input.schema(), input, keys);
        }
        Ok(Writer {
            open: (0..partitioner.partitions()).map(|_| None).collect(),
            closed: Vec::new(),
            held: 0,
            sampler,
            memory: node.reservation(),
            input: Some(input),
            partitioner,
            node,
        })
    })
}

struct Block {
    partition: usize,
    columns: BlockBuilder,
    /// The size of its rows in Spark's form.
    row_bytes: usize,
}

struct Writer {
    node: Node,
    input: Option<Batches>,
    partitioner: Partitioner,
    open: Vec<Option<Block>>,
    closed: Vec<Block>,
    sampler: Option<Sampler>,
    /// The bytes in the open blocks.
    held: usize,
    memory: Reservation,
}

impl Operator for Writer {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        while self.closed.is_empty() {
            let Some(input) = &mut self.input else {
                return Ok(None);
            };
            match input.try_next().await? {
                Some(batch) => self.append(&batch)?,
                None => {
                    self.input = None;
                    self.close_all();
                }
            }
        }
        self.hand_over().map(Some)
    }
}

impl Writer {
    fn append(&mut self, batch: &RecordBatch) -> Result<()> {
        let schema = batch.schema();
        let sources: Vec<_> = batch.columns().iter().map(Source::of).collect();
        let spark_rows = Fields::new(batch.columns(), &self.node.child_types[0]);
        let groups = self.partitioner.split(batch)?;
        let runs = (sources.iter().map(Source::variable_bytes).sum::<usize>() / RUN_BYTES) + 1;
        let run_rows = batch.num_rows().div_ceil(runs).max(1);
        let batch_size = self.node.context.batch_size;
        for (partition, rows) in groups.iter() {
            for run in rows.chunks(run_rows.min(batch_size)) {
                let Block {
                    columns: block,
                    row_bytes,
                    ..
                } = self.open[partition].get_or_insert_with(|| Block {
                    partition,
                    columns: BlockBuilder::new(&schema),
                    row_bytes: 0,
                });
                *row_bytes += spark_rows.size(run);
                self.held -= block.bytes;
                block.append(&sources, run);
                self.held += block.bytes;
                if block.rows >= batch_size.div_ceil(2) || block.bytes >= BLOCK_BYTES {
                    self.close(partition);
                }
            }
        }
        // Buffers grow by doubling, so they are three quarters full on average.
        if self.memory.try_resize(self.held / 3 * 4).is_err() {
            self.close_all();
            self.memory.free();
        }
        Ok(())
    }

    fn close(&mut self, partition: usize) {
        if let Some(block) = self.open[partition].take() {
            self.held -= block.columns.bytes;
            self.closed.push(block);
        }
    }

    fn close_all(&mut self) {
        (0..self.open.len()).for_each(|partition| self.close(partition));
    }

    fn hand_over(&mut self) -> Result<RecordBatch> {
        let (mut partitions, mut rows, mut row_bytes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut blocks, mut samples) = (Binaries::default(), Binaries::default());
        let mut size = 0;
        let fits = |block: &&Block| {
            let first_or_small = size < HANDOVER_BYTES;
            size += block.columns.bytes;
            first_or_small
        };
        let count = self.closed.iter().take_while(fits).count();
        for block in self.closed.drain(..count) {
            partitions.push(block.partition as i32);
            rows.push(block.columns.rows as i32);
            row_bytes.push(block.row_bytes as i64);
            let start = blocks.bytes.len();
            block.columns.write(&mut blocks.bytes);
            if let Some(sampler) = &mut self.sampler {
                let types = &self.node.child_types[0];
                sampler.sample(
                    &blocks.bytes[start..],
                    block.row_bytes,
                    types,
                    &mut samples.bytes,
                )?;
            }
            blocks.end_value();
            samples.end_value();
        }
        let columns: Vec<ArrayRef> = vec![
            Arc::new(Int32Array::from(partitions)),
            Arc::new(Int32Array::from(rows)),
            Arc::new(Int64Array::from(row_bytes)),
            blocks.finish()?,
            samples.finish()?,
        ];
        self.node.batch(columns, count)
    }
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
