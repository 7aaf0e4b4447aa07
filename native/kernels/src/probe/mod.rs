//! Runs every scalar row of the manifest, to show that the manifest tells the truth about the code.

mod samples;

use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow::array::{Array, ArrayRef, UInt32Array};

use self::samples::{ROWS, argument, column, instances, results};
use crate::declare::signature::Shape;
use crate::declare::{Args, Call, Datum, Function, Kind, Lambda, Mode, Row};
use crate::registry::KERNELS;
use crate::{Resolved, SparkError, SqlType};

type Verdict<T> = Result<T, String>;

#[test]
fn every_scalar_row_keeps_its_signature_on_arrays_scalars_nulls_and_slices() {
    let (mut ran, mut problems) = (0, Vec::new());
    for (name, rows) in KERNELS
        .iter()
        .filter(|(_, rows)| rows[0].kind == Kind::Scalar)
    {
        for row in rows {
            for arguments in instances(&row.signature) {
                for mode in &row.modes {
                    match probe_call(name, row, &arguments, *mode) {
                        Ok(did_run) => ran += usize::from(did_run),
                        Err(problem) => {
                            problems.push(format!("{name}{arguments:?} in {mode:?}: {problem}"))
                        }
                    }
                }
            }
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
    assert!(ran >= KERNELS.len(), "only {ran} calls ran");
}

/// Where the plan chooses the result's type, one of the likely types must work.
fn probe_call(
    name: &str,
    row: &'static Row,
    arguments: &[(SqlType, Shape)],
    mode: Mode,
) -> Verdict<bool> {
    let mut verdict = Err("no sample result type fits the row".to_string());
    for result in results(&row.signature, arguments) {
        let probe = AssertUnwindSafe(|| probe_result(name, row, arguments, mode, result));
        verdict = catch_unwind(probe).unwrap_or_else(|_| Err("it panicked".into()));
        if verdict == Ok(true) {
            break;
        }
    }
    verdict
}

/// False if the row's set-up refuses the sample constants, as one that expects a zone's rules may.
fn probe_result(
    name: &str,
    row: &'static Row,
    arguments: &[(SqlType, Shape)],
    mode: Mode,
    result: SqlType,
) -> Verdict<bool> {
    let columns: Vec<_> = arguments
        .iter()
        .enumerate()
        .map(|(position, (each, _))| argument(name, each, position))
        .collect();
    let is_constant = |position: usize| arguments[position].1 == Shape::Constant;
    let constants = (0..columns.len()).map(|position| {
        is_constant(position).then(|| column(&arguments[position].0, 0).slice(0, 1))
    });
    let call = Call {
        arguments: arguments.iter().map(|(each, _)| each.clone()).collect(),
        constants: constants.collect(),
        result,
        mode,
        raises: row.raises(mode),
        partition: 0,
    };
    let resolved = Resolved { call, row };
    let function = match resolved.function() {
        Ok(function) => function,
        Err(_) if (0..columns.len()).any(is_constant) => return Ok(false),
        Err(error) => return Err(error.to_string()),
    };
    Probe {
        resolved,
        function,
        arguments,
        columns,
    }
    .run()
    .map(|()| true)
}

struct Probe<'a> {
    resolved: Resolved,
    function: Function,
    arguments: &'a [(SqlType, Shape)],
    columns: Vec<ArrayRef>,
}

impl Probe<'_> {
    /// A row must give the same answer alone, in any slice, and with any argument as a scalar.
    fn run(&self) -> Verdict<()> {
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
            match agrees || !self.resolved.row.deterministic {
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
                .arguments
                .iter()
                .filter(|(_, shape)| *shape == Shape::Any)
                .count();
            (0..self.columns.len())
                .try_for_each(|scalar| check(start, varying.clamp(1, 2), Some(scalar)))?;
        }
        Ok(())
    }

    /// `None` for a Spark error.
    fn evaluate(
        &self,
        start: usize,
        rows: usize,
        scalar: Option<usize>,
    ) -> Verdict<Option<ArrayRef>> {
        let call = &self.resolved.call;
        let value = |(position, column): (usize, &ArrayRef)| match &call.constants[position] {
            Some(constant) => Datum::Scalar(constant.clone()),
            None if scalar == Some(position) => Datum::Scalar(column.slice(start, 1)),
            None => Datum::Array(column.slice(start, rows)),
        };
        let values: Vec<_> = self.columns.iter().enumerate().map(value).collect();
        let bodies: Vec<_> = call
            .arguments
            .iter()
            .map(|each| ConstantBody(column(each, 0).slice(0, 1)))
            .collect();
        let lambdas = bodies
            .iter()
            .enumerate()
            .filter(|(position, _)| self.arguments[*position].1 == Shape::Lambda);
        let lambdas: Vec<_> = lambdas
            .map(|(position, body)| (position, body as &dyn Lambda))
            .collect();
        let args = Args {
            rows,
            values: &values,
            lambdas: &lambdas,
        };
        let array = match self.function.invoke(&args) {
            Ok(array) => array,
            Err(error) if self.function.can_fail && SparkError::find(&error).is_some() => {
                return Ok(None);
            }
            Err(error) => return Err(format!("it may not fail with {error}")),
        };
        array
            .to_data()
            .validate_full()
            .map_err(|error| error.to_string())?;
        if *array.data_type() != call.result.arrow() || array.len() != rows {
            return Err(format!("{rows} rows of {} gave {array:?}", call.result));
        }
        let hides_null =
            |row| args.nulls().is_some_and(|nulls| nulls.is_null(row)) && array.is_valid(row);
        if self.resolved.row.strict && lambdas.is_empty() && (0..rows).any(hides_null) {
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

    fn apply(&self, _: &[ArrayRef], rows: &UInt32Array) -> crate::Result<ArrayRef> {
        Datum::Scalar(self.0.clone()).to_array(rows.len())
    }
}
