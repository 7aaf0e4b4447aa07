//! The memory of one task's operators, within the task's budget in the JVM.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use halley_kernels::{Error, Result};

use super::host::Host;

pub struct Pool {
    host: Arc<dyn Host>,
    /// Memory moves in steps, so that most requests need no call into the JVM.
    step: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    used: usize,
    granted: usize,
    /// The latest answer of [`Host::share`].
    share: usize,
}

impl Pool {
    pub fn new(host: Arc<dyn Host>, share: usize) -> Self {
        Self {
            host,
            step: (share / 64).clamp(1, 4 << 20),
            state: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cover(&self, state: &mut State, total: usize, in_use: bool) -> Result<bool> {
        if total > state.granted {
            let more = (total - state.granted).next_multiple_of(self.step);
            if !self.host.reserve(more, in_use)? {
                return Ok(false);
            }
            state.granted += more;
        }
        Ok(true)
    }
}

/// The bytes that one operator holds. Dropping it gives them back.
pub struct Reservation {
    pool: Arc<Pool>,
    size: AtomicUsize,
}

impl Reservation {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self {
            pool: Arc::clone(pool),
            size: 0.into(),
        }
    }

    /// Counts bytes that cannot be refused, such as an operator's least working set.
    pub fn grow(&self, bytes: usize) {
        let mut state = self.pool.state();
        state.used += bytes;
        let total = state.used;
        let _ = self.pool.cover(&mut state, total, true);
        self.size.fetch_add(bytes, Relaxed);
    }

    pub fn try_grow(&self, bytes: usize) -> Result<()> {
        let (pool, size) = (&self.pool, self.size.load(Relaxed));
        let mut state = pool.state();
        let total = state.used + bytes;
        // An operator keeps its memory while it feeds the next, and nothing can make it spill. So
        // each takes at most two thirds of what the others have left.
        let is_fair =
            |state: &State| size + bytes <= state.share.saturating_sub(state.used - size) / 3 * 2;
        if total > state.granted || !is_fair(&state) {
            state.share = pool.host.share()?;
        }
        if !is_fair(&state) || !pool.cover(&mut state, total, false)? {
            return Err(Error::NoMemory(format!(
                "Halley could not reserve {bytes} more bytes for a task that holds {} of {}; \
                 raise spark.halley.memory.limit, or spark.memory.offHeap.size if that pool is on",
                state.used, state.share
            )));
        }
        state.used = total;
        self.size.fetch_add(bytes, Relaxed);
        Ok(())
    }

    pub fn shrink(&self, bytes: usize) {
        self.size.fetch_sub(bytes, Relaxed);
        let (mut state, step) = (self.pool.state(), self.pool.step);
        state.used -= bytes;
        let keep = state.used.next_multiple_of(step) + step;
        if state.granted > keep {
            self.pool.host.release(state.granted - keep);
            state.granted = keep;
        }
    }

    pub fn resize(&self, bytes: usize) {
        if let Some(more) = self.shrink_to(bytes) {
            self.grow(more);
        }
    }

    pub fn try_resize(&self, bytes: usize) -> Result<()> {
        self.shrink_to(bytes)
            .map_or(Ok(()), |more| self.try_grow(more))
    }

    pub fn free(&self) {
        self.shrink_to(0);
    }

    /// Gives back what is held beyond `bytes`, or else returns how much is missing.
    fn shrink_to(&self, bytes: usize) -> Option<usize> {
        let size = self.size.load(Relaxed);
        if bytes < size {
            self.shrink(size - bytes);
        }
        (bytes > size).then(|| bytes - size)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.free();
    }
}
