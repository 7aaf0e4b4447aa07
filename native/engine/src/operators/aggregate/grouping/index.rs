//! Numbers packed keys in the order in which they first appear.

use super::table::Table;

/// A range of keys gets a dense array if it is this short, or this many times the groups in it.
const DENSE_RANGE: u64 = 1 << 15;
const DENSE_SPARSITY: u64 = 16;

/// The cheapest way to find a key, given those seen. The first two are for keys of one word.
enum Lookup {
    /// No key has been less than the one before it, so only the last can repeat.
    Ascending,
    /// `ids[key - base]` is the key's id plus one, or zero.
    Dense {
        base: u64,
        ids: Vec<u32>,
    },
    Hashed(Table),
}

pub struct Index {
    width: usize,
    /// Every group's key, end to end.
    pub keys: Vec<u64>,
    lookup: Lookup,
}

impl Index {
    pub fn new(width: usize) -> Self {
        let lookup = if width == 1 {
            Lookup::Ascending
        } else {
            Lookup::Hashed(Table::default())
        };
        Self {
            width,
            keys: Vec::new(),
            lookup,
        }
    }

    pub fn len(&self) -> usize {
        self.keys.len() / self.width
    }

    pub fn is_hashed(&self) -> bool {
        matches!(self.lookup, Lookup::Hashed(_))
    }

    pub fn bytes(&self) -> usize {
        self.keys.capacity() * size_of::<u64>()
            + match &self.lookup {
                Lookup::Ascending => 0,
                Lookup::Dense { ids, .. } => size_of_val(ids.as_slice()),
                Lookup::Hashed(table) => table.bytes(),
            }
    }

    /// Writes the id of each key of `batch`.
    pub fn assign(&mut self, batch: &[u64], ids: &mut [u32]) {
        let done = self.assign_some(batch, ids);
        if done < ids.len() {
            let rest = &batch[done * self.width..];
            self.adapt(rest);
            self.assign_some(rest, &mut ids[done..]);
        }
    }

    /// Stops at the first row that the lookup cannot take, and returns its position.
    fn assign_some(&mut self, batch: &[u64], ids: &mut [u32]) -> usize {
        let groups = self.len();
        let keys = &mut self.keys;
        match &mut self.lookup {
            Lookup::Ascending if keys.last() <= batch.first() && batch.is_sorted() => {
                ascending(keys, batch, ids);
            }
            Lookup::Dense { base, ids: known } => return dense(keys, *base, known, batch, ids),
            Lookup::Hashed(table) if table.has_room_for(groups + ids.len()) => match self.width {
                1 => hashed(keys, table, 1, batch, ids),
                2 => hashed(keys, table, 2, batch, ids),
                3 => hashed(keys, table, 3, batch, ids),
                width => hashed(keys, table, width, batch, ids),
            },
            _ => return 0,
        }
        ids.len()
    }

    /// Changes to a lookup that can take all of `batch`.
    fn adapt(&mut self, batch: &[u64]) {
        let entries = self.len() + batch.len() / self.width;
        if let Some((base, range)) = self.dense_range(batch) {
            self.lookup = Lookup::Ascending; // Frees the old lookup first.
            let mut ids = vec![0; range];
            for (id, key) in (1..).zip(&self.keys) {
                ids[key.wrapping_sub(base) as usize] = id;
            }
            self.lookup = Lookup::Dense { base, ids };
        } else if let Lookup::Hashed(table) = &mut self.lookup {
            table.reserve(entries);
        } else {
            let mut table = Table::default();
            table.reserve(entries);
            let hashes: Vec<_> = self.keys.chunks_exact(self.width).map(hash).collect();
            for (id, &hash) in hashes.iter().enumerate() {
                table.look_ahead(&hashes, id);
                table.find_or_insert(hash, id as u32, |_| false);
            }
            self.lookup = Lookup::Hashed(table);
        }
    }

    fn dense_range(&self, batch: &[u64]) -> Option<(u64, usize)> {
        if self.width != 1 {
            return None;
        }
        let (least, most) = (self.keys.iter().chain(batch))
            .fold((i64::MAX, i64::MIN), |(least, most), &key| {
                (least.min(key as i64), most.max(key as i64))
            });
        let range = most.abs_diff(least);
        // The margins make a range that keeps spreading grow geometrically.
        let margin = range / 8 + 1;
        (range <= DENSE_RANGE.max(DENSE_SPARSITY * self.len() as u64)).then(|| {
            (
                (least as u64).wrapping_sub(margin),
                (range + 2 * margin) as usize,
            )
        })
    }
}

/// Has no branch on whether a key is new, which short runs would make unpredictable.
fn ascending(keys: &mut Vec<u64>, batch: &[u64], ids: &mut [u32]) {
    let mut count = keys.len();
    let mut last = keys.last().copied().unwrap_or(!batch[0]);
    keys.resize(count + batch.len(), 0);
    for (&key, id) in batch.iter().zip(ids) {
        count += usize::from(key != last);
        keys[count - 1] = key;
        *id = count as u32 - 1;
        last = key;
    }
    keys.truncate(count);
}

fn dense(
    keys: &mut Vec<u64>,
    base: u64,
    known: &mut [u32],
    batch: &[u64],
    ids: &mut [u32],
) -> usize {
    for (row, (&key, id)) in batch.iter().zip(ids).enumerate() {
        let Some(entry) = known.get_mut(key.wrapping_sub(base) as usize) else {
            return row;
        };
        if *entry == 0 {
            keys.push(key);
            *entry = keys.len() as u32;
        }
        *id = *entry - 1;
    }
    batch.len()
}

/// Inlined so that each constant `width` gets its own loop. `ids` holds the hashes meanwhile.
#[inline(always)]
fn hashed(keys: &mut Vec<u64>, table: &mut Table, width: usize, batch: &[u64], ids: &mut [u32]) {
    ids.iter_mut()
        .zip(batch.chunks_exact(width))
        .for_each(|(id, key)| *id = hash(key));
    let mut fresh = (keys.len() / width) as u32;
    for (row, key) in batch.chunks_exact(width).enumerate() {
        table.look_ahead(ids, row);
        let same = |id| {
            keys[id as usize * width..][..width]
                .iter()
                .zip(key)
                .all(|(a, b)| a == b)
        };
        ids[row] = table.find_or_insert(ids[row], fresh, same);
        if ids[row] == fresh {
            keys.extend_from_slice(key);
            fresh += 1;
        }
    }
}

#[inline(always)]
fn hash(key: &[u64]) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let folded = key.iter().fold(ODD, |hash, word| {
        let product = u128::from(hash ^ word) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    });
    (folded.wrapping_mul(ODD) >> 32) as u32
}
