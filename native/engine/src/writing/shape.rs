//! Gives a column the nullability and the values that its Parquet type stores.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, FixedSizeBinaryArray, ListArray, StructArray};
use arrow::datatypes::{DataType, Decimal128Type, Field, Int32Type, Int64Type};
use halley_kernels::{Result, exec_err};
use parquet::basic::{ConvertedType, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::schema::types::Type;

const MICROS_PER_DAY: i64 = 86_400_000_000;
const JULIAN_DAY_OF_EPOCH: i64 = 2_440_588;
const INT96_BYTES: i32 = 12;

/// A column at the top of the file's schema.
pub fn column(values: &ArrayRef, stored: &Type) -> Result<(Field, ArrayRef)> {
    if !is_optional(stored) && values.null_count() > 0 {
        return exec_err!("the required column {} has a null", stored.name());
    }
    member(values, stored)
}

/// The primitive arrays, in the order of the file's column chunks.
pub fn leaves(column: &ArrayRef) -> Vec<ArrayRef> {
    match column.data_type() {
        DataType::List(_) => leaves(column.as_list::<i32>().values()),
        DataType::Struct(_) => {
            let members = column.as_struct().columns();
            members.iter().flat_map(leaves).collect()
        }
        _ => vec![Arc::clone(column)],
    }
}

/// Arrow's constructors refuse a null in a required member.
fn member(values: &ArrayRef, stored: &Type) -> Result<(Field, ArrayRef)> {
    let nulls = values.nulls().cloned();
    let shaped: ArrayRef = match values.data_type() {
        DataType::List(_) => {
            let list = values.as_list::<i32>();
            let (item, items) = member(list.values(), item_of(stored))?;
            let offsets = list.offsets().clone();
            Arc::new(ListArray::try_new(item.into(), offsets, items, nulls)?)
        }
        DataType::Struct(_) => {
            let members = values.as_struct().columns().iter().zip(stored.get_fields());
            let (fields, members): (Vec<_>, _) = members
                .map(|(values, stored)| member(values, stored))
                .collect::<Result<_>>()?;
            Arc::new(StructArray::try_new(fields.into(), members, nulls)?)
        }
        _ => primitive(values, stored)?,
    };
    let data_type = shaped.data_type().clone();
    let field = Field::new(stored.name(), data_type, is_optional(stored));
    Ok((field, shaped))
}

/// The library's own test counts a repeated field too.
fn is_optional(stored: &Type) -> bool {
    stored.get_basic_info().repetition() == Repetition::OPTIONAL
}

/// A map's entry repeats itself, and so does the element of a list in Spark's legacy form.
fn item_of(container: &Type) -> &Type {
    let repeated = &container.get_fields()[0];
    let is_list = container.get_basic_info().converted_type() == ConvertedType::LIST;
    if is_list && repeated.name() != "array" {
        &repeated.get_fields()[0]
    } else {
        repeated
    }
}

fn primitive(values: &ArrayRef, stored: &Type) -> Result<ArrayRef> {
    let &Type::PrimitiveType {
        physical_type,
        type_length: width,
        ..
    } = stored
    else {
        return exec_err!("the column {} is stored as a group", stored.name());
    };
    if let Some(decimals) = values.as_primitive_opt::<Decimal128Type>() {
        return big_endian(values, decimals.values().iter().copied(), width);
    }
    let Some(longs) = values.as_primitive_opt::<Int64Type>() else {
        return Ok(Arc::clone(values));
    };
    let each = longs.values().iter().copied();
    let is_coarser = match stored.get_basic_info().logical_type_ref() {
        Some(LogicalType::Timestamp(timestamp)) => timestamp.unit == TimeUnit::MILLIS,
        Some(LogicalType::Time(time)) => time.unit == TimeUnit::MICROS,
        _ => false,
    };
    Ok(match physical_type {
        Physical::INT32 => Arc::new(longs.unary::<_, Int32Type>(|decimal| decimal as i32)),
        Physical::FIXED_LEN_BYTE_ARRAY if width == INT96_BYTES => {
            fixed(values, each.flat_map(int96).collect(), width)?
        }
        Physical::FIXED_LEN_BYTE_ARRAY => big_endian(values, each.map(i128::from), width)?,
        _ if is_coarser => Arc::new(longs.unary::<_, Int64Type>(|time| time.div_euclid(1000))),
        _ => Arc::clone(values),
    })
}

/// The nanoseconds into a Julian day, and then that day. Spark's arithmetic wraps and truncates.
fn int96(micros: i64) -> [u8; INT96_BYTES as usize] {
    let julian = micros.wrapping_add(JULIAN_DAY_OF_EPOCH * MICROS_PER_DAY);
    let mut bytes = [0; _];
    bytes[..8].copy_from_slice(&(julian % MICROS_PER_DAY * 1000).to_le_bytes());
    bytes[8..].copy_from_slice(&((julian / MICROS_PER_DAY) as i32).to_le_bytes());
    bytes
}

fn big_endian(
    column: &ArrayRef,
    unscaled: impl Iterator<Item = i128>,
    width: i32,
) -> Result<ArrayRef> {
    let mut bytes = Vec::with_capacity(column.len() * width as usize);
    for value in unscaled {
        bytes.extend_from_slice(&value.to_be_bytes()[size_of::<i128>() - width as usize..]);
    }
    fixed(column, bytes, width)
}

fn fixed(column: &ArrayRef, bytes: Vec<u8>, width: i32) -> Result<ArrayRef> {
    let array = FixedSizeBinaryArray::try_new(width, bytes.into(), column.nulls().cloned())?;
    Ok(Arc::new(array))
}
