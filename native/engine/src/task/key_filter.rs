//! Tells the operators below a broadcast join which rows it would drop.

use std::sync::{Arc, OnceLock};

use arrow::array::ArrayRef;
use arrow::buffer::BooleanBuffer;
use halley_kernels::Result;

type Test = Box<dyn Fn(&[ArrayRef], usize) -> Result<BooleanBuffer> + Send + Sync>;

pub struct KeyFilter {
    /// The columns that hold the join's keys where the filter applies, in the join's order. One
    /// may come twice.
    pub columns: Vec<usize>,
    /// The filters of joins further up whose keys are columns of this join's build side.
    pub further: Vec<Arc<KeyFilter>>,
    /// A join sets it before it asks for its first probe row.
    test: OnceLock<Test>,
}

impl KeyFilter {
    pub fn new(columns: Vec<usize>, further: Vec<Arc<KeyFilter>>) -> Arc<Self> {
        Arc::new(Self {
            columns,
            further,
            test: OnceLock::new(),
        })
    }

    pub fn arm(&self, test: Test) {
        self.test.get_or_init(|| test);
    }

    /// The rows that the join may keep, given an array for each of `columns`. An operator is free
    /// not to ask, and to pass on any row.
    pub fn passes(&self, keys: &[ArrayRef], rows: usize) -> Result<BooleanBuffer> {
        self.test
            .get()
            .map_or_else(|| Ok(BooleanBuffer::new_set(rows)), |test| test(keys, rows))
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
