//! One task's run of one plan, from the bytes that the JVM sends to the last batch.

use std::sync::Arc;
use std::task::{Poll, Waker};

use arrow::array::RecordBatch;
use futures::StreamExt;
use halley_kernels::plan_error;
use halley_kernels::size::Room;
use halley_kernels::{Env, Result};
use halley_wire::{self as wire, Metric};
use prost::Message;

use crate::stream::operator::Batches;
use crate::task::context::Context;
use crate::task::host::Host;
use crate::task::memory::Pool;
use crate::task::metrics::Metrics;

pub struct Execution {
    batches: Batches,
    /// Each operator's counters and children.
    operators: Vec<(Arc<Metrics>, Vec<u32>)>,
}

impl Execution {
    pub fn start(plan: &[u8], task: &[u8], host: Arc<dyn Host>) -> Result<Self> {
        let plan: wire::Plan = decode(plan)?;
        let context = Arc::new(context(decode(task)?, host));
        let (batches, metrics) = crate::plan::build(&plan, &context)?;
        let children = plan.nodes.into_iter().map(|node| node.children);
        Ok(Self {
            batches,
            operators: metrics.into_iter().zip(children).collect(),
        })
    }

    /// The next batch that has rows.
    ///
    /// There is no async runtime: an upcall may run another plan on this same thread, which none
    /// allows. Every source blocks, so an operator is only ever pending to yield.
    pub fn next_batch(&mut self) -> Result<Option<RecordBatch>> {
        let mut waker = std::task::Context::from_waker(Waker::noop());
        loop {
            match self.batches.poll_next_unpin(&mut waker) {
                Poll::Ready(Some(Ok(batch))) if batch.num_rows() == 0 => {}
                Poll::Ready(next) => return next.transpose(),
                Poll::Pending => {}
            }
        }
    }

    /// Ends the run. Returns every [`Metric`] of the first operator, then of the second, and so on.
    pub fn finish(self) -> Vec<u64> {
        drop(self.batches);
        const TIME: usize = Metric::Nanoseconds as usize;
        let time_of = |&child: &u32| self.operators[child as usize].0.values()[TIME];
        let own = |(metrics, children): &(Arc<Metrics>, Vec<u32>)| {
            let mut values = metrics.values();
            values[TIME] = values[TIME].saturating_sub(children.iter().map(time_of).sum());
            values
        };
        self.operators.iter().flat_map(own).collect()
    }
}

/// Whether an encoded expression can fail on some row.
pub fn can_fail(expression: &[u8]) -> Result<bool> {
    decode(expression).map(halley_kernels::can_fail)
}

/// Why an encoded `Conversion` does not fit the kernels, if it does not.
pub fn misfit(conversion: &[u8]) -> Result<Option<String>> {
    Ok(halley_kernels::misfit(&decode(conversion)?))
}

fn decode<M: Message + Default>(bytes: &[u8]) -> Result<M> {
    M::decode(bytes).map_err(|error| plan_error!("the plan is damaged: {error}"))
}

fn context(task: wire::Task, host: Arc<dyn Host>) -> Context {
    let memory_share = task.memory_share as usize;
    Context {
        env: Env {
            partition: task.partition,
            has_case_rules: task.has_case_rules,
            parameters: task.parameters,
            dispatcher: Arc::clone(&host) as _,
            room: Room {
                batch: task.batch_bytes as usize,
                value: task.value_bytes as usize,
            },
        },
        memory: Arc::new(Pool::new(Arc::clone(&host), memory_share)),
        host,
        batch_size: task.batch_size.max(1) as usize,
        spill_directories: task.spill_directories.into_iter().map(Into::into).collect(),
        memory_share,
        disk: Default::default(),
    }
}
