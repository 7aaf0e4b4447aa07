//! `array_sort`, for the comparators that put elements in their own order or in its reverse.

use arrow::array::{Array, ArrayRef};

use super::lists::{Lists, Picker};
use crate::compare::comparator;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    const SIGNATURE: &str = "(array<T>, const boolean, const boolean) -> array<T> where T: ORDERED";
    let row = generic(SIGNATURE, sort).strict().infallible();
    vec![kernel("array_sort", [row]).naming("array, descending, nullsFirst")]
}

/// Equal elements, such as the two zeros, keep their order.
fn sort(call: &Call, args: &Args) -> Result<ArrayRef> {
    let (descending, nulls_first) = (call.constant(1, BOOLEAN)?, call.constant(2, BOOLEAN)?);
    let lists = Lists::of(&args.values[0]);
    let values = lists.values();
    let compare = comparator(values, values)?;
    let (mut picked, mut order) = (Picker::default(), Vec::new());
    for row in 0..args.rows {
        picked.row(lists.get(row).map(|elements| {
            let count = elements.len();
            order.extend(elements.clone().filter(|at| values.is_valid(*at)));
            match descending {
                true => order.sort_by(|&left, &right| compare(right, left)),
                false => order.sort_by(|&left, &right| compare(left, right)),
            }
            let nulls = count - order.len();
            order.extend(elements.filter(|at| values.is_null(*at)).take(nulls));
            if nulls_first {
                order.rotate_right(nulls);
            }
            order.drain(..)
        }));
    }
    picked.finish(values)
}
