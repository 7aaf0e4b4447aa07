//! The build side in memory, with the rows of each key next to each other.

use std::ops::Range;

use arrow::array::{ArrayRef, RecordBatch, UInt32Array};
use arrow::compute::take;
use halley_kernels::Result;
use halley_kernels::exec_err;

use super::index::{Index, Pairs};
use super::layout::is_identity;
use super::spec::{Grouping, Spec};
use crate::spill::Held;
use crate::task::context::batch_of;

pub struct Table {
    /// The payload columns.
    pub rows: RecordBatch,
    pub has_null_key: bool,
    pub bytes: usize,

    pub index: Index,
    /// The rows for an answer `i` of the index are `starts[i]..starts[i + 1]`. Empty when the
    /// answer is itself the only row.
    starts: Vec<u32>,
}

/// The probe rows whose key is in the table, each with its first build row.
pub struct Hits {
    pub pairs: Pairs,
    /// Where the build rows of each end. Empty when each has one.
    ends: Vec<u32>,
}

impl Hits {
    pub fn len(&self) -> usize {
        self.pairs.probe.len()
    }

    pub fn is_unique(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn build_rows(&self, hit: usize) -> Range<u32> {
        let start = self.pairs.build[hit];
        start..self.ends.get(hit).copied().unwrap_or(start + 1)
    }
}

impl Table {
    pub fn build(spec: &Spec, side: usize, mut held: Held) -> Result<Self> {
        let (bytes, count) = (held.bytes, held.rows);
        if count > i32::MAX as usize {
            return exec_err!("a join cannot hold a broadcast of {count} rows");
        }
        let narrowed = held.take()?;
        let keys = spec.sides[side].keys_of(&narrowed);
        let has_null_key = keys.iter().any(|key| key.null_count() > 0);
        let mut rows =
            narrowed.project(&(0..spec.sides[side].payload.len()).collect::<Vec<_>>())?;
        drop(narrowed);
        let (index, firsts) = Index::build(keys, count)?;
        let mut starts = Vec::new();
        let grouping = spec.grouping(side);
        if grouping != Grouping::Presence && !is_identity(&firsts) {
            let order;
            (starts, order) = group(&firsts, grouping);
            rows = reordered(rows, order)?;
        }
        Ok(Self {
            rows,
            has_null_key,
            bytes,
            index,
            starts,
        })
    }

    /// Whether a lookup gives at most one row.
    pub fn is_unique(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn find(&self, keys: &[ArrayRef], rows: usize) -> Result<Hits> {
        let mut pairs = self.index.find(keys, rows)?;
        let mut ends = Vec::new();
        if !self.is_unique() {
            ends = pairs
                .build
                .iter()
                .map(|&first| self.starts[first as usize + 1])
                .collect();
            pairs
                .build
                .iter_mut()
                .for_each(|first| *first = self.starts[*first as usize]);
        }
        Ok(Hits { pairs, ends })
    }
}

/// A counting sort by `firsts`. Returns where each group starts, and the rows in their new order.
fn group(firsts: &[u32], grouping: Grouping) -> (Vec<u32>, Vec<u32>) {
    let mut bounds = vec![0_u32; firsts.len() + 1];
    firsts.iter().for_each(|&first| bounds[first as usize] += 1);
    let mut total = 0;
    for bound in &mut bounds {
        total += *bound;
        *bound = total;
    }
    // Each group fills from its end, which leaves its bound at its start.
    let mut order = vec![0; firsts.len()];
    let place = |row: usize| {
        let bound = &mut bounds[firsts[row] as usize];
        *bound -= 1;
        order[*bound as usize] = row as u32;
    };
    match grouping {
        Grouping::NewestFirst => (0..firsts.len()).for_each(place),
        _ => (0..firsts.len()).rev().for_each(place),
    }
    (bounds, order)
}

fn reordered(rows: RecordBatch, order: Vec<u32>) -> Result<RecordBatch> {
    if is_identity(&order) {
        return Ok(rows);
    }
    let order = UInt32Array::from(order);
    let (schema, columns, count) = rows.into_parts();
    let columns = columns
        .into_iter()
        .map(|column| take(&column, &order, None));
    batch_of(&schema, columns.collect::<Result<_, _>>()?, count)
}
