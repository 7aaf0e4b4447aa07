//! `aggregate`, where the lambda adds to the total a term that does not read the total.
//!
//! Given a total of zero, that lambda gives the term. So one call finds the terms of all elements.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, ListArray, UInt32Array, new_null_array};
use arrow::buffer::NullBuffer;

use super::lambdas::owners;
use super::lists::{Lists, pick};
use crate::declare::order::{Step, is_not_null};
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let rows = [of(INT), of(LONG), of(FLOAT), of(DOUBLE)];
    vec![kernel("add_up", rows).naming("array, start, merge, finish")]
}

fn of<T: Native>(marker: Marker<T>) -> Row {
    let total = marker.token;
    let signature = format!("(array, {total}, lambda {total}, lambda U) -> U where U: NUMERIC");
    generic(&signature, add_up::<T>).order(|_| {
        let first = [Step::Evaluate(0), Step::Narrow(is_not_null, vec![0])];
        first
            .into_iter()
            .chain((1..4).map(Step::Evaluate))
            .collect()
    })
}

fn add_up<T: Native>(call: &Call, args: &Args) -> Result<ArrayRef> {
    let lists = Lists::of(&args.values[0]).compact(args.rows)?;
    let starts = args.array(1)?;
    let mut adder = Adder {
        merge: args.lambda(2)?,
        elements: lists.values(),
        wraps: false,
    };
    // Spark computes no term once the total is null, so an error here may not be one. The caller
    // halves the rows, and one row is then taken as Spark takes it.
    let terms = match terms::<T>(adder.merge, &lists) {
        Err(_) if args.rows == 1 => None,
        terms => Some(terms?),
    };
    let terms = terms
        .as_ref()
        .map(|terms| (T::values(terms), terms.nulls()));
    let first = T::values(&starts);
    let (mut rows, mut totals, mut known) = (Vec::new(), Vec::new(), Vec::new());
    for row in (0..args.rows).filter(|&row| lists.is_valid(row)) {
        let mut elements = lists.offsets()[row] as usize..lists.offsets()[row + 1] as usize;
        let start = starts.is_valid(row).then(|| first[row]);
        let total = match terms {
            Some((terms, nulls)) => adder.add(start, elements, row, terms, nulls)?,
            None => elements.try_fold(start, |total, at| adder.step(total, at, row))?,
        };
        rows.push(row as u32);
        totals.push(total.unwrap_or_default());
        known.push(total.is_some());
    }
    if rows.is_empty() {
        return Ok(new_null_array(&call.result.arrow(), args.rows));
    }
    let totals = T::array(totals, Some(known.into()));
    let finished = args.lambda(3)?.apply(&[totals], &rows.into(), usize::MAX)?;
    if lists.null_count() == 0 {
        return Ok(finished);
    }
    let mut next = 0..;
    let places = (0..args.rows).map(|row| lists.is_valid(row).then(|| next.next())?);
    pick(&finished, places)
}

fn terms<T: Native>(merge: &dyn Lambda, lists: &ListArray) -> Result<ArrayRef> {
    // A negative zero leaves even the sign of a zero as it is.
    let zeros = T::array(vec![T::ZERO.neg_wrapping(); lists.values().len()], None);
    if zeros.is_empty() {
        return Ok(zeros);
    }
    merge.apply(
        &[zeros, Arc::clone(lists.values())],
        &owners(lists),
        usize::MAX,
    )
}

struct Adder<'a> {
    merge: &'a dyn Lambda,
    elements: &'a ArrayRef,
    /// Whether the lambda has answered an overflow by wrapping around.
    wraps: bool,
}

impl Adder<'_> {
    fn add<T: Native>(
        &mut self,
        mut total: Option<T>,
        elements: Range<usize>,
        row: usize,
        terms: &[T],
        nulls: Option<&NullBuffer>,
    ) -> Result<Option<T>> {
        for at in elements {
            let Some(before) = total.filter(|_| nulls.is_none_or(|nulls| nulls.is_valid(at)))
            else {
                return Ok(None);
            };
            let wrapped = Some(before.add_wrapping(terms[at]));
            if self.wraps || before.add_checked(terms[at]).is_ok() {
                total = wrapped;
            } else {
                total = self.step(total, at, row)?;
                self.wraps = total == wrapped;
            }
        }
        Ok(total)
    }

    /// Asks the lambda about one element.
    #[cold]
    fn step<T: Native>(&self, total: Option<T>, at: usize, row: usize) -> Result<Option<T>> {
        let known = Some(vec![total.is_some()].into());
        let total = T::array(vec![total.unwrap_or_default()], known);
        let element = share(self.elements, &vec![at as u32].into())?;
        let owner = UInt32Array::from(vec![row as u32]);
        let sum = self.merge.apply(&[total, element], &owner, 1)?;
        Ok(sum.is_valid(0).then(|| T::values(&sum)[0]))
    }
}
