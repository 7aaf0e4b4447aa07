//! What the engine asks of the JVM.

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use halley_kernels::{Dispatcher, Result};

/// The task that runs a plan. A leaf names its `input` by its own position in the plan.
pub trait Host: Dispatcher {
    fn next_batch(&self, input: usize, schema: &SchemaRef) -> Result<Option<RecordBatch>>;

    fn next_block(&self, input: usize) -> Result<Option<Vec<u8>>>;

    /// Fills `buffer` from the file that the input has open.
    fn read_at(&self, input: usize, position: u64, buffer: &mut [u8]) -> Result<()>;

    /// An exchange whose meaning the leaf and its input agree on.
    fn ask(&self, input: usize, request: &[u8]) -> Result<Vec<u8>>;

    /// Asks for memory: all of it, or nothing.
    fn reserve(&self, bytes: usize) -> Result<bool>;

    fn release(&self, bytes: usize);

    /// Fails when the task has been killed.
    fn check_cancelled(&self) -> Result<()>;
}
