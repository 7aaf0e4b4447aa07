//! `CAST`. Each pair of types is a row of the one kernel `cast`, to which any family may add.

pub mod errors;
mod numeric;

use arrow::array::new_null_array;

use crate::declare::*;

pub(crate) fn kernels() -> Vec<Kernel> {
    let from_null = generic("(null) -> T where T: CARRIED", |call, args| {
        Ok(new_null_array(&call.result.arrow(), args.rows))
    });
    let rows = [from_null.infallible().all_modes()].into_iter();
    vec![kernel("cast", rows.chain(numeric::rows()))]
}
