//! Makes structs and arrays, and rearranges an array's elements by their position.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, new_empty_array};
use arrow::buffer::OffsetBuffer;
use arrow::compute::interleave;

use super::lists::{Lists, Picker, check_size, ints, joined, list, pick, shifted, structure};
use crate::declare::*;
use crate::strings::{append, build};

pub(super) fn kernels() -> Vec<Kernel> {
    const SAME: &str = "(array<T>) -> array<T> where T: CARRIED";
    vec![
        kernel(
            "create_array",
            [
                generic("(T, [T]...) -> array<T> where T: CARRIED", create_array).infallible(),
                generic("() -> array", create_array).infallible(),
            ],
        ),
        // A variable cannot stand for fields of several types, so each comes as an array of one.
        kernel(
            "create_struct",
            [generic("([array]...) -> struct", create_struct).infallible()],
        )
        .only_if(
            "each array has one element, and the result has their types",
            |call| {
                call.arguments
                    .iter()
                    .flat_map(SqlType::members)
                    .eq(call.result.members())
            },
        ),
        kernel(
            "concat",
            [generic(
                "(array<T>, [array<T>]...) -> array<T> where T: CARRIED",
                concat,
            )
            .strict()
            .infallible()],
        ),
        kernel(
            "arrays_zip",
            [generic("(array, [array]...) -> array", zip)
                .strict()
                .infallible()],
        )
        .only_if("the result's structs have the elements' types", |call| {
            call.gives_rows_of(call.arguments.iter().flat_map(SqlType::members))
        }),
        kernel("reverse", [generic(SAME, reverse).strict().infallible()]),
        kernel(
            "flatten",
            [
                generic("(array<array<T>>) -> array<T> where T: CARRIED", flatten)
                    .strict()
                    .infallible(),
            ],
        ),
        kernel(
            "slice",
            [generic("(array<T>, int, int) -> array<T> where T: CARRIED", slice).strict()],
        )
        .naming("array, start, length"),
        kernel(
            "array_join",
            [
                "(array<string>, string) -> string",
                "(array<string>, string, string) -> string",
            ]
            .map(|signature| {
                let row = generic(signature, join).strict().infallible();
                row.order(replacement_first)
            }),
        )
        .naming("array, delimiter, replacement"),
    ]
}

fn replacement_first(call: &Call) -> Vec<order::Step> {
    order::chain((2..call.arguments.len()).chain(0..2), order::is_not_null)
}

fn create_array(call: &Call, args: &Args) -> Result<ArrayRef> {
    check_size(args.rows * args.values.len())?;
    let values = match args.values {
        [] => new_empty_array(&call.result.members()[0].arrow()),
        [_] => args.array(0)?,
        columns => {
            let cell = |row| {
                columns
                    .iter()
                    .enumerate()
                    .map(move |(i, column)| (i, row & column.index_mask()))
            };
            let sources: Vec<&dyn Array> = columns
                .iter()
                .map(|column| column.inner().as_ref())
                .collect();
            interleave(&sources, &(0..args.rows).flat_map(cell).collect::<Vec<_>>())?
        }
    };
    list(
        OffsetBuffer::from_repeated_length(args.values.len(), args.rows),
        values,
        None,
    )
}

fn create_struct(_: &Call, args: &Args) -> Result<ArrayRef> {
    let only_element =
        |boxed: &Datum| Ok(Arc::clone(Lists::of(boxed).compact(args.rows)?.values()));
    structure(
        args.values
            .iter()
            .map(only_element)
            .collect::<Result<_>>()?,
        args.rows,
    )
}

fn concat(_: &Call, args: &Args) -> Result<ArrayRef> {
    let parts: Vec<_> = args.values.iter().map(Lists::of).collect();
    let (values, starts) = joined(&parts.iter().map(Lists::values).collect::<Vec<_>>())?;
    let mut picked = Picker::default();
    for row in 0..args.rows {
        let ranges = parts
            .iter()
            .zip(&starts)
            .map(|(part, &start)| part.get(row).map(|range| shifted(range, start)));
        picked.row(
            ranges
                .clone()
                .all(|range| range.is_some())
                .then(|| ranges.flatten().flatten()),
        );
    }
    picked.finish(&values)
}

