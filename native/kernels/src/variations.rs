//! How the Spark of this process differs from others. A kernel means what the running Spark means
//! by its function, so no serde need know.

use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use halley_wire::Variation;

static HOLDING: AtomicU64 = AtomicU64::new(0);

/// Takes a bit for each variation, before any kernel is bound.
pub fn follow(bits: u64) {
    HOLDING.store(bits, Ordering::Relaxed);
}

pub(crate) fn holds(variation: Variation) -> bool {
    HOLDING.load(Ordering::Relaxed) >> variation as u32 & 1 == 1
}
