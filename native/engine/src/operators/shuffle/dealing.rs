//! The order in which Spark deals rows in a round robin: by their hash, their length and their bytes.
//!
//! The bytes would triple what the sort holds, and seldom decide. So it goes by the first two, and a
//! second pass settles its ties.

use std::collections::{BTreeMap, VecDeque};

use arrow::array::{BinaryViewArray, BinaryViewBuilder, RecordBatch, UInt32Array};
use arrow::compute::take_arrays;
use futures::TryStreamExt;
use halley_kernels::unsafe_row::{self, Fields};
use halley_kernels::{Result, SqlType};

use crate::sorting;
use crate::stream::operator::{Batches, Operator, stream};
use crate::task::context::{Node, batch_of};

/// The bytes of a key that hold the hash and the length.
const HEAD: usize = 8;

pub fn sorted(node: &Node, input: Batches) -> Batches {
    let (schema, types) = (input.schema(), node.child_types[0].clone());
    let heads = move |batch: &RecordBatch| Ok(keys(batch, &types, HEAD));
    let ties = Ties {
        input: Some(sorting::by(node, schema.clone(), input, heads)),
        node: node.clone(),
        open: BTreeMap::new(),
        ready: VecDeque::new(),
    };
    stream(schema, ties)
}

fn keys(batch: &RecordBatch, types: &[SqlType], most_bytes: usize) -> BinaryViewArray {
    let fields = Fields::new(batch.columns(), types);
    let mut keys = BinaryViewBuilder::with_capacity(batch.num_rows());
    let mut key = Vec::new();
    for row in 0..batch.num_rows() {
        key.clear();
        key.extend([0; HEAD]);
        fields.write(row, &mut key);
        let (head, bytes) = key.split_at_mut(HEAD);
        head[..4].copy_from_slice(&(unsafe_row::hash(bytes) ^ i32::MIN).to_be_bytes());
        head[4..].copy_from_slice(&(bytes.len() as u32).to_be_bytes());
        keys.append_value(&key[..key.len().min(most_bytes)]);
    }
    keys.finish()
}

/// Rows that go out once, or one row that goes out many times.
struct Copies {
    rows: RecordBatch,
    times: usize,
    most_at_once: usize,
}

struct Ties {
    node: Node,
    input: Option<Batches>,
    /// The distinct rows that have the latest head, which the next batch may have too.
    open: BTreeMap<Vec<u8>, Copies>,
    ready: VecDeque<Copies>,
}

impl Operator for Ties {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some(copies) = self.ready.front_mut() {
                let times = (copies.times - 1).min(copies.most_at_once);
                if times == 0 {
                    return Ok(self.ready.pop_front().map(|last| last.rows));
                }
                copies.times -= times;
                return picked(&copies.rows, &vec![0; times]).map(Some);
            }
            let Some(input) = &mut self.input else {
                return Ok(None);
            };
            match input.try_next().await? {
                Some(batch) => self.accept(&batch)?,
                None => {
                    self.input = None;
                    self.close();
                }
            }
        }
    }
}

impl Ties {
    fn accept(&mut self, batch: &RecordBatch) -> Result<()> {
        let keys = keys(batch, &self.node.child_types[0], usize::MAX);
        let key = |row: &u32| keys.value(*row as usize);
        let mut order: Vec<u32> = (0..batch.num_rows() as u32).collect();
        order.sort_by_key(key);
        let open = self.open.keys().next();
        let (tied, rest) = order.split_at(
            order.partition_point(|row| open.is_some_and(|open| open[..HEAD] == key(row)[..HEAD])),
        );
        self.hold(batch, &keys, tied);
        if let Some(last) = rest.last() {
            let (settled, tied) =
                rest.split_at(rest.partition_point(|row| key(row)[..HEAD] != key(last)[..HEAD]));
            self.close();
            if !settled.is_empty() {
                self.ready.push_back(Copies {
                    rows: picked(batch, settled)?,
                    times: 1,
                    most_at_once: 1,
                });
            }
            self.hold(batch, &keys, tied);
        }
        Ok(())
    }

    fn hold(&mut self, batch: &RecordBatch, keys: &BinaryViewArray, rows: &[u32]) {
        let key = |row: &u32| keys.value(*row as usize);
        for same in rows.chunk_by(|a, b| key(a) == key(b)) {
            let key = key(&same[0]);
            let fitting = self.node.batch_bytes() / key.len();
            let copies = self.open.entry(key.to_vec()).or_insert_with(|| Copies {
                rows: batch.slice(same[0] as usize, 1),
                times: 0,
                most_at_once: fitting.clamp(1, self.node.context.batch_size),
            });
            copies.times += same.len();
        }
    }

    fn close(&mut self) {
        self.ready
            .extend(std::mem::take(&mut self.open).into_values());
    }
}

fn picked(batch: &RecordBatch, rows: &[u32]) -> Result<RecordBatch> {
    if rows.is_sorted_by(|a, b| a + 1 == *b) {
        return Ok(batch.slice(rows[0] as usize, rows.len()));
    }
    let columns = take_arrays(batch.columns(), &UInt32Array::from(rows.to_vec()), None)?;
    batch_of(batch.schema_ref(), columns, rows.len())
}
