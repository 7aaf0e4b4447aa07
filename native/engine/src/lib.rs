//! Turns a wire plan into operators and runs them on the calling thread.
//!
//! An operator uses the shared modules, and no other operator. `tests/layers.rs` holds the order.

mod blocks;
pub mod boundary;
mod execution;
mod hashing;
#[cfg(test)]
mod key_probe;
mod operators;
mod plan;
mod sorting;
mod spill;
mod stream;
mod task;
#[cfg(test)]
mod test_task;
mod writing;

pub use blocks::columns::{encode_columns, split_block};
pub use execution::{Execution, can_fail, misfit};
pub use operators::join::broadcast_bytes;
pub use task::host::Host;
pub use writing::FileEncoder;
