//! Runs every row of the manifest, to show that the manifest tells the truth about the code. The
//! engine's `key_probe` runs the rows for keys.

mod batches;
mod calls;

use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow::array::{Array, ArrayRef};
use arrow::buffer::BooleanBuffer;

use self::calls::{Sample, calls};
use crate::SqlType;
use crate::aggregates::{Groups, accumulator};
use crate::declare::{Function, Input, Kind, Marker, Unscaled};
use crate::nested::Generator;
use crate::registry::KERNELS;
use crate::samples::{ROWS, instances};
use crate::windows::{Marks, WindowFunction};

type Verdict<T> = Result<T, String>;
/// What a call gave, a value at a time. `None` is a Spark error.
type Values = Vec<Option<ArrayRef>>;

#[test]
fn every_row_keeps_its_signature() {
    let mut problems = Vec::new();
    for (name, rows) in KERNELS.iter().filter(|(_, rows)| rows[0].kind != Kind::Key) {
        for row in rows {
            for arguments in instances(&row.signature) {
                for mode in &row.modes {
                    if let Err(problem) = probe_all(name, &calls(name, row, &arguments, *mode)) {
                        problems.push(format!("{name}{arguments:?} in {mode:?}: {problem}"));
                    }
                }
            }
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

/// Every result type that the row takes must work, and all must stand for one number.
fn probe_all(kernel: &str, samples: &[Sample]) -> Verdict<()> {
    if samples.is_empty() {
        return Err("it takes no sample call".into());
    }
    let mut numbers = Vec::new();
    for sample in samples {
        let result = &sample.resolved.call.result;
        let values = catch_unwind(AssertUnwindSafe(|| probe(sample)))
            .unwrap_or_else(|_| Err("it panicked".into()))
            .map_err(|problem| format!("as {result}, {problem}"))?;
        // Only `make_decimal` is meant to take its unit from the result's type.
        if let Some((_, scale)) = result.digits().filter(|_| kernel != "make_decimal") {
            numbers.push((10_f64.powi(-i32::from(scale)), values));
        }
    }
    let number = |value: &Option<ArrayRef>, unit: f64| {
        let value = value.as_ref().filter(|value| value.is_valid(0))?;
        Some(<Marker<Unscaled>>::first(value) as f64 * unit)
    };
    for ((unit, values), (other_unit, others)) in numbers.iter().zip(numbers.iter().skip(1)) {
        let pairs = values
            .iter()
            .zip(others)
            .filter_map(|(a, b)| number(a, *unit).zip(number(b, *other_unit)));
        if let Some(pair) = pairs
            .into_iter()
            .find(|(a, b)| (a - b).abs() > unit.max(*other_unit))
        {
            return Err(format!("its value depends on the result's scale: {pair:?}"));
        }
    }
    Ok(())
}

fn probe(sample: &Sample) -> Verdict<Values> {
    let resolved = &sample.resolved;
    match resolved.row.kind {
        Kind::Scalar => batches::probe(sample, said(resolved.function())?),
        Kind::Generator => {
            let (run, call) = (
                said(resolved.implementation::<Generator>())?,
                resolved.call.clone(),
            );
            batches::probe(sample, Function::new(move |args| run(&call, args)))
        }
        Kind::Aggregate => aggregate(sample),
        Kind::Window => window(sample),
        Kind::Key => Err("it is a key".into()),
    }
}

/// Two groups, of which one is empty, must give the same after a trip through their buffers.
fn aggregate(sample: &Sample) -> Verdict<Values> {
    let start = || said(accumulator(&sample.resolved, false));
    let (mut direct, mut merged) = (start()?, start()?);
    direct.resize(2);
    merged.resize(2);
    said(direct.update(&sample.columns[..direct.inputs()], Groups::Each(&[0; ROWS])))?;
    let (buffers, types) = (said(direct.buffers(0..2))?, direct.buffer_types());
    if buffers.len() != types.len() {
        return Err(format!("{buffers:?} are not its buffers"));
    }
    buffers
        .iter()
        .zip(&types)
        .try_for_each(|(buffer, each)| has_layout(buffer, each, 2))?;
    said(merged.merge(&buffers, Groups::Each(&[0, 1])))?;
    let (values, again) = (said(direct.evaluate(0..2))?, said(merged.evaluate(0..2))?);
    has_layout(&values, &sample.resolved.call.result, 2)?;
    match values == again.clone() {
        true => Ok(vec![Some(values.slice(0, 1))]),
        false => Err(format!("{values:?} became {again:?} through its buffers")),
    }
}

fn window(sample: &Sample) -> Verdict<Values> {
    let values = match said(WindowFunction::of(&sample.resolved))? {
        WindowFunction::Ranking(ranking) => {
            let peers = Marks::new(&BooleanBuffer::collect_bool(ROWS, |row| row % 2 == 0));
            ranking.evaluate(0..ROWS, &vec![0..ROWS; ROWS], &peers)
        }
        WindowFunction::Offset { has_default, .. } => {
            sample.columns[usize::from(has_default)].clone()
        }
    };
    has_layout(&values, &sample.resolved.call.result, ROWS).map(|()| Vec::new())
}

fn has_layout(array: &ArrayRef, sql_type: &SqlType, rows: usize) -> Verdict<()> {
    array
        .to_data()
        .validate_full()
        .map_err(|error| error.to_string())?;
    match *array.data_type() == sql_type.arrow() && array.len() == rows {
        true => Ok(()),
        false => Err(format!("{rows} rows of {sql_type} gave {array:?}")),
    }
}

fn said<T>(result: crate::Result<T>) -> Verdict<T> {
    result.map_err(|error| error.to_string())
}
