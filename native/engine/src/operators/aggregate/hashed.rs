//! Aggregates unordered input in a hash table, within the task's memory.

use std::ops::Range;
use std::sync::Arc;

use crate::task::memory::Reservation;
use arrow::array::{ArrayRef, RecordBatch};
use arrow::datatypes::SchemaRef;

use halley_kernels::aggregates::Groups;
use halley_kernels::{Piece, Result, SqlType};

use super::functions::Functions;
use super::grouping::Grouper;
use super::order::{GroupOrder, numbered_schema};
use super::partitions::{Partition, Partitions};
use super::switch::Switch;
use crate::sorting::{self, keys::ascending, radix};
use crate::stream::operator::{Batches, Operator, stream};
use crate::stream::{evaluated::Evaluated, flat::flat};
use crate::task::context::{Node, batch_of};

/// With this few groups, sorting a batch's rows by group lets each sum stay in a register.
const FEW_GROUPS: usize = 16;

/// A table this small is kept even when the pool refuses it: spilling it would gain nothing.
const LEAST_BYTES: usize = 512 << 10;

/// A best-effort stage gives up once it has seen this many rows and kept nine in ten.
const TRIAL_ROWS: usize = 200_000;

pub struct HashAggregate {
    node: Node,
    input: Option<Evaluated>,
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
    /// Absent when the groups may leave in any order, or never spill.
    order: Option<GroupOrder>,
    switch: Option<Switch>,
    reservation: Reservation,
}

impl HashAggregate {
    pub fn new(
        node: Node,
        input: Batches,
        functions: Functions,
        finished: bool,
        best_effort: bool,
        switch: Option<Switch>,
    ) -> Result<Self> {
        Ok(Self {
            input: Some(Evaluated::flat(input, functions.shared.clone())),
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
            order: (node.order_matters && !best_effort).then(GroupOrder::default),
            switch,
            reservation: node.reservation(),
            node,
        })
    }

    /// The groups. If their order matters, this reads all the input to find out what it is.
    pub async fn start(mut self) -> Result<Batches> {
        let schema = Arc::clone(&self.schema);
        if self.order.is_none() {
            return Ok(stream(schema, self));
        }
        while let Some(input) = &mut self.input {
            let piece = input.next().await?;
            self.accept(piece)?;
        }
        let width = schema.fields().len();
        let by = if self.set_aside().is_some() {
            0..self.functions.key_types().len()
        } else if !self.waiting.is_empty() {
            width..width + 1
        } else {
            return Ok(stream(schema, self));
        };
        self.schema = numbered_schema(&schema);
        let (node, groups) = (self.node.clone(), stream(Arc::clone(&self.schema), self));
        let keys = move |batch: &RecordBatch| ascending(&batch.columns()[by.clone()]);
        Ok(sorting::by(&node, schema, groups, keys))
    }

    fn set_aside(&self) -> Option<&RecordBatch> {
        self.switch.as_ref()?.set_aside.as_ref()
    }

    /// Takes the next piece of the input, or its end.
    fn accept(&mut self, piece: Option<Piece>) -> Result<()> {
        match piece {
            Some(piece) => self.absorb(&piece.input, &piece.values),
            None => {
                self.input = None;
                if let Some(early) = self.set_aside().cloned() {
                    self.merge(&early)?;
                }
                self.end_pass()
            }
        }
    }

    fn absorb(&mut self, batch: &RecordBatch, evaluated: &[ArrayRef]) -> Result<()> {
        self.grouper.assign(
            &evaluated[..self.functions.key_types().len()],
            &mut self.ids,
        )?;
        let rows = batch.num_rows();
        match self
            .switch
            .as_mut()
            .and_then(|switch| switch.find(&self.ids))
        {
            None => self.update(batch, evaluated, 0)?,
            Some(row) => {
                let part = |start, length| -> Vec<_> {
                    evaluated
                        .iter()
                        .map(|each| each.slice(start, length))
                        .collect()
                };
                if row > 0 {
                    self.update(&batch.slice(0, row), &part(0, row), 0)?;
                }
                self.switch_to_sorting()?;
                let rest = batch.slice(row, rows - row);
                if let Some(key) = self
                    .switch
                    .as_mut()
                    .and_then(|switch| switch.radix_key.take())
                {
                    self.input = self.input.take().map(|later| {
                        let all = flat(later.into_input(rest), self.node.batch_bytes());
                        Evaluated::flat(
                            radix::as_inserted(&self.node, all, key),
                            self.functions.shared.clone(),
                        )
                    });
                } else {
                    self.update(&rest, &part(row, rows - row), row)?;
                }
            }
        }
        self.node.check_cancelled()?;
        self.rows += rows;

        self.bypassing = self.best_effort && self.reduces_nothing();
        if self.bypassing || !self.fits()? {
            if self.best_effort {
                self.leaving = Some(0);
            } else {
                self.spill()?;
            }
        }
        Ok(())
    }

