//! `bloom_filter_agg` and `might_contain`, over the filters that Spark serialises.
//!
//! A filter is big-endian: its version, its number of hashes, from version 2 a seed, and its number
//! of words, each in four bytes, and then the words.

use std::sync::Arc;

use crate::exec_error;
use crate::variations::{Variation, holds};
use arrow::array::{
    ArrayRef, AsArray, BinaryViewArray, BooleanArray, BooleanBufferBuilder, new_null_array,
};
use arrow::datatypes::DataType;

use super::accumulator::{Aggregate, Started, aggregate};
use super::columns::{longs, opaque};
use super::groups::{Groups, States};
use crate::declare::{Args, Call, Kernel, LONG, Result, SqlType, generic, kernel};
use crate::hashes::{HashFunction, Murmur3};

pub fn kernels() -> Vec<Kernel> {
    // After the value come the expected number of items, and the number of bits.
    let signature = "(T, const long, const long) -> binary where T: INTEGRAL|string";
    vec![
        kernel("bloom_filter_agg", [aggregate(signature, Build::of)]).naming("value, items, bits"),
        // Only bytes that are no filter make it fail, and Spark reads those before any row.
        kernel(
            "might_contain",
            [generic("(binary, long) -> boolean", might_contain)
                .strict()
                .infallible()],
        ),
    ]
}

/// The bits that stand for one value, one after another.
#[derive(Clone, Copy)]
struct Probe {
    combined: i64,
    step: i64,
}

#[derive(Clone, Copy)]
struct Geometry {
    version: u32,
    hashes: u32,
    seed: u32,
    bits: u64,
    /// Turns the remainder by `bits` into two multiplications.
    reciprocal: u64,
}

impl Geometry {
    fn new(version: u32, hashes: u32, seed: u32, words: u64) -> Self {
        Self {
            version,
            hashes,
            seed,
            bits: words * 64,
            reciprocal: u64::MAX / (words * 64),
        }
    }

    /// Also returns the filter's words.
    fn parse(filter: &[u8]) -> Option<(Self, &[u8])> {
        let field = |position: usize| {
            filter
                .as_chunks()
                .0
                .get(position)
                .copied()
                .map(u32::from_be_bytes)
        };
        let (seed, words, header) = match field(0)? {
            1 => (0, field(2)?, 12),
            2 => (field(2)?, field(3)?, 16),
            _ => return None,
        };
        let data = filter
            .get(header..header + 8 * words as usize)
            .filter(|data| !data.is_empty())?;
        Some((Self::new(field(0)?, field(1)?, seed, words.into()), data))
    }

    #[inline(always)]
    fn probe(&self, hash: impl Fn(u32) -> u32) -> Probe {
        let first = hash(self.seed);
        let scale = if self.version == 1 {
            1
        } else {
            i32::MAX.into()
        };
        Probe {
            combined: i64::from(first as i32) * scale,
            step: (hash(first) as i32).into(),
        }
    }

