//! The functions of a row's place in its partition.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{ArrayRef, Float64Array, Int32Array};

use super::Marks;

#[derive(Clone, Copy, PartialEq)]
pub enum Ranking {
    RowNumber,
    Rank,
    DenseRank,
    PercentRank,
    CumeDist,
    /// `ntile`, with this many buckets.
    Tile(usize),
}

impl Ranking {
    /// `partitions` has the partition of each of `rows`, and `peers` marks each change of order key.
    pub fn evaluate(
        self,
        rows: Range<usize>,
        partitions: &[Range<usize>],
        peers: &Marks,
    ) -> ArrayRef {
        let numbered = rows.clone().zip(partitions);
        let tied = || peers.spans(rows).into_iter().zip(partitions);
        match self {
            Self::RowNumber => ints(numbered.map(|(row, all)| row - all.start + 1)),
            Self::Rank => ints(tied().map(|(tie, all)| tie.start - all.start + 1)),
            Self::DenseRank => ints(
                numbered
                    .map(|(row, all)| peers.count_before(row + 1) - peers.count_before(all.start)),
            ),
            Self::PercentRank => {
                ratios(tied().map(|(tie, all)| (tie.start - all.start, (all.len() - 1).max(1))))
            }
            Self::CumeDist => ratios(tied().map(|(tie, all)| (tie.end - all.start, all.len()))),
            Self::Tile(buckets) => {
                ints(numbered.map(|(row, all)| bucket(row - all.start, all.len(), buckets) + 1))
            }
        }
    }
}

/// The first `rows % buckets` buckets have one row more than the others.
fn bucket(row: usize, rows: usize, buckets: usize) -> usize {
    let (size, larger) = (rows / buckets, rows % buckets);
    if row < larger * (size + 1) {
        row / (size + 1)
    } else {
        (row - larger) / size
    }
}

fn ints(values: impl Iterator<Item = usize>) -> ArrayRef {
    Arc::new(Int32Array::from_iter_values(
        values.map(|value| value as i32),
    ))
}

fn ratios(values: impl Iterator<Item = (usize, usize)>) -> ArrayRef {
    Arc::new(Float64Array::from_iter_values(
        values.map(|(part, whole)| part as f64 / whole as f64),
    ))
}
