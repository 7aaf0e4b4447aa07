//! `approx_count_distinct`: HyperLogLog++ (Heule, Nunkesser and Hall) with dense registers.

use arrow::array::ArrayRef;
use arrow::datatypes::Int64Type;

use super::accumulator::{Aggregate, Started, aggregate};
use super::columns::{doubles_of, longs, numbers};
use super::groups::{Groups, States};
use crate::declare::{BINARY, Call, INT, Kernel, Result, SqlType, kernel};
use crate::error::malformed;
use crate::hashes::{Xx64, fold};

/// A buffer column holds this many registers, each of six bits.
const PER_WORD: usize = 10;

/// How many neighbouring measurements of the bias are averaged.
const NEIGHBOURS: usize = 6;

pub fn kernels() -> Vec<Kernel> {
    // After the value: the bits that choose a register, and the published measurements for that
    // many, as doubles: the threshold of linear counting, the raw estimates, and their biases.
    let signature = "(T, const int, const doubles) -> long where T: ATOMIC";
    vec![
        kernel("approx_count_distinct", [aggregate(signature, Sketch::of)])
            .naming("value, bits, measurements"),
    ]
}

/// Empty until the group has a value.
type Registers = Vec<u8>;

struct Sketch {
    bits: u32,
    threshold: f64,
    estimates: Vec<f64>,
    biases: Vec<f64>,
}

impl Sketch {
    fn of(call: &Call) -> Started {
        let measurements = doubles_of(call.constant(2, BINARY)?);
        let (bits @ 4..=18, Some((&threshold, pairs))) =
            (call.constant(1, INT)?, measurements.split_first())
        else {
            return Err(malformed(
                "approx_count_distinct needs measurements for 4 to 18 bits",
            ));
        };
        let (estimates, biases) = pairs.split_at(pairs.len() / 2);
        Self {
            bits: bits as u32,
            threshold,
            estimates: estimates.into(),
            biases: biases.into(),
        }
        .start()
    }

    fn registers(&self) -> usize {
        1 << self.bits
    }

    fn estimate(&self, registers: &Registers) -> i64 {
        if registers.is_empty() {
            return 0;
        }
        let m = self.registers() as f64;
        let alpha = match self.bits {
            4 => 0.673,
            5 => 0.697,
            6 => 0.709,
            _ => 0.7213 / (1.0 + 1.079 / m),
        };
        let raw = alpha * m * m
            / registers
                .iter()
                .map(|&rank| 1.0 / (1i64 << rank) as f64)
                .sum::<f64>();
        let unused = registers.iter().filter(|&&rank| rank == 0).count();
        let linear = m * (m / unused as f64).ln();
        let estimate = if unused > 0 && (linear <= self.threshold || raw <= 2.5 * m) {
            linear
        } else if raw < 5.0 * m {
            raw - self.bias(raw)
        } else {
            raw
        };
        (estimate + 0.5).floor() as i64
    }

    fn bias(&self, raw: f64) -> f64 {
        // The estimates are not quite sorted, so this must probe where Java's binary search does.
        let (mut low, mut high) = (0, self.estimates.len());
        while low < high {
            let middle = (low + high - 1) / 2;
            match self.estimates[middle].total_cmp(&raw) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => (low, high) = (middle, middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        let distance = |i: usize| (raw - self.estimates[i]).powi(2);
        let mut start = (low + 1).saturating_sub(NEIGHBOURS);
        let mut end = self.estimates.len().min(start + NEIGHBOURS);
        while end < self.estimates.len() && distance(end) < distance(start) {
            (start, end) = (start + 1, end + 1);
        }
        self.biases[start..end].iter().sum::<f64>() / (end - start) as f64
    }
}

impl Aggregate for Sketch {
    type State = Registers;
    const SMALL: bool = false;

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Long; self.registers() / PER_WORD + 1]
    }

    fn update(
        &self,
        states: &mut States<Registers>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let mut hashes = vec![42; arguments[0].len()];
        fold::<Xx64>(&arguments[0], &mut hashes)?;
        states.fold(groups, arguments[0].nulls(), |registers, row| {
            let hash = hashes[row];
            let rank = (hash << self.bits | 1 << (self.bits - 1)).leading_zeros() as u8 + 1;
            registers.resize(self.registers(), 0);
            let register = &mut registers[(hash >> (64 - self.bits)) as usize];
            *register = rank.max(*register);
        });
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Registers>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let words: Vec<_> = buffers.iter().map(longs).collect();
        states.fold(groups, None, |registers, row| {
            registers.resize(self.registers(), 0);
            for (registers, words) in registers.chunks_mut(PER_WORD).zip(&words) {
                for (place, register) in registers.iter_mut().enumerate() {
                    *register = (words[row] >> (6 * place) & 63).max((*register).into()) as u8;
                }
            }
        });
        Ok(())
    }

    fn buffers(&self, states: &[Registers]) -> Result<Vec<ArrayRef>> {
        let column = |word| {
            numbers::<Int64Type>(states.iter().map(|registers| {
                let ranks = registers.chunks(PER_WORD).nth(word).unwrap_or_default();
                Some(
                    ranks
                        .iter()
                        .rev()
                        .fold(0, |packed, &rank| packed << 6 | i64::from(rank)),
                )
            }))
        };
        Ok((0..=self.registers() / PER_WORD).map(column).collect())
    }

    fn evaluate(&self, states: &[Registers]) -> Result<ArrayRef> {
        Ok(numbers::<Int64Type>(
            states
                .iter()
                .map(|registers| Some(self.estimate(registers))),
        ))
    }
}
