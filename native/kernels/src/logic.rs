//! Three-valued logic, and tests for null and NaN.

use std::sync::Arc;

use arrow::array::{ArrayRef, BooleanArray};
use arrow::buffer::{BooleanBuffer, NullBuffer};

use crate::declare::*;
use crate::number::Float;

pub(crate) fn kernels() -> Vec<Kernel> {
    const BINARY: &str = "(boolean, boolean) -> boolean";
    const NULL_TEST: &str = "(T) -> boolean where T: CARRIED";
    let total = |name, row: Row| kernel(name, [row.infallible()]);
    vec![
        kernel(
            "never_null",
            [generic(
                "(T, const string) -> T where T: CARRIED",
                never_null,
            )],
        ),
        total(
            "and",
            generic(BINARY, connect::<false>).order(|_| order::chain(0..2, is_not::<false>)),
        ),
        total(
            "or",
            generic(BINARY, connect::<true>).order(|_| order::chain(0..2, is_not::<true>)),
        ),
        total(
            "not",
            generic("(boolean) -> boolean", |_, args| {
                booleans(!&args.values[0].bits(args.rows), args.nulls())
            }),
        ),
        total(
            "is_null",
            generic(NULL_TEST, |_, args| {
                booleans(!&args.values[0].valid(args.rows), None)
            })
            .in_place(),
        ),
        total(
            "is_not_null",
            generic(NULL_TEST, |_, args| {
                booleans(args.values[0].valid(args.rows), None)
            })
            .in_place(),
        ),
        total(
            "count_present",
            generic("(T, int, const int) -> int where T: CARRIED", count_present)
                .order(until_enough)
                .in_place(),
        )
        .naming("value, count, enough"),
        total(
            "is_nan",
            generic("(T) -> boolean where T: FLOATING", |call, args| {
                booleans(is_nan(call, args)?, None)
            }),
        ),
    ]
}

/// Gives its first argument. A null in it fails the task, with the second as the message.
fn never_null(call: &Call, args: &Args) -> Result<ArrayRef> {
    let values = args.array(0)?;
    if values.null_count() == 0 {
        return Ok(values);
    }
    let message = String::from_utf8_lossy(call.constant(1, STRING)?);
    Err(SparkError::java("java.lang.IllegalStateException", message).into())
}

/// One step of `dropna`: adds one to a count where the value is neither null nor NaN.
fn count_present(call: &Call, args: &Args) -> Result<ArrayRef> {
    let mut present = args.values[0].valid(args.rows);
    if matches!(call.arguments[0], SqlType::Float | SqlType::Double) {
        present = &present & &!&is_nan(call, args)?;
    }
    let counts = Marker::<i32>::reader(&args.values[1], args.rows);
    let pairs = counts.iter().zip(&present);
    let counts = pairs.map(|(count, present)| count.wrapping_add(present.into()));
    Ok(i32::array(counts.collect(), None))
}

/// Spark evaluates no more values once it has counted enough.
fn until_enough(_: &Call) -> Vec<order::Step> {
    use order::Step::{Evaluate, Narrow};
    let needs_more = |_: &Call, args: &Args| {
        let [counts, enough] = [0, 1].map(|at| Marker::<i32>::reader(&args.values[at], args.rows));
        Ok(BooleanBuffer::collect_bool(args.rows, |row| {
            counts[row] < enough[row]
        }))
    };
    vec![
        Evaluate(1),
        Evaluate(2),
        Narrow(needs_more, vec![1, 2]),
        Evaluate(0),
    ]
}

fn booleans(bits: BooleanBuffer, nulls: Option<NullBuffer>) -> Result<ArrayRef> {
    Ok(Arc::new(BooleanArray::new(bits, nulls)))
}

/// `DECISIVE` is the value that settles the answer from either side: false for AND, true for OR.
fn connect<const DECISIVE: bool>(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (left, right, rows) = (&args.values[0], &args.values[1], args.rows);
    let bits = if DECISIVE {
        &left.bits(rows) | &right.bits(rows)
    } else {
        &left.bits(rows) & &right.bits(rows)
    };
    let nulls = args.nulls().map(|nulls| {
        let settled = &left.rows_where(DECISIVE, rows) | &right.rows_where(DECISIVE, rows);
        NullBuffer::new(nulls.inner() | &settled)
    });
    booleans(bits, nulls)
}

/// The rows where the first argument is null or the opposite of `VALUE`.
pub(crate) fn is_not<const VALUE: bool>(_: &Call, args: &Args) -> Result<BooleanBuffer> {
    Ok(!&args.values[0].rows_where(VALUE, args.rows))
}

/// The rows where the first argument is NaN, and so not null.
pub(crate) fn is_nan(call: &Call, args: &Args) -> Result<BooleanBuffer> {
    fn test<T: Float>(array: &ArrayRef) -> BooleanBuffer {
        let values = T::values(array);
        BooleanBuffer::collect_bool(values.len(), |row| values[row].double().is_nan())
    }
    let test = if call.arguments[0] == SqlType::Float {
        test::<f32>
    } else {
        test::<f64>
    };
    Ok(&test(&args.array(0)?) & &args.values[0].valid(args.rows))
}
