//! Loops over a batch for the results that typed rows do not offer: parts of the first argument,
//! which share its buffers, values built from any number of arguments, and arrays of strings.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{
    ArrayBuilder, ArrayRef, AsArray, BinaryViewArray, BinaryViewBuilder, BooleanBufferBuilder,
    ByteView, ListBuilder, MAX_INLINE_VIEW_LEN, make_view, new_null_array,
};
use arrow::buffer::{NullBuffer, ScalarBuffer};
use arrow::datatypes::DataType;

use crate::declare::*;
use crate::item_field;

pub fn ints(args: &Args, position: usize) -> ScalarBuffer<i32> {
    Marker::<i32>::reader(&args.values[position], args.rows)
}

/// Reads an argument's value by row.
pub fn texts<'a>(args: &Args<'a>, position: usize) -> impl Fn(usize) -> &'a [u8] + use<'a> {
    let reader = Marker::<Bytes>::reader(&args.values[position], args.rows);
    move |row| Marker::<Bytes>::get(&reader, row)
}

/// A strict row with a set-up step over its constants, which cannot fail once it is set up.
pub fn prepared<S: Send + Sync + 'static>(
    signature: &str,
    set_up: fn(&Call) -> Result<S>,
    run: fn(&S, &Args) -> Result<ArrayRef>,
) -> Row {
    let bind = move |call: &Call| {
        if call
            .constants
            .iter()
            .flatten()
            .any(|constant| constant.is_null(0))
        {
            let layout = call.result.arrow();
            return Ok(Function::new(move |args| {
                Ok(new_null_array(&layout, args.rows))
            }));
        }
        let state = set_up(call)?;
        Ok(Function::new(move |args| run(&state, args)))
    };
    bound(signature, bind).strict().infallible()
}

/// The part of the first argument that `rule` picks in each row. Only short parts are copied.
#[inline]
pub fn parts(args: &Args, mut rule: impl FnMut(usize, &[u8]) -> Range<usize>) -> Result<ArrayRef> {
    try_parts(args, |row, text| Ok(rule(row, text)))
}

#[inline]
pub fn try_parts(
    args: &Args,
    mut rule: impl FnMut(usize, &[u8]) -> Result<Range<usize>>,
) -> Result<ArrayRef> {
    optional_parts(args, |row, text| rule(row, text).map(Some))
}

/// The same, where `None` gives null.
#[inline]
pub fn optional_parts(
    args: &Args,
    mut rule: impl FnMut(usize, &[u8]) -> Result<Option<Range<usize>>>,
) -> Result<ArrayRef> {
    let (source, mask) = (
        args.values[0].inner().as_binary_view(),
        args.values[0].index_mask(),
    );
    let mut nulls = args.nulls();
    let mut found: Option<BooleanBufferBuilder> = None;
    let mut views = vec![0; args.rows];
    let mut shares_buffers = false;
    for (row, view) in views.iter_mut().enumerate() {
        if nulls.as_ref().is_some_and(|nulls| nulls.is_null(row)) {
            continue;
        }
        let text = source.value(row & mask);
        let Some(range) = rule(row, text)? else {
            let all = || {
                let mut all = BooleanBufferBuilder::new(args.rows);
                all.append_n(args.rows, true);
                all
            };
            found.get_or_insert_with(all).set_bit(row, false);
            continue;
        };
        let (start, part) = (range.start as u32, &text[range]);
        *view = if part.len() <= MAX_INLINE_VIEW_LEN as usize {
            make_view(part, 0, 0)
        } else {
            shares_buffers = true;
            let whole = ByteView::from(source.views()[row & mask]);
            make_view(part, whole.buffer_index, whole.offset + start)
        };
    }
    if let Some(mut found) = found {
        nulls = NullBuffer::union(nulls.as_ref(), Some(&found.finish().into()));
    }
    let buffers = if shares_buffers {
        source.data_buffers().to_vec()
    } else {
        Vec::new()
    };
    // SAFETY: each view is inline, or lies within a view of `source`, whose buffers are kept.
    Ok(Arc::new(unsafe {
        BinaryViewArray::new_unchecked(views.into(), buffers.into(), nulls)
    }))
}

/// `rule` appends a row's value to an empty vector, and says whether it has one.
pub fn build(
    args: &Args,
    mut rule: impl FnMut(usize, &mut Vec<u8>) -> Result<bool>,
) -> Result<ArrayRef> {
    crate::declare::texts::build(args, &mut rule)
}

/// An array of strings for each row. `rule` appends the elements to the builder, or appends nothing
/// and returns `None` for null.
pub fn lists(
    args: &Args,
    mut rule: impl FnMut(usize, &[u8], &mut BinaryViewBuilder) -> Option<()>,
) -> Result<ArrayRef> {
    let (text, nulls) = (texts(args, 0), args.nulls());
    let mut lists = ListBuilder::with_capacity(BinaryViewBuilder::new(), args.rows)
        .with_field(item_field(DataType::BinaryView));
    for row in 0..args.rows {
        let is_valid = nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row))
            && rule(row, text(row), lists.values()).is_some();
        lists.append(is_valid);
        if lists.values().len() * size_of::<u128>() > args.batch_bytes {
            break;
        }
    }
    Ok(Arc::new(lists.finish()))
}

#[cfg(test)]
mod tests {
    use arrow::array::Array;

    use super::*;

    #[test]
    fn long_parts_share_the_buffers_of_a_sliced_column() {
        let rows: [Option<&[u8]>; 4] = [
            Some(b"skipped and long enough"),
            Some(b"..a part of some length"),
            None,
            Some(b"..b"),
        ];
        let source = BinaryViewArray::from_iter(rows).slice(1, 3);
        let values = [Datum::Array(Arc::new(source.clone()))];
        let result = parts(&Args::new(3, &values), |_, text| 2..text.len()).unwrap();
        result.to_data().validate_full().unwrap();
        let result = result.as_binary_view();
        let expected: [Option<&[u8]>; 3] = [Some(b"a part of some length"), None, Some(b"b")];
        assert_eq!(result.iter().collect::<Vec<_>>(), expected);
        assert_eq!(result.value(0).as_ptr(), source.value(0)[2..].as_ptr());
    }
}
