//! Decodes PLAIN values, straight into the engine's layouts.

use std::sync::Arc;

use arrow::array::{
    ArrayRef, BinaryViewArray, BooleanArray, Decimal128Array, Float32Array, Float64Array,
    Int8Array, Int16Array, Int32Array, Int64Array,
};
use arrow::buffer::{BooleanBuffer, Buffer, ScalarBuffer};
use arrow::datatypes::ArrowNativeType;
use halley_kernels::Result;
use halley_kernels::exec_err;

use super::conversion::{Conversion, MICROS_PER_DAY, Scaling, Stored};
use super::rle::truncated;

const JULIAN_DAY_OF_EPOCH: i32 = 2_440_588;

/// The first `count` values of `data`.
pub fn decode(conversion: &Conversion, data: &Buffer, count: usize) -> Result<ArrayRef> {
    Ok(match conversion {
        Conversion::Boolean if data.len() * 8 < count => return Err(truncated()),
        Conversion::Boolean => Arc::new(BooleanArray::new(
            BooleanBuffer::new(data.clone(), 0, count),
            None,
        )),
        Conversion::Float => Arc::new(Float32Array::new(numbers(data, count)?, None)),
        Conversion::Double => Arc::new(Float64Array::new(numbers(data, count)?, None)),
        Conversion::FloatToDouble => Arc::new(Float64Array::new(
            map(&numbers::<f32>(data, count)?, f64::from),
            None,
        )),
        Conversion::IntToDouble => Arc::new(Float64Array::new(
            map(&numbers::<i32>(data, count)?, f64::from),
            None,
        )),
        Conversion::Bytes(length) => views(data, *length, count)?,
        Conversion::Integer(stored, scaling) => integers(*stored, scaling, data, count)?,
    })
}

/// Shares the page's memory when it happens to be aligned.
fn numbers<T: ArrowNativeType>(data: &Buffer, count: usize) -> Result<ScalarBuffer<T>> {
    let bytes = data.get(..count * size_of::<T>()).ok_or_else(truncated)?;
    let aligned = bytes.as_ptr().cast::<T>().is_aligned();
    Ok(ScalarBuffer::new(
        if aligned {
            data.clone()
        } else {
            Buffer::from(bytes)
        },
        0,
        count,
    ))
}

fn map<S: Copy, T: ArrowNativeType>(values: &[S], convert: impl Fn(S) -> T) -> ScalarBuffer<T> {
    values
        .iter()
        .map(|&value| convert(value))
        .collect::<Vec<_>>()
        .into()
}

fn integers(stored: Stored, scaling: &Scaling, data: &Buffer, count: usize) -> Result<ArrayRef> {
    match stored {
        Stored::Int32 => scale(numbers::<i32>(data, count)?, scaling),
        Stored::Int64 => scale(numbers::<i64>(data, count)?, scaling),
        Stored::UInt32 => scale(map(&numbers::<u32>(data, count)?, i64::from), scaling),
        Stored::UInt64 => scale(map(&numbers::<u64>(data, count)?, i128::from), scaling),
        Stored::Int96 => {
            let values = data.as_chunks().0.get(..count).ok_or_else(truncated)?;
            scale(map(values, int96_micros), scaling)
        }
        Stored::BigEndian(Some(length @ ..=8)) => {
            let values = byte_arrays(data, Some(length), count, |start, length| {
                big_endian(&data[start..start + length]) as i64
            })?;
            scale(values.into(), scaling)
        }
        Stored::BigEndian(length) => {
            let mut fits = true;
            let values = byte_arrays(data, length, count, |start, length| {
                fits &= (1..=16).contains(&length);
                big_endian(&data[start..start + length])
            })?;
            if fits {
                scale(values.into(), scaling)
            } else {
                exec_err!("a decimal is too long")
            }
        }
    }
}

/// Spark lets this overflow, and its writer relies on that for distant years.
fn int96_micros(value: [u8; 12]) -> i64 {
    let [nanos @ .., a, b, c, d] = value;
    let days = i32::from_le_bytes([a, b, c, d]).wrapping_sub(JULIAN_DAY_OF_EPOCH);
    i64::from(days)
        .wrapping_mul(MICROS_PER_DAY)
        .wrapping_add(i64::from_le_bytes(nanos) / 1000)
}

/// A two's complement number of at most 16 bytes.
pub fn big_endian(bytes: &[u8]) -> i128 {
    let sign = bytes
        .first()
        .map_or(0, |&first| i128::from(first as i8 >> 7));
    bytes
        .iter()
        .fold(sign, |value, &byte| value << 8 | i128::from(byte))
}

