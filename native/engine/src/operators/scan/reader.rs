//! What the scan needs from the reader of one split.

use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow::array::RecordBatch;
use halley_kernels::{Result, exec_err};

use super::pushdown::Pushdown;
use crate::task::context::Node;

/// The number of rows read, and those that pass the filter, if any do. `None` at the end.
pub type Step = Option<(usize, Option<RecordBatch>)>;

pub trait Reader: Send {
    fn next(&mut self, node: &Node, most_rows: usize, pushdown: &mut Pushdown) -> Result<Step>;

    /// Where another reader must take over if the next step fails. See `ScanRequest.HandOver`.
    fn unread(&self) -> (u64, u64);

    fn take_bytes_read(&mut self) -> u64;
}

/// The `parquet` crate panics on some damaged files, which are Spark's to judge like any other.
pub fn contained<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| exec_err!("the file is damaged"))
}
