//! Functions of doubles that agree with Java's to the last bit.

mod area;
mod bits;
mod fdlibm;
mod rounding;

use std::f64::consts::PI;
use std::io::Write;

use self::fdlibm::{log, log1p};
use crate::declare::*;

pub(crate) fn kernels() -> Vec<Kernel> {
    let (one, two) = (|| row((DOUBLE,), DOUBLE), || row((DOUBLE, DOUBLE), DOUBLE));
    // These cost far more than a call through a pointer, so they share one loop.
    let costly = |name, function: fn(f64) -> f64| kernel(name, [one().map(function)]);
    // NaN passes the test of the domain.
    let logarithm = |name, floor: f64, function: fn(f64) -> f64| {
        kernel(
            name,
            [one().map(move |x| if x <= floor { None } else { Some(function(x)) })],
        )
    };
    let factorial = |n: i32| {
        (0..=20)
            .contains(&n)
            .then(|| (1..=i64::from(n)).product::<i64>())
    };
    let mut kernels = vec![
        kernel("sqrt", [one().map(f64::sqrt)]),
        kernel("rint", [one().map(f64::round_ties_even)]),
        kernel(
            "signum",
            [one().map(|x: f64| if x == 0.0 { x } else { x.signum() })],
        ),
        kernel("degrees", [one().map(|x| x * (180.0 / PI))]),
        kernel("radians", [one().map(|x| x * (PI / 180.0))]),
        costly("exp", libm::exp),
        costly("expm1", libm::expm1),
        costly("cbrt", fdlibm::cbrt),
        costly("asin", libm::asin),
        costly("acos", libm::acos),
        costly("atan", libm::atan),
        costly("sinh", fdlibm::sinh),
        costly("cosh", fdlibm::cosh),
        costly("tanh", fdlibm::tanh),
        costly("asinh", area::sine),
        costly("acosh", area::cosine),
        costly("atanh", |x| 0.5 * (log1p(x) - log1p(-x))),
        logarithm("ln", 0.0, log),
        logarithm("log2", 0.0, |x| log(x) / log(2.0)),
        logarithm("log10", 0.0, fdlibm::log10),
        logarithm("log1p", -1.0, log1p),
        kernel(
            "log",
            [two().map(|base, x| {
                if base <= 0.0 || x <= 0.0 {
                    None
                } else {
                    Some(log(x) / log(base))
                }
            })],
        ),
        kernel("pow", [two().map(fdlibm::pow)]),
        // Adding zero turns -0.0 into 0.0.
        kernel("atan2", [two().map(|y, x| fdlibm::atan2(y + 0.0, x + 0.0))]),
        kernel("factorial", [row((INT,), LONG).map(factorial)]),
        kernel(
            "bin",
            [row((LONG,), STRING).write(|value, out| write!(out, "{value:b}").ok())],
        ),
        kernel(
            "width_bucket",
            [row((DOUBLE, DOUBLE, DOUBLE, LONG), LONG).map(width_bucket)],
        )
        .naming("value, min, max, buckets"),
    ];
    kernels.extend(bits::kernels());
    kernels.extend(rounding::kernels());
    kernels
}

fn width_bucket(value: f64, first: f64, last: f64, buckets: i64) -> Option<i64> {
    if !(1..i64::MAX).contains(&buckets)
        || value.is_nan()
        || first == last
        || !first.is_finite()
        || !last.is_finite()
    {
        return None;
    }
    let [value, first, last] =
        [value, first, last].map(|each| if first < last { each } else { -each });
    Some(if value < first {
        0
    } else if value >= last {
        buckets + 1
    } else {
        ((buckets as f64 * (value - first) / (last - first)) as i64).wrapping_add(1)
    })
}
