//! DataFusion's memory pool, backed by the task's budget in the JVM.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use datafusion_common::resources_err;
use datafusion_execution::memory_pool::{MemoryPool, MemoryReservation};
use halley_kernels::Result;

use crate::host::Host;

pub struct HostPool {
    host: Arc<dyn Host>,
    share: usize,
    state: Mutex<State>,
}

#[derive(Default, Debug)]
struct State {
    /// May exceed `granted`: an operator's least working set cannot be refused.
    used: usize,
    granted: usize,
}

impl HostPool {
    pub fn new(host: Arc<dyn Host>, share: usize) -> Self {
        Self {
            host,
            share,
            state: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Memory moves in steps, so that most requests need no call into the JVM.
    fn step(&self) -> usize {
        (self.share / 64).clamp(1, 4 << 20)
    }

    fn cover(&self, state: &mut State, total: usize) -> Result<bool> {
        if total > state.granted {
            let more = (total - state.granted).next_multiple_of(self.step());
            if !self.host.reserve(more)? {
                return Ok(false);
            }
            state.granted += more;
        }
        Ok(true)
    }
}

impl MemoryPool for HostPool {
    fn name(&self) -> &str {
        "halley"
    }

    fn grow(&self, _: &MemoryReservation, additional: usize) {
        let mut state = self.state();
        state.used += additional;
        let total = state.used;
        // The memory is in use whatever the answer, and the next `try_grow` asks again.
        let _ = self.cover(&mut state, total);
    }

    fn shrink(&self, _: &MemoryReservation, bytes: usize) {
        let mut state = self.state();
        state.used -= bytes;
        let keep = state.used.next_multiple_of(self.step()) + self.step();
        if state.granted > keep {
            self.host.release(state.granted - keep);
            state.granted = keep;
        }
    }

    fn try_grow(&self, reservation: &MemoryReservation, additional: usize) -> Result<()> {
        let mut state = self.state();
        let total = state.used + additional;
        // An operator keeps its memory while it feeds the next, and nothing can make it spill. So
        // each takes at most two thirds of what the others have left.
        let others = state.used.saturating_sub(reservation.size());
        let fair = self.share.saturating_sub(others) / 3 * 2;
        if reservation.size() + additional > fair || !self.cover(&mut state, total)? {
            return resources_err!(
                "Halley could not reserve {additional} more bytes for a task that holds {} of {}; \
                 raise spark.halley.memory.limit, or spark.memory.offHeap.size if that pool is on",
                state.used,
                self.share
            );
        }
        state.used = total;
        Ok(())
    }

    fn reserved(&self) -> usize {
        self.state().used
    }
}

impl fmt::Debug for HostPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} of {}", self.state(), self.share)
    }
}

impl fmt::Display for HostPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
