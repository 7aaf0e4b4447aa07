//! Casts among booleans, integers, floats and decimals.

use super::errors::overflow;
use crate::decimal::{Digits, Rounding, divide, fits, plain, pow10, printed, scale_up};
use crate::declare::*;
use crate::number::{Float, Integer, each_float, each_integer};
use crate::numeral::{Numeral, clearly_nearest};
use crate::strings::java_float::{write_double, write_float};

const CHECKED: &[Mode] = &[Mode::Ansi, Mode::Try];

pub fn rows() -> impl Iterator<Item = Row> {
    let decimals = [
        row((BOOLEAN,), BOOLEAN).map(|value| value).all_modes(),
        row((DECIMAL,), BOOLEAN).map(|value| value != 0).all_modes(),
        row((BOOLEAN,), DECIMAL)
            .prepare(target)
            .map(|to, value| to.convert(value.into(), 0))
            .null_unless_ansi(),
        row((DECIMAL,), DECIMAL)
            .prepare(|call| Ok((source(call)?, target(call)?)))
            .map(|(from, to), value| to.convert(value, from.scale))
            .shortcut(|call| widening(source(call)?, call))
            .null_unless_ansi(),
    ];
    each_integer!(integer)
        .chain(each_float!(float))
        .chain(decimals)
}

fn source(call: &Call) -> Result<Digits> {
    Digits::of(&call.arguments[0])
}

pub fn target(call: &Call) -> Result<Digits> {
    Digits::of(&call.result)
}

fn types(call: &Call) -> Result<(SqlType, SqlType)> {
    Ok((call.arguments[0].clone(), call.result.clone()))
}

fn integer<T: Integer>() -> Vec<Row> {
    let digits = |call: &Call| {
        widening(
            Digits {
                precision: T::MAX.long().ilog10() as u8 + 1,
                scale: 0,
            },
            call,
        )
    };
    let mut rows = vec![
        row((T::MARKER,), BOOLEAN)
            .map(|value: T| value != T::ZERO)
            .all_modes(),
        row((BOOLEAN,), T::MARKER)
            .map(|value| T::wrap(value.into()))
            .all_modes(),
        row((T::MARKER,), DECIMAL)
            .prepare(target)
            .map(|to, value: T| to.convert(value.long().into(), 0))
            .shortcut(digits)
            .null_unless_ansi(),
        row((DECIMAL,), T::MARKER)
            .prepare(source)
            .map(|from, value| T::wrap(divide(value, pow10(from.scale)).0 as i64)),
        row((DECIMAL,), T::MARKER)
            .prepare(|call| Ok((source(call)?, types(call)?)))
            .map(|(digits, (from, to)), value| {
                let error = || overflow(plain(value, digits.scale) + "BD", from, to);
                decimal_to_integer::<T>(*digits, value).ok_or_else(error)
            })
            .modes(CHECKED),
    ];
    rows.extend(each_integer!(integer_to_integer::<T>).chain(each_float!(integer_and_float::<T>)));
    rows
}

fn integer_to_integer<S: Integer, T: Integer>() -> Vec<Row> {
    let wrapping = row((S::MARKER,), T::MARKER).map(|value: S| T::wrap(value.long()));
    if const { S::BITS <= T::BITS } {
        vec![wrapping.all_modes()]
    } else {
        let suffix = match S::BITS {
            16 => "S",
            64 => "L",
            _ => "",
        };
        let exact = row((S::MARKER,), T::MARKER)
            .prepare(types)
            .map(move |(from, to), value: S| {
                T::exact(value.long()).ok_or_else(|| overflow(format!("{value}{suffix}"), from, to))
            });
        vec![wrapping, exact.modes(CHECKED)]
    }
}

fn integer_and_float<T: Integer, F: Float>() -> [Row; 3] {
    let exact = row((F::MARKER,), T::MARKER)
        .prepare(types)
        .map(|(from, to), value: F| {
            let error = || overflow(float_literal(value), from, to);
            double_to_integer::<T>(value.double()).ok_or_else(error)
        });
    [
        row((T::MARKER,), F::MARKER)
            .map(|value: T| F::from_long(value.long()))
            .all_modes(),
        row((F::MARKER,), T::MARKER).map(|value: F| T::truncate(value.double())),
        exact.modes(CHECKED),
    ]
}

