//! The operators that a plan can name.

pub mod aggregate;
pub mod join;
pub mod rows;
pub mod scan;
pub mod shuffle;
pub mod sort;
pub mod window;
