//! The counters behind Spark's SQL metrics.

use std::sync::atomic::{AtomicU64, Ordering};

use halley_wire::Metric;

const COUNT: usize = Metric::LargestBatch as usize + 1;

/// One operator's counters.
#[derive(Default)]
pub struct Metrics([AtomicU64; COUNT]);

impl Metrics {
    pub fn add(&self, metric: Metric, amount: usize) {
        self.0[metric as usize].fetch_add(amount as u64, Ordering::Relaxed);
    }

    pub fn raise(&self, metric: Metric, at_least: usize) {
        self.0[metric as usize].fetch_max(at_least as u64, Ordering::Relaxed);
    }

    /// Every counter, in the order of [`Metric`].
    pub fn values(&self) -> [u64; COUNT] {
        std::array::from_fn(|i| self.0[i].load(Ordering::Relaxed))
    }
}
