//! Makes a stream of batches out of a value that yields them.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use futures::stream::BoxStream;
use futures::{Stream, StreamExt, TryStreamExt};
use halley_kernels::{Result, plan_error};

use crate::task::context::Node;

/// An operator's output. It does no work until it is read, with `futures::TryStreamExt::try_next`.
pub struct Batches {
    schema: SchemaRef,
    batches: BoxStream<'static, Result<RecordBatch>>,
}

impl Batches {
    pub fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }
}

impl Stream for Batches {
    type Item = Result<RecordBatch>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        self.batches.poll_next_unpin(context)
    }
}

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
    Batches {
        schema,
        batches: batches.boxed(),
    }
}

/// The batches of a stream that can be chosen only after some input has been read.
pub fn deferred(
    schema: SchemaRef,
    start: impl Future<Output = Result<Batches>> + Send + 'static,
) -> Batches {
    batches_of(schema, futures::stream::once(start).try_flatten())
}

impl Node {
    /// The output of the operator which `start` makes from its `N` inputs.
    pub fn operator<const N: usize, O: Operator>(
        self,
        children: Vec<Batches>,
        start: impl FnOnce(Node, [Batches; N]) -> Result<O>,
    ) -> Result<Batches> {
        let (schema, inputs) = (Arc::clone(&self.schema), self.inputs(children)?);
        Ok(stream(schema, start(self, inputs)?))
    }

    pub fn inputs<const N: usize>(&self, children: Vec<Batches>) -> Result<[Batches; N]> {
        children
            .try_into()
            .map_err(|_| plan_error!("operator {} takes {N} inputs", self.id))
    }
}
