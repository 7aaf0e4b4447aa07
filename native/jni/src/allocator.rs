//! The library's allocator, and the return of its free memory to the system.
//!
//! Mimalloc keeps free memory resident for a while, and gives it back only while it is being used.
//! That can triple what spilling operators take, and an idle executor would keep it for ever.

use std::ffi::{c_int, c_long, c_void};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use libmimalloc_sys::{mi_collect, mi_option_set, mi_option_t};

/// Batches are allocated and freed at a rate that makes glibc return pages and fault them back in.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `mi_option_purge_delay`, which the bindings do not name.
const PURGE_DELAY: mi_option_t = 15;

/// Long enough for the pause between two stages or queries. Faulting the memory in again would cost
/// a short query a tenth of its time.
const USUAL_DELAY_MILLIS: c_long = 10_000;

const TICK: Duration = Duration::from_secs(1);

/// How long memory counts as scarce after a task has neared its share.
const SCARCE_TIME: Duration = Duration::from_secs(20);

struct State {
    runs: usize,
    last_end: Option<Instant>,
    scarce_until: Option<Instant>,
    has_sweeper: bool,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State {
        runs: 0,
        last_end: None,
        scarce_until: None,
        has_sweeper: false,
    });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The address and size of the allocator's first gigabyte, which is all that a small limit uses.
static ARENA: OnceLock<(usize, usize)> = OnceLock::new();

// The bindings lack the second.
unsafe extern "C" {
    fn mi_reserve_os_memory_ex(
        size: usize,
        commit: bool,
        allow_large: bool,
        exclusive: bool,
        arena: *mut *mut c_void,
    ) -> c_int;
    fn mi_arena_area(arena: *mut c_void, size: *mut usize) -> *mut c_void;
}

/// Reserves what the first allocation would, and so learns where it lies.
pub fn start() {
    let (mut arena, mut size) = (std::ptr::null_mut(), 0);
    // SAFETY: both calls write only to these variables, and the second gets the first one's arena.
    unsafe {
        if mi_reserve_os_memory_ex(1 << 30, true, true, false, &mut arena) == 0 {
            ARENA.get_or_init(|| (mi_arena_area(arena, &mut size).expose_provenance(), size));
        }
    }
}

/// Huge pages are faster, but with many tasks their unused parts double the resident memory.
#[cfg(target_os = "linux")]
fn use_huge_pages(wanted: bool) {
    let advice = if wanted {
        libc::MADV_HUGEPAGE
    } else {
        libc::MADV_NOHUGEPAGE
    };
    if let Some(&(address, size)) = ARENA.get() {
        // SAFETY: the advice changes no content, and the arena is never unmapped.
        unsafe { libc::madvise(std::ptr::with_exposed_provenance_mut(address), size, advice) };
    }
}

#[cfg(not(target_os = "linux"))]
fn use_huge_pages(_: bool) {}

pub fn run_has_started() {
    let mut state = state();
    state.runs += 1;
    if !state.has_sweeper {
        let sweeper = std::thread::Builder::new().name("halley-memory".into());
        state.has_sweeper = sweeper.spawn(sweep).is_ok();
    }
}

pub fn run_has_ended() {
    let mut state = state();
    (state.runs, state.last_end) = (state.runs - 1, Some(Instant::now()));
}

/// Makes freed memory go back at once for a while, which costs up to a quarter of the speed.
pub fn memory_is_scarce() {
    if state()
        .scarce_until
        .replace(Instant::now() + SCARCE_TIME)
        .is_none()
    {
        purge_and_delay(0);
    }
}

fn purge_and_delay(millis: c_long) {
    use_huge_pages(millis > 0);
    // SAFETY: any thread may collect, and the allocator reads the option afresh for each purge. It
    // collects only while the delay is not zero.
    unsafe {
        mi_option_set(PURGE_DELAY, USUAL_DELAY_MILLIS);
        mi_collect(true);
        mi_option_set(PURGE_DELAY, millis);
    }
}

/// Runs until nothing is left that could be freed.
fn sweep() {
    // The allocator ignores a thread that has never allocated.
    drop(std::hint::black_box(Box::new(0)));
    loop {
        std::thread::sleep(TICK);
        let has_tables = halley_engine::broadcast_bytes() > 0;
        let mut state = state();
        let is_old = |end: Instant| end.elapsed().as_millis() > USUAL_DELAY_MILLIS as u128;
        let is_idle = state.runs == 0 && state.last_end.is_none_or(is_old);
        if is_idle || state.scarce_until.is_some_and(|end| end < Instant::now()) {
            state.scarce_until = None;
            purge_and_delay(USUAL_DELAY_MILLIS);
        }
        if is_idle && !has_tables {
            state.has_sweeper = false;
            return;
        }
    }
}