/// A shorter array is filled up with nulls.
fn zip(call: &Call, args: &Args) -> Result<ArrayRef> {
    let sides: Vec<_> = args.values.iter().map(Lists::of).collect();
    let entry_bytes = crate::size::width(&call.result.members()[0].arrow());
    let (mut lengths, mut entries) = (Vec::new(), 0);
    while lengths.len() < args.rows && entries * entry_bytes <= args.batch_bytes {
        let mut sizes = sides.iter().map(|side| side.get(lengths.len()));
        let longest = sizes.try_fold(0, |longest, each| Some(each?.len().max(longest)));
        entries += longest.unwrap_or(0);
        lengths.push(longest.unwrap_or(0));
    }
    check_size(entries)?;
    crate::size::check_value(lengths.last().unwrap_or(&0) * entry_bytes)?;
    let field = |side: &Lists| {
        let positions = lengths.iter().enumerate().flat_map(|(row, length)| {
            let elements = side.get(row).unwrap_or_default().map(Some);
            elements.chain(std::iter::repeat(None)).take(*length)
        });
        Datum::of(pick(side.values(), positions)?).to_array(entries)
    };
    let fields = sides.iter().map(field).collect::<Result<_>>()?;
    let nulls = args.nulls().map(|nulls| nulls.slice(0, lengths.len()));
    list(
        OffsetBuffer::from_lengths(lengths),
        structure(fields, entries)?,
        nulls,
    )
}

fn reverse(_: &Call, args: &Args) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]);
    let mut picked = Picker::default();
    (0..args.rows).for_each(|row| picked.row(lists.get(row).map(Iterator::rev)));
    picked.finish(lists.values())
}

/// Null if any inner array is.
fn flatten(_: &Call, args: &Args) -> Result<ArrayRef> {
    let outer = Lists::of(&args.values[0]);
    let inner = Datum::Array(Arc::clone(outer.values()));
    let inner = Lists::of(&inner);
    let mut picked = Picker::default();
    for row in 0..args.rows {
        let whole = outer
            .get(row)
            .filter(|arrays| arrays.clone().all(|array| inner.get(array).is_some()));
        picked.row(whole.map(|arrays| arrays.filter_map(|array| inner.get(array)).flatten()));
    }
    picked.finish(inner.values())
}

fn slice(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (lists, start, length) = (
        Lists::of(&args.values[0]),
        ints(&args.values[1]),
        ints(&args.values[2]),
    );
    let invalid = |condition, name| {
        SparkError::runtime(condition)
            .with("parameter", name)
            .with("functionName", "`slice`")
    };
    let mut picked = Picker::default();
    for row in 0..args.rows {
        picked.row(match (lists.get(row), start(row), length(row)) {
            (Some(_), Some(0), Some(_)) => {
                return Err(invalid("INVALID_PARAMETER_VALUE.START", "`start`").into());
            }
            (Some(_), Some(_), Some(length @ ..0)) => {
                return Err(invalid("INVALID_PARAMETER_VALUE.LENGTH", "`length`")
                    .with("length", length)
                    .into());
            }
            (Some(elements), Some(start), Some(length)) => {
                let steps = start.unsigned_abs() as usize;
                let skipped = if start > 0 {
                    Some(steps - 1)
                } else {
                    elements.len().checked_sub(steps)
                };
                Some(
                    elements
                        .skip(skipped.unwrap_or(usize::MAX))
                        .take(length as usize),
                )
            }
            _ => None,
        });
    }
    picked.finish(lists.values())
}

/// Null elements are left out, unless a third argument replaces them.
fn join(_: &Call, args: &Args) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]);
    let strings = lists.values().as_binary_view();
    let text = |position: usize, row: usize| {
        args.values.get(position).map(|datum| {
            datum
                .inner()
                .as_binary_view()
                .value(row & datum.index_mask())
        })
    };
    let nulls = args.nulls();
    build(args, |row, out| {
        let is_valid = nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row));
        let Some(elements) = lists.get(row).filter(|_| is_valid) else {
            return Ok(false);
        };
        let parts = elements.filter_map(|at| match strings.is_valid(at) {
            true => Some(strings.value(at)),
            false => text(2, row),
        });
        for (i, part) in parts.enumerate() {
            out.extend(text(1, row).filter(|_| i > 0).unwrap_or_default());
            append(part, out)?;
        }
        Ok(true)
    })
}
