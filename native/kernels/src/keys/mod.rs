//! The types that operators take as keys. An operator asks here before it runs, and the engine's
//! `key_probe` takes each of these types through that operator.

use crate::declare::{Kernel, Kind, Mode, Result, Row, kernel};
use crate::{SqlType, resolve};

#[derive(Clone, Copy)]
pub enum Key {
    Sort,
    Join,
    Group,
    Partition,
}

impl Key {
    pub const ALL: [Self; 4] = [Self::Sort, Self::Join, Self::Group, Self::Partition];

    pub fn kernel(self) -> &'static str {
        match self {
            Self::Sort => "sort_key",
            Self::Join => "join_key",
            Self::Group => "group_key",
            Self::Partition => "partition_key",
        }
    }

    /// Fails unless the manifest has each of these types.
    pub fn admit(self, types: &[SqlType]) -> Result<()> {
        types.chunks(1).try_for_each(|key| {
            resolve(Kind::Key, self.kernel(), key, &[], Mode::Legacy, None).map(drop)
        })
    }
}

pub(crate) fn kernels() -> Vec<Kernel> {
    let row = || Row::new(Kind::Key, "(T) -> T where T: ORDERED", ());
    Key::ALL.map(|key| kernel(key.kernel(), [row()])).into()
}
