//! Window functions.

use crate::declare::Kernel;

pub(crate) fn kernels() -> Vec<Kernel> {
    Vec::new()
}
