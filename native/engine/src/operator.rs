//! Makes a DataFusion plan node out of a value that yields batches.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use datafusion_common::tree_node::TreeNodeRecursion;
use datafusion_common::{internal_datafusion_err, internal_err};
use datafusion_execution::{SendableRecordBatchStream, TaskContext};
use datafusion_physical_expr::{EquivalenceProperties, Partitioning, PhysicalExpr};
use datafusion_physical_plan::execution_plan::{Boundedness, EmissionType};
use datafusion_physical_plan::stream::RecordBatchStreamAdapter;
use datafusion_physical_plan::{DisplayAs, DisplayFormatType, ExecutionPlan, PlanProperties};
use futures::{Stream, StreamExt, TryStreamExt};
use halley_kernels::Result;

use crate::context::Node;

pub type Plan = Arc<dyn ExecutionPlan>;

/// A running operator. Read it with `futures::TryStreamExt::try_next`.
pub type Batches = SendableRecordBatchStream;

pub trait Operator: Send + 'static {
    /// The next batch. It is not called again after `None` or an error.
    fn next(&mut self) -> impl Future<Output = Result<Option<RecordBatch>>> + Send;
}

/// Runs an operator. It is dropped, with its memory, as soon as it ends.
pub fn stream(schema: SchemaRef, operator: impl Operator) -> Batches {
    let batches = futures::stream::try_unfold(operator, |mut operator| async move {
        Ok(operator.next().await?.map(|batch| (batch, operator)))
    });
    batches_of(schema, batches.fuse())
}

pub fn batches_of(
    schema: SchemaRef,
    batches: impl Stream<Item = Result<RecordBatch>> + Send + 'static,
) -> Batches {
    Box::pin(RecordBatchStreamAdapter::new(schema, batches))
}

/// The batches of a stream that can be chosen only after some input has been read.
pub fn deferred(
    schema: SchemaRef,
    start: impl Future<Output = Result<Batches>> + Send + 'static,
) -> Batches {
    batches_of(schema, futures::stream::once(start).try_flatten())
}

impl Node {
    /// A plan node that runs the operator which `start` makes from its `N` running children.
    pub fn operator<const N: usize, O: Operator>(
        self,
        name: &'static str,
        children: Vec<Plan>,
        start: impl FnOnce(Node, [Batches; N]) -> Result<O> + Send + 'static,
    ) -> Result<Plan> {
        let schema = Arc::clone(&self.schema);
        Ok(plan_of(
            name,
            Arc::clone(&schema),
            children,
            move |inputs| {
                let inputs = <[Batches; N]>::try_from(inputs)
                    .map_err(|_| internal_datafusion_err!("{name} takes {N} inputs"))?;
                Ok(stream(schema, start(self, inputs)?))
            },
        ))
    }
}

/// A plan node that can be executed once, as every plan here is.
pub fn plan_of(
    name: &'static str,
    schema: SchemaRef,
    children: Vec<Plan>,
    start: impl FnOnce(Vec<Batches>) -> Result<Batches> + Send + 'static,
) -> Plan {
    let properties = PlanProperties::new(
        EquivalenceProperties::new(schema),
        Partitioning::UnknownPartitioning(1),
        EmissionType::Incremental,
        Boundedness::Bounded,
    );
    Arc::new(OperatorExec {
        name,
        properties: Arc::new(properties),
        children,
        start: Mutex::new(Some(Box::new(start))),
    })
}

type Start = Box<dyn FnOnce(Vec<Batches>) -> Result<Batches> + Send>;

struct OperatorExec {
    name: &'static str,
    properties: Arc<PlanProperties>,
    children: Vec<Plan>,
    start: Mutex<Option<Start>>,
}

impl ExecutionPlan for OperatorExec {
    fn name(&self) -> &str {
        self.name
    }

    fn properties(&self) -> &Arc<PlanProperties> {
        &self.properties
    }

    fn children(&self) -> Vec<&Plan> {
        self.children.iter().collect()
    }

    fn apply_expressions(
        &self,
        _: &mut dyn FnMut(&Arc<dyn PhysicalExpr>) -> Result<TreeNodeRecursion>,
    ) -> Result<TreeNodeRecursion> {
        Ok(TreeNodeRecursion::Continue)
    }

    fn with_new_children(self: Arc<Self>, _: Vec<Plan>) -> Result<Plan> {
        internal_err!(
            "Spark has planned {}, and DataFusion does not rewrite it",
            self.name
        )
    }

    fn execute(&self, partition: usize, context: Arc<TaskContext>) -> Result<Batches> {
        let Some(start) = self
            .start
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
        else {
            return internal_err!("{} was executed twice", self.name);
        };
        let inputs = self
            .children
            .iter()
            .map(|child| child.execute(partition, Arc::clone(&context)));
        start(inputs.collect::<Result<_>>()?)
    }
}

impl DisplayAs for OperatorExec {
    fn fmt_as(&self, _: DisplayFormatType, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Debug for OperatorExec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(self.name).field(&self.children).finish()
    }
}
