//! Turns each row's keys into one integer, its code.
//!
//! Floats go by their bits, as in Spark's tables. Its optimizer has normalised those that need it.

use crate::hashing::hash_rows;
use arrow::array::{Array, ArrayRef, AsArray, Int64Array};
use arrow::compute::{cast, max, min};
use arrow::datatypes::{DataType, Int32Type, Int64Type};
use halley_kernels::Result;

/// The code of a row that can match nothing.
pub const MISS: u64 = u64::MAX;

pub enum Coder {
    /// Integer keys, as the digits of one number. Equal codes mean equal keys.
    Packed(Vec<Digit>),
    Hashed,
}

/// The range of one key on the build side.
pub struct Digit {
    least: i64,
    width: u64,
}

impl Coder {
    /// The best coder for a build side.
    pub fn of(keys: &[ArrayRef]) -> Result<Self> {
        let mut digits = Vec::new();
        let mut span = 1_u64;
        for key in keys {
            if !key.data_type().is_signed_integer() && key.data_type() != &DataType::Boolean {
                return Ok(Self::Hashed);
            }
            let values = widened(key)?;
            let (least, most) = (min(&values).unwrap_or(0), max(&values).unwrap_or(0));
            let width = most.abs_diff(least).saturating_add(1);
            span = span.saturating_mul(width);
            digits.push(Digit { least, width });
        }
        Ok(if span == MISS {
            Self::Hashed
        } else {
            Self::Packed(digits)
        })
    }

    /// Every code but [`MISS`] is less than this.
    pub fn span(&self) -> u64 {
        match self {
            Self::Packed(digits) => digits.iter().map(|digit| digit.width).product(),
            Self::Hashed => MISS,
        }
    }

    pub fn codes(&self, keys: &[ArrayRef], rows: usize) -> Result<Vec<u64>> {
        let mut codes = match self {
            Self::Packed(digits) => packed(digits, keys, rows)?,
            Self::Hashed => {
                let mut hashes = hash_rows(keys, rows)?;
                hashes.iter_mut().for_each(|hash| *hash >>= 1);
                hashes
            }
        };
        for_null_keys(keys, |row| codes[row] = MISS);
        Ok(codes)
    }
}

/// Calls `visit` with the row of each null.
pub fn for_null_keys(keys: &[ArrayRef], mut visit: impl FnMut(usize)) {
    for nulls in keys
        .iter()
        .filter_map(|key| key.nulls())
        .filter(|nulls| nulls.null_count() > 0)
    {
        (!nulls.inner()).set_indices().for_each(&mut visit);
    }
}

fn packed(digits: &[Digit], keys: &[ArrayRef], rows: usize) -> Result<Vec<u64>> {
    let mut codes = None;
    for (digit, key) in digits.iter().zip(keys) {
        codes = Some(match key.as_primitive_opt::<Int32Type>() {
            Some(ints) => digit.append(codes, ints.values()),
            None => digit.append(codes, widened(key)?.values()),
        });
    }
    Ok(codes.unwrap_or_else(|| vec![0; rows]))
}

impl Digit {
    fn append<T: Copy + Into<i64>>(&self, codes: Option<Vec<u64>>, values: &[T]) -> Vec<u64> {
        let Self { least, width } = *self;
        let offsets = (values.iter()).map(|&value| value.into().wrapping_sub(least) as u64);
        let Some(mut codes) = codes else {
            return offsets
                .map(|offset| if offset < width { offset } else { MISS })
                .collect();
        };
        for (code, offset) in codes.iter_mut().zip(offsets) {
            let next = code.wrapping_mul(width).wrapping_add(offset);
            *code = if (offset < width) & (*code != MISS) {
                next
            } else {
                MISS
            };
        }
        codes
    }
}

fn widened(key: &ArrayRef) -> Result<Int64Array> {
    Ok(match key.as_primitive_opt::<Int32Type>() {
        Some(ints) => ints.unary(i64::from),
        None => cast(key, &DataType::Int64)?
            .as_primitive::<Int64Type>()
            .clone(),
    })
}
