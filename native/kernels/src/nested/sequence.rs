//! The arrays whose length is an argument: `sequence` over whole numbers, and `array_repeat`.

use arrow::array::{ArrayRef, AsArray, Int64Array, UInt32Array};
use arrow::buffer::OffsetBuffer;
use arrow::compute::{cast, take};
use arrow::datatypes::{DataType, Int64Type};

use super::lists::{ints, list};
use crate::declare::*;
use crate::size::{check_value, copied_bytes};

/// The length of the longest array that Spark makes.
const MOST_ELEMENTS: i128 = i32::MAX as i128 - 15;

pub(super) fn kernels() -> Vec<Kernel> {
    let signatures = [
        "(T, T) -> array<T> where T: INTEGRAL",
        "(T, T, T) -> array<T> where T: INTEGRAL",
    ];
    let rows = signatures.map(|signature| generic(signature, sequence).strict());
    let repeated = generic("(T, int) -> array<T> where T: CARRIED", repeat)
        .order(|_| order::chain([1, 0], order::is_not_null));
    vec![
        kernel("sequence", rows).naming("start, stop, step"),
        kernel("array_repeat", [repeated]),
    ]
}

fn repeat(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (element, count) = (&args.values[0], ints(&args.values[1]));
    let (mut positions, mut lengths, mut bytes) = (Vec::new(), Vec::new(), 0);
    for row in 0..args.rows {
        if bytes > args.batch_bytes {
            break;
        }
        let (at, length) = (
            row & element.index_mask(),
            count(row).unwrap_or(0).max(0) as usize,
        );
        admit_length(length as i128, "`array_repeat`")?;
        let own = length * copied_bytes(element.inner(), at..at + 1).max(size_of::<u32>());
        check_value(own)?;
        bytes += own;
        positions.resize(positions.len() + length, at as u32);
        lengths.push(length);
    }
    let nulls = args.values[1]
        .nulls(args.rows)
        .map(|nulls| nulls.slice(0, lengths.len()));
    list(
        OffsetBuffer::from_lengths(lengths),
        take(element.inner(), &UInt32Array::from(positions), None)?,
        nulls,
    )
}

fn sequence(call: &Call, args: &Args) -> Result<ArrayRef> {
    let wide = args
        .arrays()?
        .into_iter()
        .map(|each| cast(&each, &DataType::Int64));
    let wide = wide.collect::<Result<Vec<_>, _>>()?;
    let wide: Vec<_> = wide
        .iter()
        .map(|each| each.as_primitive::<Int64Type>().values())
        .collect();
    let nulls = args.nulls();
    let (mut values, mut lengths) = (Vec::new(), Vec::new());
    for row in 0..args.rows {
        let before = values.len();
        if before * size_of::<i64>() > args.batch_bytes {
            break;
        }
        if nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row)) {
            let (start, stop) = (wide[0][row], wide[1][row]);
            let step = wide
                .get(2)
                .map_or(if start <= stop { 1 } else { -1 }, |steps| steps[row]);
            let length = length(start, stop, step)?;
            check_value(length * size_of::<i64>())?;
            values.extend((0..length as i64).map(|at| start.wrapping_add(step.wrapping_mul(at))));
        }
        lengths.push(values.len() - before);
    }
    let values = cast(&Int64Array::from(values), &call.arguments[0].arrow())?;
    let nulls = nulls.map(|nulls| nulls.slice(0, lengths.len()));
    list(OffsetBuffer::from_lengths(lengths), values, nulls)
}

fn length(start: i64, stop: i64, step: i64) -> Result<usize> {
    let distance = i128::from(stop) - i128::from(start);
    if distance == 0 {
        return Ok(1);
    }
    if distance.signum() != i128::from(step.signum()) {
        let error = SparkError::new("SparkIllegalArgumentException", "_LEGACY_ERROR_TEMP_3243");
        return Err(error
            .with("start", start)
            .with("stop", stop)
            .with("step", step)
            .into());
    }
    let length = 1 + distance / i128::from(step);
    admit_length(length, "`sequence`")?;
    if i64::try_from(distance).is_err() {
        let error = SparkError::runtime("INTERNAL_ERROR");
        return Err(error.with("message", "Unreachable code reached.").into());
    }
    Ok(length as usize)
}

fn admit_length(length: i128, function: &str) -> Result<()> {
    if length > MOST_ELEMENTS {
        let error = SparkError::runtime("COLLECTION_SIZE_LIMIT_EXCEEDED.PARAMETER")
            .with("numberOfElements", length)
            .with("maxRoundedArrayLength", MOST_ELEMENTS)
            .with("functionName", function)
            .with("parameter", "`count`");
        return Err(error.into());
    }
    Ok(())
}
