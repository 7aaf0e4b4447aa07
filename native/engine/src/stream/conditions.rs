//! Tests conditions in their order, each on the rows that those before it have kept.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BooleanArray, NullArray, RecordBatch};
use arrow::buffer::BooleanBuffer;
use arrow::compute::FilterBuilder;
use arrow::datatypes::{DataType, SchemaRef};
use halley_kernels::plan_err;
use halley_kernels::{Program, Result, SqlType};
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
            let guarded = program.can_fail() || !program.is_deterministic();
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
        })
    }

    pub fn are_deterministic(&self) -> bool {
        self.all
            .iter()
            .all(|condition| condition.program.is_deterministic())
    }

    pub fn apply(&self, input: &RecordBatch) -> Result<RecordBatch> {
        let mut batch = input.clone();
        let mut mask = BooleanBuffer::new_set(batch.num_rows());
        for condition in &self.all {
            let kept = mask.count_set_bits();
            if kept == 0 {
                break;
            }
            // Testing a dropped row is cheaper than copying the others, until few are left.
            if kept < mask.len() && (condition.guarded || kept < mask.len() / 8) {
                batch = select(&batch, mask, &condition.live)?;
                mask = BooleanBuffer::new_set(kept);
            }
            let result = condition.program.evaluate(&batch)?;
            let result = result[0].as_boolean();
            mask = &mask & result.values();
            if let Some(nulls) = result.nulls() {
                mask = &mask & nulls.inner();
            }
        }
        select(&batch, mask, &self.output)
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
