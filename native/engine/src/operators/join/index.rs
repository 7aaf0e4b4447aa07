//! Finds the first build row that has a key.

use std::hash::BuildHasher;

use arrow::array::{ArrayRef, DynComparator, make_comparator};
use arrow::buffer::BooleanBuffer;
use arrow::compute::SortOptions;
use foldhash::fast::FixedState;
use halley_kernels::Result;
use hashbrown::HashTable;

use super::codes::{Coder, MISS};

const NO_ROW: u32 = u32::MAX;

pub struct Index {
    coder: Coder,
    slots: Slots,
}

enum Slots {
    /// The row for each code, and a last slot for [`MISS`].
    Direct(Vec<u32>),
    Ranked(Ranked),
    /// With the build side's keys, where equal codes do not prove them equal.
    Hashed(HashTable<(u64, u32)>, Vec<ArrayRef>),
}

/// Probe rows that have a match, in order, and the build row of each.
#[derive(Default)]
pub struct Pairs {
    pub probe: Vec<u32>,
    pub build: Vec<u32>,
}

impl Index {
    /// Also gives, for each row, the first that has its key. A row with a null key is its own.
    pub fn build(keys: Vec<ArrayRef>, rows: usize) -> Result<(Self, Vec<u32>)> {
        let coder = Coder::of(&keys)?;
        let codes = coder.codes(&keys, rows)?;
        let span = usize::try_from(coder.span()).unwrap_or(usize::MAX);
        let (slots, firsts) = if span <= (4 * rows).max(1 << 12) {
            let mut slots = vec![NO_ROW; span + 1];
            let firsts = firsts(&codes, |code, row| claim(&mut slots[code as usize], row));
            (Slots::Direct(slots), firsts)
        } else if span <= (128 * rows).max(1 << 21) {
            let mut ranked = Ranked::of(&codes, span);
            let firsts = firsts(&codes, |code, row| {
                let rank = ranked.rank(code);
                claim(&mut ranked.rows[rank], row)
            });
            (Slots::Ranked(ranked), firsts)
        } else {
            let keys = if matches!(coder, Coder::Hashed) {
                keys
            } else {
                Vec::new()
            };
            let same = Same::new(&keys, &keys)?;
            let mut table = HashTable::with_capacity(rows);
            let firsts = firsts(&codes, |code, row| {
                let entry = table.entry(
                    mix(code),
                    |entry| same.test(entry, code, row),
                    |entry| mix(entry.0),
                );
                entry.or_insert((code, row)).get().1
            });
            table.shrink_to_fit(|entry| mix(entry.0));
            (Slots::Hashed(table, keys), firsts)
        };
        Ok((Self { coder, slots }, firsts))
    }

    pub fn find(&self, keys: &[ArrayRef], rows: usize) -> Result<Pairs> {
        let codes = self.coder.codes(keys, rows)?;
        Ok(match &self.slots {
            Slots::Direct(slots) => select(
                &codes,
                |code| slot(slots, code) != NO_ROW,
                |code| slot(slots, code),
            ),
            Slots::Ranked(ranked) => select(
                &codes,
                |code| ranked.has(code),
                |code| ranked.rows[ranked.rank(code)],
            ),
            Slots::Hashed(table, build_keys) => {
                let same = Same::new(build_keys, keys)?;
                let mut pairs = Pairs {
                    probe: Vec::with_capacity(rows),
                    build: Vec::with_capacity(rows),
                };
                for (&code, row) in codes.iter().zip(0..).filter(|&(&code, _)| code != MISS) {
                    if let Some(entry) = table.find(mix(code), |entry| same.test(entry, code, row))
                    {
                        pairs.probe.push(row);
                        pairs.build.push(entry.1);
                    }
                }
                pairs
            }
        })
    }

    /// The rows that [`Self::find`] finds, and any whose hash is that of another key.
    pub fn contains(&self, keys: &[ArrayRef], rows: usize) -> Result<BooleanBuffer> {
        let codes = self.coder.codes(keys, rows)?;
        Ok(match &self.slots {
            Slots::Direct(slots) => mask(&codes, |code| slot(slots, code) != NO_ROW),
            Slots::Ranked(ranked) => mask(&codes, |code| ranked.has(code)),
            Slots::Hashed(table, _) => mask(&codes, |code| {
                code != MISS && table.find(mix(code), |entry| entry.0 == code).is_some()
            }),
        })
    }
}

fn slot(slots: &[u32], code: u64) -> u32 {
    slots[code.min(slots.len() as u64 - 1) as usize]
}

fn mask(codes: &[u64], has: impl Fn(u64) -> bool) -> BooleanBuffer {
    BooleanBuffer::collect_bool(codes.len(), |row| has(codes[row]))
}

fn mix(code: u64) -> u64 {
    FixedState::default().hash_one(code)
}

fn firsts(codes: &[u64], mut first: impl FnMut(u64, u32) -> u32) -> Vec<u32> {
    let rows = codes.iter().zip(0..codes.len() as u32);
    rows.map(|(&code, row)| if code == MISS { row } else { first(code, row) })
        .collect()
}

fn claim(slot: &mut u32, row: u32) -> u32 {
    *slot = row.min(*slot);
    *slot
}

/// Neither loop has a branch that depends on the data, so their cache misses overlap.
fn select(codes: &[u64], has: impl Fn(u64) -> bool, row_of: impl Fn(u64) -> u32) -> Pairs {
    let mut probe = vec![0; codes.len()];
    let mut count = 0;
    for (row, &code) in codes.iter().enumerate() {
        probe[count] = row as u32;
        count += usize::from(has(code));
    }
    probe.truncate(count);
    let build = probe
        .iter()
        .map(|&row| row_of(codes[row as usize]))
        .collect();
    Pairs { probe, build }
}

/// A bit for each code, which stays in the cache where a slot for each would not.
struct Ranked {
    /// The last word is empty, for [`MISS`].
    words: Vec<u64>,
    /// The set bits before each word.
    before: Vec<u32>,
    /// The row for each set bit.
    rows: Vec<u32>,
}

impl Ranked {
    fn of(codes: &[u64], span: usize) -> Self {
        let mut words = vec![0_u64; span / 64 + 2];
        for &code in codes.iter().filter(|&&code| code != MISS) {
            words[(code / 64) as usize] |= 1 << (code % 64);
        }
        let mut total = 0;
        let before = words.iter().map(|word| {
            total += word.count_ones();
            total - word.count_ones()
        });
        Self {
            before: before.collect(),
            rows: vec![NO_ROW; total as usize],
            words,
        }
    }

    fn has(&self, code: u64) -> bool {
        self.words[(code / 64).min(self.words.len() as u64 - 1) as usize] >> (code % 64) & 1 == 1
    }

    fn rank(&self, code: u64) -> usize {
        let word = (code / 64) as usize;
        (self.before[word] + (self.words[word] & ((1 << (code % 64)) - 1)).count_ones()) as usize
    }
}

/// Compares a build row's keys with another row's.
struct Same(Vec<DynComparator>);

impl Same {
    fn new(build: &[ArrayRef], other: &[ArrayRef]) -> Result<Self> {
        let pairs = build.iter().zip(other);
        let comparators =
            pairs.map(|(build, other)| make_comparator(build, other, SortOptions::default()));
        Ok(Self(comparators.collect::<Result<_, _>>()?))
    }

    fn test(&self, entry: &(u64, u32), code: u64, row: u32) -> bool {
        entry.0 == code
            && self
                .0
                .iter()
                .all(|compare| compare(entry.1 as usize, row as usize).is_eq())
    }
}
