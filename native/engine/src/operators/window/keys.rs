//! Finds the partitions of a sorted input, and the runs of peers within them.

use arrow::array::RecordBatch;
use arrow::buffer::BooleanBuffer;
use halley_kernels::keys::Key;
use halley_kernels::{Program, Result};
use halley_wire as wire;

use crate::sorting::boundaries::Boundaries;
use crate::task::context::Node;

/// A batch, with the rows that start a partition and those that start a run of peers.
pub struct Marked {
    pub batch: RecordBatch,
    pub partitions: BooleanBuffer,
    pub peers: BooleanBuffer,
}

impl Marked {
    pub fn slice(&self, start: usize, rows: usize) -> Self {
        Self {
            batch: self.batch.slice(start, rows),
            partitions: self.partitions.slice(start, rows),
            peers: self.peers.slice(start, rows),
        }
    }
}

pub struct Keys {
    /// The partition keys, and then the order keys.
    program: Program,
    partition_keys: usize,
    partitions: Boundaries,
    peers: Boundaries,
}

impl Keys {
    pub fn new(
        node: &Node,
        partition: &[wire::Expression],
        order: &[wire::SortKey],
    ) -> Result<Self> {
        let program = node.compile(
            partition
                .iter()
                .chain(order.iter().flat_map(|key| &key.value)),
        )?;
        let types = program.types();
        Key::Group.admit(&types[..partition.len()])?;
        Key::Sort.admit(&types[partition.len()..])?;
        Ok(Self {
            program,
            partition_keys: partition.len(),
            partitions: Boundaries::default(),
            peers: Boundaries::default(),
        })
    }

    /// Takes the input's batches in order. None may be empty.
    pub fn mark(&mut self, batch: RecordBatch) -> Result<Marked> {
        let keys = self.program.evaluate(&batch)?;
        let (partition, order) = keys.split_at(self.partition_keys);
        let partitions = self.partitions.starts(partition, batch.num_rows())?;
        let peers = &self.peers.starts(order, batch.num_rows())? | &partitions;
        Ok(Marked {
            batch,
            partitions,
            peers,
        })
    }
}
