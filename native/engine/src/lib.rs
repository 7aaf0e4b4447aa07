//! Turns a wire plan into DataFusion operators and runs them on the calling thread.

mod aggregate;
pub mod boundary;
mod context;
mod execution;
mod host;
mod join;
mod memory;
mod metrics;
mod operator;
mod plan;
mod rows;
mod scan;
mod shuffle;
mod sort;
mod spill;
mod window;

pub use execution::{Execution, can_fail};
pub use host::Host;
