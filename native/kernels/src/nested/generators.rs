//! The functions that make rows. Each gives, for an input row, its output rows as an array of structs.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, Int32Array};
use arrow::buffer::OffsetBuffer;
use arrow::compute::interleave;

use super::lists::{Lists, check_size, list, structure, with_values};
use crate::aggregates::unboxed;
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
        // Each value comes as an array of one, row after row.
        declare("stack", &["(array, [array]...) -> array"], stack).only_if(
            "the values fill whole structs of the result",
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
    let values: Vec<_> = args.arrays()?.iter().map(unboxed).collect::<Result<_>>()?;
    let width = width_of(call);
    let height = values.len() / width;
    check_size(args.rows * height)?;
    let order: Vec<_> = (0..args.rows)
        .flat_map(|row| (0..height).map(move |level| (level, row)))
        .collect();
    let column = |first| {
        let levels = values[first..].iter().step_by(width);
        interleave(&levels.map(AsRef::as_ref).collect::<Vec<_>>(), &order)
    };
    let columns = (0..width).map(column).collect::<Result<_, _>>()?;
    list(
        OffsetBuffer::from_repeated_length(height, args.rows),
        structure(columns, order.len())?,
        None,
    )
}
