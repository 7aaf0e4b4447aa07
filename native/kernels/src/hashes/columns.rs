//! Folds a column of any type into one running hash per row. A null leaves the hash as it is.
//!
//! The layout says all that matters: a map is a list of key-value structs, and Spark too hashes a
//! decimal of up to 18 digits as a long.

use crate::exec_err;
use arrow::array::{Array, ArrowPrimitiveType, AsArray};
use arrow::datatypes::{
    DataType, Decimal128Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type,
};

use super::functions::HashFunction;
use crate::Result;

pub fn fold<H: HashFunction>(column: &dyn Array, hashes: &mut [H::State]) -> Result<()> {
    if column.len() != hashes.len() {
        return exec_err!("{} hashes for {} rows", hashes.len(), column.len());
    }
    // Keys are nearly always of these layouts, and their loops vectorise.
    match column.data_type() {
        DataType::Int32 => fold_values::<Int32Type, _>(column, hashes, H::int),
        DataType::Int64 => fold_values::<Int64Type, _>(column, hashes, H::long),
        DataType::BinaryView => {
            for (state, value) in hashes.iter_mut().zip(column.as_binary_view()) {
                if let Some(value) = value {
                    *state = H::bytes(value, *state);
                }
            }
        }
        _ => {
            let hash = row_hasher::<H>(column)?;
            for (row, state) in hashes.iter_mut().enumerate() {
                *state = hash(row, *state);
            }
        }
    }
    Ok(())
}

fn fold_values<T: ArrowPrimitiveType, S: Copy>(
    column: &dyn Array,
    hashes: &mut [S],
    hash: impl Fn(T::Native, S) -> S,
) {
    let values = column.as_primitive::<T>().values();
    let fold_run = |hashes: &mut [S], values: &[T::Native]| {
        for (state, &value) in hashes.iter_mut().zip(values) {
            *state = hash(value, *state);
        }
    };
    match column.nulls() {
        None => fold_run(hashes, values),
        Some(nulls) => nulls
            .valid_slices()
            .for_each(|(start, end)| fold_run(&mut hashes[start..end], &values[start..end])),
    }
}

/// Folds the value in one row into a hash.
type RowHasher<'a, S> = Box<dyn Fn(usize, S) -> S + 'a>;

fn row_hasher<H: HashFunction>(column: &dyn Array) -> Result<RowHasher<'_, H::State>> {
    Ok(match column.data_type() {
        DataType::Boolean => {
            let values = column.as_boolean();
            skip_nulls(column, move |row, seed| {
                H::int(values.value(row).into(), seed)
            })
        }
        DataType::Int8 => values::<Int8Type, _>(column, |value, seed| H::int(value.into(), seed)),
        DataType::Int16 => values::<Int16Type, _>(column, |value, seed| H::int(value.into(), seed)),
        DataType::Int32 => values::<Int32Type, _>(column, H::int),
        DataType::Int64 => values::<Int64Type, _>(column, H::long),
        // Adding zero turns -0.0 into 0.0, and all NaNs hash as Java's.
        DataType::Float32 => values::<Float32Type, _>(column, |value, seed| {
            let bits = if value.is_nan() {
                0x7fc0_0000
            } else {
                (value + 0.0).to_bits()
            };
            H::int(bits as i32, seed)
        }),
        DataType::Float64 => values::<Float64Type, _>(column, |value, seed| {
            let bits = if value.is_nan() {
                0x7ff8 << 48
            } else {
                (value + 0.0).to_bits()
            };
            H::long(bits as i64, seed)
        }),
        // As `BigInteger.toByteArray`: the fewest big-endian bytes that keep the sign.
        DataType::Decimal128(..) => values::<Decimal128Type, _>(column, |value, seed| {
            let spare_bits = (value ^ (value >> 127)).leading_zeros() as usize - 1;
            H::bytes(&value.to_be_bytes()[spare_bits / 8..], seed)
        }),
        DataType::BinaryView => {
            let values = column.as_binary_view();
            skip_nulls(column, move |row, seed| H::bytes(values.value(row), seed))
        }
        DataType::List(_) => {
            let lists = column.as_list::<i32>();
            let element = row_hasher::<H>(lists.values())?;
            let offsets = lists.value_offsets();
            skip_nulls(column, move |row, seed| {
                (offsets[row]..offsets[row + 1]).fold(seed, |state, at| element(at as usize, state))
            })
        }
        DataType::Struct(_) => {
            let fields = column.as_struct().columns().iter();
            let fields = fields
                .map(|field| row_hasher::<H>(field))
                .collect::<Result<Vec<_>>>()?;
            skip_nulls(column, move |row, seed| {
                fields.iter().fold(seed, |state, field| field(row, state))
            })
        }
        other => return exec_err!("cannot hash the layout {other}"),
    })
}

fn values<'a, T: ArrowPrimitiveType, S>(
    column: &'a dyn Array,
    hash: impl Fn(T::Native, S) -> S + 'a,
) -> RowHasher<'a, S> {
    let values = column.as_primitive::<T>().values();
    skip_nulls(column, move |row, seed| hash(values[row], seed))
}

fn skip_nulls<'a, S>(column: &'a dyn Array, hash: impl Fn(usize, S) -> S + 'a) -> RowHasher<'a, S> {
    match column.nulls() {
        None => Box::new(hash),
        Some(nulls) => Box::new(move |row, seed| {
            if nulls.is_valid(row) {
                hash(row, seed)
            } else {
                seed
            }
        }),
    }
}

#[cfg(test)]
mod tests {
    use arrow::array::{Decimal128Array, Float64Array, Int32Array, ListArray};

    use super::super::functions::Murmur3;
    use super::*;

    fn hashed(column: &dyn Array) -> Vec<u32> {
        let mut hashes = vec![42; column.len()];
        fold::<Murmur3>(column, &mut hashes).unwrap();
        hashes
    }

    #[test]
    fn a_null_keeps_the_seed_in_a_sliced_column() {
        let column = Int32Array::from(vec![Some(7), None, Some(1)]).slice(1, 2);
        assert_eq!(hashed(&column), [42, -559580957i32 as u32]);
    }

    #[test]
    fn equal_doubles_hash_alike() {
        let hashes = hashed(&Float64Array::from(vec![0.0, -0.0, f64::NAN, -f64::NAN]));
        assert_eq!((hashes[0], hashes[2]), (hashes[1], hashes[3]));
    }

    #[test]
    fn a_wide_decimal_hashes_its_shortest_signed_bytes() {
        let bytes: [&[u8]; 4] = [&[0], &[0, 0x80], &[0x80], &[0xff, 0x7f]];
        let column = Decimal128Array::from(vec![0, 128, -128, -129]);
        assert_eq!(
            hashed(&column),
            bytes.map(|bytes| Murmur3::bytes(bytes, 42))
        );
    }

    #[test]
    fn a_list_chains_its_elements() {
        let rows = [
            Some(vec![Some(9)]),
            Some(vec![Some(1), None, Some(2)]),
            None,
        ];
        let column = ListArray::from_iter_primitive::<Int32Type, _, _>(rows).slice(1, 2);
        assert_eq!(hashed(&column), [Murmur3::int(2, Murmur3::int(1, 42)), 42]);
    }
}
