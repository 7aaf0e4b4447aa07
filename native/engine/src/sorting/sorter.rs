//! A stable sort that spills, and keeps only the leading rows when it is asked to.

use std::sync::Arc;

use crate::task::memory::Reservation;
use arrow::array::{ArrayRef, BinaryViewArray, BooleanArray, NullArray, RecordBatch, UInt32Array};
use arrow::buffer::BooleanBuffer;
use arrow::compute::{filter_record_batch, take_record_batch};
use arrow::datatypes::SchemaRef;
use futures::TryStreamExt;
use halley_kernels::Result;
use halley_kernels::declare::share;

use super::keyed::{keyed_schema, keys_of, with_keys, without_keys};
use super::merge::{Merge, Runs};
use super::order;
use crate::spill::Held;
use crate::stream::flat::flat;
use crate::stream::operator::{Batches, Operator, stream};
use crate::task::context::Node;

/// Sorts inside another operator, by byte keys of which none starts with another. The output is the
/// leading columns of the input, as far as `schema` goes.
pub fn by(
    node: &Node,
    schema: SchemaRef,
    input: Batches,
    keys: impl FnMut(&RecordBatch) -> Result<BinaryViewArray> + Send + 'static,
) -> Batches {
    let node = Node {
        needed: vec![true; schema.fields().len()],
        schema: Arc::clone(&schema),
        ..node.clone()
    };
    let most_bytes = node.batch_bytes();
    flat(
        stream(
            schema,
            Sort::new(node, flat(input, most_bytes), keys, usize::MAX),
        ),
        most_bytes,
    )
}

pub trait Keys: Send + 'static {
    fn encode(&mut self, batch: &RecordBatch) -> Result<BinaryViewArray>;

    /// Sees the keys of the rows before they go out.
    fn check<'a>(&mut self, _: impl Iterator<Item = &'a [u8]>) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&RecordBatch) -> Result<BinaryViewArray> + Send + 'static> Keys for F {
    fn encode(&mut self, batch: &RecordBatch) -> Result<BinaryViewArray> {
        self(batch)
    }
}

pub struct Sort<K> {
    input: Option<(Batches, Sorter<K>)>,
    output: Option<Output<K>>,
    remaining: usize,
}

impl<K: Keys> Sort<K> {
    pub fn new(node: Node, input: Batches, keys: K, fetch: usize) -> Self {
        Self {
            input: Some((input, Sorter::new(node, keys, fetch))),
            output: None,
            remaining: fetch,
        }
    }
}

enum Output<K> {
    Memory(Box<Sorted>),
    Files(Merge, K),
}

impl<K: Keys> Operator for Sort<K> {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        if self.remaining == 0 {
            return Ok(None);
        }
        if let Some((mut input, mut sorter)) = self.input.take() {
            while let Some(batch) = input.try_next().await? {
                sorter.push(&batch)?;
            }
            self.output = Some(sorter.finish()?);
        }
        let batch = match &mut self.output {
            Some(Output::Memory(sorted)) => sorted.next_batch()?,
            Some(Output::Files(merge, keys)) => {
                let keyed = merge.next_keyed()?;
                keys.check(keyed.iter().flat_map(|keyed| keys_of(keyed).bytes_iter()))?;
                keyed.map(without_keys)
            }
            None => None,
        };
        Ok(batch.map(|batch| {
            let rows = batch.num_rows().min(self.remaining);
            self.remaining -= rows;
            batch.slice(0, rows)
        }))
    }
}

struct Sorter<K> {
    node: Node,
    keys: K,
    schema: SchemaRef,
    fetch: usize,
    /// Once `fetch` rows are known, the key that a later row must be under to displace one.
    bound: Option<Vec<u8>>,
    held: Held,
    memory: Reservation,
    runs: Runs,
}

impl<K: Keys> Sorter<K> {
    fn new(node: Node, keys: K, fetch: usize) -> Self {
        let schema = keyed_schema(&node.schema);
        Self {
            keys,
            fetch,
            bound: None,
            held: Held::new(Arc::clone(&schema), order::ROW_BYTES),
            memory: node.reservation(),
            runs: Runs::new(&node, Arc::clone(&schema)),
            schema,
            node,
        }
    }

    fn push(&mut self, batch: &RecordBatch) -> Result<()> {
        let mut keyed = self.keyed(batch)?;
        if let Some(bound) = &self.bound {
            let keys = keys_of(&keyed);
            let under = BooleanBuffer::collect_bool(batch.num_rows(), |row| {
                keys.value(row) < bound.as_slice()
            });
            keyed = filter_record_batch(&keyed, &BooleanArray::new(under, None))?;
        }
        if keyed.num_rows() == 0 {
            return Ok(());
        }
        let mut fits = self.held.push_within(&keyed, &self.memory)?;
        if self.held.rows / 2 >= self.fetch {
            let (all, leading) = self.sort_held()?;
            self.memory.free();
            fits = self
                .held
                .push_within(&take_record_batch(&all, &leading)?, &self.memory)?;
        }
        if fits { Ok(()) } else { self.spill() }
    }

    fn keyed(&mut self, batch: &RecordBatch) -> Result<RecordBatch> {
        let columns = batch
            .columns()
            .iter()
            .zip(&self.node.needed)
            .map(|(column, &needed)| {
                if needed {
                    Arc::clone(column)
                } else {
                    Arc::new(NullArray::new(batch.num_rows())) as ArrayRef
                }
            });
        let keys = self.keys.encode(batch)?;
        with_keys(&self.schema, columns.collect(), keys)
    }

    /// Takes the rows in memory, with the order of the first `fetch`.
    fn sort_held(&mut self) -> Result<(RecordBatch, UInt32Array)> {
        let all = self.held.take()?;
        let mut order = order::sorted_rows(keys_of(&all));
        if let Some(&last) = order.get(self.fetch - 1) {
            self.bound = Some(keys_of(&all).value(last as usize).to_vec());
            order.truncate(self.fetch);
        }
        Ok((all, order.into()))
    }

    fn spill(&mut self) -> Result<()> {
        let mut run = self.runs.writer()?;
        let (all, order) = self.sort_held()?;
        run.write_rows(&all, order.values())?;
        drop((all, order));
        self.memory.free();
        self.runs.push(run)
    }

    fn finish(mut self) -> Result<Output<K>> {
        if self.runs.is_empty() {
            let (all, order) = self.sort_held()?;
            let keys = keys_of(&all);
            self.keys
                .check(order.values().iter().map(|&row| keys.value(row as usize)))?;
            let columns = without_keys(all).columns().to_vec();
            return Ok(Output::Memory(Box::new(Sorted {
                node: self.node,
                columns,
                order,
                _memory: self.memory,
            })));
        }
        self.spill()?;
        Ok(Output::Files(self.runs.merge()?, self.keys))
    }
}

struct Sorted {
    node: Node,
    columns: Vec<ArrayRef>,
    /// The rows that have not gone out yet.
    order: UInt32Array,
    _memory: Reservation,
}

impl Sorted {
    fn next_batch(&mut self) -> Result<Option<RecordBatch>> {
        let rows = self.order.len().min(self.node.most_rows());
        if rows == 0 {
            return Ok(None);
        }
        let leading = self.order.slice(0, rows);
        let columns = self
            .columns
            .iter()
            .map(|column| share(column, &leading))
            .collect::<Result<_>>()?;
        self.order = self.order.slice(rows, self.order.len() - rows);
        self.node.batch(columns, rows).map(Some)
    }
}
