//! The functions that make rows. Each gives, for an input row, its output rows as an array of structs.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, Int32Array};

use super::lists::{Lists, structure, with_values};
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
