//! What the engine asks of the JVM.

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use halley_kernels::{Dispatcher, Result};

/// The task that runs a plan. A leaf names its `input` by its own position in the plan.
pub trait Host: Dispatcher {
    fn next_batch(&self, input: usize, schema: &SchemaRef) -> Result<Option<RecordBatch>>;

    fn next_block(&self, input: usize) -> Result<Option<Vec<u8>>>;

    /// Fills each buffer from its position in the file that the input has open.
    fn read(&self, input: usize, parts: &mut [(u64, Vec<u8>)]) -> Result<()>;

    /// Sends a request that is particular to the kind of leaf, such as a scan's for its next file.
    fn ask(&self, input: usize, request: &[u8]) -> Result<Vec<u8>>;

    /// The most memory that the task may hold while the executor's other tasks stay as they are.
    fn share(&self) -> Result<usize>;

    /// Asks for memory: all of it, or nothing. What is `in_use` already is never refused.
    fn reserve(&self, bytes: usize, in_use: bool) -> Result<bool>;

    fn release(&self, bytes: usize);

    /// Fails when the task has been killed.
    fn check_cancelled(&self) -> Result<()>;
}
