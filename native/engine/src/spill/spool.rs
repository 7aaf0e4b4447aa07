//! Batches that are put aside, to be read again in their order.

use std::sync::Arc;

use crate::task::memory::Reservation;
use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use halley_kernels::Result;

use super::file::SpillWriter;
use super::size::{batch_bytes, compact};
use crate::stream::operator::{Batches, batches_of};
use crate::task::context::Node;

pub struct Spool {
    node: Node,
    schema: SchemaRef,
    /// The first batches, each with the bytes reserved for it.
    resident: Vec<(RecordBatch, usize)>,
    /// All that came after the first refusal.
    rest: Option<SpillWriter>,
    memory: Reservation,
}

impl Spool {
    pub fn new(node: &Node, schema: SchemaRef) -> Self {
        Self {
            node: node.clone(),
            schema,
            resident: Vec::new(),
            rest: None,
            memory: node.reservation(),
        }
    }

    pub fn push(&mut self, batch: &RecordBatch) -> Result<()> {
        let bytes = batch_bytes(batch);
        match &mut self.rest {
            Some(file) => file.write(batch),
            None if self.memory.try_grow(bytes).is_ok() => {
                self.resident.push((compact(batch)?, bytes));
                Ok(())
            }
            none => none
                .insert(SpillWriter::new(&self.node, &self.schema)?)
                .write(batch),
        }
    }

    /// The batches. Each gives up its memory as it leaves.
    pub fn replay(self) -> Result<Batches> {
        let memory = self.memory;
        let resident = self.resident.into_iter().map(move |(batch, bytes)| {
            memory.shrink(bytes);
            Ok(batch)
        });
        let file = self.rest.map(SpillWriter::finish).transpose()?;
        let mut reader = file.map(|file| file.read());
        let rest = std::iter::from_fn(move || reader.as_mut()?.next_batch().transpose());
        let batches = futures::stream::iter(resident.chain(rest));
        Ok(batches_of(Arc::clone(&self.schema), batches))
    }
}
