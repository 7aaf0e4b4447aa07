//! Finds where a key changes, in a stream of sorted batches.

use std::cmp::Ordering;

use arrow::array::{Array, ArrayRef, BooleanBufferBuilder, make_comparator};
use arrow::buffer::BooleanBuffer;
use arrow::compute::SortOptions;
use arrow::compute::kernels::cmp::distinct;
use halley_kernels::Result;
use halley_kernels::compare::normalize;

#[derive(Default)]
pub struct Boundaries {
    /// The keys of the last row seen.
    last: Option<Vec<ArrayRef>>,
}

impl Boundaries {
    /// Which of one or more rows differ from the row before them. The stream's first row does.
    pub fn starts(&mut self, keys: &[ArrayRef], rows: usize) -> Result<BooleanBuffer> {
        let keys: Vec<_> = keys.iter().map(normalize).collect();
        let mut first = self.last.is_none();
        for (last, key) in self.last.iter().flatten().zip(&keys) {
            first |= differences(last, &key.slice(0, 1))?.value(0);
        }
        let mut others = BooleanBuffer::new_unset(rows - 1);
        for key in &keys {
            others = &others | &differences(&key.slice(0, rows - 1), &key.slice(1, rows - 1))?;
        }
        self.last = Some(keys.iter().map(|key| key.slice(rows - 1, 1)).collect());
        let mut starts = BooleanBufferBuilder::new(rows);
        starts.append(first);
        starts.append_buffer(&others);
        Ok(starts.finish())
    }
}

fn differences(left: &ArrayRef, right: &ArrayRef) -> Result<BooleanBuffer> {
    if !left.data_type().is_nested() {
        return Ok(distinct(left, right)?.into_parts().0);
    }
    let compare = make_comparator(left, right, SortOptions::default())?;
    Ok(BooleanBuffer::collect_bool(left.len(), |row| {
        compare(row, row) != Ordering::Equal
    }))
}
