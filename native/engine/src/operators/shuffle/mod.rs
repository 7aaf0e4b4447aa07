//! Writes and reads the blocks of shuffles and broadcasts. Spark compresses, checksums and encrypts
//! them.

mod checksum;
mod dealing;
mod partitioner;
pub mod reader;
mod spark_rows;
pub mod writer;
