//! Orders byte keys, twelve bytes at a time.

use arrow::array::BinaryViewArray;

const DIGIT: usize = 12;
const ROW_BITS: u128 = u32::MAX as u128;

/// The memory that [`sorted_rows`] needs for each row.
pub const ROW_BYTES: usize = size_of::<u128>() + size_of::<u32>();

/// The rows in key order, with ties in their own order. The keys that start with another
/// key come next to it, in any order.
///
/// An entry is one integer, a digit of the key and then the row. So comparing two neither branches
/// nor follows a pointer, and only the rows that tie look at their next digit.
pub fn sorted_rows(keys: &BinaryViewArray) -> Vec<u32> {
    let mut entries: Vec<u128> = (0..keys.views().len() as u32)
        .map(|row| entry(keys, row, 0))
        .collect();
    let mut unsorted = vec![(0, entries.len(), DIGIT)];
    while let Some((mut start, end, offset)) = unsorted.pop() {
        let range = &mut entries[start..end];
        range.sort_unstable();
        for tied in range.chunk_by_mut(|a, b| a ^ b <= ROW_BITS) {
            if tied.len() > 1 && keys.value(tied[0] as u32 as usize).len() > offset {
                tied.iter_mut()
                    .for_each(|each| *each = entry(keys, *each as u32, offset));
                unsorted.push((start, start + tied.len(), offset + DIGIT));
            }
            start += tied.len();
        }
    }
    entries.iter().map(|&entry| entry as u32).collect()
}

fn entry(keys: &BinaryViewArray, row: u32, offset: usize) -> u128 {
    let view = keys.views()[row as usize];
    if view as u32 as usize <= DIGIT && offset == 0 {
        return (view >> 32).swap_bytes() | u128::from(row);
    }
    let rest = keys.value(row as usize).get(offset..).unwrap_or_default();
    let digit = rest.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 16];
        padded[..rest.len()].copy_from_slice(rest);
        padded
    });
    u128::from_be_bytes(digit) & !ROW_BITS | u128::from(row)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_stable_sort_at_every_key_length() {
        for width in [1, 5, 11, 12, 13, 15, 24, 40] {
            let keys: Vec<_> = (0..500_usize)
                .map(|i| format!("{:0width$}.", i * 7919 % 97))
                .collect();
            let mut expected: Vec<u32> = (0..500).collect();
            expected.sort_by_key(|&row| &keys[row as usize]);
            assert_eq!(
                sorted_rows(&BinaryViewArray::from_iter_values(&keys)),
                expected,
                "{width}"
            );
        }
    }
}
