//! Hashes rows of keys, for tables and spill files. The hashes never leave the process.

use std::hash::{BuildHasher, Hash};

use arrow::array::{Array, ArrayRef, AsArray, downcast_primitive_array};
use arrow::datatypes::{DataType, ToByteSlice};
use arrow::row::{RowConverter, SortField};
use foldhash::fast::FixedState;
use halley_kernels::Result;

/// The most bytes that a view holds itself.
const INLINE: u32 = 12;

/// Rows get the same hash if they have the same bits.
pub fn hash_rows(keys: &[ArrayRef], rows: usize) -> Result<Vec<u64>> {
    let mut hashes = vec![0; rows];
    for key in keys {
        let array = key.as_ref();
        downcast_primitive_array!(
            array => {
                let values = array.values();
                mix(&mut hashes, array, |seed, row| hash(seed, values[row].to_byte_slice()));
            }
            DataType::BinaryView => {
                let values = array.as_binary_view();
                mix(&mut hashes, array, |seed, row| match values.views()[row] {
                    view if view as u32 <= INLINE => hash(seed, view),
                    _ => hash(seed, values.value(row)),
                });
            }
            other => {
                let converter = RowConverter::new(vec![SortField::new(other.clone())])?;
                let values = converter.convert_columns(std::slice::from_ref(key))?;
                mix(&mut hashes, array, |seed, row| hash(seed, values.row(row).data()));
            }
        );
    }
    Ok(hashes)
}

/// A null leaves its row's hash as it is.
fn mix(hashes: &mut [u64], key: &dyn Array, next: impl Fn(u64, usize) -> u64) {
    match key.nulls() {
        Some(nulls) => nulls
            .valid_indices()
            .for_each(|row| hashes[row] = next(hashes[row], row)),
        None => (0..)
            .zip(hashes)
            .for_each(|(row, hash)| *hash = next(*hash, row)),
    }
}

#[inline(always)]
fn hash(seed: u64, value: impl Hash) -> u64 {
    FixedState::default().hash_one((seed, value))
}
