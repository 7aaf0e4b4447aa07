//! Turns the plan's values into arrays.

use std::sync::Arc;

use arrow::array::{
    ArrayRef, BinaryViewArray, BooleanArray, ListArray, PrimitiveArray, StructArray,
};
use arrow::buffer::{NullBuffer, OffsetBuffer};
use arrow::datatypes::{
    ArrowPrimitiveType, DataType, Decimal128Type, Float32Type, Float64Type, Int8Type, Int16Type,
    Int32Type, Int64Type,
};
use halley_wire::Value;
use halley_wire::value::Kind;

use crate::SqlType;
use crate::error::{Result, malformed};

static NULL: Value = Value { kind: None };

pub fn array_of(values: &[&Value], sql_type: &SqlType) -> Result<ArrayRef> {
    build(values, &sql_type.arrow())
}

fn build(values: &[&Value], layout: &DataType) -> Result<ArrayRef> {
    match layout {
        DataType::Boolean => {
            let booleans = read(values, |kind| match kind {
                Kind::Boolean(value) => Some(*value),
                _ => None,
            })?;
            Ok(Arc::new(BooleanArray::from(booleans)))
        }
        DataType::Int8 => primitives::<Int8Type>(values, integer),
        DataType::Int16 => primitives::<Int16Type>(values, integer),
        DataType::Int32 => primitives::<Int32Type>(values, integer),
        DataType::Int64 => primitives::<Int64Type>(values, integer),
        DataType::Decimal128(..) => primitives::<Decimal128Type>(values, wide_integer),
        DataType::Float32 => primitives::<Float32Type>(values, |kind| match kind {
            Kind::FloatBits(bits) => Some(f32::from_bits(*bits)),
            _ => None,
        }),
        DataType::Float64 => primitives::<Float64Type>(values, |kind| match kind {
            Kind::DoubleBits(bits) => Some(f64::from_bits(*bits)),
            _ => None,
        }),
        DataType::List(item) => {
            let lists = read(values, members)?;
            let lengths = lists.iter().map(|list| list.map_or(0, <[_]>::len));
            let offsets = OffsetBuffer::from_lengths(lengths);
            let elements: Vec<_> = lists.iter().flatten().copied().flatten().collect();
            let elements = build(&elements, item.data_type())?;
            let list = ListArray::try_new(item.clone(), offsets, elements, nulls(values))?;
            Ok(Arc::new(list))
        }
        DataType::Struct(fields) => {
            let whole = |kind| members(kind).filter(|row| row.len() == fields.len());
            let rows = read(values, whole)?;
            let columns = fields.iter().enumerate().map(|(position, field)| {
                let cells = rows
                    .iter()
                    .map(|row| row.map_or(&NULL, |row| &row[position]));
                build(&cells.collect::<Vec<_>>(), field.data_type())
            });
            let (fields, columns) = (fields.clone(), columns.collect::<Result<_>>()?);
            let array =
                StructArray::try_new_with_length(fields, columns, nulls(values), rows.len());
            Ok(Arc::new(array?))
        }
        _ => Ok(Arc::new(BinaryViewArray::from(read(values, bytes)?))),
    }
}

fn read<'a, T>(
    values: &[&'a Value],
    reader: impl Fn(&'a Kind) -> Option<T>,
) -> Result<Vec<Option<T>>> {
    let checked = |kind| reader(kind).ok_or_else(|| malformed("a value does not fit its type"));
    let each = values
        .iter()
        .map(|value| value.kind.as_ref().map(checked).transpose());
    each.collect()
}

fn primitives<T: ArrowPrimitiveType>(
    values: &[&Value],
    reader: fn(&Kind) -> Option<T::Native>,
) -> Result<ArrayRef> {
    Ok(Arc::new(PrimitiveArray::<T>::from_iter(read(
        values, reader,
    )?)))
}

fn nulls(values: &[&Value]) -> Option<NullBuffer> {
    let nulls: NullBuffer = values.iter().map(|value| value.kind.is_some()).collect();
    (nulls.null_count() > 0).then_some(nulls)
}

fn integer<T: TryFrom<i64>>(kind: &Kind) -> Option<T> {
    match kind {
        Kind::Integer(value) => T::try_from(*value).ok(),
        _ => None,
    }
}

fn wide_integer(kind: &Kind) -> Option<i128> {
    let bytes = bytes(kind).filter(|bytes| bytes.len() <= 16)?;
    let (first, rest) = bytes.split_first()?;
    let append = |high, byte: &u8| high << 8 | i128::from(*byte);
    Some(rest.iter().fold(i128::from(*first as i8), append))
}

fn bytes(kind: &Kind) -> Option<&[u8]> {
    match kind {
        Kind::Bytes(bytes) => Some(bytes),
        _ => None,
    }
}

fn members(kind: &Kind) -> Option<&[Value]> {
    match kind {
        Kind::Members(members) => Some(&members.values),
        _ => None,
    }
}
