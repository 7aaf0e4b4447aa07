//! Probes the rows that give one value for each row of a batch: scalar ones, and generators.

use arrow::array::{Array, ArrayRef, UInt32Array};

use super::calls::Sample;
use super::{Values, Verdict, has_layout};
use crate::SparkError;
use crate::declare::signature::Shape;
use crate::declare::{Args, Datum, Declined, Function, Lambda};
use crate::samples::{ROWS, column};

pub fn probe(sample: &Sample, function: Function) -> Verdict<Values> {
    Probe { sample, function }.run()
}

struct Probe<'a> {
    sample: &'a Sample,
    function: Function,
}

impl Probe<'_> {
    /// A row must give the same answer alone, in any slice, and with any argument as a scalar.
    fn run(&self) -> Verdict<Values> {
        let alone = (0..ROWS)
            .map(|row| self.evaluate(row, 1, None))
            .collect::<Verdict<Vec<_>>>()?;
        let check = |start: usize, rows: usize, scalar: Option<usize>| {
            let batch = self.evaluate(start, rows, scalar)?;
            // A scalar repeats the slice's first value, so only the first row is comparable.
            let expected = &alone[start..start + if scalar.is_some() { 1 } else { rows }];
            let agrees = match &batch {
                Some(batch) => expected
                    .iter()
                    .enumerate()
                    .all(|(row, each)| each.as_ref() == Some(&batch.slice(row, 1))),
                None => scalar.is_some() || expected.contains(&None),
            };
            match agrees || !self.sample.resolved.row.deterministic {
                true => Ok(()),
                false => Err(format!(
                    "rows {start}+{rows}, scalar {scalar:?}: {batch:?} differs from {expected:?}"
                )),
            }
        };
        check(0, ROWS, None)?;
        for start in 0..ROWS - 1 {
            check(start, 2, None)?;
            // The evaluator gives a call with nothing but scalars a single row.
            let varying = self
                .sample
                .shapes
                .iter()
                .filter(|shape| **shape == Shape::Any)
                .count();
            (0..self.sample.columns.len())
                .try_for_each(|scalar| check(start, varying.clamp(1, 2), Some(scalar)))?;
        }
        Ok(alone)
    }

    /// `None` for a Spark error.
    fn evaluate(
        &self,
        start: usize,
        rows: usize,
        scalar: Option<usize>,
    ) -> Verdict<Option<ArrayRef>> {
        let call = &self.sample.resolved.call;
        let value = |(position, column): (usize, &ArrayRef)| match &call.constants[position] {
            Some(constant) => Datum::Scalar(constant.clone()),
            None if scalar == Some(position) => Datum::Scalar(column.slice(start, 1)),
            None => Datum::Array(column.slice(start, rows)),
        };
        let values: Vec<_> = self.sample.columns.iter().enumerate().map(value).collect();
        let bodies: Vec<_> = call
            .arguments
            .iter()
            .map(|each| ConstantBody(column(each, 0).slice(0, 1)))
            .collect();
        let lambdas = bodies
            .iter()
            .enumerate()
            .filter(|(position, _)| self.sample.shapes[*position] == Shape::Lambda);
        let lambdas: Vec<_> = lambdas
            .map(|(position, body)| (position, body as &dyn Lambda))
            .collect();
        let declined = Declined::default();
        let args = Args {
            rows,
            values: &values,
            batch_bytes: usize::MAX,
            lambdas: &lambdas,
            declined: self.sample.resolved.row.declines.then_some(&declined),
        };
        let array = match self.function.invoke(&args) {
            Ok(array) => Datum::of(array)
                .to_array(rows)
                .expect("shared values can be copied"),
            Err(error) if self.function.can_fail && SparkError::find(&error).is_some() => {
                return Ok(None);
            }
            Err(error) => return Err(format!("it may not fail with {error}")),
        };
        has_layout(&array, &call.result, rows)?;
        let hides_null =
            |row| args.nulls().is_some_and(|nulls| nulls.is_null(row)) && array.is_valid(row);
        if self.sample.resolved.row.strict && lambdas.is_empty() && (0..rows).any(hides_null) {
            return Err("it is strict, yet gave a value for a null argument".into());
        }
        Ok(Some(array))
    }
}

struct ConstantBody(ArrayRef);

impl Lambda for ConstantBody {
    fn arity(&self) -> usize {
        1
    }

    fn apply(&self, _: &[ArrayRef], rows: &UInt32Array, _: usize) -> crate::Result<ArrayRef> {
        Datum::Scalar(self.0.clone()).to_array(rows.len())
    }
}
