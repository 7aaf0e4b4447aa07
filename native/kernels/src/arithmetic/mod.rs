//! The operators on numbers and ANSI intervals.

mod decimals;
mod division;
mod primitives;

use crate::declare::*;
use crate::number::Float;
use crate::time::conversions::since_epoch_in;

pub(crate) fn kernels() -> Vec<Kernel> {
    let mut kernels = vec![seconds_to_timestamp()];
    kernels.extend(primitives::kernels());
    kernels.extend(division::kernels());
    kernels.extend(decimals::kernels());
    kernels
}

const MICROS_PER_SECOND: i64 = 1_000_000;

fn seconds_to_timestamp() -> Kernel {
    fn fractional<T: Float>(seconds: T) -> Option<i64> {
        let seconds = seconds.double();
        seconds
            .is_finite()
            .then_some((seconds * MICROS_PER_SECOND as f64) as i64)
    }
    let exact = |seconds| since_epoch_in(seconds, MICROS_PER_SECOND, "seconds");
    kernel(
        "seconds_to_timestamp",
        [
            row((INT,), TIMESTAMP).map(|seconds| i64::from(seconds) * MICROS_PER_SECOND),
            row((LONG,), TIMESTAMP).map(exact),
            row((FLOAT,), TIMESTAMP).map(fractional::<f32>),
            row((DOUBLE,), TIMESTAMP).map(fractional::<f64>),
        ],
    )
}
