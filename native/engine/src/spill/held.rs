//! Batches that an operator keeps in memory.

use std::sync::Arc;

use crate::task::memory::Reservation;
use arrow::array::{Array, ArrayRef, RecordBatch};
use arrow::compute::concat;
use arrow::datatypes::SchemaRef;
use halley_kernels::{Error, Result};

use super::size::{batch_bytes, compact};
use crate::task::context::batch_of;

/// Rows are numbered with 32 bits, and one batch is held beyond a refusal.
const MOST_ROWS: usize = 1 << 30;

/// What an array costs beside its values, which counts when batches are tiny.
const ARRAY_OVERHEAD: usize = 128;

pub struct Held {
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
    /// What the operator will need for each row, beside the row itself.
    row_overhead: usize,
    pub rows: usize,
    pub bytes: usize,
}

impl Held {
    pub fn new(schema: SchemaRef, row_overhead: usize) -> Self {
        Self {
            schema,
            batches: Vec::new(),
            row_overhead,
            rows: 0,
            bytes: 0,
        }
    }

    /// Keeps the batch, and returns the bytes that it adds.
    pub fn push(&mut self, batch: &RecordBatch) -> Result<usize> {
        let overhead = batch.num_rows() * self.row_overhead + batch.num_columns() * ARRAY_OVERHEAD;
        let (used, batch) = (batch_bytes(batch), compact(batch)?);
        // Buffers may be half empty. Those of a slice are larger still, but other slices share them.
        let buffers = batch
            .columns()
            .iter()
            .map(|column| column.get_buffer_memory_size());
        let bytes = buffers.sum::<usize>().clamp(used, 2 * used) + overhead;
        self.rows += batch.num_rows();
        self.batches.push(batch);
        self.bytes += bytes;
        Ok(bytes)
    }

    /// Keeps the batch, and says whether the reservation covers it. If not, it is time to spill.
    pub fn push_within(&mut self, batch: &RecordBatch, memory: &Reservation) -> Result<bool> {
        match memory.try_grow(self.push(batch)?) {
            Ok(()) => Ok(self.rows < MOST_ROWS),
            Err(Error::NoMemory(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }

    pub fn batches(&self) -> &[RecordBatch] {
        &self.batches
    }

    pub fn take_batches(&mut self) -> Vec<RecordBatch> {
        (self.rows, self.bytes) = (0, 0);
        std::mem::take(&mut self.batches)
    }

    /// Takes every row as one batch. Only one column at a time exists twice.
    pub fn take(&mut self) -> Result<RecordBatch> {
        let rows = self.rows;
        let mut columns: Vec<Vec<ArrayRef>> = vec![Vec::new(); self.schema.fields().len()];
        let batches = self.take_batches();
        if batches.is_empty() {
            return Ok(RecordBatch::new_empty(Arc::clone(&self.schema)));
        }
        for batch in batches {
            columns
                .iter_mut()
                .zip(batch.columns())
                .for_each(|(parts, part)| parts.push(Arc::clone(part)));
        }
        let whole = |parts: Vec<ArrayRef>| {
            concat(&parts.iter().map(AsRef::as_ref).collect::<Vec<&dyn Array>>())
        };
        batch_of(
            &self.schema,
            columns.into_iter().map(whole).collect::<Result<_, _>>()?,
            rows,
        )
    }
}
