//! Arrays, maps and structs. A map is an array of (key, value) structs.

mod access;
mod building;
mod generators;
mod lambdas;
mod lists;
mod ordering;
mod search;
mod sequence;
mod sets;
mod totals;

pub use generators::Generator;
pub(crate) use lists::Lists;

use crate::declare::Kernel;

pub(crate) fn kernels() -> Vec<Kernel> {
    let families = [
        access::kernels,
        building::kernels,
        generators::kernels,
        lambdas::kernels,
        ordering::kernels,
        search::kernels,
        sequence::kernels,
        sets::kernels,
        totals::kernels,
    ];
    families.iter().flat_map(|family| family()).collect()
}
