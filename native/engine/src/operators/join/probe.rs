//! Streams the probe side past a table.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crate::task::memory::Reservation;
use arrow::array::{BooleanArray, RecordBatch, UInt32Array};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use futures::TryStreamExt;
use halley_kernels::Result;

use super::index::Pairs;
use super::layout::{Layout, Pick};
use super::marks::Marks;
use super::matching::Matching;
use super::spec::{Alone, Spec, other};
use super::table::Table;
use crate::stream::operator::{Batches, Operator};

pub struct Probe {
    spec: Arc<Spec>,
    table: Arc<Table>,
    build: usize,
    input: Option<Batches>,
    matching: Option<Matching>,
    /// How many rows have had their chance to go out alone: of the probe batch, and at the end of
    /// the table.
    passed: usize,
    /// Absent when no build row goes out alone.
    marks: Option<Marks>,
    pub output: Layout,
    pub passes: Passes,
    /// The probe row whose pair raised the error.
    pub failed_row: Option<RecordBatch>,
    _memory: Reservation,
}

/// What carries over when the probe side is read once for each piece of the build side.
#[derive(Default)]
pub struct Passes {
    /// For each probe batch, the rows that matched in the pass before this one.
    pub earlier: VecDeque<BooleanBuffer>,
    /// The same for the next pass, unless this is the last.
    pub later: Option<VecDeque<BooleanBuffer>>,
}

impl Probe {
    pub fn new(
        spec: &Arc<Spec>,
        table: Arc<Table>,
        build: usize,
        input: Batches,
        memory: Reservation,
    ) -> Self {
        Self {
            spec: Arc::clone(spec),
            marks: (spec.alone(build) != Alone::Never).then(|| Marks::new(table.rows.num_rows())),
            table,
            build,
            input: Some(input),
            matching: None,
            passed: 0,
            output: spec.output.clone(),
            passes: Passes::default(),
            failed_row: None,
            _memory: memory,
        }
    }

    fn start(&mut self, batch: RecordBatch) -> Result<Matching> {
        let matched = self
            .passes
            .earlier
            .pop_front()
            .map_or_else(Vec::new, |rows| rows.iter().collect());
        Matching::new(&self.spec, &self.table, self.build, batch, matched)
    }

    fn advance(&mut self, mut matching: Matching) -> Result<Option<RecordBatch>> {
        if let Some(error) = matching.failure.take() {
            self.failed_row = Some(matching.batch.slice(matching.settled(), 1));
            self.pass_on(&matching);
            return Err(error);
        }
        let pairs = matching.step(&self.spec, &self.table, self.marks.as_mut());
        let alone = if self.passes.later.is_some() {
            Alone::Never
        } else {
            self.spec.alone(other(self.build))
        };
        let settled = self.passed..matching.settled();
        let mut output = None;
        if self.spec.has_pairs() {
            self.passed = settled.end;
            let padded = if alone == Alone::Never { 0..0 } else { settled };
            output = Some(self.paired(&matching, pairs, padded)?);
        } else if alone != Alone::Never && (matching.is_done() || matching.is_near_error()) {
            self.passed = settled.end;
            output = Some(
                self.alone(other(self.build), &matching.batch, settled, |row| {
                    matching.matched[row]
                })?,
            );
        }
        if matching.is_done() {
            self.passed = 0;
            self.pass_on(&matching);
        } else {
            self.matching = Some(matching);
        }
        Ok(output)
    }

    fn pass_on(&mut self, matching: &Matching) {
        if let Some(later) = &mut self.passes.later {
            later.push_back(matching.matched.as_slice().into());
        }
    }

    /// The pairs, and in their places among them the `padded` probe rows that have no match.
    fn paired(
        &self,
        matching: &Matching,
        pairs: Pairs,
        padded: Range<usize>,
    ) -> Result<RecordBatch> {
        let mut lone = padded
            .filter(|&row| !matching.matched[row])
            .map(|row| row as u32)
            .peekable();
        let (probe, build) = if lone.peek().is_none() {
            (pairs.probe, UInt32Array::from(pairs.build))
        } else {
            const NO_ROW: u32 = u32::MAX;
            let mut rows: (Vec<u32>, Vec<u32>) = Default::default();
            for (probe, build) in pairs.probe.into_iter().zip(pairs.build) {
                while let Some(row) = lone.next_if(|&row| row < probe) {
                    rows.extend([(row, NO_ROW)]);
                }
                rows.extend([(probe, build)]);
            }
            rows.extend(lone.map(|row| (row, NO_ROW)));
            let (probe, mut build) = rows;
            let valid = BooleanBuffer::collect_bool(build.len(), |i| build[i] != NO_ROW);
            build
                .iter_mut()
                .for_each(|row| *row = if *row == NO_ROW { 0 } else { *row });
            (
                probe,
                UInt32Array::new(build.into(), Some(NullBuffer::new(valid))),
            )
        };
        let rows = probe.len();
        let picks = [
            Pick::Rows(&self.table.rows, build),
            Pick::of(&matching.batch, probe),
        ];
        self.output.assemble(self.build, picks, None, rows)
    }

    /// Those of a side's `rows` that go out alone.
    fn alone(
        &self,
        side: usize,
        batch: &RecordBatch,
        rows: Range<usize>,
        matched: impl Fn(usize) -> bool,
    ) -> Result<RecordBatch> {
        let matched = BooleanBuffer::collect_bool(rows.len(), |i| matched(rows.start + i));
        let batch = batch.slice(rows.start, rows.len());
        let kept: Vec<u32> = match self.spec.alone(side) {
            Alone::Matched => matched.set_indices_u32().collect(),
            Alone::Unmatched => (!&matched).set_indices_u32().collect(),
            Alone::Always => (0..rows.len() as u32).collect(),
            Alone::Never => Vec::new(),
        };
        let count = kept.len();
        let exists = Some(BooleanArray::new(matched, None));
        self.output
            .assemble(side, [Pick::of(&batch, kept), Pick::Nulls], exists, count)
    }
}

impl Operator for Probe {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            let output = if let Some(matching) = self.matching.take() {
                self.spec.node.check_cancelled()?;
                self.advance(matching)?
            } else if let Some(input) = &mut self.input {
                match input.try_next().await? {
                    Some(batch) => self.matching = Some(self.start(batch)?),
                    None => self.input = None,
                }
                None
            } else if let Some(marks) = &self.marks
                && self.passed < self.table.rows.num_rows()
            {
                let rows = self.passed
                    ..self
                        .table
                        .rows
                        .num_rows()
                        .min(self.passed + self.spec.node.most_rows());
                self.passed = rows.end;
                Some(self.alone(self.build, &self.table.rows, rows, |row| {
                    marks.is_marked(row as u32)
                })?)
            } else {
                return Ok(None);
            };
            if let Some(batch) = output.filter(|batch| batch.num_rows() > 0) {
                return Ok(Some(batch));
            }
        }
    }
}
