//! The keys of sorts, joins, groups and partitions.

use crate::declare::{Kernel, Kind, Row, kernel};

pub(crate) fn kernels() -> Vec<Kernel> {
    let key = |name| kernel(name, [Row::new(Kind::Key, "(T) -> T where T: ORDERED", ())]);
    ["sort_key", "join_key", "group_key", "partition_key"]
        .map(key)
        .into()
}
