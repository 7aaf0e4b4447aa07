//! Compares an array's elements with a value, or with each other.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, BooleanArray, Int64Array};

use arrow::datatypes::DataType;

use super::lists::{Lists, Picker, pick};
use crate::compare::comparator;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let row = |shape: &str, run| {
        generic(&format!("{shape} where T: ORDERED"), run)
            .strict()
            .infallible()
    };
    let declare = |name, shape, run| kernel(name, [row(shape, run).in_place()]);
    vec![
        declare("array_contains", "(array<T>, T) -> boolean", contains),
        declare("array_position", "(array<T>, T) -> long", position),
        kernel("array_remove", [row("(array<T>, T) -> array<T>", remove)]),
        declare("array_min", "(array<T>) -> T", |_, args| {
            extreme(args, Ordering::Less)
        }),
        declare("array_max", "(array<T>) -> T", |_, args| {
            extreme(args, Ordering::Greater)
        }),
    ]
}

/// For a row, the first of some elements that equals the row's value, which is not null.
pub(super) type Finder<'a> = Box<dyn Fn(usize, Range<usize>) -> Option<usize> + 'a>;

pub(super) fn finder<'a>(values: &'a ArrayRef, wanted: &'a Datum) -> Result<Finder<'a>> {
    fn whole<'a, T: Native + PartialEq>(values: &'a ArrayRef, wanted: &'a Datum) -> Finder<'a> {
        // A test of a whole chunk vectorises.
        const CHUNK: usize = 64;
        let (values, wanted, mask) = (
            T::values(values),
            T::values(wanted.inner()),
            wanted.index_mask(),
        );
        Box::new(move |row, elements| {
            let wanted = wanted[row & mask];
            let mut chunks = values[elements.clone()].chunks(CHUNK);
            let first =
                elements.start + CHUNK * chunks.position(|chunk| chunk.contains(&wanted))?;
            (first..elements.end).find(|&at| values[at] == wanted)
        })
    }
    Ok(match values.data_type() {
        DataType::Int32 if values.null_count() == 0 => whole::<i32>(values, wanted),
        DataType::Int64 if values.null_count() == 0 => whole::<i64>(values, wanted),
        _ => {
            let (compare, mask) = (comparator(values, wanted.inner())?, wanted.index_mask());
            Box::new(move |row, mut elements| elements.find(|&at| compare(at, row & mask).is_eq()))
        }
    })
}

/// Each row's elements, unless either argument is null.
fn searched<'a>(args: &Args<'a>) -> impl Iterator<Item = (usize, Option<Range<usize>>)> + use<'a> {
    let (lists, valid) = (Lists::of(&args.values[0]), args.values[1].valid(args.rows));
    (0..args.rows).map(move |row| (row, lists.get(row).filter(|_| valid.value(row))))
}

/// Without a match, a null element makes the answer unknown.
fn contains(_: &Call, args: &Args) -> Result<ArrayRef> {
    let values = Lists::of(&args.values[0]).values();
    let find = finder(values, &args.values[1])?;
    let answers = searched(args).map(|(row, elements)| {
        let mut elements = elements?;
        let found = find(row, elements.clone()).is_some();
        (found || values.null_count() == 0 || elements.all(|at| values.is_valid(at)))
            .then_some(found)
    });
    Ok(Arc::new(answers.collect::<BooleanArray>()))
}

fn position(_: &Call, args: &Args) -> Result<ArrayRef> {
    let find = finder(Lists::of(&args.values[0]).values(), &args.values[1])?;
    let answers = searched(args).map(|(row, elements)| {
        elements.map(|elements| {
            find(row, elements.clone()).map_or(0, |at| (at - elements.start + 1) as i64)
        })
    });
    Ok(Arc::new(answers.collect::<Int64Array>()))
}

fn remove(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (values, wanted) = (Lists::of(&args.values[0]).values(), &args.values[1]);
    let compare = comparator(values, wanted.inner())?;
    let mut picked = Picker::default();
    for (row, elements) in searched(args) {
        picked.row(
            elements.map(|elements| {
                elements.filter(|&at| compare(at, row & wanted.index_mask()).is_ne())
            }),
        );
    }
    picked.finish(values)
}

/// Of equal elements, such as the two zeros, the first wins.
fn extreme(args: &Args, better: Ordering) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]);
    let values = lists.values();
    match values.data_type() {
        DataType::Int32 if values.null_count() == 0 => {
            return Ok(whole_extreme::<i32>(&lists, args.rows, better));
        }
        DataType::Int64 if values.null_count() == 0 => {
            return Ok(whole_extreme::<i64>(&lists, args.rows, better));
        }
        _ => {}
    }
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

fn whole_extreme<T: Native + Ord>(lists: &Lists, rows: usize, better: Ordering) -> ArrayRef {
    let values = T::values(lists.values());
    let best = |row| {
        let elements = values[lists.get(row)?].iter().copied();
        if better.is_lt() {
            elements.min()
        } else {
            elements.max()
        }
    };
    let best: Vec<_> = (0..rows).map(best).collect();
    let nulls = best.iter().map(Option::is_some).collect();
    T::array(
        best.into_iter().map(Option::unwrap_or_default).collect(),
        Some(nulls),
    )
}
