//! Reads and builds the columns that several aggregate functions share.

use std::sync::Arc;

use crate::exec_error;
use arrow::array::{
    Array, ArrayRef, AsArray, BinaryViewArray, BooleanArray, ListArray, NullBufferBuilder,
    PrimitiveArray, UInt32Array,
};
use arrow::buffer::{BooleanBuffer, NullBuffer, OffsetBuffer, ScalarBuffer};
use arrow::compute::take;
use arrow::datatypes::{
    ArrowPrimitiveType, DataType, Decimal128Type, Float32Type, Float64Type, Int8Type, Int16Type,
    Int32Type, Int64Type,
};

use crate::{Result, SqlType, item_field};

fn converted<T: ArrowPrimitiveType, U: arrow::datatypes::ArrowNativeType>(
    array: &ArrayRef,
    convert: impl Fn(T::Native) -> U,
) -> ScalarBuffer<U> {
    array
        .as_primitive::<T>()
        .values()
        .iter()
        .map(|&value| convert(value))
        .collect()
}

/// The values of an array of integers of up to 64 bits.
pub fn longs(array: &ArrayRef) -> ScalarBuffer<i64> {
    match array.data_type() {
        DataType::Int8 => converted::<Int8Type, _>(array, i64::from),
        DataType::Int16 => converted::<Int16Type, _>(array, i64::from),
        DataType::Int32 => converted::<Int32Type, _>(array, i64::from),
        _ => array.as_primitive::<Int64Type>().values().clone(),
    }
}

/// The values of an array of floats, or of integers of up to 64 bits.
pub fn doubles(array: &ArrayRef) -> ScalarBuffer<f64> {
    match array.data_type() {
        DataType::Float64 => array.as_primitive::<Float64Type>().values().clone(),
        DataType::Float32 => converted::<Float32Type, _>(array, f64::from),
        _ => longs(array).iter().map(|&value| value as f64).collect(),
    }
}

/// The nearest doubles to the numbers of an array, whose type may be a decimal.
pub fn nearest_doubles(array: &ArrayRef, sql_type: &SqlType) -> ScalarBuffer<f64> {
    let Some((_, scale)) = sql_type.digits() else {
        return doubles(array);
    };
    let nearest = |unscaled: i128| {
        if unscaled.unsigned_abs() < 1 << 53 && scale <= 22 {
            // Both operands are exact, so the quotient is rounded once.
            unscaled as f64 / 10i128.pow(scale.into()) as f64
        } else {
            format!("{unscaled}e-{scale}").parse().unwrap_or(f64::NAN)
        }
    };
    match array.data_type() {
        DataType::Int64 => converted::<Int64Type, _>(array, |unscaled| nearest(unscaled.into())),
        _ => converted::<Decimal128Type, _>(array, nearest),
    }
}

/// An array that has no null buffer unless it needs one.
pub fn numbers<T: ArrowPrimitiveType>(values: impl Iterator<Item = Option<T::Native>>) -> ArrayRef {
    let mut nulls = NullBufferBuilder::new(values.size_hint().0);
    let values = values.inspect(|value| nulls.append(value.is_some()));
    let values: Vec<_> = values.map(Option::unwrap_or_default).collect();
    Arc::new(PrimitiveArray::<T>::new(values.into(), nulls.finish()))
}

/// An array of an integer type's layout, which the values fit.
pub fn integers(sql_type: &SqlType, values: impl Iterator<Item = Option<i128>>) -> ArrayRef {
    match sql_type.arrow() {
        DataType::Int8 => numbers::<Int8Type>(values.map(|value| Some(value? as i8))),
        DataType::Int16 => numbers::<Int16Type>(values.map(|value| Some(value? as i16))),
        DataType::Int32 => numbers::<Int32Type>(values.map(|value| Some(value? as i32))),
        DataType::Int64 => numbers::<Int64Type>(values.map(|value| Some(value? as i64))),
        _ => numbers::<Decimal128Type>(values),
    }
}

pub fn flags(values: impl Iterator<Item = bool>) -> ArrayRef {
    Arc::new(BooleanArray::new(values.collect::<BooleanBuffer>(), None))
}

/// Lists of these lengths over `elements`.
pub fn lists(elements: ArrayRef, lengths: &[usize], nulls: Option<NullBuffer>) -> Result<ArrayRef> {
    let offsets = OffsetBuffer::try_from_lengths(lengths.iter().copied()).map_err(|_| {
        exec_error!("the arrays of one batch have over 2^31 elements; lower spark.halley.batchSize")
    })?;
    let field = item_field(elements.data_type().clone());
    Ok(Arc::new(ListArray::try_new(
        field, offsets, elements, nulls,
    )?))
}

/// The one buffer column of a function whose format is private.
pub fn opaque<B: AsRef<[u8]>>(buffers: impl Iterator<Item = B>) -> Vec<ArrayRef> {
    vec![Arc::new(BinaryViewArray::from_iter_values(buffers))]
}

/// Words end to end, for a private buffer.
pub fn bytes_of(words: impl IntoIterator<Item = u64>) -> Vec<u8> {
    words.into_iter().flat_map(u64::to_be_bytes).collect()
}

/// Reads what [`bytes_of`] or Java's `ByteBuffer` wrote.
pub fn words_of(bytes: &[u8]) -> Vec<u64> {
    bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u64::from_be_bytes)
        .collect()
}

pub fn doubles_of(bytes: &[u8]) -> Vec<f64> {
    words_of(bytes).into_iter().map(f64::from_bits).collect()
}

/// Null wherever any of the arrays is.
pub fn any_null(arrays: &[ArrayRef]) -> Option<NullBuffer> {
    arrays.iter().fold(None, |nulls, array| {
        NullBuffer::union(nulls.as_ref(), array.nulls())
    })
}

/// The first element of each array. A signature cannot repeat a variable at several types, so a
/// serde puts such arguments in arrays of one.
pub fn unboxed(boxed: &ArrayRef) -> Result<ArrayRef> {
    let lists = boxed.as_list::<i32>();
    if lists.offsets().lengths().all(|length| length == 1) {
        return Ok(lists
            .values()
            .slice(lists.offsets()[0] as usize, lists.len()));
    }
    let first = |row| (lists.value_length(row) > 0).then(|| lists.offsets()[row] as u32);
    let firsts: UInt32Array = (0..lists.len()).map(first).collect();
    Ok(take(lists.values(), &firsts, None)?)
}
