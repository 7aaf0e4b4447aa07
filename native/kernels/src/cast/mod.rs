//! `CAST`. Each pair of types is a row of the one kernel `cast`, to which any family may add.

mod containers;
pub mod errors;
mod from_string;
mod numeric;
mod to_string;

use arrow::array::new_null_array;

pub use self::from_string::trim_all;
pub use self::numeric::decimal_to_float;
pub(crate) use self::to_string::write_scientific;
use crate::declare::*;

pub(crate) fn kernels() -> Vec<Kernel> {
    let from_null = generic("(null) -> T where T: CARRIED", |call, args| {
        Ok(new_null_array(&call.result.arrow(), args.rows))
    });
    let rows = [from_null.infallible().all_modes()].into_iter();
    let rows = rows
        .chain(numeric::rows().map(Row::cheap))
        .chain(containers::rows());
    vec![kernel(
        "cast",
        rows.chain(from_string::rows()).chain(to_string::rows()),
    )]
}
