//! The inverse hyperbolic sine and cosine. Spark takes fdlibm's algorithms or the textbook formulas,
//! which lose digits near zero and one.

use std::f64::consts::LN_2;

use super::{log, log1p};
use crate::variations::{Variation, holds};

/// Beside the square of this, one is lost in rounding.
const HUGE: f64 = (1 << 28) as f64;

pub(super) fn sine(x: f64) -> f64 {
    let size = x.abs();
    if holds(Variation::FdlibmAreaFunctions) {
        let root = (x * x + 1.0).sqrt();
        let area = match size {
            _ if size > HUGE => log(size) + LN_2,
            _ if size > 2.0 => log(2.0 * size + 1.0 / (root + size)),
            _ if size >= HUGE.recip() => log1p(size + x * x / (1.0 + root)),
            _ => size,
        };
        area.copysign(x)
    } else if size >= f64::MAX.sqrt() {
        x.signum() * (log(size) + LN_2)
    } else {
        log(x + (x * x + 1.0).sqrt())
    }
}

pub(super) fn cosine(x: f64) -> f64 {
    let (root, excess) = ((x * x - 1.0).sqrt(), x - 1.0);
    match (holds(Variation::FdlibmAreaFunctions), x) {
        (_, ..1.0) => f64::NAN,
        (true, HUGE..) => log(x) + LN_2,
        (true, ..=2.0) => log1p(excess + (2.0 * excess + excess * excess).sqrt()),
        (true, _) => log(2.0 * x - 1.0 / (x + root)),
        _ if x >= f64::MAX.sqrt() => log(x) + LN_2,
        _ => log(x + root),
    }
}
