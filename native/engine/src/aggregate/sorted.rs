//! Aggregates input whose groups are contiguous: it is sorted by the keys, or there are none.

use arrow::array::{ArrayRef, RecordBatch, UInt32Array};
use arrow::compute::{concat, take};
use arrow::datatypes::SchemaRef;
use datafusion_execution::memory_pool::MemoryReservation;
use futures::TryStreamExt;
use halley_kernels::Result;
use halley_kernels::aggregates::{Groups, Run};

use super::functions::Functions;
use crate::context::{Node, batch_of};
use crate::operator::{Batches, Operator};
use crate::window::Boundaries;

pub struct SortedAggregate {
    input: Batches,
    functions: Functions,
    finished: bool,
    schema: SchemaRef,
    boundaries: Boundaries,
    /// The key of the group that the next batch may continue. Its state is group 0.
    open: Option<Vec<ArrayRef>>,
    reservation: MemoryReservation,
}

impl SortedAggregate {
    pub fn new(node: &Node, input: Batches, mut functions: Functions, finished: bool) -> Self {
        // Without keys there is one group, even of no rows.
        let open = functions.key_types().is_empty().then(Vec::new);
        functions.resize(usize::from(open.is_some()));
        let (schema, reservation) = (functions.schema(finished), node.reservation());
        Self {
            input,
            functions,
            finished,
            schema,
            boundaries: Boundaries::default(),
            open,
            reservation,
        }
    }

    /// Returns the groups that the batch completes.
    fn absorb(&mut self, batch: &RecordBatch) -> Result<Option<RecordBatch>> {
        let evaluated = self.functions.evaluate(batch)?;
        let keys = &evaluated[..self.functions.key_types().len()];
        let mut starts = Vec::new();
        if !keys.is_empty() {
            starts.extend(
                self.boundaries
                    .starts(keys, batch.num_rows())?
                    .set_indices(),
            );
        }
        let carried = self.open.is_some().then_some(0);
        let ends = starts
            .iter()
            .copied()
            .skip(usize::from(carried.is_none()))
            .chain([batch.num_rows()]);
        let extents = carried.into_iter().chain(starts.iter().copied()).zip(ends);
        let runs: Vec<_> = extents
            .enumerate()
            .map(|(group, (start, end))| Run::new(group, start..end))
            .collect();
        self.functions
            .absorb(batch, &evaluated, Groups::Runs(&runs), runs.len())?;
        // One group's state cannot be spilled.
        self.reservation.resize(self.functions.bytes());
        if starts.is_empty() {
            return Ok(None);
        }

        let starts = UInt32Array::from_iter_values(starts.into_iter().map(|row| row as u32));
        let complete = runs.len() - 1;
        let (mut closed, mut open) = (Vec::new(), Vec::new());
        for (column, key) in keys.iter().enumerate() {
            let fresh = take(key, &starts, None)?;
            open.push(fresh.slice(fresh.len() - 1, 1));
            let fresh = fresh.slice(0, fresh.len() - 1);
            closed.push(match &self.open {
                Some(carried) => concat(&[&carried[column], &fresh])?,
                None => fresh,
            });
        }
        self.open = Some(open);
        let output = (complete > 0)
            .then(|| self.output(closed, complete))
            .transpose();
        self.functions.retain(Some(complete));
        output
    }

    fn output(&self, mut columns: Vec<ArrayRef>, groups: usize) -> Result<RecordBatch> {
        self.functions
            .output(0..groups, self.finished, &mut columns)?;
        batch_of(&self.schema, columns, groups)
    }
}

impl Operator for SortedAggregate {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        while let Some(batch) = self.input.try_next().await? {
            if batch.num_rows() > 0
                && let Some(output) = self.absorb(&batch)?
            {
                return Ok(Some(output));
            }
        }
        self.open
            .take()
            .map(|keys| self.output(keys, 1))
            .transpose()
    }
}
