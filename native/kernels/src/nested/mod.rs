//! Functions on arrays, maps and structs.

use crate::declare::Kernel;

pub(crate) fn kernels() -> Vec<Kernel> {
    Vec::new()
}
