//! `round`, `bround`, `ceil` and `floor`.

use crate::cast::decimal_to_float;
use crate::decimal::{Digits, MAX_PRECISION, Rounding, fits, plain, pow10};
use crate::declare::*;
use crate::error::malformed;
use crate::number::{Float, Integer, each_float, each_integer, overflow};
use crate::numeral::{Numeral, clearly_nearest};

const NEAREST: [(&str, Rounding); 2] =
    [("round", Rounding::HalfUp), ("bround", Rounding::HalfEven)];
const LEAST_LONG: f64 = i64::MIN as f64;
const BEYOND_LONG: f64 = -LEAST_LONG;
const MODES: &[Mode] = &[Mode::Legacy, Mode::Ansi];

pub fn kernels() -> impl Iterator<Item = Kernel> {
    let directed = [
        kernel("ceil", to_whole(Rounding::Ceiling, f64::ceil)),
        kernel("floor", to_whole(Rounding::Floor, f64::floor)),
        kernel("ceil_to_scale", [decimal(Rounding::Ceiling)]),
        kernel("floor_to_scale", [decimal(Rounding::Floor)]),
    ];
    let decimals = NEAREST.map(|(name, rounding)| kernel(name, [decimal(rounding).modes(MODES)]));
    each_integer!(integer)
        .chain(each_float!(float))
        .chain(decimals)
        .chain(directed)
}

/// Within these bounds, a rounded long still fits in 128 bits.
fn scale(call: &Call) -> Result<i32> {
    match call.constant(1, INT)? {
        scale @ -38..=38 => Ok(scale),
        scale => Err(malformed(format!("cannot round to {scale} digits"))),
    }
}

fn to_whole(
    rounding: Rounding,
    round: impl Fn(f64) -> f64 + Copy + Send + Sync + 'static,
) -> [Row; 4] {
    let decimal =
        row((DECIMAL,), DECIMAL).prepare(|call| Ok(pow10(Digits::of(&call.arguments[0])?.scale)));
    let exact = move |value| match round(value) {
        ..LEAST_LONG | BEYOND_LONG.. => Err(overflow("long overflow", "")),
        whole => Ok(whole as i64),
    };
    [
        generic("(long) -> long", |_, args| args.array(0))
            .infallible()
            .modes(MODES),
        row((DOUBLE,), LONG).map(move |value| round(value) as i64),
        row((DOUBLE,), LONG).map(exact).modes(&[Mode::Ansi]),
        decimal
            .map(move |unit, value| rounding.divide(value, *unit))
            .only_if("the result has no scale, and room for a carry", |call| {
                call.digits().is_some_and(|(from, to)| {
                    to.scale == 0 && to.precision >= from.whole() + from.scale.min(1)
                })
            })
            .modes(MODES),
    ]
}

fn integer<T: Integer>() -> [Kernel; 2] {
    NEAREST.map(|(name, rounding)| {
        let unit = |call: &Call| Ok(pow10((-scale(call)?).max(0) as u8));
        let typed = || row((T::MARKER, INT.constant()), T::MARKER).prepare(unit);
        let round = move |unit: &i128, value: T| rounding.divide(value.long().into(), *unit) * unit;
        let exact = move |unit: &i128, value: T, _| {
            i64::try_from(round(unit, value))
                .ok()
                .and_then(T::exact)
                .ok_or_else(|| overflow("Overflow", ""))
        };
        let wrapping = move |unit: &i128, value: T, _| T::wrap(round(unit, value) as i64);
        kernel(
            name,
            [
                typed().map(wrapping),
                typed().map(exact).modes(&[Mode::Ansi]),
            ],
        )
    })
}

/// Spark rounds the digits that Java prints for the value as a double, so 1.255 becomes 1.26 although
/// it is a little less in binary. The detour also loses the sign of a zero.
fn float<F: Float>() -> [Kernel; 2] {
    NEAREST.map(|(name, rounding)| {
        let mut numeral = Numeral::default();
        let rule = move |scale: &i32, value: F, _| {
            let unscaled = clearly_nearest(value.double(), *scale).or_else(|| {
                let numeral = numeral.read_double(value.double())?;
                numeral
                    .unscaled(*scale, rounding)
                    .filter(|_| numeral.scale() > i64::from(*scale))
            });
            unscaled.map_or(value + F::ZERO, |unscaled| {
                decimal_to_float(unscaled, *scale)
            })
        };
        kernel(
            name,
            [row((F::MARKER, INT.constant()), F::MARKER)
                .prepare(scale)
                .map(rule)
                .modes(MODES)],
        )
    })
}

struct DecimalRounding {
    from: Digits,
    to: Digits,
    dropped: u8,
    /// Those that a negative scale puts back.
    zeros: u8,
}

fn decimal(rounding: Rounding) -> Row {
    let prepared = row((DECIMAL, INT.constant()), DECIMAL).prepare(|call| {
        let (from, to, scale) = (
            Digits::of(&call.arguments[0])?,
            Digits::of(&call.result)?,
            scale(call)?,
        );
        let dropped = (i32::from(from.scale) - scale).max(0) as u8;
        Ok(DecimalRounding {
            from,
            to,
            dropped,
            zeros: (-scale).max(0) as u8,
        })
    });
    prepared
        .map(
            move |DecimalRounding {
                      from,
                      to,
                      dropped,
                      zeros,
                  },
                  value,
                  _| {
                let kept = match *dropped {
                    dropped @ ..=MAX_PRECISION => rounding.divide(value, pow10(dropped)),
                    _ => rounding.divide(value.signum(), 10),
                };
                let rounded = kept
                    .checked_mul(pow10(*zeros))
                    .filter(|rounded| fits(*rounded, to.precision));
                rounded.ok_or_else(|| {
                    let error =
                        SparkError::arithmetic("NUMERIC_VALUE_OUT_OF_RANGE.WITHOUT_SUGGESTION");
                    let error = error.with(
                        "roundedValue",
                        format!("{kept}{}", "0".repeat((*zeros).into())),
                    );
                    let error = error.with("originalValue", plain(value, from.scale));
                    error
                        .with("precision", to.precision)
                        .with("scale", to.scale)
                        .into()
                })
            },
        )
        .only_if(
            "the result has the places that the rounding keeps",
            |call| {
                let keeps = |(from, to): (Digits, Digits), places: i32| {
                    i32::from(to.scale) == places.clamp(0, from.scale.into())
                };
                // A null scale gives a null of any type.
                call.digits()
                    .zip(call.constant(1, INT).ok())
                    .is_none_or(|(digits, places)| keeps(digits, places))
            },
        )
}
