//! Hashes of whole rows. Their sum stands for a task's output in any order, so Spark can tell
//! whether a retry gave other rows. It is only ever compared with another of ours.

use std::hash::{BuildHasher, Hash};
use std::slice;

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch};
use foldhash::quality::FixedState;
use halley_kernels::SqlType;
use halley_kernels::unsafe_row::Fields;

const HASHER: FixedState = FixedState::with_seed(0);

pub fn row_hashes(batch: &RecordBatch, types: &[SqlType]) -> Vec<u64> {
    let mut hashes = vec![1; batch.num_rows()];
    for (column, sql_type) in batch.columns().iter().zip(types) {
        if let Some(width) = column.data_type().primitive_width() {
            let data = column.to_data();
            let bytes = data.buffers()[0].as_slice();
            mix(&mut hashes, column, |row| &bytes[row * width..][..width]);
        } else if let Some(strings) = column.as_binary_view_opt() {
            mix(&mut hashes, column, |row| strings.value(row));
        } else {
            let field = Fields::new(slice::from_ref(column), slice::from_ref(sql_type));
            let mut bytes = Vec::new();
            mix(&mut hashes, column, |row| {
                bytes.clear();
                field.write(row, &mut bytes);
                HASHER.hash_one(&bytes)
            });
        }
    }
    hashes
}

fn mix<T: Hash>(hashes: &mut [u64], column: &ArrayRef, mut value: impl FnMut(usize) -> T) {
    let nulls = column.nulls();
    for (row, hash) in hashes.iter_mut().enumerate() {
        let is_valid = nulls.is_none_or(|nulls| nulls.is_valid(row));
        *hash = HASHER.hash_one((*hash, is_valid.then(|| value(row))));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use arrow::array::{BinaryViewArray, BooleanArray, Int32Array};

    use super::*;

    #[test]
    fn rows_hash_alike_only_where_they_are_equal() {
        let ints = |values: [i32; 6], valid: [bool; 6]| -> ArrayRef {
            Arc::new(Int32Array::new(
                values.to_vec().into(),
                Some(valid.to_vec().into()),
            ))
        };
        // The first two rows differ only under a null. Each later one differs in one way.
        let columns: [(_, ArrayRef); 4] = [
            (
                "a",
                ints([7, 8, 1, 0, 0, 0], [false, false, true, true, false, false]),
            ),
            ("b", ints([1; 6], [true, true, false, true, true, true])),
            (
                "s",
                Arc::new(BinaryViewArray::from_iter_values(["", "", "", "", "x", ""])),
            ),
            (
                "f",
                Arc::new(BooleanArray::from(vec![
                    true, true, true, true, true, false,
                ])),
            ),
        ];
        let batch = RecordBatch::try_from_iter(columns).unwrap();
        let types = [
            SqlType::Int,
            SqlType::Int,
            SqlType::String,
            SqlType::Boolean,
        ];
        let mut hashes = row_hashes(&batch, &types);
        assert_eq!(hashes[0], hashes[1]);
        assert_eq!(row_hashes(&batch.slice(2, 4), &types), hashes[2..]);
        hashes.sort_unstable();
        hashes.dedup();
        assert_eq!(hashes.len(), 5);
    }
}
