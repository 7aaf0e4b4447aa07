//! Gives several projections of each row, for grouping sets and distinct aggregates.

use arrow::array::RecordBatch;
use futures::TryStreamExt;
use halley_kernels::{Pieces, Program, Result};
use halley_wire as wire;

use super::in_turn::by_row;
use crate::stream::flat::{after, flat};
use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build(node: Node, wire: &wire::Expand, children: Vec<Batches>) -> Result<Batches> {
    let programs = wire
        .projections
        .iter()
        .map(|projection| node.compile(&projection.columns));
    let programs = programs.collect::<Result<Vec<_>>>()?;
    if !node.order_matters {
        return node.operator(children, |node, [input]| {
            Ok(ByBatch {
                node,
                input,
                programs,
                current: None,
                pieces: None,
            })
        });
    }
    node.operator(children, move |node, [input]| {
        let input = flat(input, node.batch_bytes() / programs.len().max(1));
        Ok(ByRow {
            node,
            input,
            programs,
            rest: None,
        })
    })
}

struct ByRow {
    node: Node,
    input: Batches,
    programs: Vec<Program>,
    rest: Option<RecordBatch>,
}

impl Operator for ByRow {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        let batch = match self.rest.take() {
            Some(rest) => rest,
            None => match self.input.try_next().await? {
                Some(batch) => batch,
                None => return Ok(None),
            },
        };
        // Each projection gives the rows that all before it gave, or fewer. One that is not
        // deterministic may not see a row twice, so then none may give fewer.
        let may_split = self.programs.iter().all(Program::is_deterministic);
        let (mut rows, mut projections) = (batch.num_rows(), Vec::new());
        for program in &self.programs {
            let piece = may_split.then(|| program.pieces(batch.slice(0, rows))?.next_flat());
            match piece.transpose()?.flatten() {
                Some(piece) => {
                    rows = piece.input.num_rows();
                    projections.push(piece.values);
                }
                None => projections.push(program.evaluate(&batch)?),
            }
        }
        self.rest = after(&batch, rows);
        by_row(&self.node, &projections, rows).map(Some)
    }
}

/// One projection of a whole batch at a time, which copies nothing.
struct ByBatch {
    node: Node,
    input: Batches,
    programs: Vec<Program>,
    /// An input batch, and its next projection.
    current: Option<(RecordBatch, usize)>,
    pieces: Option<Pieces>,
}

impl Operator for ByBatch {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some(pieces) = &mut self.pieces
                && let Some(piece) = pieces.next_shared()?
            {
                return self
                    .node
                    .batch(piece.values, piece.input.num_rows())
                    .map(Some);
            }
            if let Some((batch, next)) = &mut self.current
                && let Some(program) = self.programs.get(*next)
            {
                *next += 1;
                self.pieces = Some(program.pieces(batch.clone())?);
                continue;
            }
            match self.input.try_next().await? {
                Some(batch) => self.current = Some((batch, 0)),
                None => return Ok(None),
            }
        }
    }
}
