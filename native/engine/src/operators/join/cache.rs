//! The tables of broadcasts, which the tasks of one executor share.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use halley_kernels::Result;
use prost::Message;

use super::spec::{Grouping, Spec};
use super::table::Table;

/// A table that no task has used for this long is dropped.
const IDLE_TIME: Duration = Duration::from_secs(3);

/// How often the sweeper looks for those, and a waiting task for its own cancellation.
const TICK: Duration = Duration::from_millis(250);

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
static LOADED: Condvar = Condvar::new();

/// The memory of all tables, by which the executor's tasks have less.
pub fn broadcast_bytes() -> usize {
    cache()
        .entries
        .values()
        .flatten()
        .map(|entry| entry.table.bytes)
        .sum()
}

/// Two joins can build different tables from one broadcast.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    broadcast: i64,
    side: usize,
    keys: Vec<Vec<u8>>,
    payload: Vec<usize>,
    grouping: Grouping,
}

impl Key {
    fn of(spec: &Spec, broadcast: i64) -> Self {
        let side = &spec.sides[spec.build];
        Self {
            broadcast,
            side: spec.build,
            keys: side.keys.iter().map(Message::encode_to_vec).collect(),
            payload: side.payload.clone(),
            grouping: spec.grouping(spec.build),
        }
    }
}

#[derive(Default)]
struct Cache {
    /// `None` while a task loads the table.
    entries: HashMap<Key, Option<Entry>>,
    has_sweeper: bool,
}

struct Entry {
    table: Arc<Table>,
    used: Instant,
}

impl Entry {
    fn is_idle(&self) -> bool {
        Arc::strong_count(&self.table) == 1
    }
}

fn cache() -> MutexGuard<'static, Cache> {
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The table of the join's build side. One task runs `load`, and the others wait for it.
pub async fn get_or_load(
    spec: &Spec,
    broadcast: i64,
    load: impl Future<Output = Result<Table>>,
) -> Result<Arc<Table>> {
    let key = Key::of(spec, broadcast);
    if let Some(table) = get_or_claim(spec, &key)? {
        return Ok(table);
    }
    let claim = Claim(key);
    cache().trim(spec.node.context.memory_share / 4);
    let table = Arc::new(load.await?);
    cache().insert(claim.0.clone(), Arc::clone(&table));
    Ok(table)
}

fn get_or_claim(spec: &Spec, key: &Key) -> Result<Option<Arc<Table>>> {
    loop {
        let mut cache = cache();
        match cache.entries.get_mut(key) {
            Some(Some(entry)) => {
                entry.used = Instant::now();
                return Ok(Some(Arc::clone(&entry.table)));
            }
            Some(None) => drop(LOADED.wait_timeout(cache, TICK)),
            None => {
                cache.entries.insert(key.clone(), None);
                return Ok(None);
            }
        }
        spec.node.check_cancelled()?;
    }
}

/// The duty to load a table. If its task fails, a waiting one takes over.
struct Claim(Key);

impl Drop for Claim {
    fn drop(&mut self) {
        cache()
            .entries
            .retain(|key, entry| entry.is_some() || *key != self.0);
        LOADED.notify_all();
    }
}

impl Cache {
    fn insert(&mut self, key: Key, table: Arc<Table>) {
        if !self.has_sweeper {
            self.has_sweeper = std::thread::Builder::new()
                .name("halley-broadcasts".into())
                .spawn(sweep)
                .is_ok();
        }
        if self.has_sweeper {
            self.entries.insert(
                key,
                Some(Entry {
                    table,
                    used: Instant::now(),
                }),
            );
        }
    }

    /// Drops the tables that have been idle longest, until the idle ones fit in `bytes`.
    fn trim(&mut self, bytes: usize) {
        let idle = self
            .entries
            .values()
            .flatten()
            .filter(|entry| entry.is_idle());
        let mut idle: Vec<_> = idle.map(|entry| (entry.used, entry.table.bytes)).collect();
        idle.sort_unstable();
        let mut total = 0;
        let newest_dropped = idle.iter().rev().find(|(_, size)| {
            total += size;
            total > bytes
        });
        if let Some(&(used, _)) = newest_dropped {
            self.drop_idle(|entry| entry.used <= used);
        }
    }

    fn drop_idle(&mut self, is_old: impl Fn(&Entry) -> bool) {
        self.entries.retain(|_, entry| {
            !entry
                .as_ref()
                .is_some_and(|entry| entry.is_idle() && is_old(entry))
        });
    }
}

/// Runs for as long as the cache holds anything.
fn sweep() {
    loop {
        std::thread::sleep(TICK);
        let mut cache = cache();
        for entry in cache
            .entries
            .values_mut()
            .flatten()
            .filter(|entry| !entry.is_idle())
        {
            entry.used = Instant::now();
        }
        cache.drop_idle(|entry| entry.used.elapsed() > IDLE_TIME);
        if cache.entries.is_empty() {
            cache.has_sweeper = false;
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use futures::executor::block_on;
    use halley_kernels::exec_err;

    use super::*;
    use crate::test_task::TestTask;

    fn spec() -> Spec {
        let mut node = TestTask::new(1 << 20, 8).node();
        node.child_types = vec![Vec::new(), Vec::new()];
        Spec::compile(node, &Default::default()).unwrap()
    }

    fn table(spec: &Spec) -> Result<Table> {
        Table::build(spec, spec.build, spec.held(spec.build))
    }

    #[test]
    fn tasks_share_one_table_and_outlive_a_failed_load() {
        let (spec, loads) = (spec(), AtomicUsize::new(0));
        let task = || {
            block_on(get_or_load(&spec, 1, async {
                match loads.fetch_add(1, Ordering::SeqCst) {
                    0 => exec_err!("the first task is killed"),
                    _ => table(&spec),
                }
            }))
        };
        let results = std::thread::scope(|scope| {
            [(); 4]
                .map(|()| scope.spawn(task))
                .map(|task| task.join().unwrap())
        });
        let tables: Vec<_> = results.into_iter().flatten().collect();
        assert_eq!((loads.into_inner(), tables.len()), (2, 3));
        assert!(tables.iter().all(|table| Arc::ptr_eq(table, &tables[0])));
    }

    #[test]
    fn trimming_drops_the_oldest_idle_tables_only() {
        let (spec, start) = (spec(), Instant::now());
        let mut cache = Cache::default();
        let mut in_use = None;
        for broadcast in 0..4 {
            let mut table = table(&spec).unwrap();
            table.bytes = 10;
            let table = Arc::new(table);
            in_use.get_or_insert_with(|| Arc::clone(&table));
            let used = start + TICK * broadcast as u32;
            cache
                .entries
                .insert(Key::of(&spec, broadcast), Some(Entry { table, used }));
        }
        cache.trim(15);
        let mut kept: Vec<_> = cache.entries.keys().map(|key| key.broadcast).collect();
        kept.sort_unstable();
        assert_eq!(kept, [0, 3]);
    }
}
