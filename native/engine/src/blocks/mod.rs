//! Rows as blocks of bytes, for shuffles, broadcasts and spill files.
//!
//! A block is a row count and then each column (see [`encode`]). It has no schema, since both ends
//! have the plan.

pub mod columns;
pub mod decode;
pub mod encode;
mod packing;
#[cfg(test)]
mod tests;
