//! The order in which Spark's radix sort leaves the rows that tie.
//!
//! That sort is stable, but it gathers null keys at the front of its array. Each null takes the slot
//! of the first row that has a key, and that row goes to the back.

use std::collections::VecDeque;

use arrow::array::{Array, BinaryViewArray, BooleanBufferBuilder, RecordBatch};
use arrow::buffer::BooleanBuffer;
use futures::TryStreamExt;
use halley_kernels::Program;

use crate::spill::Spool;
use crate::stream::operator::{Batches, deferred};
use crate::task::context::Node;

/// The rows of `input` as they lie in Spark's array when it starts to sort by `key`.
pub fn as_inserted(node: &Node, mut input: Batches, key: Program) -> Batches {
    let (node, schema) = (node.clone(), input.schema());
    deferred(input.schema(), async move {
        let mut spool = Spool::new(&node, input.schema());
        let mut has_key = BooleanBufferBuilder::new(0);
        while let Some(batch) = input.try_next().await? {
            match key.evaluate(&batch)?[0].logical_nulls() {
                Some(nulls) => has_key.append_buffer(nulls.inner()),
                None => has_key.append_n(batch.num_rows(), true),
            }
            spool.push(&batch)?;
        }
        let has_key = has_key.finish();
        // Spark's array cannot hold more rows than this, so by then its order depends on its memory.
        if has_key.count_set_bits() == has_key.len() || has_key.len() > 1 << 30 {
            return spool.replay();
        }
        let memory = node.reservation();
        memory.grow(has_key.len() * size_of::<u32>());
        let mut slots = slots(&has_key).into_iter();
        let keys = move |batch: &RecordBatch| {
            let _held = &memory;
            let slots = slots.by_ref().take(batch.num_rows());
            Ok(BinaryViewArray::from_iter_values(
                slots.map(u32::to_be_bytes),
            ))
        };
        Ok(super::sorter::by(&node, schema, spool.replay()?, keys))
    })
}

/// Where each row ends up.
fn slots(has_key: &BooleanBuffer) -> Vec<u32> {
    let (mut nulls, mut others) = (Vec::new(), VecDeque::new());
    for (row, has_key) in (0u32..).zip(has_key) {
        if has_key {
            others.push_back(row);
        } else {
            nulls.push(row);
            others.rotate_left(others.len().min(1));
        }
    }
    let mut slots = vec![0; has_key.len()];
    for (slot, row) in (0..).zip(nulls.into_iter().chain(others)) {
        slots[row as usize] = slot;
    }
    slots
}
