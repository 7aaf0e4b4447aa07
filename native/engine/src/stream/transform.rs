//! Runs a step over each batch, and raises its errors in row order.
//!
//! Spark evaluates row by row. Its first error is that of the first failing row, and under a limit
//! it may never reach that row at all. So when a step fails on a batch, the rows before the first
//! failing one go out first, and the error only if more rows are asked for.

use arrow::array::RecordBatch;
use futures::TryStreamExt;
use halley_kernels::{Error, Result};

use crate::stream::operator::{Batches, Operator};

pub struct Transform<F> {
    input: Batches,
    step: F,
    /// Whether the step may see a row more than once.
    repeatable: bool,
    deferred: Option<Error>,
}

impl<F> Transform<F> {
    pub fn new(input: Batches, repeatable: bool, step: F) -> Self {
        Self {
            input,
            step,
            repeatable,
            deferred: None,
        }
    }
}

impl<F: FnMut(&RecordBatch) -> Result<RecordBatch> + Send + 'static> Operator for Transform<F> {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some(error) = self.deferred.take() {
                return Err(error);
            }
            let Some(batch) = self.input.try_next().await? else {
                return Ok(None);
            };
            let output = if self.repeatable {
                up_to_failure(&batch, &mut self.step, &mut self.deferred)?
            } else {
                (self.step)(&batch)?
            };
            if output.num_rows() > 0 {
                return Ok(Some(output));
            }
        }
    }
}

/// Runs a step over the rows before the first on which it fails, whose error is then `deferred`.
pub fn up_to_failure(
    batch: &RecordBatch,
    mut step: impl FnMut(&RecordBatch) -> Result<RecordBatch>,
    deferred: &mut Option<Error>,
) -> Result<RecordBatch> {
    step(batch).or_else(|error| {
        let (rows, error) = first_failure(batch, error, |rows| step(rows).err());
        if rows == 0 {
            return Err(error);
        }
        *deferred = Some(error);
        step(&batch.slice(0, rows))
    })
}

/// Bisects a batch that failed with `error`, for its first failing row and that row's own error.
pub fn first_failure(
    batch: &RecordBatch,
    error: Error,
    mut attempt: impl FnMut(&RecordBatch) -> Option<Error>,
) -> (usize, Error) {
    let (mut start, mut end) = (0, batch.num_rows());
    while end - start > 1 {
        let middle = start.midpoint(end);
        match attempt(&batch.slice(start, middle - start)) {
            Some(_) => end = middle,
            None => start = middle,
        }
    }
    (
        start,
        attempt(&batch.slice(start, end - start)).unwrap_or(error),
    )
}
