//! Aggregates input whose groups are contiguous: it is sorted by the keys, or there are none.
//!
//! The groups before one that fails go out first, since a limit or a join may read no further.

use crate::task::memory::Reservation;
use arrow::array::{ArrayRef, RecordBatch, UInt32Array};
use arrow::compute::take_arrays;
use arrow::datatypes::SchemaRef;
use halley_kernels::aggregates::{Groups, Run};
use halley_kernels::{Error, Piece, Program, Result};
use std::sync::Arc;

use super::functions::Functions;
use crate::sorting::boundaries::Boundaries;
use crate::stream::evaluated::Evaluated;
use crate::stream::operator::{Batches, Operator};
use crate::task::context::{Node, batch_of};

pub struct SortedAggregate {
    node: Node,
    input: Evaluated,
    functions: Functions,
    keys: Program,
    /// The error of the first row after the open group.
    failure: Option<Error>,
    finished: bool,
    schema: SchemaRef,
    boundaries: Boundaries,
    /// The key of the group that the next batch may continue. Its state is group 0.
    open: Option<Vec<ArrayRef>>,
    /// The groups that follow the open one, from the last to the first.
    waiting: Vec<Fresh>,
    reservation: Reservation,
}

/// Groups that start in one batch.
struct Fresh {
    piece: Arc<Piece>,
    /// The first row of each group, and then the end of the last.
    bounds: Vec<usize>,
}

impl SortedAggregate {
    pub fn new(
        node: &Node,
        input: Batches,
        mut functions: Functions,
        keys: Program,
        finished: bool,
    ) -> Self {
        // Without keys there is one group, even of no rows.
        let open = functions.key_types().is_empty().then(Vec::new);
        functions.resize(usize::from(open.is_some()));
        let (schema, reservation) = (functions.schema(finished), node.reservation());
        Self {
            node: node.clone(),
            input: Evaluated::flat(input, functions.shared.clone()),
            functions,
            keys,
            failure: None,
            finished,
            schema,
            boundaries: Boundaries::default(),
            open,
            waiting: Vec::new(),
            reservation,
        }
    }

    /// Adds the rows that continue the open group, and lets the others wait.
    fn accept(&mut self, piece: Piece) -> Result<()> {
        self.node.check_cancelled()?;
        let (keys, rows) = (
            &piece.values[..self.functions.key_types().len()],
            piece.input.num_rows(),
        );
        let mut bounds = Vec::new();
        if !keys.is_empty() {
            bounds.extend(self.boundaries.starts(keys, rows)?.set_indices());
        }
        bounds.push(rows);
        if bounds[0] > 0 {
            self.absorb(&piece, &[0, bounds[0]])?;
            self.functions.admit_one_group()?;
        }
        if bounds.len() > 1 {
            self.waiting.push(Fresh {
                piece: Arc::new(piece),
                bounds,
            });
        }
        Ok(())
    }

    /// Adds the rows between each two bounds to one group, from group 0 on. Returns their keys.
    fn absorb(&mut self, piece: &Piece, bounds: &[usize]) -> Result<Vec<ArrayRef>> {
        let first = bounds[0];
        let batch = piece.input.slice(first, bounds[bounds.len() - 1] - first);
        let runs = bounds.windows(2).enumerate();
        let runs: Vec<_> = runs
            .map(|(group, ends)| Run::new(group, ends[0] - first..ends[1] - first))
            .collect();
        let evaluated: Vec<_> = piece
            .values
            .iter()
            .map(|each| each.slice(first, batch.num_rows()))
            .collect();
        self.functions
            .absorb(&batch, &evaluated, Groups::Runs(&runs), runs.len())?;
        // One group's state cannot be spilled.
        self.reservation.resize(self.functions.bytes());
        let starts = UInt32Array::from_iter_values(runs.iter().map(|run| run.rows.start as u32));
        Ok(take_arrays(
            &evaluated[..self.functions.key_types().len()],
            &starts,
            None,
        )?)
    }

    /// Returns all of the groups but the last, which stays open.
    fn start(&mut self, fresh: &Fresh) -> Result<RecordBatch> {
        self.functions.retain(None);
        let keys = self.absorb(&fresh.piece, &fresh.bounds)?;
        let complete = fresh.bounds.len() - 2;
        let part = |start, length| keys.iter().map(|key| key.slice(start, length)).collect();
        let output = match complete {
            0 => RecordBatch::new_empty(self.schema.clone()),
            _ => self.output(part(0, complete), complete)?,
        };
        self.open = Some(part(complete, 1));
        self.functions.retain(Some(complete));
        Ok(output)
    }

    fn failed_in_next_group(&mut self) -> bool {
        let keys = self
            .input
            .failed_row()
            .and_then(|row| self.keys.evaluate(&row).ok());
        keys.filter(|keys| !keys.is_empty()).is_some_and(|keys| {
            self.boundaries
                .starts(&keys, 1)
                .is_ok_and(|starts| starts.value(0))
        })
    }

    fn close(&mut self) -> Result<Option<RecordBatch>> {
        self.open
            .take()
            .map(|keys| self.output(keys, 1))
            .transpose()
    }

    fn output(&self, mut columns: Vec<ArrayRef>, groups: usize) -> Result<RecordBatch> {
        self.functions
            .output(0..groups, self.finished, &mut columns)?;
        batch_of(&self.schema, columns, groups)
    }
}

impl Operator for SortedAggregate {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if self.open.is_some() && !self.waiting.is_empty() {
                return self.close();
            }
            let Some(fresh) = self.waiting.pop() else {
                if let Some(error) = self.failure.take() {
                    return Err(error);
                }
                match self.input.next().await {
                    Ok(Some(piece)) => self.accept(piece)?,
                    Ok(None) => return self.close(),
                    Err(error) if self.open.is_some() && self.failed_in_next_group() => {
                        self.failure = Some(error);
                        return self.close();
                    }
                    Err(error) => return Err(error),
                }
                continue;
            };
            match self.start(&fresh) {
                Ok(output) if output.num_rows() == 0 => {}
                Err(_) if fresh.bounds.len() > 2 => {
                    let middle = fresh.bounds.len() / 2;
                    let halves = [&fresh.bounds[middle..], &fresh.bounds[..=middle]];
                    self.waiting.extend(halves.map(|bounds| Fresh {
                        piece: Arc::clone(&fresh.piece),
                        bounds: bounds.to_vec(),
                    }));
                }
                output => return output.map(Some),
            }
        }
    }
}
