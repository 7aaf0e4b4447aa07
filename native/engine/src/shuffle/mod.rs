//! Rows as blocks of bytes, for shuffles and broadcasts.
//!
//! A block is a row count and then each column (see [`encode`]). It has no schema, since both ends
//! have the plan. Spark compresses, checksums and encrypts it.

pub mod decode;
pub mod encode;
mod packing;
mod partitioner;
pub mod reader;
mod spark_rows;
#[cfg(test)]
mod tests;
pub mod writer;
