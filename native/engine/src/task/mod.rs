//! What every operator shares with the others of its task.

pub mod context;
pub mod disk;
pub mod host;
pub mod key_filter;
pub mod memory;
pub mod metrics;
