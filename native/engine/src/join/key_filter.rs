//! Tells the operators below a broadcast join which rows it would drop.

use std::sync::{Arc, OnceLock};

use arrow::array::{ArrayRef, UInt32Array};
use arrow::buffer::BooleanBuffer;
use arrow::compute::take;
use halley_kernels::Result;

use super::side::Side;
use super::table::Table;

pub struct KeyFilter {
    /// The columns that hold the join's keys where the filter applies, in the join's order. One
    /// may come twice.
    pub columns: Vec<usize>,
    /// The filters of joins further up whose keys are columns of this join's build side.
    further: Vec<Arc<KeyFilter>>,
    /// A join has its table before it asks for its first probe row.
    built: OnceLock<Built>,
}

struct Built {
    table: Arc<Table>,
    /// For each further filter, where its keys are in the table's rows.
    positions: Vec<Vec<usize>>,
}

impl KeyFilter {
    pub(super) fn new(columns: Vec<usize>, further: Vec<Arc<KeyFilter>>) -> Arc<Self> {
        Arc::new(Self {
            columns,
            further,
            built: OnceLock::new(),
        })
    }

    pub(super) fn arm(&self, table: &Arc<Table>, build: &Side) {
        let positions = |filter: &Arc<KeyFilter>| {
            let columns = filter.columns.iter();
            columns.map(|&column| build.position(column)).collect()
        };
        self.built.get_or_init(|| Built {
            table: Arc::clone(table),
            positions: self.further.iter().map(positions).collect(),
        });
    }

    /// The rows that the join may keep, given an array for each of `columns`. An operator is free
    /// not to ask, and to pass on any row.
    pub fn passes(&self, keys: &[ArrayRef], rows: usize) -> Result<BooleanBuffer> {
        match self.built.get() {
            None => Ok(BooleanBuffer::new_set(rows)),
            Some(built) if self.further.is_empty() || !built.table.is_unique() => {
                built.table.index.contains(keys, rows)
            }
            Some(built) => self.passes_further(built, keys, rows),
        }
    }

    /// The rows whose one match the joins further up may keep.
    fn passes_further(
        &self,
        built: &Built,
        keys: &[ArrayRef],
        rows: usize,
    ) -> Result<BooleanBuffer> {
        let pairs = built.table.find(keys, rows)?.pairs;
        let matches = UInt32Array::from(pairs.build);
        let mut kept = BooleanBuffer::new_set(matches.len());
        for (filter, positions) in self.further.iter().zip(&built.positions) {
            let keys = positions
                .iter()
                .map(|&position| take(built.table.rows.column(position), &matches, None));
            kept &= &filter.passes(&keys.collect::<Result<Vec<_>, _>>()?, matches.len())?;
        }
        let mut passes = vec![false; rows];
        kept.set_indices()
            .for_each(|pair| passes[pairs.probe[pair] as usize] = true);
        Ok(BooleanBuffer::collect_bool(rows, |row| passes[row]))
    }
}

/// Rations a filter that drops too few rows to pay for itself.
#[derive(Default)]
pub struct Pace {
    batches: usize,
    /// Whether it kept most of the last batch that it tested.
    lenient: bool,
}

impl Pace {
    /// A lenient filter is tried on one batch of this many.
    const RETRY_PERIOD: usize = 16;

    /// Whether to test the next batch.
    pub fn is_due(&mut self) -> bool {
        self.batches += 1;
        !self.lenient || self.batches.is_multiple_of(Self::RETRY_PERIOD)
    }

    pub fn note(&mut self, tested: usize, kept: usize) {
        self.lenient = kept > tested / 2;
    }
}
