//! Aggregates unordered input in a hash table, within the task's memory.

use std::ops::Range;

use arrow::array::{ArrayRef, RecordBatch};
use arrow::datatypes::SchemaRef;
use datafusion_execution::memory_pool::MemoryReservation;
use futures::TryStreamExt;
use halley_kernels::aggregates::Groups;
use halley_kernels::{Result, SqlType};

use super::functions::Functions;
use super::grouping::Grouper;
use super::partitions::{Partition, Partitions};
use crate::context::{Node, batch_of};
use crate::operator::{Batches, Operator};

/// With this few groups, sorting a batch's rows by group lets each sum stay in a register.
const FEW_GROUPS: usize = 16;

/// A table this small is kept even when the pool refuses it: spilling it would gain nothing.
const LEAST_BYTES: usize = 512 << 10;

/// A best-effort stage gives up once it has seen this many rows and kept nine in ten.
const TRIAL_ROWS: usize = 200_000;

pub struct HashAggregate {
    node: Node,
    input: Option<Batches>,
    functions: Functions,
    finished: bool,
    best_effort: bool,
    schema: SchemaRef,
    grouper: Grouper,
    ids: Vec<u32>,
    lists: Vec<Vec<u32>>,
    /// The input rows that are in the table.
    rows: usize,
    bypassing: bool,
    /// The first group that has yet to leave, while the table is being emptied.
    leaving: Option<usize>,
    /// Where the present pass spills, and how often its groups have been split before.
    spilled: Option<Partitions>,
    depth: u32,
    waiting: Vec<Partition>,
    reservation: MemoryReservation,
}

impl HashAggregate {
    pub fn new(
        node: Node,
        input: Batches,
        functions: Functions,
        finished: bool,
        best_effort: bool,
    ) -> Result<Self> {
        Ok(Self {
            input: Some(input),
            finished,
            best_effort,
            schema: functions.schema(finished),
            grouper: Grouper::new(functions.key_types().iter().map(SqlType::arrow).collect())?,
            functions,
            ids: Vec::new(),
            lists: Vec::new(),
            rows: 0,
            bypassing: false,
            leaving: None,
            spilled: None,
            depth: 0,
            waiting: Vec::new(),
            reservation: node.reservation(),
            node,
        })
    }

    fn absorb(&mut self, batch: &RecordBatch) -> Result<()> {
        let evaluated = self.functions.evaluate(batch)?;
        self.grouper.assign(
            &evaluated[..self.functions.key_types().len()],
            &mut self.ids,
        )?;
        let total = self.grouper.len();
        let mut groups = Groups::Each(&self.ids);
        if total <= FEW_GROUPS && self.functions.len() > 2 {
            self.lists.resize_with(total, Vec::new);
            self.lists.iter_mut().for_each(Vec::clear);
            (0..)
                .zip(&self.ids)
                .for_each(|(row, &id)| self.lists[id as usize].push(row));
            groups = Groups::Lists(&self.lists);
        }
        self.functions.absorb(batch, &evaluated, groups, total)?;
        self.rows += batch.num_rows();

        self.bypassing = self.best_effort && self.reduces_nothing();
        if self.bypassing || !self.fits() {
            if self.best_effort {
                self.leaving = Some(0);
            } else {
                self.spill()?;
            }
        }
        Ok(())
    }

    fn reduces_nothing(&self) -> bool {
        self.rows >= TRIAL_ROWS
            && self.grouper.len() > self.rows / 10 * 9
            && self.grouper.is_hashed()
            && self.functions.are_small()
    }

    /// Makes each row a group of its own.
    fn bypass(&mut self, batch: &RecordBatch) -> Result<RecordBatch> {
        let rows = batch.num_rows();
        let mut evaluated = self.functions.evaluate(batch)?;
        self.ids.clear();
        self.ids.extend(0..rows as u32);
        self.functions
            .absorb(batch, &evaluated, Groups::Each(&self.ids), rows)?;
        evaluated.truncate(self.functions.key_types().len());
        let output = self.output(evaluated, 0..rows);
        self.functions.retain(None);
        output
    }

    /// Whether the table may stay in memory.
    fn fits(&mut self) -> bool {
        let bytes = self.grouper.bytes() + self.functions.bytes();
        if bytes <= LEAST_BYTES || self.grouper.len() <= 1 || self.depth == Partitions::DEEPEST {
            self.reservation.resize(bytes);
            return true;
        }
        // Ids have 32 bits, and the hash table wants half of its slots free.
        self.grouper.len() < 1 << 30 && self.reservation.try_resize(bytes).is_ok()
    }

    fn spill(&mut self) -> Result<()> {
        let schema = self.functions.schema(false);
        let mut partitions = match self.spilled.take() {
            Some(partitions) => partitions,
            None => Partitions::new(&self.node, &schema, self.depth)?,
        };
        let mut start = 0;
        while let Some(groups) = self.slice_from(start) {
            start = groups.end;
            let mut columns = self.grouper.keys(groups.clone())?;
            let keys = columns.len();
            self.functions.output(groups.clone(), false, &mut columns)?;
            partitions.write(&batch_of(&schema, columns, groups.len())?, keys)?;
        }
        self.spilled = Some(partitions);
        self.clear()
    }

    /// Merges the buffers of one spilled partition, and splits it again if it is too large.
    fn restore(&mut self, partition: Partition) -> Result<()> {
        self.depth = partition.depth;
        let mut reader = partition.file.read();
        while let Some(batch) = reader.next_batch()? {
            let (keys, buffers) = batch.columns().split_at(self.functions.key_types().len());
            self.grouper.assign(keys, &mut self.ids)?;
            self.functions
                .merge(buffers, Groups::Each(&self.ids), self.grouper.len())?;
            if !self.fits() {
                self.spill()?;
            }
        }
        self.end_pass()
    }

    fn end_pass(&mut self) -> Result<()> {
        if self.spilled.is_some() {
            self.spill()?;
        }
        match self.spilled.take() {
            Some(partitions) => self.waiting.extend(partitions.finish()?),
            None => self.leaving = Some(0),
        }
        Ok(())
    }

    fn slice_from(&self, start: usize) -> Option<Range<usize>> {
        let end = self.grouper.len().min(start + self.node.context.batch_size);
        (start < end).then_some(start..end)
    }

    fn output(&self, mut columns: Vec<ArrayRef>, groups: Range<usize>) -> Result<RecordBatch> {
        self.functions
            .output(groups.clone(), self.finished, &mut columns)?;
        batch_of(&self.schema, columns, groups.len())
    }

    fn clear(&mut self) -> Result<()> {
        self.functions.retain(None);
        self.rows = 0;
        self.reservation.free();
        self.grouper.clear()
    }
}

impl Operator for HashAggregate {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some(start) = self.leaving.take() {
                if let Some(groups) = self.slice_from(start) {
                    self.leaving = Some(groups.end);
                    return self
                        .output(self.grouper.keys(groups.clone())?, groups)
                        .map(Some);
                }
                self.clear()?;
            }
            if let Some(input) = &mut self.input {
                match input.try_next().await? {
                    Some(batch) if batch.num_rows() == 0 => {}
                    Some(batch) if self.bypassing => return self.bypass(&batch).map(Some),
                    Some(batch) => self.absorb(&batch)?,
                    None => {
                        self.input = None;
                        self.end_pass()?;
                    }
                }
            } else if let Some(partition) = self.waiting.pop() {
                self.restore(partition)?;
            } else {
                return Ok(None);
            }
        }
    }
}
