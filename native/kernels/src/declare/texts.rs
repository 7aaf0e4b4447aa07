//! Builds a column of strings from a rule that writes one value.

use std::sync::Arc;

use arrow::array::{ArrayRef, BinaryViewArray, MAX_INLINE_VIEW_LEN, NullBufferBuilder};
use arrow::buffer::Buffer;

use super::{Args, Result};

/// A processor stalls when it reads in one word what it has just written in several. So this many
/// values are written before the first is read.
const GROUP: usize = 16;

/// What follows each value, so that a short one is copied by moves of a fixed size.
const PADDING: usize = 48;

/// `rule` appends a row's value to an empty vector, and says whether it has one. The column ends at
/// the row that fills a batch.
pub(crate) fn build(
    args: &Args,
    rule: &mut dyn FnMut(usize, &mut Vec<u8>) -> Result<bool>,
) -> Result<ArrayRef> {
    let (mut views, mut data) = (Vec::with_capacity(args.rows), Vec::new());
    let mut nulls = NullBufferBuilder::new(args.rows);
    let mut values: [Vec<u8>; GROUP] = Default::default();
    let (mut bytes, most) = (0, args.batch_bytes.min(i32::MAX as usize));
    while views.len() < args.rows && bytes <= most {
        let mut count = 0;
        for (value, row) in values.iter_mut().zip(views.len()..args.rows) {
            value.clear();
            let is_valid = rule(row, value)?;
            nulls.append(is_valid);
            if !is_valid {
                value.clear();
            }
            bytes += value.len();
            value.reserve_exact(PADDING);
            value.extend_from_slice(&[0; PADDING]);
            count += 1;
            if bytes > most {
                break;
            }
        }
        views.extend(values[..count].iter().map(|value| view(value, &mut data)));
    }
    data.shrink_to_fit();
    let buffers = Vec::from_iter((!data.is_empty()).then(|| Buffer::from(data)));
    // SAFETY: each view is inline, or was made with the bytes that it points at.
    Ok(Arc::new(unsafe {
        BinaryViewArray::new_unchecked(views.into(), buffers.into(), nulls.finish())
    }))
}

#[inline]
fn view(padded: &[u8], data: &mut Vec<u8>) -> u128 {
    let length = padded.len() - PADDING;
    let head = padded
        .first_chunk()
        .map_or(0, |head| u128::from_le_bytes(*head));
    if length <= MAX_INLINE_VIEW_LEN as usize {
        return head << 32 | length as u128;
    }
    let start = data.len();
    if length <= PADDING {
        data.extend_from_slice(&padded[..PADDING]);
        data.truncate(start + length);
    } else {
        data.extend_from_slice(&padded[..length]);
    }
    (start as u128) << 96 | u128::from(head as u32) << 32 | length as u128
}

#[cfg(test)]
mod tests {
    use arrow::array::{Array, AsArray};

    use super::*;

    #[test]
    fn values_of_every_length_end_with_the_one_that_fills_the_batch() {
        let value = |row: usize| (row % 7 != 3).then(|| Vec::from_iter((1..=255).take(row)));
        for (batch_bytes, rows) in [(usize::MAX, 100), (200, 22), (0, 2)] {
            let args = Args {
                batch_bytes,
                ..Args::new(100, &[])
            };
            let built = build(&args, &mut |row, out| {
                out.extend(value(row).unwrap_or(b"left over".into()));
                Ok(value(row).is_some())
            });
            let built = built.unwrap();
            built.to_data().validate_full().unwrap();
            let expected = BinaryViewArray::from_iter((0..rows).map(value));
            assert_eq!(built.as_binary_view(), &expected);
        }
    }
}
