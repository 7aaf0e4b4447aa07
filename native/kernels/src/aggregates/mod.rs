//! Aggregate functions. Their buffers have Spark's columns, except where Spark's are opaque.

mod accumulator;
mod approx_distinct;
mod approx_percentile;
mod bloom;
mod codec;
mod collect;
mod columns;
mod count;
mod exact_sum;
mod extremes;
mod groups;
mod items;
mod listagg;
mod mode;
mod moments;
mod percentile;
mod picks;
mod pivot;
mod quantiles;
mod sum;

pub use accumulator::{Accumulator, accumulator};
pub use codec::Codec;
pub use groups::{Groups, Run};

use crate::declare::Kernel;

pub(crate) fn kernels() -> Vec<Kernel> {
    let families = [
        approx_distinct::kernels(),
        approx_percentile::kernels(),
        bloom::kernels(),
        collect::kernels(),
        count::kernels(),
        extremes::kernels(),
        listagg::kernels(),
        mode::kernels(),
        moments::kernels(),
        percentile::kernels(),
        picks::kernels(),
        pivot::kernels(),
        sum::kernels(),
    ];
    families.into_iter().flatten().collect()
}
