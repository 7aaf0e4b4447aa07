//! The functions that make rows. Each gives, for an input row, its output rows as an array of structs.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, Int32Array, ListArray, new_null_array};
use arrow::buffer::OffsetBuffer;
use arrow::compute::interleave;

use super::lists::{Lists, check_size, list, structure, with_values};
use crate::declare::*;

/// The implementation of a row of [`Kind::Generator`].
pub type Generator = fn(&Call, &Args) -> Result<ArrayRef>;

pub(super) fn kernels() -> Vec<Kernel> {
    let declare = |name, signatures: &[&str], run: Generator| {
        kernel(
            name,
            signatures
                .iter()
                .map(|signature| Row::new(Kind::Generator, signature, run)),
        )
    };
    let collections = ["(array) -> array", "(map) -> array"];
    vec![
        declare("explode", &collections, |call, args| {
            explode(call, args, false)
        })
        .only_if("the result holds structs of the members", |call| {
            call.gives_rows_of(call.arguments[0].members())
        }),
        declare("pos_explode", &collections, |call, args| {
            explode(call, args, true)
        })
        .only_if(
            "the result holds structs of an int and the members",
            |call| {
                call.gives_rows_of(
                    [&SqlType::Int]
                        .into_iter()
                        .chain(call.arguments[0].members()),
                )
            },
        ),
        declare("inline", &["(array<struct>) -> array"], |_, args| {
            args.array(0)
        })
        .only_if("the result has the argument's type", |call| {
            call.result == call.arguments[0]
        }),
        // The arrays take turns among the result's columns, and each adds its elements to one. A
        // column that stays short is filled up with nulls.
        declare("stack", &["(array, [array]...) -> array"], stack).only_if(
            "the arrays have the types of the result's columns, in turn",
            |call| {
                let values: Vec<_> = call.arguments.iter().flat_map(SqlType::members).collect();
                let mut rows = values.chunks(width_of(call).max(1));
                rows.all(|row| call.gives_rows_of(row.iter().copied()))
            },
        ),
    ]
}

fn explode(call: &Call, args: &Args, with_position: bool) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]).compact(args.rows)?;
    let mut columns: Vec<ArrayRef> = Vec::new();
    if with_position {
        let positions = lists
            .offsets()
            .lengths()
            .flat_map(|length| 0..length as i32);
        columns.push(Arc::new(Int32Array::from_iter_values(positions)));
    }
    match call.arguments[0] {
        SqlType::Map(..) => columns.extend(lists.values().as_struct().columns().iter().cloned()),
        _ => columns.push(Arc::clone(lists.values())),
    }
    with_values(&lists, structure(columns, lists.values().len())?)
}

/// How many columns a generator gives.
fn width_of(call: &Call) -> usize {
    let rows = call.result.members();
    rows.first().map_or(0, |row| row.members().len())
}

fn stack(call: &Call, args: &Args) -> Result<ArrayRef> {
    let compact = |part| Lists::of(part).compact(args.rows);
    let parts: Vec<_> = args.values.iter().map(compact).collect::<Result<_>>()?;
    let (width, offsets) = (width_of(call), parts[0].offsets());
    if parts.len() == width && parts.iter().all(|part| part.offsets() == offsets) {
        let columns = parts.iter().map(|part| Arc::clone(part.values())).collect();
        let rows = structure(columns, parts[0].values().len())?;
        return list(offsets.clone(), rows, None);
    }
    let columns: Vec<Vec<_>> = (0..width)
        .map(|first| parts[first..].iter().step_by(width).collect())
        .collect();
    let height = |row| {
        let lengths = columns.iter().map(|parts| cells(parts, row).count());
        lengths.max().unwrap_or(0)
    };
    let heights: Vec<_> = (0..args.rows).map(height).collect();
    let total = heights.iter().sum();
    check_size(total)?;
    let padded = |parts: &Vec<&ListArray>| {
        let null = new_null_array(&parts[0].value_type(), 1);
        let sources = parts.iter().map(|part| part.values()).chain([&null]);
        let sources: Vec<&dyn Array> = sources.map(AsRef::as_ref).collect();
        let order = heights.iter().enumerate().flat_map(|(row, &height)| {
            let padding = std::iter::repeat((parts.len(), 0));
            cells(parts, row).chain(padding).take(height)
        });
        interleave(&sources, &order.collect::<Vec<_>>())
    };
    let columns = columns.iter().map(padded).collect::<Result<_, _>>()?;
    let offsets = OffsetBuffer::from_lengths(heights.iter().copied());
    list(offsets, structure(columns, total)?, None)
}

/// The part and the position of each element that one row has in these parts.
fn cells<'a>(parts: &'a [&ListArray], row: usize) -> impl Iterator<Item = (usize, usize)> + 'a {
    parts.iter().enumerate().flat_map(move |(part, lists)| {
        let offsets = lists.offsets();
        (offsets[row]..offsets[row + 1]).map(move |at| (part, at as usize))
    })
}
