//! Holds batches in memory while a reservation allows, and in files when it does not.

mod file;
mod held;
mod size;
mod spool;

pub use file::{SpillFile, SpillReader, SpillWriter, WAYS, reserve_blocks};
pub use held::Held;
pub use size::{batch_bytes, compact};
pub use spool::Spool;
