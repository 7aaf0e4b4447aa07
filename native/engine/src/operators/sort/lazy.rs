//! Spark evaluates a later sort key only to break a tie, so its error counts only then.
//!
//! A row whose later key fails is sorted by the keys before it. Those bytes are then a prefix of
//! the key of every row that it ties with.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use arrow::array::{BinaryViewArray, BinaryViewBuilder, RecordBatch};
use halley_kernels::{Error, Result};
use halley_wire as wire;

use crate::sorting::keys::SortKeys;
use crate::sorting::sorter::Keys;
use crate::task::context::Node;

pub struct LazyKeys {
    node: Node,
    wire: Vec<wire::SortKey>,
    all: SortKeys,
    /// All keys but the last, then all but two, and so on. They are compiled at the first error.
    leading: Vec<SortKeys>,
    /// The key of each row that was cut short, and why.
    failures: BTreeMap<Vec<u8>, Error>,
}

impl LazyKeys {
    pub fn compile(node: &Node, keys: &[wire::SortKey]) -> Result<Self> {
        let all = SortKeys::compile(keys, &node.context.env)?;
        Ok(Self {
            node: node.clone(),
            wire: keys.to_vec(),
            all,
            leading: Vec::new(),
            failures: BTreeMap::new(),
        })
    }

    fn bisect(&mut self, batch: &RecordBatch, keys: &mut BinaryViewBuilder) -> Result<()> {
        self.node.check_cancelled()?;
        let rows = batch.num_rows();
        match self.all.encode(batch) {
            Ok(encoded) => encoded.iter().for_each(|key| keys.append_value(key.data())),
            Err(_) if rows > 1 => {
                self.bisect(&batch.slice(0, rows / 2), keys)?;
                self.bisect(&batch.slice(rows / 2, rows - rows / 2), keys)?;
            }
            Err(error) => {
                let Some(short) = self
                    .leading
                    .iter()
                    .find_map(|leading| leading.encode(batch).ok())
                else {
                    return Err(error);
                };
                let key = short.row(0).data();
                keys.append_value(key);
                if let Some(earlier) = self.failures.insert(key.to_vec(), error) {
                    return Err(earlier);
                }
            }
        }
        Ok(())
    }
}

impl Keys for LazyKeys {
    fn encode(&mut self, batch: &RecordBatch) -> Result<BinaryViewArray> {
        if let Ok(rows) = self.all.encode(batch) {
            return Ok(BinaryViewArray::from(&rows.try_into_binary()?));
        }
        if self.leading.is_empty() {
            let compile = |count| SortKeys::compile(&self.wire[..count], &self.node.context.env);
            self.leading = (1..self.wire.len())
                .rev()
                .map(compile)
                .collect::<Result<_>>()?;
        }
        let mut keys = BinaryViewBuilder::with_capacity(batch.num_rows());
        self.bisect(batch, &mut keys)?;
        Ok(keys.finish())
    }

    /// Fails if one of the keys belongs to a row that ties with a row that was cut short.
    fn check<'a>(&mut self, mut keys: impl Iterator<Item = &'a [u8]>) -> Result<()> {
        if self.failures.is_empty() {
            return Ok(());
        }
        let tie = |key: &[u8]| {
            let (before, _) = self
                .failures
                .range::<[u8], _>((Unbounded, Excluded(key)))
                .next_back()?;
            key.starts_with(before).then(|| before.clone())
        };
        let tied = keys.find_map(tie);
        tied.and_then(|key| self.failures.remove(&key))
            .map_or(Ok(()), Err)
    }
}
