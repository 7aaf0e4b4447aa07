//! The keys of sorts, joins, groups and partitions.

use crate::declare::Kernel;

pub(crate) fn kernels() -> Vec<Kernel> {
    Vec::new()
}
