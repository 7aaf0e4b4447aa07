//! Keeps track of the order in which Spark gives the groups of a hash aggregate.
//!
//! That is the order in which they first appeared, which a spill would lose. So a spilled group takes
//! its number along, in an extra last column.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, Int64Array, RecordBatch};
use arrow::datatypes::{DataType, Field, Int64Type, Schema, SchemaRef};

#[derive(Default)]
pub struct GroupOrder {
    /// The groups that the input's earlier tables had.
    spilled: usize,
    /// The number of each group that was read back from a file.
    restored: Vec<i64>,
}

pub fn numbered_schema(schema: &Schema) -> SchemaRef {
    let mut fields = schema.fields().to_vec();
    fields.push(Arc::new(Field::new("number", DataType::Int64, true)));
    Arc::new(Schema::new(fields))
}

impl GroupOrder {
    /// Sees the groups of a spilled batch. A file's numbers ascend, so a group keeps its first.
    pub fn restore(&mut self, batch: &RecordBatch, ids: &[u32]) {
        let numbers = batch
            .column(batch.num_columns() - 1)
            .as_primitive::<Int64Type>();
        for (&id, &number) in ids.iter().zip(numbers.values()) {
            if id as usize == self.restored.len() {
                self.restored.push(number);
            }
        }
    }

    pub fn numbers(&self, groups: Range<usize>) -> ArrayRef {
        Arc::new(match self.restored.get(groups.clone()) {
            Some(numbers) => Int64Array::from(numbers.to_vec()),
            None => Int64Array::from_iter_values(groups.map(|id| (self.spilled + id) as i64)),
        })
    }

    /// The table has been emptied of this many groups.
    pub fn clear(&mut self, groups: usize) {
        self.spilled += groups;
        self.restored = Vec::new();
    }
}
