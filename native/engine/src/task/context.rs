//! What an operator knows about its task and its place in the plan.

use std::path::PathBuf;
use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch, RecordBatchOptions};
use arrow::datatypes::{DataType, Field, Schema, SchemaRef};
use halley_kernels::{Env, Program, Result, SqlType};
use halley_wire as wire;

use super::host::Host;
use super::key_filter::KeyFilter;
use super::memory::{Pool, Reservation};
use super::metrics::Metrics;

/// One task's run of one plan.
pub struct Context {
    pub host: Arc<dyn Host>,
    pub env: Env,
    pub batch_size: usize,
    pub spill_directories: Vec<PathBuf>,
    /// The bytes that the whole task can expect to be granted.
    pub memory_share: usize,
    pub memory: Arc<Pool>,
}

/// One operator of the plan.
#[derive(Clone)]
pub struct Node {
    /// The position in the plan, which is also a leaf's input.
    pub id: usize,
    pub context: Arc<Context>,
    pub types: Vec<SqlType>,
    pub schema: SchemaRef,
    pub child_types: Vec<Vec<SqlType>>,
    /// Which output columns anything above reads. See [`Node::prune`].
    pub needed: Vec<bool>,
    /// See `PlanNode.order_matters`.
    pub order_matters: bool,
    pub metrics: Arc<Metrics>,
    /// A join's own filter, or those that a scan may apply.
    pub key_filters: Vec<Arc<KeyFilter>>,
    pub(crate) child_broadcasts: Vec<Option<i64>>,
}

impl Node {
    pub fn compile<'a>(
        &self,
        roots: impl IntoIterator<Item = &'a wire::Expression>,
    ) -> Result<Program> {
        Program::compile(&roots.into_iter().collect::<Vec<_>>(), &self.context.env)
    }

    /// A new, empty reservation, for an operator that spills when it cannot grow.
    pub fn reservation(&self) -> Reservation {
        Reservation::new(&self.context.memory)
    }

    pub fn check_cancelled(&self) -> Result<()> {
        self.context.host.check_cancelled()
    }

    /// The broadcast that a child reads, if that is all it does.
    pub fn child_broadcast(&self, child: usize) -> Option<i64> {
        self.child_broadcasts.get(child).copied().flatten()
    }

    /// Declares that the operator gives a `NullArray` for each column that is not needed.
    pub fn prune(mut self) -> Self {
        self.schema = pruned(&self.schema, &self.needed);
        self
    }

    /// An output batch.
    pub fn batch(&self, columns: Vec<ArrayRef>, rows: usize) -> Result<RecordBatch> {
        batch_of(&self.schema, columns, rows)
    }
}

/// A batch that may have no columns.
pub fn batch_of(schema: &SchemaRef, columns: Vec<ArrayRef>, rows: usize) -> Result<RecordBatch> {
    let options = RecordBatchOptions::new().with_row_count(Some(rows));
    Ok(RecordBatch::try_new_with_options(
        Arc::clone(schema),
        columns,
        &options,
    )?)
}

/// The schema with Arrow's null type, which costs nothing to copy, for each column not `needed`.
pub fn pruned(schema: &Schema, needed: &[bool]) -> SchemaRef {
    let fields = schema.fields().iter().zip(needed).map(|(field, &needed)| {
        if needed {
            Arc::clone(field)
        } else {
            Arc::new(Field::new(field.name(), DataType::Null, true))
        }
    });
    Arc::new(Schema::new(fields.collect::<Vec<_>>()))
}
