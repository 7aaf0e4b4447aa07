//! Gives several projections of each row, for grouping sets and distinct aggregates.

use arrow::array::{Array, RecordBatch};
use arrow::compute::interleave;
use futures::TryStreamExt;
use halley_kernels::{Program, Result};
use halley_wire as wire;

use crate::stream::operator::{Batches, Operator};
use crate::stream::transform::Transform;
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
            })
        });
    }
    let repeatable = programs.iter().all(Program::is_deterministic);
    node.operator(children, move |node, [input]| {
        Ok(Transform::new(input, repeatable, move |batch: &_| {
            by_row(&node, &programs, batch)
        }))
    })
}

/// Spark's order: every projection of one row, then of the next.
fn by_row(node: &Node, programs: &[Program], batch: &RecordBatch) -> Result<RecordBatch> {
    let projections = programs.iter().map(|program| program.evaluate(batch));
    let projections = projections.collect::<Result<Vec<_>>>()?;
    let order: Vec<_> = (0..batch.num_rows())
        .flat_map(|row| (0..projections.len()).map(move |projection| (projection, row)))
        .collect();
    let columns = (0..node.types.len()).map(|column| {
        let parts: Vec<&dyn Array> = projections
            .iter()
            .map(|each| each[column].as_ref())
            .collect();
        interleave(&parts, &order)
    });
    node.batch(columns.collect::<Result<_, _>>()?, order.len())
}

/// One projection of a whole batch at a time, which copies nothing.
struct ByBatch {
    node: Node,
    input: Batches,
    programs: Vec<Program>,
    /// An input batch, and its next projection.
    current: Option<(RecordBatch, usize)>,
}

impl Operator for ByBatch {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some((batch, next)) = &mut self.current
                && let Some(program) = self.programs.get(*next)
            {
                *next += 1;
                return self
                    .node
                    .batch(program.evaluate(batch)?, batch.num_rows())
                    .map(Some);
            }
            match self.input.try_next().await? {
                Some(batch) => self.current = Some((batch, 0)),
                None => return Ok(None),
            }
        }
    }
}