    /// Adds rows whose groups are in `ids`, from `first` on.
    fn update(&mut self, batch: &RecordBatch, evaluated: &[ArrayRef], first: usize) -> Result<()> {
        let (ids, total) = (&self.ids[first..][..batch.num_rows()], self.grouper.len());
        let mut groups = Groups::Each(ids);
        if total <= FEW_GROUPS && self.functions.len() > 2 {
            self.lists.resize_with(total, Vec::new);
            self.lists.iter_mut().for_each(Vec::clear);
            (0..)
                .zip(ids)
                .for_each(|(row, &id)| self.lists[id as usize].push(row));
            groups = Groups::Lists(&self.lists);
        }
        self.functions.absorb(batch, evaluated, groups, total)
    }

    fn switch_to_sorting(&mut self) -> Result<()> {
        let Some(switch) = &mut self.switch else {
            return Ok(());
        };
        self.functions.resize(self.grouper.len());
        let groups = 0..switch.groups.min(self.grouper.len());
        let mut columns = self.grouper.keys(groups.clone())?;
        self.functions.output(groups.clone(), false, &mut columns)?;
        switch.set_aside = Some(batch_of(
            &self.functions.schema(false),
            columns,
            groups.len(),
        )?);
        self.functions.retain(None);
        Ok(())
    }

    /// Adds keys and buffers that this stage gave out earlier.
    fn merge(&mut self, batch: &RecordBatch) -> Result<()> {
        let (keys, buffers) = batch.columns().split_at(self.functions.key_types().len());
        self.grouper.assign(keys, &mut self.ids)?;
        self.functions
            .merge(buffers, Groups::Each(&self.ids), self.grouper.len())
    }

    fn reduces_nothing(&self) -> bool {
        self.rows >= TRIAL_ROWS
            && self.grouper.len() > self.rows / 10 * 9
            && self.grouper.is_hashed()
            && self.functions.may_skip_grouping()
    }

    /// Makes each row a group of its own.
    fn bypass(&mut self, batch: &RecordBatch, mut evaluated: Vec<ArrayRef>) -> Result<RecordBatch> {
        let rows = batch.num_rows();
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
    fn fits(&mut self) -> Result<bool> {
        if self.grouper.len() <= 1 {
            self.functions.admit_one_group()?;
        }
        let bytes = self.grouper.bytes() + self.functions.bytes();
        if bytes <= LEAST_BYTES || self.grouper.len() <= 1 || self.depth == Partitions::DEEPEST {
            self.reservation.resize(bytes);
            return Ok(true);
        }
        // Ids have 32 bits, and the hash table wants half of its slots free.
        Ok(self.grouper.len() < 1 << 30 && self.reservation.try_resize(bytes).is_ok())
    }

    fn spill(&mut self) -> Result<()> {
        let mut schema = self.functions.schema(false);
        if self.order.is_some() {
            schema = numbered_schema(&schema);
        }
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
            columns.extend(self.order.iter().map(|order| order.numbers(groups.clone())));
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
            self.merge(&batch)?;
            if let Some(order) = &mut self.order {
                order.restore(&batch, &self.ids);
            }
            if !self.fits()? {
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
        let group_bytes =
            (self.grouper.bytes() + self.functions.bytes()) / self.grouper.len().max(1);
        let fitting = self.node.batch_bytes() / (group_bytes + 1) + 1;
        let end = self
            .grouper
            .len()
            .min(start + self.node.context.batch_size.min(fitting));
        (start < end).then_some(start..end)
    }

    fn output(&self, mut columns: Vec<ArrayRef>, groups: Range<usize>) -> Result<RecordBatch> {
        self.functions
            .output(groups.clone(), self.finished, &mut columns)?;
        if columns.len() < self.schema.fields().len() {
            columns.extend(self.order.iter().map(|order| order.numbers(groups.clone())));
        }
        batch_of(&self.schema, columns, groups.len())
    }

    /// As many of the groups as precede the first whose value fails, which a limit may never reach.
    fn output_before_failure(&self, mut groups: Range<usize>) -> Result<RecordBatch> {
        loop {
            match self.output(self.grouper.keys(groups.clone())?, groups.clone()) {
                Err(_) if groups.len() > 1 => groups.end -= groups.len() / 2,
                output => return output,
            }
        }
    }

    fn clear(&mut self) -> Result<()> {
        self.functions.retain(None);
        self.rows = 0;
        if let Some(order) = &mut self.order {
            order.clear(self.grouper.len());
        }
        self.reservation.free();
        self.grouper.clear()
    }
}

impl Operator for HashAggregate {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some(start) = self.leaving.take() {
                if let Some(groups) = self.slice_from(start) {
                    let output = self.output_before_failure(groups)?;
                    self.leaving = Some(start + output.num_rows());
                    return Ok(Some(output));
                }
                self.clear()?;
            }
            if let Some(input) = &mut self.input {
                match input.next().await? {
                    Some(piece) if self.bypassing => {
                        return self.bypass(&piece.input, piece.values).map(Some);
                    }
                    piece => self.accept(piece)?,
                }
            } else if let Some(partition) = self.waiting.pop() {
                self.restore(partition)?;
            } else {
                return Ok(None);
            }
        }
    }
}
