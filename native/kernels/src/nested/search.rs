//! Compares an array's elements with a value, or with each other.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, BooleanArray, Int64Array};

use super::lists::{Lists, Picker, pick};
use crate::compare::comparator;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let declare = |name, shape: &str, run| {
        kernel(
            name,
            [generic(&format!("{shape} where T: ORDERED"), run)
                .strict()
                .infallible()],
        )
    };
    vec![
        declare("array_contains", "(array<T>, T) -> boolean", contains),
        declare("array_position", "(array<T>, T) -> long", position),
        declare("array_remove", "(array<T>, T) -> array<T>", remove),
        declare("array_min", "(array<T>) -> T", |_, args| {
            extreme(args, Ordering::Less)
        }),
        declare("array_max", "(array<T>) -> T", |_, args| {
            extreme(args, Ordering::Greater)
        }),
    ]
}

/// Visits each row with its elements, unless either argument is null, and a test for the value.
fn search(
    args: &Args,
    mut visit: impl FnMut(Option<Range<usize>>, &dyn Fn(usize) -> bool),
) -> Result<()> {
    let (lists, wanted) = (Lists::of(&args.values[0]), &args.values[1]);
    let compare = comparator(lists.values(), wanted.inner())?;
    let valid = wanted.valid(args.rows);
    for row in 0..args.rows {
        visit(lists.get(row).filter(|_| valid.value(row)), &|at| {
            compare(at, row & wanted.index_mask()).is_eq()
        });
    }
    Ok(())
}

/// Without a match, a null element makes the answer unknown.
fn contains(_: &Call, args: &Args) -> Result<ArrayRef> {
    let values = Lists::of(&args.values[0]).values();
    let mut answers = BooleanArray::builder(args.rows);
    search(args, |elements, matches| {
        answers.append_option(elements.and_then(|mut elements| {
            let found = elements.clone().any(matches);
            (found || elements.all(|at| values.is_valid(at))).then_some(found)
        }))
    })?;
    Ok(Arc::new(answers.finish()))
}

fn position(_: &Call, args: &Args) -> Result<ArrayRef> {
    let mut answers = Int64Array::builder(args.rows);
    search(args, |elements, matches| {
        answers.append_option(
            elements.map(|mut elements| elements.position(matches).map_or(0, |at| at as i64 + 1)),
        )
    })?;
    Ok(Arc::new(answers.finish()))
}

fn remove(_: &Call, args: &Args) -> Result<ArrayRef> {
    let mut picked = Picker::default();
    search(args, |elements, matches| {
        picked.row(elements.map(|elements| elements.filter(|&at| !matches(at))))
    })?;
    picked.finish(Lists::of(&args.values[0]).values())
}

/// Of equal elements, such as the two zeros, the first wins.
fn extreme(args: &Args, better: Ordering) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]);
    let values = lists.values();
    let compare = comparator(values, values)?;
    let best = |row| {
        let present = lists.get(row)?.filter(|&at| values.is_valid(at));
        present.reduce(|best, at| {
            if compare(at, best) == better {
                at
            } else {
                best
            }
        })
    };
    pick(values, (0..args.rows).map(best))
}
