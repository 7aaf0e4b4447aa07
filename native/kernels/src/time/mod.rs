//! Functions on dates, times, timestamps and intervals.

use crate::declare::Kernel;

pub(crate) fn kernels() -> Vec<Kernel> {
    Vec::new()
}
