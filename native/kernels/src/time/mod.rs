//! Dates, timestamps and intervals. A kernel that depends on a time zone takes the JVM's rules for
//! it as its last argument.

mod arithmetic;
pub(crate) mod calendar;
mod casts;
pub(crate) mod conversions;
mod fields;
mod format;
mod parse;
mod truncate;
mod zone;

use crate::declare::Kernel;

pub(crate) fn kernels() -> Vec<Kernel> {
    let families = [
        fields::kernels,
        arithmetic::kernels,
        truncate::kernels,
        conversions::kernels,
        casts::kernels,
        format::kernels,
        parse::kernels,
    ];
    families.iter().flat_map(|family| family()).collect()
}
