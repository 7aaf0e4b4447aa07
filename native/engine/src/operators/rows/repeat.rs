//! Gives each row some number of times: for a sample, and for `EXCEPT ALL` and `INTERSECT ALL`.

use arrow::array::{AsArray, RecordBatch, UInt32Array};
use arrow::datatypes::Int64Type;
use futures::TryStreamExt;
use halley_kernels::declare::Datum;
use halley_kernels::{Result, SqlType, exec_err, plan_err, schema_of};
use halley_wire as wire;

use crate::stream::evaluated::Evaluated;
use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build_sample(node: Node, children: Vec<Batches>) -> Result<Batches> {
    node.operator(children, |node, [input]| {
        Ok(Repeat::new(node, input, drawn))
    })
}

pub fn build_replicate(
    node: Node,
    wire: &wire::Replicate,
    children: Vec<Batches>,
) -> Result<Batches> {
    let program = node.compile(wire.columns.iter().chain(&wire.times))?;
    let types = program.types();
    if types.split_last() != Some((&SqlType::Long, &node.types)) {
        return plan_err!("rows must be repeated by a long, and have the output's types");
    }
    node.operator(children, |node, [input]| {
        let input = Evaluated::shared(input, program);
        let input = input.map(schema_of(&types), |piece| Ok(piece.values));
        Ok(Repeat::new(node, input, in_last_column))
    })
}

/// How often each row of a batch goes out.
type Counter = fn(&Node, &RecordBatch) -> Result<Vec<usize>>;

fn drawn(node: &Node, batch: &RecordBatch) -> Result<Vec<usize>> {
    let rows = batch.num_rows();
    let answer = node
        .context
        .host
        .ask(node.id, &(rows as u32).to_le_bytes())?;
    let (counts, _) = answer.as_chunks();
    if counts.len() != rows {
        return exec_err!("a sampler answered for {} of {rows} rows", counts.len());
    }
    let count = |bytes: &[u8; 4]| u32::from_le_bytes(*bytes) as usize;
    Ok(counts.iter().map(count).collect())
}

fn in_last_column(_: &Node, batch: &RecordBatch) -> Result<Vec<usize>> {
    let times = Datum::of(batch.column(batch.num_columns() - 1).clone());
    let times = times.to_array(batch.num_rows())?;
    let count = |times: Option<i64>| times.unwrap_or(0).max(0) as usize;
    Ok(times
        .as_primitive::<Int64Type>()
        .iter()
        .map(count)
        .collect())
}

/// Its output is the leading columns of its input.
struct Repeat {
    node: Node,
    input: Batches,
    counter: Counter,
    columns: Vec<Datum>,
    /// How often each row of the batch has yet to go out, and the first that may have to.
    counts: Vec<usize>,
    row: usize,
}

impl Repeat {
    fn new(node: Node, input: Batches, counter: Counter) -> Self {
        Self {
            node,
            input,
            counter,
            columns: Vec::new(),
            counts: Vec::new(),
            row: 0,
        }
    }

    /// The input row of each next output row.
    fn advance(&mut self) -> UInt32Array {
        if self.row == 0 && self.counts.iter().fold(0, |bits, count| bits | count) <= 1 {
            return once_each(std::mem::take(&mut self.counts));
        }
        let (mut rows, limit) = (Vec::new(), self.node.most_rows());
        while let Some(left) = self.counts.get_mut(self.row)
            && rows.len() < limit
        {
            let count = (*left).min(limit - rows.len());
            rows.resize(rows.len() + count, self.row as u32);
            *left -= count;
            self.row += usize::from(*left == 0);
        }
        rows.into()
    }
}

/// The rows whose count is one. It takes no branch on the counts, which are random.
fn once_each(counts: Vec<usize>) -> UInt32Array {
    let (mut rows, mut kept) = (vec![0; counts.len()], 0);
    for (row, count) in (0..).zip(counts) {
        rows[kept] = row;
        kept += count;
    }
    rows.truncate(kept);
    rows.into()
}

impl Operator for Repeat {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            let rows = self.advance();
            if !rows.is_empty() {
                let taken = |column: &Datum| column.take(&rows)?.to_shared(rows.len());
                let columns = self.columns.iter().map(taken).collect::<Result<_>>()?;
                return self.node.batch(columns, rows.len()).map(Some);
            }
            self.columns.clear();
            let Some(batch) = self.input.try_next().await? else {
                return Ok(None);
            };
            (self.counts, self.row) = ((self.counter)(&self.node, &batch)?, 0);
            let own = &batch.columns()[..self.node.types.len()];
            self.columns.extend(own.iter().cloned().map(Datum::of));
        }
    }
}
