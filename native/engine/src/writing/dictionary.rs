//! Says whether a column is smaller with a dictionary. The encoder would keep any that fits its limit.

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::datatypes::DataType;
use hashbrown::HashSet;

/// What Parquet's plain encoding puts before a value of variable length, and the least of a number.
const WORD: usize = 4;

pub fn pays(sample: &ArrayRef) -> bool {
    match sample.data_type() {
        DataType::LargeBinary => saves(sample.as_binary::<i64>().iter().flatten(), WORD),
        DataType::FixedSizeBinary(_) => saves(sample.as_fixed_size_binary().iter().flatten(), 0),
        other => other.primitive_width().is_some_and(|width| {
            let data = sample.to_data();
            let slots = data.buffers()[0].chunks_exact(width).take(sample.len());
            let values = slots.enumerate().filter(|&(row, _)| data.is_valid(row));
            saves(values.map(|(_, value)| value), WORD.saturating_sub(width))
        }),
    }
}

/// `overhead` is what a plain value takes beyond its own bytes.
fn saves<'a>(values: impl Iterator<Item = &'a [u8]>, overhead: usize) -> bool {
    let mut distinct = HashSet::new();
    let (mut count, mut repeated_bytes) = (0, 0);
    for value in values {
        count += 1;
        if !distinct.insert(value) {
            repeated_bytes += value.len() + overhead;
        }
    }
    let index_bits = distinct.len().next_power_of_two().ilog2() as usize;
    // A column that starts with nulls may go on with anything, and the encoder can still give up.
    count == 0 || repeated_bytes * 8 > count * index_bits
}
