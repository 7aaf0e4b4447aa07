//! Sorts arrays, and treats them as sets. Floats are left out, because whether Spark tells the two
//! zeros apart here depends on the function and on the array's nullability.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, BooleanArray};
use arrow::row::{Row as Key, RowConverter, Rows, SortField};
use hashbrown::HashSet;

use super::lists::{Lists, Picker, joined, shifted};
use crate::compare::comparator;
use crate::declare::*;

const EXACT: &str = "null|boolean|INTEGRAL|decimal|string|binary|date|timestamp|timestamp_ntz|time|\
                     year_month_interval|day_time_interval";

pub(super) fn kernels() -> Vec<Kernel> {
    const PAIR: &str = "(array<T>, array<T>) -> array<T>";
    let declare = |name, shape: &str, run| {
        kernel(
            name,
            [generic(&format!("{shape} where T: {EXACT}"), run)
                .strict()
                .infallible()],
        )
    };
    vec![
        declare("sort_array", "(array<T>, boolean) -> array<T>", sort),
        declare("array_distinct", "(array<T>) -> array<T>", |_, args| {
            combine(args, None)
        }),
        declare("array_union", PAIR, |_, args| combine(args, None)),
        declare("array_intersect", PAIR, |_, args| combine(args, Some(true))),
        declare("array_except", PAIR, |_, args| combine(args, Some(false))),
        declare("arrays_overlap", "(array<T>, array<T>) -> boolean", overlap),
    ]
}

/// Nulls are least.
fn sort(_: &Call, args: &Args) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]);
    let compare = comparator(lists.values(), lists.values())?;
    let (ascending, valid) = (
        args.values[1].bits(args.rows),
        args.values[1].valid(args.rows),
    );
    let (mut picked, mut order) = (Picker::default(), Vec::new());
    for row in 0..args.rows {
        picked.row(lists.get(row).filter(|_| valid.value(row)).map(|elements| {
            order.extend(elements);
            order.sort_unstable_by(|&left, &right| compare(left, right));
            if !ascending.value(row) {
                order.reverse();
            }
            order.drain(..)
        }));
    }
    picked.finish(lists.values())
}

/// The elements of one or two array arguments, in a form that can be hashed.
struct Sets<'a> {
    sides: Vec<Lists<'a>>,
    values: ArrayRef,
    starts: Vec<usize>,
    keys: Rows,
}

impl<'a> Sets<'a> {
    fn of(args: &Args<'a>) -> Result<Self> {
        let sides: Vec<_> = args.values.iter().map(Lists::of).collect();
        let (values, starts) = joined(&sides.iter().map(Lists::values).collect::<Vec<_>>())?;
        let converter = RowConverter::new(vec![SortField::new(values.data_type().clone())])?;
        let keys = converter.convert_columns(std::slice::from_ref(&values))?;
        Ok(Self {
            sides,
            values,
            starts,
            keys,
        })
    }

    /// A row's elements on each side; the second is empty when there is one argument.
    fn get(&self, row: usize) -> Option<(Range<usize>, Range<usize>)> {
        let side = |i: usize| Some(shifted(self.sides[i].get(row)?, self.starts[i]));
        Some((side(0)?, if self.sides.len() > 1 { side(1)? } else { 0..0 }))
    }
}

/// The distinct elements of both sides in order, or those of the left whose presence on the right
/// is `on_right`. Null is an element like any other.
fn combine(args: &Args, on_right: Option<bool>) -> Result<ArrayRef> {
    let sets = Sets::of(args)?;
    let (mut seen, mut right_keys) = (HashSet::<Key>::new(), HashSet::<Key>::new());
    let mut picked = Picker::default();
    for row in 0..args.rows {
        seen.clear();
        right_keys.clear();
        let candidates = sets.get(row).map(|(left, right)| match on_right {
            None => left.chain(right),
            Some(_) => {
                right_keys.extend(right.map(|at| sets.keys.row(at)));
                left.chain(0..0)
            }
        });
        let mut keep = |key| {
            on_right.is_none_or(|wanted| right_keys.contains(&key) == wanted) && seen.insert(key)
        };
        picked.row(candidates.map(|elements| elements.filter(|&at| keep(sets.keys.row(at)))));
    }
    picked.finish(&sets.values)
}

/// Without a common element, a null in either of two non-empty arrays makes the answer unknown.
fn overlap(_: &Call, args: &Args) -> Result<ArrayRef> {
    let sets = Sets::of(args)?;
    let mut right_keys = HashSet::<Key>::new();
    let answer = |row| {
        let (left, right) = sets.get(row)?;
        right_keys.clear();
        right_keys.extend(
            right
                .clone()
                .filter(|&at| sets.values.is_valid(at))
                .map(|at| sets.keys.row(at)),
        );
        let found = left
            .clone()
            .any(|at| right_keys.contains(&sets.keys.row(at)));
        let known = found
            || left.is_empty()
            || right.is_empty()
            || left.chain(right).all(|at| sets.values.is_valid(at));
        known.then_some(found)
    };
    Ok(Arc::new(
        (0..args.rows).map(answer).collect::<BooleanArray>(),
    ))
}
