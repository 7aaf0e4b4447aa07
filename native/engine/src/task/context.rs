//! What an operator knows about its task and its place in the plan.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use arrow::array::{ArrayRef, AsArray, RecordBatch, RecordBatchOptions};
use arrow::datatypes::{DataType, Field, FieldRef, Schema, SchemaRef};
use halley_kernels::{Env, Program, Result, SqlType, size};
use halley_wire as wire;

use super::disk::Disk;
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
    /// See `Task.memory_share`.
    pub memory_share: usize,
    pub memory: Arc<Pool>,
    /// Where the next block spills, while a spill file has blocks there.
    pub disk: Mutex<Weak<Disk>>,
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

    /// The size at which a batch is full.
    pub fn batch_bytes(&self) -> usize {
        self.context.env.room.batch
    }

    /// How many rows fill an output batch, if their strings and nested values are not copied.
    pub fn most_rows(&self) -> usize {
        let width: usize = self
            .schema
            .fields()
            .iter()
            .map(|field| size::width(field.data_type()))
            .sum();
        self.context
            .batch_size
            .min(self.batch_bytes() / (width + 1) + 1)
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

/// A batch that may have no columns. Its nested columns may be shared, as dictionaries, until
/// [`crate::stream::flat`] has been through it.
pub fn batch_of(schema: &SchemaRef, columns: Vec<ArrayRef>, rows: usize) -> Result<RecordBatch> {
    let options = RecordBatchOptions::new().with_row_count(Some(rows));
    let mut schema = Arc::clone(schema);
    if columns.iter().any(is_shared) {
        let field = |(field, column): (&FieldRef, &ArrayRef)| match column.as_any_dictionary_opt() {
            Some(shared) if shared.values().data_type() == field.data_type() => {
                Arc::new(Field::new(field.name(), column.data_type().clone(), true))
            }
            _ => Arc::clone(field),
        };
        schema = Arc::new(Schema::new(
            schema
                .fields()
                .iter()
                .zip(&columns)
                .map(field)
                .collect::<Vec<_>>(),
        ));
    }
    Ok(RecordBatch::try_new_with_options(
        schema, columns, &options,
    )?)
}

pub fn is_shared(column: &ArrayRef) -> bool {
    matches!(column.data_type(), DataType::Dictionary(..))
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
