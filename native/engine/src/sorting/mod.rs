//! Puts rows in order, within the task's memory, for any operator.

pub mod boundaries;
pub mod keyed;
pub mod keys;
pub mod merge;
mod order;
pub mod radix;
pub mod sorter;

pub use sorter::by;
