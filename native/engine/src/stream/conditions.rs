//! Tests conditions in their order, each on the rows that those before it have kept.

use std::sync::Arc;

use arrow::array::{ArrayRef, BooleanArray, NullArray, RecordBatch};
use arrow::buffer::BooleanBuffer;
use arrow::compute::{FilterBuilder, concat_batches};
use arrow::datatypes::{DataType, SchemaRef};
use halley_kernels::declare::Datum;
use halley_kernels::plan_err;
use halley_kernels::{Error, Piece, Pieces, Program, Result, SqlType};
use halley_wire as wire;

use crate::task::context::{Node, batch_of, pruned};

struct Condition {
    program: Program,
    /// Whether it must not see a row that an earlier condition dropped.
    guarded: bool,
    /// The columns that are still read, from this condition on.
    live: SchemaRef,
}

/// Conditions in the order in which they are tested.
pub struct Conditions {
    all: Vec<Condition>,
    output: SchemaRef,
    /// Each condition that is partway through its rows, and which of the rest are still kept.
    testing: Vec<(Pieces, BooleanBuffer)>,
    /// Rows on their way to the condition after those.
    entering: Option<(RecordBatch, BooleanBuffer)>,
}

impl Conditions {
    /// The output has the columns that the node needs.
    pub fn compile(node: &Node, wire: &[wire::Expression]) -> Result<Self> {
        let mut live = node.needed.clone();
        let mut all = Vec::new();
        for condition in wire.iter().rev() {
            let program = node.compile([condition])?;
            if program.types() != [SqlType::Boolean] {
                return plan_err!("a filter's condition must be boolean");
            }
            mark_columns(condition, &mut live);
            let guarded = program.is_costly() || program.can_fail() || !program.is_deterministic();
            all.push(Condition {
                program,
                guarded,
                live: pruned(&node.schema, &live),
            });
        }
        all.reverse();
        Ok(Self {
            all,
            output: pruned(&node.schema, &node.needed),
            testing: Vec::new(),
            entering: None,
        })
    }

    /// Starts on a batch, once the one before it has no more rows.
    pub fn start(&mut self, batch: RecordBatch) {
        let mask = BooleanBuffer::new_set(batch.num_rows());
        self.entering = Some((batch, mask));
    }

    /// The batch's next rows that meet every condition. A row's error comes after the rows before it.
    pub fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some((mut batch, mut mask)) = self.entering.take() {
                let kept = mask.count_set_bits();
                let Some(condition) = self.all.get(self.testing.len()).filter(|_| kept > 0) else {
                    return select(&batch, mask, &self.output).map(Some);
                };
                // Testing a dropped row is cheaper than copying the others, until few are left.
                if kept < mask.len() && (condition.guarded || kept < mask.len() / 8) {
                    batch = select(&batch, mask, &condition.live)?;
                    mask = BooleanBuffer::new_set(kept);
                }
                self.testing.push((condition.program.pieces(batch)?, mask));
            }
            let Some((pieces, mask)) = self.testing.last_mut() else {
                return Ok(None);
            };
            let Some(Piece { input, values }) = pieces.next_flat()? else {
                self.testing.pop();
                continue;
            };
            let rows = input.num_rows();
            let passed = Datum::Array(Arc::clone(&values[0])).rows_where(true, rows);
            self.entering = Some((input, &mask.slice(0, rows) & &passed));
            *mask = mask.slice(rows, mask.len() - rows);
        }
    }

    /// All the rows of a batch that meet every condition, up to the first error.
    pub fn apply(&mut self, batch: RecordBatch) -> Result<(RecordBatch, Option<Error>)> {
        self.start(batch);
        let mut parts = Vec::new();
        let error = loop {
            match self.next() {
                Ok(Some(part)) => parts.push(part),
                end => break end.err(),
            }
        };
        self.testing.clear();
        Ok((concat_batches(&self.output, &parts)?, error))
    }
}

/// The rows under `mask`, copying only the columns that `schema` has not pruned.
fn select(batch: &RecordBatch, mask: BooleanBuffer, schema: &SchemaRef) -> Result<RecordBatch> {
    let filter = FilterBuilder::new(&BooleanArray::new(mask, None))
        .optimize()
        .build();
    let columns = batch
        .columns()
        .iter()
        .zip(schema.fields())
        .map(|(column, field)| {
            Ok(match field.data_type() {
                DataType::Null => Arc::new(NullArray::new(filter.count())) as ArrayRef,
                _ => filter.filter(column)?,
            })
        });
    batch_of(schema, columns.collect::<Result<_>>()?, filter.count())
}

/// Sets the flag of each column that the expression reads.
pub fn mark_columns(expression: &wire::Expression, read: &mut [bool]) {
    for node in &expression.nodes {
        if let Some(wire::node::Kind::Column(column)) = node.kind
            && let Some(flag) = read.get_mut(column as usize)
        {
            *flag = true;
        }
    }
}
