//! `startswith`, `endswith` and `contains`, which compare bytes.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, BinaryViewArray, BooleanArray, ByteView, MAX_INLINE_VIEW_LEN,
};
use arrow::buffer::BooleanBuffer;
use memchr::memmem::{self, Finder};

use super::batch::texts;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let rows = |run: fn(&Call, &Args) -> Result<ArrayRef>| {
        let signatures = ["(string, string) -> boolean", "(binary, binary) -> boolean"];
        signatures.map(|signature| generic(signature, run).strict().infallible())
    };
    vec![
        kernel(
            "starts_with",
            rows(|_, args| compare(args, starts_with, <[u8]>::starts_with)),
        ),
        kernel(
            "ends_with",
            rows(|_, args| compare(args, ends_with, <[u8]>::ends_with)),
        ),
        kernel(
            "contains",
            rows(|_, args| {
                let one_needle = |column: &_, needle: &_| contains(column, &Finder::new(needle));
                compare(args, one_needle, |text, needle| {
                    memmem::find(text, needle).is_some()
                })
            }),
        ),
    ]
}

fn compare(
    args: &Args,
    one_needle: impl Fn(&BinaryViewArray, &[u8]) -> BooleanBuffer,
    each_row: impl Fn(&[u8], &[u8]) -> bool,
) -> Result<ArrayRef> {
    let (text, needle) = (texts(args, 0), texts(args, 1));
    let bits = match args.values {
        [Datum::Array(column), Datum::Scalar(_)] => one_needle(column.as_binary_view(), needle(0)),
        _ => BooleanBuffer::collect_bool(args.rows, |row| each_row(text(row), needle(row))),
    };
    Ok(Arc::new(BooleanArray::new(bits, args.nulls())))
}

/// A view holds the length and the first four bytes, which settle most rows.
pub(super) fn starts_with(column: &BinaryViewArray, prefix: &[u8]) -> BooleanBuffer {
    let head = &prefix[..prefix.len().min(4)];
    let wanted = head
        .iter()
        .rev()
        .fold(0, |word, &byte| word << 8 | u32::from(byte));
    let mask = ((1u64 << (8 * head.len())) - 1) as u32;
    let views = column.views();
    BooleanBuffer::collect_bool(views.len(), |row| {
        let view = views[row];
        ((view >> 32) as u32 & mask == wanted) & (view as u32 as usize >= prefix.len())
            && (prefix.len() <= 4 || column.value(row).starts_with(prefix))
    })
}

pub(super) fn ends_with(column: &BinaryViewArray, suffix: &[u8]) -> BooleanBuffer {
    BooleanBuffer::collect_bool(column.len(), |row| {
        let text = column.value(row);
        suffix.is_empty() || (text.last() == suffix.last() && text.ends_with(suffix))
    })
}

/// A search is fastest over long stretches, and values that were read from one page lie in a row.
/// So one search runs on across the values that follow, and its next hit answers for all before it.
pub(super) fn contains(column: &BinaryViewArray, finder: &Finder) -> BooleanBuffer {
    let (views, needle) = (column.views(), finder.needle());
    let mut stretch = Stretch::default();
    let mut hit = None;
    BooleanBuffer::collect_bool(views.len(), |row| {
        let Some((buffer, start, end)) = place(views[row]) else {
            return finder.find(column.value(row)).is_some();
        };
        if row >= stretch.rows_end {
            stretch = Stretch::at(views, row, buffer, end);
            hit = None;
        }
        let at = match hit {
            Some(at) if at >= start => at,
            _ => {
                let rest = &column.data_buffers()[buffer][start..stretch.bytes_end];
                *hit.insert(finder.find(rest).map_or(usize::MAX, |found| start + found))
            }
        };
        at.saturating_add(needle.len()) <= end
    })
}

/// The buffer, start and end of a value that is not inline.
#[inline]
fn place(view: u128) -> Option<(usize, usize, usize)> {
    let view = ByteView::from(view);
    let (start, length) = (view.offset as usize, view.length as usize);
    (view.length > MAX_INLINE_VIEW_LEN).then_some((
        view.buffer_index as usize,
        start,
        start + length,
    ))
}

/// Rows whose values follow one another closely in one buffer.
#[derive(Default)]
struct Stretch {
    rows_end: usize,
    bytes_end: usize,
}

impl Stretch {
    /// Searching through a longer gap would cost more than starting anew.
    const MAX_GAP: usize = 64;

    fn at(views: &[u128], row: usize, buffer: usize, mut bytes_end: usize) -> Self {
        let follows = |view: &&u128| match place(**view) {
            None => true,
            Some((next_buffer, start, end)) => {
                let is_close =
                    next_buffer == buffer && start.wrapping_sub(bytes_end) <= Self::MAX_GAP;
                bytes_end = if is_close { end } else { bytes_end };
                is_close
            }
        };
        let rows_end = row + 1 + views[row + 1..].iter().take_while(follows).count();
        Self {
            rows_end,
            bytes_end,
        }
    }
}

#[cfg(test)]
mod tests {
    use arrow::array::UInt32Array;
    use arrow::compute::take;

    use super::*;

    /// Every text of `a` and `b` from a counter, in order, repeated and backwards.
    fn columns() -> [BinaryViewArray; 2] {
        let text = |n: u32| {
            (0..n % 31).map(move |bit| b'a' + (n.wrapping_mul(0x9e37_79b9) >> bit & 1) as u8)
        };
        let in_order =
            BinaryViewArray::from_iter_values((0..500).map(|n| text(n).collect::<Vec<_>>()));
        let rows =
            UInt32Array::from_iter_values((0..900).map(|n| if n < 400 { n / 2 } else { 899 - n }));
        [
            take(&in_order, &rows, None)
                .unwrap()
                .as_binary_view()
                .clone(),
            in_order.slice(3, 490),
        ]
    }

    #[test]
    fn whole_column_tests_agree_with_each_value() {
        for column in columns() {
            for needle in ["", "a", "abb", "abab", "bbbab", "aaaaaaaa", "abaabbabaabba"] {
                let each = |test: fn(&str, &str) -> bool| -> BooleanBuffer {
                    let values = column.iter().flatten();
                    values
                        .map(|text| test(str::from_utf8(text).unwrap(), needle))
                        .collect()
                };
                assert_eq!(
                    contains(&column, &Finder::new(needle)),
                    each(|a, b| a.contains(b))
                );
                assert_eq!(
                    starts_with(&column, needle.as_bytes()),
                    each(|a, b| a.starts_with(b))
                );
                assert_eq!(
                    ends_with(&column, needle.as_bytes()),
                    each(|a, b| a.ends_with(b))
                );
            }
        }
    }
}
