//! Greenwald and Khanna's quantile summary, compressed at the same moments as Spark's, which the
//! answers depend on.

use super::columns::{bytes_of, words_of};
use super::groups::State;

/// How many values wait before they are sorted in, and how many samples then trigger compression.
const MOST_PENDING: usize = 50_000;
const MOST_SAMPLES: usize = 10_000;

#[derive(Clone, Copy)]
struct Sample {
    value: f64,
    /// How far its least possible rank is above that of the sample before.
    gap: i64,
    /// How far its greatest possible rank is above its least.
    spread: i64,
}

/// Every method takes the same relative `error`.
#[derive(Clone, Default)]
pub struct Summary {
    samples: Vec<Sample>,
    /// The values that the samples stand for.
    count: i64,
    pending: Vec<f64>,
    needs_compression: bool,
}

impl State for Summary {
    fn heap_bytes(&self) -> usize {
        self.samples.heap_bytes() + self.pending.heap_bytes()
    }
}

impl Summary {
    pub fn insert(&mut self, value: f64, error: f64) {
        self.pending
            .push(if value.is_nan() { f64::NAN } else { value });
        self.needs_compression = true;
        if self.pending.len() >= MOST_PENDING {
            self.absorb_pending(error);
            if self.samples.len() >= MOST_SAMPLES {
                self.compress(error);
            }
        }
    }

    pub fn merge(&mut self, other: Self, error: f64) {
        self.settle(error);
        if self.count == 0 {
            *self = other;
        } else if other.count > 0 {
            let (own, theirs) = (std::mem::take(&mut self.samples), &other.samples);
            let (mut i, mut j) = (0, 0);
            while i < own.len() && j < theirs.len() {
                // Among the other side's values, a rank is less sure by that side's error.
                let (sample, passed, count) = if own[i].value < theirs[j].value {
                    i += 1;
                    (own[i - 1], j, other.count)
                } else {
                    j += 1;
                    (theirs[j - 1], i, self.count)
                };
                let extra = if passed > 0 {
                    slack(error, count) as i64
                } else {
                    0
                };
                self.samples.push(Sample {
                    spread: sample.spread + extra,
                    ..sample
                });
            }
            self.samples.extend(own[i..].iter().chain(&theirs[j..]));
            self.count += other.count;
            self.compress(error);
        }
    }

    /// One value for each percentage, or none if the summary is empty.
    pub fn query(mut self, percentages: &[f64], error: f64) -> Vec<f64> {
        self.settle(error);
        let Some(widest) = self
            .samples
            .iter()
            .map(|sample| sample.gap + sample.spread)
            .max()
        else {
            return Vec::new();
        };
        let (tolerance, last) = (widest / 2, self.samples.len() - 1);
        let mut ascending: Vec<_> = (0..percentages.len()).collect();
        ascending.sort_by(|&a, &b| percentages[a].total_cmp(&percentages[b]));
        let mut values = vec![0.0; percentages.len()];
        let (mut at, mut least_rank) = (0, self.samples[0].gap);
        for position in ascending {
            let percentage = percentages[position];
            let rank = (percentage * self.count as f64).ceil() as i64;
            let chosen = if percentage <= error {
                0
            } else if percentage >= 1.0 - error {
                last
            } else {
                while at < last
                    && !(least_rank + self.samples[at].spread - tolerance..=least_rank + tolerance)
                        .contains(&rank)
                {
                    at += 1;
                    least_rank += self.samples[at].gap;
                }
                at
            };
            values[position] = self.samples[chosen].value;
        }
        values
    }

    pub fn into_bytes(mut self, error: f64) -> Vec<u8> {
        self.settle(error);
        let words = |sample: &Sample| {
            [
                sample.value.to_bits(),
                sample.gap as u64,
                sample.spread as u64,
            ]
        };
        bytes_of(
            self.samples
                .iter()
                .flat_map(words)
                .chain([self.count as u64]),
        )
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let words = words_of(bytes);
        let sample = |&[value, gap, spread]: &[u64; 3]| Sample {
            value: f64::from_bits(value),
            gap: gap as i64,
            spread: spread as i64,
        };
        let samples = words.as_chunks().0.iter().map(sample).collect();
        Self {
            samples,
            count: words.last().map_or(0, |&count| count as i64),
            ..Self::default()
        }
    }

    fn settle(&mut self, error: f64) {
        if self.needs_compression {
            self.absorb_pending(error);
            self.compress(error);
        }
    }

    fn absorb_pending(&mut self, error: f64) {
        let mut pending = std::mem::take(&mut self.pending);
        pending.sort_unstable_by(f64::total_cmp);
        let mut earlier = std::mem::take(&mut self.samples).into_iter().peekable();
        for (position, &value) in pending.iter().enumerate() {
            self.samples.extend(std::iter::from_fn(|| {
                earlier.next_if(|sample| sample.value <= value)
            }));
            self.count += 1;
            let is_extreme =
                self.samples.is_empty() || (earlier.len() == 0 && position + 1 == pending.len());
            let spread = if is_extreme {
                0
            } else {
                slack(error, self.count) as i64
            };
            self.samples.push(Sample {
                value,
                gap: 1,
                spread,
            });
        }
        self.samples.extend(earlier);
    }

    /// Folds samples into their successors while the error allows. The least one is left alone.
    fn compress(&mut self, error: f64) {
        self.needs_compression = false;
        let [least, middle @ .., greatest] = self.samples.as_slice() else {
            return;
        };
        let (mut kept, mut head) = (Vec::new(), *greatest);
        for &sample in middle.iter().rev() {
            if ((sample.gap + head.gap + head.spread) as f64) < slack(error, self.count) {
                head.gap += sample.gap;
            } else {
                kept.push(std::mem::replace(&mut head, sample));
            }
        }
        kept.push(head);
        // Spark loses the least sample when the next is NaN.
        kept.extend((least.value <= head.value).then_some(least));
        kept.reverse();
        self.samples = kept;
    }
}

fn slack(error: f64, count: i64) -> f64 {
    2.0 * error * count as f64
}
