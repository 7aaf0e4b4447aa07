//! Splits the groups that do not fit in memory among files, by the hash of their keys.

use std::sync::Arc;

use crate::hashing::hash_rows;
use crate::task::memory::Reservation;
use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use halley_kernels::Result;

use crate::spill::{SpillFile, SpillWriter, WAYS, reserve_blocks};
use crate::task::context::Node;

/// Keys and buffers. A key's buffers are all in one partition, in the order in which they left.
pub struct Partition {
    pub file: Arc<SpillFile>,
    /// How many splits made it.
    pub depth: u32,
}

pub struct Partitions {
    writers: Vec<SpillWriter>,
    depth: u32,
    _blocks: Reservation,
}

impl Partitions {
    /// The depth at which a hash has no bits left to split by.
    pub const DEEPEST: u32 = u64::BITS / WAYS.ilog2();

    pub fn new(node: &Node, schema: &SchemaRef, depth: u32) -> Result<Self> {
        let writers = (0..WAYS)
            .map(|_| SpillWriter::new(node, schema))
            .collect::<Result<_>>()?;
        Ok(Self {
            writers,
            depth,
            _blocks: reserve_blocks(node, WAYS),
        })
    }

    /// The batch starts with this many `keys`.
    pub fn write(&mut self, batch: &RecordBatch, keys: usize) -> Result<()> {
        let hashes = hash_rows(&batch.columns()[..keys], batch.num_rows())?;
        let mut shares = vec![Vec::new(); WAYS];
        for (row, hash) in (0..).zip(hashes) {
            shares[(hash >> (self.depth * WAYS.ilog2())) as usize % WAYS].push(row);
        }
        SpillWriter::scatter(
            batch,
            self.writers
                .iter_mut()
                .zip(shares.iter().map(Vec::as_slice)),
        )
    }

    pub fn finish(self) -> Result<Vec<Partition>> {
        let depth = self.depth + 1;
        self.writers
            .into_iter()
            .map(|writer| {
                Ok(Partition {
                    file: writer.finish()?,
                    depth,
                })
            })
            .collect()
    }
}
