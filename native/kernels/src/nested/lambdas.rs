//! The functions that apply a lambda to each element of an array.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, BooleanArray, Int32Array, ListArray, UInt32Array, new_empty_array,
};
use arrow::buffer::{BooleanBuffer, OffsetBuffer};
use std::ops::Range;

use super::lists::{Lists, list, with_values};
use crate::declare::*;

/// How many elements of each row `exists` and `forall` test first, and the most that they test at once.
const FIRST_ROUND: usize = 8;
const MOST_TESTED: usize = 1 << 15;

pub(super) fn kernels() -> Vec<Kernel> {
    const TEST: &str = "(array, lambda boolean) -> boolean";
    vec![
        kernel(
            "transform",
            [generic(
                "(array, lambda T) -> array<T> where T: CARRIED",
                transform,
            )],
        ),
        kernel(
            "filter",
            [generic(
                "(array<T>, lambda boolean) -> array<T> where T: CARRIED",
                filter,
            )],
        ),
        kernel(
            "exists",
            [generic(TEST, |_, args| quantify(args, true)).in_place()],
        ),
        kernel(
            "for_all",
            [generic(TEST, |_, args| quantify(args, false)).in_place()],
        ),
    ]
}

/// The lambda's value for `at_least` the leading elements. It takes the element, and perhaps its
/// position.
fn apply(
    call_result: &SqlType,
    args: &Args,
    lists: &ListArray,
    at_least: usize,
) -> Result<ArrayRef> {
    if lists.values().is_empty() {
        return Ok(new_empty_array(&call_result.arrow()));
    }
    let lambda = args.lambda(1)?;
    let mut variables = vec![Arc::clone(lists.values())];
    if lambda.arity() > 1 {
        variables.push(Arc::new(Int32Array::from_iter_values(
            lists
                .offsets()
                .lengths()
                .flat_map(|length| 0..length as i32),
        )));
    }
    lambda.apply(&variables, &owners(lists), at_least)
}

/// The row of each element.
pub(super) fn owners(lists: &ListArray) -> UInt32Array {
    let mut owners = Vec::with_capacity(lists.values().len());
    for (length, row) in lists.offsets().lengths().zip(0..) {
        owners.resize(owners.len() + length, row);
    }
    owners.into()
}

fn transform(call: &Call, args: &Args) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]).compact(args.rows)?;
    let values = apply(
        call.result.members()[0],
        args,
        &lists,
        lists.value_length(0) as usize,
    )?;
    let whole = lists.offsets()[1..].partition_point(|&end| end as usize <= values.len());
    with_values(&lists.slice(0, whole), values)
}

fn filter(_: &Call, args: &Args) -> Result<ArrayRef> {
    let compact = Lists::of(&args.values[0]).compact(args.rows)?;
    let keep = Datum::Array(apply(&SqlType::Boolean, args, &compact, usize::MAX)?)
        .rows_where(true, compact.values().len());
    let kept = counts_before(&keep);
    let offsets = compact.offsets().iter().map(|&at| kept[at as usize]);
    let values = arrow::compute::filter(compact.values(), &BooleanArray::new(keep, None))?;
    list(
        OffsetBuffer::new(offsets.collect()),
        values,
        compact.nulls().cloned(),
    )
}

/// How many bits are set before each position, the end included.
fn counts_before(bits: &BooleanBuffer) -> Vec<i32> {
    let (mut counts, mut count) = (vec![0; bits.len() + 1], 0);
    for (slot, bit) in counts[1..].iter_mut().zip(bits) {
        count += i32::from(bit);
        *slot = count;
    }
    counts
}

/// `decisive` as soon as one element gives it; otherwise null if one gave null.
///
/// Spark stops at the decisive element. So the rows that are still open are tested in rounds of
/// growing length, and an error counts only when a round has one element of each.
fn quantify(args: &Args, decisive: bool) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]);
    let mut answers: Vec<_> = (0..args.rows)
        .map(|row| lists.get(row).map(|_| !decisive))
        .collect();
    let mut open: Vec<(u32, Range<usize>)> = (0..args.rows)
        .filter_map(|row| Some((row as u32, lists.get(row)?)))
        .collect();
    let (mut round, mut growth) = (FIRST_ROUND, 2);
    loop {
        open.retain(|(row, rest)| !rest.is_empty() && answers[*row as usize] != Some(decisive));
        if open.is_empty() {
            return Ok(Arc::new(BooleanArray::from(answers)));
        }
        let tested = open.chunks_mut(MOST_TESTED / round).try_for_each(|rows| {
            let values = test(args, lists.values(), rows, round)?;
            let (settling, known) = (
                counts_before(&values.rows_where(decisive, values.inner().len())),
                values.inner().nulls(),
            );
            let mut start = 0;
            for (row, rest) in rows {
                let count = rest.len().min(round);
                if settling[start + count] > settling[start] {
                    answers[*row as usize] = Some(decisive);
                } else if known.is_some_and(|known| known.slice(start, count).null_count() > 0) {
                    answers[*row as usize] = None;
                }
                (start, rest.start) = (start + count, rest.start + count);
            }
            Ok(())
        });
        match tested {
            Ok(()) => round = MOST_TESTED.min(round * growth),
            Err(error) if round == 1 => return Err(error),
            Err(_) => (round, growth) = (1, 1),
        }
    }
}

/// The lambda's value for up to `count` next elements of each row.
fn test(
    args: &Args,
    elements: &ArrayRef,
    rows: &[(u32, Range<usize>)],
    count: usize,
) -> Result<Datum> {
    let (mut positions, mut owners) = (Vec::new(), Vec::new());
    for (row, rest) in rows {
        positions.extend(rest.start as u32..rest.end.min(rest.start + count) as u32);
        owners.resize(positions.len(), *row);
    }
    let variable = share(elements, &positions.into())?;
    args.lambda(1)?
        .apply(&[variable], &owners.into(), usize::MAX)
        .map(Datum::Array)
}
