//! Hashes of any value, and digests of bytes.

mod columns;
mod digests;
mod functions;

use arrow::array::{Array, ArrayRef};

pub(crate) use self::columns::fold;
pub(crate) use self::functions::{HashFunction, Murmur3, Xx64};
use crate::declare::*;

/// Folds a column into one running hash per row, as Spark's `Murmur3Hash` does. Spark starts each
/// row at 42.
pub fn murmur3(column: &dyn Array, sql_type: &SqlType, hashes: &mut [u32]) -> Result<()> {
    if !hashes_by_layout(sql_type) {
        return Err(crate::error::malformed(format!("cannot hash {sql_type}")));
    }
    columns::fold::<Murmur3>(column, hashes)
}

/// Spark hashes a collated string by its sort key, and leaves the days out of a calendar interval.
fn hashes_by_layout(sql_type: &SqlType) -> bool {
    !matches!(
        sql_type,
        SqlType::CollatedString | SqlType::CalendarInterval | SqlType::Variant
    ) && sql_type
        .members()
        .iter()
        .all(|member| hashes_by_layout(member))
}

/// Each takes a seed and one value, so a call with several arguments is a chain.
pub(crate) fn kernels() -> Vec<Kernel> {
    let chained = [
        kernel(
            "murmur3",
            [generic("(int, T) -> int where T: ORDERED|map", murmur3_step).infallible()],
        ),
        kernel(
            "xxhash64",
            [generic("(long, T) -> long where T: ORDERED|map", xxhash64_step).infallible()],
        ),
    ];
    chained.into_iter().chain(digests::kernels()).collect()
}

fn murmur3_step(_: &Call, args: &Args) -> Result<ArrayRef> {
    let seeds = args.array(0)?;
    let mut hashes: Vec<_> = i32::values(&seeds)
        .iter()
        .map(|seed| seed.cast_unsigned())
        .collect();
    columns::fold::<Murmur3>(&args.array(1)?, &mut hashes)?;
    Ok(i32::array(
        hashes.into_iter().map(u32::cast_signed).collect(),
        seeds.nulls().cloned(),
    ))
}

fn xxhash64_step(_: &Call, args: &Args) -> Result<ArrayRef> {
    let seeds = args.array(0)?;
    let mut hashes: Vec<_> = i64::values(&seeds)
        .iter()
        .map(|seed| seed.cast_unsigned())
        .collect();
    columns::fold::<Xx64>(&args.array(1)?, &mut hashes)?;
    Ok(i64::array(
        hashes.into_iter().map(u64::cast_signed).collect(),
        seeds.nulls().cloned(),
    ))
}
