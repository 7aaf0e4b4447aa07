//! Hashes and digests.

use crate::declare::Kernel;

pub(crate) fn kernels() -> Vec<Kernel> {
    Vec::new()
}
