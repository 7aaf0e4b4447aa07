//! Drops the rows that a filter on their rank would drop later.

use arrow::array::{BooleanArray, RecordBatch};
use arrow::buffer::BooleanBuffer;
use arrow::compute::filter_record_batch;
use futures::TryStreamExt;
use halley_kernels::Result;
use halley_kernels::plan_err;
use halley_kernels::windows::{Ranking, WindowFunction};
use halley_wire as wire;

use super::call::window_call;
use super::keys::Keys;
use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build_group_limit(
    node: Node,
    wire: &wire::WindowGroupLimit,
    children: Vec<Batches>,
) -> Result<Batches> {
    let call = window_call(&node, wire.rank.as_ref())?;
    let WindowFunction::Ranking(
        ranking @ (Ranking::RowNumber | Ranking::Rank | Ranking::DenseRank),
    ) = WindowFunction::of(&call.resolved)?
    else {
        return plan_err!("a window group limit needs a rank");
    };
    let keys = Keys::new(
        &node,
        &wire.partition,
        if ranking == Ranking::RowNumber {
            &[]
        } else {
            &wire.order
        },
    )?;
    let (limit, is_partitioned) = (wire.limit as usize, !wire.partition.is_empty());
    node.operator(children, move |_, [input]| {
        Ok(GroupLimit {
            input,
            keys,
            ranking,
            limit,
            is_partitioned,
            rows: 0,
            rank: 0,
        })
    })
}

struct GroupLimit {
    input: Batches,
    keys: Keys,
    ranking: Ranking,
    limit: usize,
    is_partitioned: bool,
    /// The rows of the partition so far, and the rank of the last.
    rows: usize,
    rank: usize,
}

impl GroupLimit {
    fn keeps(&mut self, starts_partition: bool, starts_peers: bool) -> bool {
        if starts_partition {
            (self.rows, self.rank) = (0, 0);
        }
        self.rows += 1;
        self.rank = match self.ranking {
            Ranking::DenseRank => self.rank + usize::from(starts_peers),
            Ranking::Rank if !starts_peers => self.rank,
            _ => self.rows,
        };
        self.rank <= self.limit
    }
}

impl Operator for GroupLimit {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        while (self.is_partitioned || self.rank <= self.limit)
            && let Some(batch) = self.input.try_next().await?
        {
            if batch.num_rows() == 0 {
                continue;
            }
            let marked = self.keys.mark(batch)?;
            let starts = marked.partitions.iter().zip(&marked.peers);
            let kept: BooleanBuffer = starts
                .map(|(partition, peers)| self.keeps(partition, peers))
                .collect();
            let batch = filter_record_batch(&marked.batch, &BooleanArray::new(kept, None))?;
            if batch.num_rows() > 0 {
                return Ok(Some(batch));
            }
        }
        Ok(None)
    }
}
