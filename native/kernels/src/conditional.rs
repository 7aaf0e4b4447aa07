//! Functions that give, in each row, the value of one of their arguments.

use std::sync::Arc;

use arrow::array::{ArrayRef, BooleanArray};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::interleave;
use arrow::datatypes::DataType;

use crate::compare::{Relation, relate};
use crate::declare::order::Step;
use crate::declare::*;
use crate::logic::{is_nan, is_not};

pub(crate) fn kernels() -> Vec<Kernel> {
    const EXTREME: &str = "(T, [T]...) -> T where T: ORDERED";
    let total = |name, signature, run, order| {
        kernel(name, [generic(signature, run).order(order).infallible()])
    };
    vec![
        total(
            "if_else",
            "(boolean, T, T) -> T where T: CARRIED",
            if_else,
            |_| branch_order([0], 2),
        )
        .naming("condition, then, otherwise"),
        // The ELSE value comes first, because a signature can only end with its repeated group.
        total(
            "case_when",
            "(T, [boolean, T]...) -> T where T: CARRIED",
            case_when,
            |call| branch_order((1..call.arguments.len()).step_by(2), 0),
        ),
        total(
            "coalesce",
            "(T, [T]...) -> T where T: CARRIED",
            coalesce,
            |call| {
                order::chain(0..call.arguments.len(), |_, args| {
                    Ok(!&args.values[0].valid(args.rows))
                })
            },
        ),
        total("nanvl", "(T, T) -> T where T: FLOATING", nanvl, |_| {
            order::chain(0..2, is_nan)
        }),
        total(
            "least",
            EXTREME,
            |_, args| extreme(Relation::Less, args),
            order::all,
        ),
        total(
            "greatest",
            EXTREME,
            |_, args| extreme(Relation::Greater, args),
            order::all,
        ),
    ]
}

/// Each condition's value is the argument after it.
fn branch_order(conditions: impl IntoIterator<Item = usize>, otherwise: usize) -> Vec<Step> {
    let branch = |condition| {
        [
            Step::Evaluate(condition),
            Step::Narrow(
                |_, args| Ok(args.values[0].rows_where(true, args.rows)),
                vec![condition],
            ),
            Step::Evaluate(condition + 1),
            Step::Widen,
            Step::Narrow(is_not::<true>, vec![condition]),
        ]
    };
    conditions
        .into_iter()
        .flat_map(branch)
        .chain([Step::Evaluate(otherwise)])
        .collect()
}

fn if_else(_: &Call, args: &Args) -> Result<ArrayRef> {
    let chosen = args.values[0].rows_where(true, args.rows);
    first_of([(chosen, &args.values[1])], &args.values[2], args.rows)
}

fn case_when(_: &Call, args: &Args) -> Result<ArrayRef> {
    let branches = args.values[1..]
        .chunks(2)
        .map(|pair| (pair[0].rows_where(true, args.rows), &pair[1]));
    first_of(branches, &args.values[0], args.rows)
}

fn coalesce(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (leading, last) = args.values.split_at(args.values.len() - 1);
    first_of(
        leading.iter().map(|value| (value.valid(args.rows), value)),
        &last[0],
        args.rows,
    )
}

fn nanvl(call: &Call, args: &Args) -> Result<ArrayRef> {
    first_of(
        [(is_nan(call, args)?, &args.values[1])],
        &args.values[0],
        args.rows,
    )
}

/// Skips nulls. Of equal values, such as 0.0 and -0.0, the first wins.
fn extreme(better: Relation, args: &Args) -> Result<ArrayRef> {
    let mut best = args.values[0].clone();
    for next in &args.values[1..] {
        let wins =
            &relate(better, next, &best)?.rows_where(true, args.rows) | &!&best.valid(args.rows);
        best = Datum::Array(first_of([(wins, next)], &best, args.rows)?);
    }
    best.to_array(args.rows)
}

/// The rows that take their value from a datum. The parts of one result do not overlap.
type Part<'a> = (BooleanBuffer, &'a Datum);

/// In each row, the value of the first branch that has the row.
fn first_of<'a>(
    branches: impl IntoIterator<Item = Part<'a>>,
    otherwise: &'a Datum,
    rows: usize,
) -> Result<ArrayRef> {
    let (mut open, mut open_count) = (BooleanBuffer::new_set(rows), rows);
    let mut parts = Vec::new();
    for (chosen, value) in branches.into_iter().chain([(open.clone(), otherwise)]) {
        let chosen = &chosen & &open;
        let count = chosen.count_set_bits();
        if count == rows {
            return value.to_array(rows);
        }
        if count > 0 {
            open ^= &chosen;
            open_count -= count;
            parts.push((count, (chosen, value)));
        }
        if open_count == 0 {
            break;
        }
    }
    parts.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    merge(
        &parts.into_iter().map(|(_, part)| part).collect::<Vec<_>>(),
        rows,
    )
}

/// The largest part comes first.
fn merge(parts: &[Part], rows: usize) -> Result<ArrayRef> {
    let gather = |bits: fn(&Datum, usize) -> BooleanBuffer| {
        let each = parts
            .iter()
            .map(|(chosen, value)| chosen & &bits(value, rows));
        each.fold(BooleanBuffer::new_unset(rows), |all, part| &all | &part)
    };
    let nulls =
        || Some(NullBuffer::new(gather(Datum::valid))).filter(|nulls| nulls.null_count() > 0);
    Ok(match parts[0].1.inner().data_type() {
        DataType::Boolean => Arc::new(BooleanArray::new(gather(Datum::bits), nulls())),
        DataType::Int32 => i32::array(overlay(parts, rows), nulls()),
        DataType::Int64 => i64::array(overlay(parts, rows), nulls()),
        DataType::Float64 => f64::array(overlay(parts, rows), nulls()),
        DataType::Decimal128(..) => i128::array(overlay(parts, rows), nulls()),
        _ => {
            let mut sources = vec![(0, 0); rows];
            for (part, (chosen, value)) in parts.iter().enumerate() {
                chosen
                    .set_indices()
                    .for_each(|row| sources[row] = (part, row & value.index_mask()));
            }
            let arrays: Vec<_> = parts
                .iter()
                .map(|(_, value)| value.inner().as_ref())
                .collect();
            interleave(&arrays, &sources)?
        }
    })
}

fn overlay<T: Native>(parts: &[Part], rows: usize) -> Vec<T> {
    let mut merged = match parts[0].1 {
        Datum::Scalar(value) => vec![T::values(value)[0]; rows],
        values => T::values(values.inner()).to_vec(),
    };
    for (chosen, value) in &parts[1..] {
        let (values, mask) = (T::values(value.inner()), value.index_mask());
        chosen
            .set_indices()
            .for_each(|row| merged[row] = values[row & mask]);
    }
    merged
}