fn float<F: Float>() -> Vec<Row> {
    let mut numeral = Numeral::default();
    let to_decimal =
        move |to: &Digits, value: F| double_to_decimal(value.double(), *to, &mut numeral);
    vec![
        row((F::MARKER,), DECIMAL)
            .prepare(target)
            .map(to_decimal)
            .null_unless_ansi(),
        row((F::MARKER,), BOOLEAN)
            .map(|value: F| value != F::ZERO)
            .all_modes(),
        row((BOOLEAN,), F::MARKER)
            .map(|value| F::from_long(value.into()))
            .all_modes(),
        row((F::MARKER,), FLOAT)
            .map(|value: F| value.double() as f32)
            .all_modes(),
        row((F::MARKER,), DOUBLE).map(F::double).all_modes(),
        row((DECIMAL,), F::MARKER)
            .prepare(source)
            .map(|from, value| decimal_to_float::<F>(value, from.scale.into()))
            .all_modes(),
    ]
}

#[cold]
fn float_literal<F: Float>(value: F) -> String {
    match (F::MARKER.token, value.double()) {
        ("float", value) => printed(|out| write_float(value as f32, out)),
        (_, value) if value.is_finite() => printed(|out| write_double(value, out)) + "D",
        (_, value) => printed(|out| write_double(value, out)),
    }
}

/// NaN and the infinities give null even in ANSI mode.
fn double_to_decimal(value: f64, to: Digits, numeral: &mut Numeral) -> Result<Option<i128>> {
    let scale = to.scale.into();
    let unscaled = clearly_nearest(value, scale).or_else(|| {
        numeral
            .read_double(value)?
            .unscaled(scale, Rounding::HalfUp)
    });
    match unscaled.filter(|unscaled| fits(*unscaled, to.precision)) {
        None if value.is_finite() => Err(to.out_of_range(value.to_string())),
        unscaled => Ok(unscaled),
    }
}

/// The bounds are compared as doubles, so 2^63 passes, and saturates.
fn double_to_integer<T: Integer>(value: f64) -> Option<T> {
    let within = value.floor() <= T::MAX.long() as f64 && value.ceil() >= T::MIN.long() as f64;
    within.then(|| T::truncate(value))
}

/// Spark takes a wide decimal to anything below long by way of a double, which may round it up.
fn decimal_to_integer<T: Integer>(digits: Digits, value: i128) -> Option<T> {
    if digits.is_small() || T::BITS == 64 {
        i64::try_from(divide(value, pow10(digits.scale)).0)
            .ok()
            .and_then(T::exact)
    } else {
        double_to_integer(decimal_to_float(value, digits.scale.into()))
    }
}

/// The nearest float. One division gives it when both operands are exact in `F`; for a float, taking
/// that division in doubles rounds to the same value.
#[inline]
pub fn decimal_to_float<F: Float>(unscaled: i128, scale: i32) -> F {
    let exact_scale = if F::PRECISION == f64::MANTISSA_DIGITS {
        18
    } else {
        10
    };
    if unscaled.unsigned_abs() < 1 << F::PRECISION && (0..=exact_scale).contains(&scale) {
        return F::narrow(unscaled as i64 as f64 / pow10(scale as u8) as i64 as f64);
    }
    format!("{unscaled}e{}", -scale).parse().unwrap_or(F::NAN)
}

/// A cast that loses digits on neither side of the point only appends zeros.
fn widening(from: Digits, call: &Call) -> Result<Option<Shortcut>> {
    let to = target(call)?;
    let widen = if to.is_small() {
        scale_up::<i64>
    } else {
        scale_up::<i128>
    };
    let run = move |args: &Args| {
        widen(&args.values[0], to.scale - from.scale)
            .to_array(args.rows)
            .ok()
    };
    Ok((to.scale >= from.scale && to.whole() >= from.whole())
        .then(|| Shortcut::new(run).infallible(true)))
}
