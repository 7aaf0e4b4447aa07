//! The most frequent value. A buffer is the encoded values, sorted, each before its count.

use std::hash::BuildHasher;

use arrow::array::{ArrayRef, AsArray};
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::accumulator::{Aggregate, Started, aggregate};
use super::codec::Codec;
use super::columns::opaque;
use super::groups::{Groups, State, States};
use super::items::{append, items, pairs};
use crate::compare::normalize;
use crate::declare::{BOOLEAN, Call, Kernel, Result, SqlType, kernel};

pub fn kernels() -> Vec<Kernel> {
    // The constant says whether the greatest of the values that tie wins, and not the least.
    const SIGNATURE: &str = "(T, const boolean) -> T where T: boolean|NUMERIC|string|date|timestamp|\
         timestamp_ntz|time|year_month_interval|day_time_interval";
    vec![kernel("mode", [aggregate(SIGNATURE, Mode::of)])]
}

#[derive(Clone, Default)]
struct Counts {
    values: Vec<u8>,
    /// Where each value starts, and its count.
    known: HashTable<(usize, u64)>,
}

impl State for Counts {
    fn heap_bytes(&self) -> usize {
        self.values.capacity() + self.known.allocation_size()
    }
}

fn value_at(values: &[u8], start: usize) -> &[u8] {
    items(&values[start..]).next().unwrap_or_default()
}

impl Counts {
    fn iter(&self) -> impl Iterator<Item = (&[u8], u64)> {
        self.known
            .iter()
            .map(|&(start, count)| (value_at(&self.values, start), count))
    }
}

struct Mode {
    codec: Codec,
    prefers_greatest: bool,
    hasher: RandomState,
}

impl Mode {
    fn of(call: &Call) -> Started {
        Self {
            codec: Codec::new(&call.result.arrow())?,
            prefers_greatest: call.constant(1, BOOLEAN)?,
            hasher: RandomState::default(),
        }
        .start()
    }

    fn add(&self, Counts { values, known }: &mut Counts, value: &[u8], count: u64) {
        let hash = self.hasher.hash_one(value);
        if let Some(entry) = known.find_mut(hash, |&(start, _)| value_at(values, start) == value) {
            entry.1 += count;
            return;
        }
        known.insert_unique(hash, (values.len(), count), |&(start, _)| {
            self.hasher.hash_one(value_at(values, start))
        });
        append(values, value);
    }

    fn winner<'a>(&self, counts: &'a Counts) -> Option<&'a [u8]> {
        let best = counts.iter().max_by(|one, other| {
            one.1
                .cmp(&other.1)
                .then_with(|| match self.prefers_greatest {
                    true => one.0.cmp(other.0),
                    false => other.0.cmp(one.0),
                })
        });
        best.map(|(value, _)| value)
    }
}

impl Aggregate for Mode {
    type State = Counts;
    const SMALL: bool = false;

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Binary]
    }

    fn update(
        &self,
        states: &mut States<Counts>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let values = self.codec.encode(&normalize(&arguments[0]))?;
        states.fold(groups, arguments[0].nulls(), |counts, row| {
            self.add(counts, values.get(row), 1)
        });
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Counts>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let others = buffers[0].as_binary_view();
        states.fold(groups, None, |counts, row| {
            for (value, count) in pairs(others.value(row)) {
                let count = count.try_into().map_or(0, u64::from_le_bytes);
                self.add(counts, value, count);
            }
        });
        Ok(())
    }

    /// Sorted, or a retry would change a shuffle's checksum.
    fn buffers(&self, states: &[Counts]) -> Result<Vec<ArrayRef>> {
        Ok(opaque(states.iter().map(|counts| {
            let (mut sorted, mut bytes): (Vec<_>, _) = (counts.iter().collect(), Vec::new());
            sorted.sort_unstable();
            for (value, count) in sorted {
                append(&mut bytes, value);
                append(&mut bytes, &count.to_le_bytes());
            }
            bytes
        })))
    }

    fn evaluate(&self, states: &[Counts]) -> Result<ArrayRef> {
        self.codec
            .decode(states.iter().map(|counts| self.winner(counts)))
    }
}
