//! Addition, subtraction, multiplication and signs, on integers, floats and ANSI intervals.

use crate::declare::*;
use crate::number::{Float, Integer, each_float, each_integer, overflow};

pub fn kernels() -> impl Iterator<Item = Kernel> {
    let intervals = [intervals(YEAR_MONTH_INTERVAL), intervals(DAY_TIME_INTERVAL)];
    each_integer!(integers)
        .chain(each_float!(floats))
        .chain(intervals.into_iter().flatten())
}

const CHECKED: &[Mode] = &[Mode::Ansi, Mode::Try];
const UNARY: &[Mode] = &[Mode::Legacy, Mode::Ansi];

fn integers<T: Integer>() -> Vec<Kernel> {
    let (one, two) = (
        || row((T::MARKER,), T::MARKER),
        || row((T::MARKER, T::MARKER), T::MARKER),
    );
    macro_rules! binary {
        ($name:literal, $symbol:literal, $wrapping:ident, $checked:ident) => {{
            let exact = |a: T, b: T| {
                let result = a.long().$checked(b.long()).and_then(T::exact);
                result.ok_or_else(|| binary_overflow(a, $symbol, b, concat!("try_", $name)))
            };
            kernel(
                $name,
                [two().map(T::$wrapping), two().map(exact).modes(CHECKED)],
            )
        }};
    }
    let abs = |value: T| {
        if value < T::ZERO {
            value.neg_wrapping()
        } else {
            value
        }
    };
    vec![
        binary!("add", "+", add_wrapping, checked_add),
        binary!("subtract", "-", sub_wrapping, checked_sub),
        binary!("multiply", "*", mul_wrapping, checked_mul),
        kernel(
            "negate",
            [
                one().map(T::neg_wrapping),
                one().map(negate::<T>).modes(&[Mode::Ansi]),
            ],
        ),
        kernel(
            "abs",
            [
                one().map(abs),
                one().map(exact_abs::<T>).modes(&[Mode::Ansi]),
            ],
        ),
    ]
}

fn floats<T: Float>() -> Vec<Kernel> {
    let (one, two) = (
        || row((T::MARKER,), T::MARKER),
        || row((T::MARKER, T::MARKER), T::MARKER),
    );
    vec![
        kernel("add", [two().map(|a: T, b: T| a + b).all_modes()]),
        kernel("subtract", [two().map(|a: T, b: T| a - b).all_modes()]),
        kernel("multiply", [two().map(|a: T, b: T| a * b).all_modes()]),
        kernel("negate", [one().map(|value: T| -value).modes(UNARY)]),
        kernel(
            "abs",
            [one()
                .map(|value: T| T::narrow(value.double().abs()))
                .modes(UNARY)],
        ),
    ]
}

/// Intervals never wrap around, even in legacy mode.
fn intervals<T: Integer>(marker: Marker<T>) -> Vec<Kernel> {
    let (one, two) = (|| row((marker,), marker), || row((marker, marker), marker));
    let exact = |result: Option<i64>, alternative| {
        result
            .and_then(T::exact)
            .ok_or_else(|| interval_overflow(alternative))
    };
    let add = move |a: T, b: T| exact(a.long().checked_add(b.long()), Some("try_add"));
    let subtract = move |a: T, b: T| exact(a.long().checked_sub(b.long()), Some("try_subtract"));
    vec![
        kernel("add", [two().map(add).all_modes()]),
        kernel("subtract", [two().map(subtract).all_modes()]),
        kernel(
            "negate",
            [one()
                .map(move |value: T| exact(value.long().checked_neg(), None))
                .modes(UNARY)],
        ),
        kernel("abs", [one().map(exact_abs::<T>).modes(UNARY)]),
    ]
}

fn negate<T: Integer>(value: T) -> Result<T> {
    if value == T::MIN {
        Err(integer_overflow::<T>(""))
    } else {
        Ok(value.neg_wrapping())
    }
}

fn exact_abs<T: Integer>(value: T) -> Result<T> {
    if value < T::ZERO {
        negate(value)
    } else {
        Ok(value)
    }
}

#[cold]
fn integer_overflow<T: Integer>(alternative: &str) -> Error {
    let name = if T::BITS == 32 {
        "integer"
    } else {
        T::MARKER.token
    };
    overflow(&format!("{name} overflow"), alternative)
}

#[cold]
fn binary_overflow<T: Integer>(a: T, symbol: &str, b: T, alternative: &str) -> Error {
    if T::BITS >= 32 {
        return integer_overflow::<T>(alternative);
    }
    // Spark prints bytes as shorts here.
    let error = SparkError::arithmetic("BINARY_ARITHMETIC_OVERFLOW").with("symbol", symbol);
    let error = error
        .with("value1", format!("{a}S"))
        .with("value2", format!("{b}S"));
    error
        .with("functionName", format!("`{alternative}`"))
        .into()
}

#[cold]
fn interval_overflow(alternative: Option<&str>) -> Error {
    match alternative {
        Some(name) => SparkError::arithmetic("INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION")
            .with("functionName", format!("`{name}`")),
        None => SparkError::arithmetic("INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION"),
    }
    .into()
}