fn scale<S>(values: ScalarBuffer<S>, scaling: &Scaling) -> Result<ArrayRef>
where
    S: ArrowNativeType + Ord + Into<i128>,
{
    let factor = scaling.factor;
    let allowed = |value: i128| {
        value
            .checked_mul(factor)
            .is_some_and(|n| scaling.allowed.contains(&n))
    };
    let widest = i128::MAX >> (128 - 8 * size_of::<S>());
    if let Some(&first) = values
        .first()
        .filter(|_| !(allowed(widest) && allowed(-widest - 1)))
    {
        let (min, max) = values
            .iter()
            .fold((first, first), |(min, max), &n| (min.min(n), max.max(n)));
        if !allowed(min.into()) || !allowed(max.into()) {
            return exec_err!("a value is outside its type's range, or in the old Julian calendar");
        }
    }
    let unchanged = factor == 1 && size_of::<S>() == scaling.bytes;
    let scaled = |value: S| value.into().wrapping_mul(factor);
    Ok(match scaling.bytes {
        4 if unchanged => Arc::new(Int32Array::new(values.into_inner().into(), None)),
        8 if unchanged => Arc::new(Int64Array::new(values.into_inner().into(), None)),
        1 => Arc::new(Int8Array::new(map(&values, |n| scaled(n) as i8), None)),
        2 => Arc::new(Int16Array::new(map(&values, |n| scaled(n) as i16), None)),
        4 => Arc::new(Int32Array::new(map(&values, |n| scaled(n) as i32), None)),
        8 => Arc::new(Int64Array::new(map(&values, |n| scaled(n) as i64), None)),
        _ => Arc::new(Decimal128Array::new(map(&values, scaled), None)),
    })
}

/// Views into the page itself, which is not copied.
fn views(data: &Buffer, length: Option<usize>, count: usize) -> Result<ArrayRef> {
    let bytes = data.as_slice();
    let mut all_inline = true;
    let views = byte_arrays(bytes, length, count, |start, length| {
        let head = match bytes[start..].first_chunk() {
            Some(head) => u128::from_le_bytes(*head),
            None => bytes[start..]
                .iter()
                .rev()
                .fold(0, |head, &byte| head << 8 | u128::from(byte)),
        };
        let body = if length <= 12 {
            head & ((1 << (8 * length)) - 1)
        } else {
            all_inline = false;
            u128::from(head as u32) | (start as u128) << 64
        };
        body << 32 | length as u128
    })?;
    let buffers = if all_inline {
        Vec::new()
    } else {
        vec![data.clone()]
    };
    // SAFETY: `byte_arrays` gives only ranges inside `data`, which is buffer 0 and, being a page,
    // shorter than 2 GiB. Short values are padded with zeros.
    Ok(Arc::new(unsafe {
        BinaryViewArray::new_unchecked(views.into(), buffers.into(), None)
    }))
}

/// Maps the start and length of each byte array. Without a fixed length, each has its own in front.
fn byte_arrays<T>(
    data: &[u8],
    length: Option<usize>,
    count: usize,
    mut convert: impl FnMut(usize, usize) -> T,
) -> Result<Vec<T>> {
    if data.len() < count * length.unwrap_or(4) {
        return Err(truncated());
    }
    if let Some(length) = length {
        return Ok((0..count)
            .map(|index| convert(index * length, length))
            .collect());
    }
    let mut values = Vec::with_capacity(count);
    let mut end = 0;
    for _ in 0..count {
        let Some(prefix) = data[end..].first_chunk() else {
            return Err(truncated());
        };
        let (start, length) = (end + 4, u32::from_le_bytes(*prefix) as usize);
        end = start + length;
        if end > data.len() {
            return Err(truncated());
        }
        values.push(convert(start, length));
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use arrow::array::{Array, AsArray};

    use super::*;

    #[test]
    fn makes_valid_views_on_both_sides_of_the_inline_limit() {
        let values: Vec<Vec<u8>> = (0..20)
            .rev()
            .map(|length| vec![0xf0 + length / 2; length as usize])
            .collect();
        let data = values
            .iter()
            .flat_map(|v| [&(v.len() as u32).to_le_bytes()[..], v].concat());
        let array = decode(
            &Conversion::Bytes(None),
            &data.collect::<Vec<_>>().into(),
            20,
        )
        .unwrap();
        array.to_data().validate_full().unwrap();
        assert!(
            array
                .as_binary_view()
                .iter()
                .flatten()
                .eq(values.iter().map(Vec::as_slice))
        );
    }

    #[test]
    fn refuses_a_length_that_leaves_the_page() {
        assert!(
            decode(
                &Conversion::Bytes(None),
                &vec![2u8, 0, 0, 0, b'a'].into(),
                1
            )
            .is_err()
        );
    }

    #[test]
    fn extends_the_sign_of_a_short_decimal() {
        assert_eq!(big_endian(&[0xff, 0x38]), -200);
        assert_eq!(big_endian(&[0x00, 0xc8]), 200);
    }
}