    /// The byte of the probe's next bit, and its mask.
    #[inline(always)]
    fn advance(&self, probe: &mut Probe) -> (usize, u8) {
        probe.combined = probe.combined.wrapping_add(probe.step);
        let signed = if self.version == 1 {
            (probe.combined as i32).into()
        } else {
            probe.combined
        };
        let positive = (signed ^ signed >> 63) as u64;
        let quotient = ((u128::from(positive) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = positive - quotient * self.bits;
        let bit = rest.min(rest.wrapping_sub(self.bits));
        ((bit / 8) as usize ^ 7, 1 << (bit % 8))
    }
}

/// Every row has the same filter: Spark allows only a constant or a subquery.
fn might_contain(_: &Call, args: &Args) -> Result<ArrayRef> {
    let filter = args.values[0].inner();
    if filter.is_null(0) {
        return Ok(new_null_array(&DataType::Boolean, args.rows));
    }
    let (geometry, data) = Geometry::parse(filter.as_binary_view().value(0))
        .ok_or_else(|| exec_error!("the first argument of might_contain is not a Bloom filter"))?;
    let values = args.array(1)?;
    let probe = |&value: &i64| geometry.probe(|seed| Murmur3::long(value, seed));
    let mut candidates: Vec<_> = longs(&values).iter().map(probe).enumerate().collect();
    // A round for each hash, without a branch on the bit, lets many cache misses overlap.
    for _ in 0..geometry.hashes {
        let mut kept = 0;
        for position in 0..candidates.len() {
            let (row, mut probe) = candidates[position];
            let (byte, mask) = geometry.advance(&mut probe);
            candidates[kept] = (row, probe);
            kept += usize::from(data[byte] & mask != 0);
        }
        candidates.truncate(kept);
    }
    let mut found = BooleanBufferBuilder::new(args.rows);
    found.append_n(args.rows, false);
    candidates
        .iter()
        .for_each(|&(row, _)| found.set_bit(row, true));
    Ok(Arc::new(BooleanArray::new(
        found.finish(),
        values.nulls().cloned(),
    )))
}

/// A state, like a buffer, is the filter's words, or empty until the group has a value.
struct Build(Geometry);

impl Build {
    fn of(call: &Call) -> Started {
        let (items, bits) = (call.constant(1, LONG)?, call.constant(2, LONG)?.max(1));
        let hashes = (bits as f64 / items as f64 * std::f64::consts::LN_2)
            .round()
            .max(1.0);
        let version = if holds(Variation::FirstBloomFilter) {
            1
        } else {
            2
        };
        Self(Geometry::new(
            version,
            hashes as u32,
            0,
            bits.unsigned_abs().div_ceil(64),
        ))
        .start()
    }

    #[inline(always)]
    fn insert(&self, data: &mut Vec<u8>, hash: impl Fn(u32) -> u32) {
        data.resize(self.0.bits as usize / 8, 0);
        let mut probe = self.0.probe(hash);
        for _ in 0..self.0.hashes {
            let (byte, mask) = self.0.advance(&mut probe);
            data[byte] |= mask;
        }
    }
}

impl Aggregate for Build {
    type State = Vec<u8>;
    const SMALL: bool = false;

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Binary]
    }

    fn update(
        &self,
        states: &mut States<Vec<u8>>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let nulls = arguments[0].nulls();
        if let Some(strings) = arguments[0].as_binary_view_opt() {
            states.fold(groups, nulls, |data, row| {
                self.insert(data, |seed| Murmur3::bytes(strings.value(row), seed))
            });
        } else {
            let values = longs(&arguments[0]);
            states.fold(groups, nulls, |data, row| {
                self.insert(data, |seed| Murmur3::long(values[row], seed))
            });
        }
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Vec<u8>>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let others = buffers[0].as_binary_view();
        states.fold(groups, None, |data, row| {
            data.resize(data.len().max(others.value(row).len()), 0);
            data.iter_mut()
                .zip(others.value(row))
                .for_each(|(byte, other)| *byte |= other);
        });
        Ok(())
    }

    fn buffers(&self, states: &[Vec<u8>]) -> Result<Vec<ArrayRef>> {
        Ok(opaque(states.iter()))
    }

    fn evaluate(&self, states: &[Vec<u8>]) -> Result<ArrayRef> {
        let Geometry {
            version,
            hashes,
            seed,
            bits,
            ..
        } = self.0;
        let fields = [
            Some(version),
            Some(hashes),
            (version > 1).then_some(seed),
            Some((bits / 64) as u32),
        ];
        let header: Vec<_> = fields.into_iter().flatten().map(u32::to_be_bytes).collect();
        let filter =
            |data: &Vec<u8>| (!data.is_empty()).then(|| [header.as_flattened(), data].concat());
        Ok(Arc::new(
            states.iter().map(filter).collect::<BinaryViewArray>(),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_remainder_by_multiplication_is_exact() {
        for words in [1, 3, 1 << 17, 1_000_003] {
            let geometry = Geometry::new(2, 1, 0, words);
            let bits = geometry.bits as i64;
            for combined in [
                0,
                bits - 1,
                bits,
                i64::MAX / bits * bits,
                i64::MAX,
                -1,
                i64::MIN,
            ] {
                let bit = combined.max(!combined) % bits;
                let expected = ((bit / 64 * 8 + 7 - bit % 64 / 8) as usize, 1 << (bit % 8));
                assert_eq!(geometry.advance(&mut Probe { combined, step: 0 }), expected);
            }
        }
    }

    #[test]
    fn bytes_that_are_no_filter_are_refused() {
        let filter = |fields: [u32; 4], words: usize| {
            [fields.map(u32::to_be_bytes).concat(), vec![0; 8 * words]].concat()
        };
        assert!(Geometry::parse(&filter([2, 1, 0, 2], 2)).is_some());
        for bad in [
            filter([2, 1, 0, 2], 1),
            filter([2, 1, 0, 0], 0),
            filter([3, 1, 0, 1], 1),
            vec![0, 0],
        ] {
            assert!(Geometry::parse(&bad).is_none());
        }
    }
}
