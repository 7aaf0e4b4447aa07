//! The functions that apply a lambda to each element of an array.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, BooleanArray, Int32Array, ListArray, UInt32Array, new_empty_array,
};
use arrow::compute::take;

use super::lists::{Lists, Picker, with_values};
use crate::declare::*;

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
        kernel("exists", [generic(TEST, |_, args| quantify(args, true))]),
        kernel("for_all", [generic(TEST, |_, args| quantify(args, false))]),
    ]
}

/// The lambda's value for every element. It takes the element, and perhaps its position.
fn apply(call_result: &SqlType, args: &Args, lists: &ListArray) -> Result<ArrayRef> {
    if lists.values().is_empty() {
        return Ok(new_empty_array(&call_result.arrow()));
    }
    let lambda = args.lambda(1)?;
    let lengths = || lists.offsets().lengths();
    let mut owners = Vec::with_capacity(lists.values().len());
    lengths()
        .enumerate()
        .for_each(|(row, length)| owners.resize(owners.len() + length, row as u32));
    let mut variables = vec![Arc::clone(lists.values())];
    if lambda.arity() > 1 {
        variables.push(Arc::new(Int32Array::from_iter_values(
            lengths().flat_map(|length| 0..length as i32),
        )));
    }
    lambda.apply(&variables, &owners.into())
}

fn transform(call: &Call, args: &Args) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]).compact(args.rows)?;
    with_values(&lists, apply(call.result.members()[0], args, &lists)?)
}

fn filter(_: &Call, args: &Args) -> Result<ArrayRef> {
    let compact = Lists::of(&args.values[0]).compact(args.rows)?;
    let keep = Datum::Array(apply(&SqlType::Boolean, args, &compact)?)
        .rows_where(true, compact.values().len());
    let compact = Datum::Array(Arc::new(compact));
    let (lists, mut picked) = (Lists::of(&compact), Picker::default());
    (0..args.rows).for_each(|row| {
        picked.row(
            lists
                .get(row)
                .map(|elements| elements.filter(|&at| keep.value(at))),
        )
    });
    picked.finish(lists.values())
}

/// `decisive` as soon as one element gives it; otherwise null if one gave null.
fn quantify(args: &Args, decisive: bool) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]).compact(args.rows)?;
    let mut answers: Vec<_> = (0..args.rows)
        .map(|row| lists.is_valid(row).then_some(!decisive))
        .collect();
    let fold = |answer: &mut Option<bool>, value: Option<bool>| {
        if *answer != Some(decisive) && value != Some(!decisive) {
            *answer = value;
        }
    };
    if let Ok(values) = apply(&SqlType::Boolean, args, &lists) {
        let mut values = values.as_boolean().iter();
        for (answer, length) in answers.iter_mut().zip(lists.offsets().lengths()) {
            values
                .by_ref()
                .take(length)
                .for_each(|value| fold(answer, value));
        }
    } else {
        // Spark stops at the decisive element, so the error counts only if it is reached that way.
        let mut open: Vec<u32> = (0..args.rows as u32).collect();
        for step in 0.. {
            open.retain(|&row| {
                step < lists.value_length(row as usize) && answers[row as usize] != Some(decisive)
            });
            if open.is_empty() {
                break;
            }
            let positions = UInt32Array::from_iter_values(
                open.iter()
                    .map(|&row| (lists.offsets()[row as usize] + step) as u32),
            );
            let values = args.lambda(1)?.apply(
                &[take(lists.values(), &positions, None)?],
                &open.clone().into(),
            )?;
            open.iter()
                .zip(values.as_boolean())
                .for_each(|(&row, value)| fold(&mut answers[row as usize], value));
        }
    }
    Ok(Arc::new(BooleanArray::from(answers)))
}
