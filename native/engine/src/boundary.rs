//! Batches on their way to and from the JVM.
//!
//! A batch crosses as one struct `ArrowArray` without a schema, because both sides derive the
//! layout from Spark's types. Views become `LargeBinary`, and every offset is zero.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayData, ArrayRef, AsArray, BinaryViewArray, BooleanArray, LargeBinaryArray,
    ListArray, RecordBatch, RecordBatchOptions, StructArray, make_array,
};
use arrow::buffer::{BooleanBuffer, Buffer, NullBuffer, OffsetBuffer};
use arrow::datatypes::{DataType, Field, FieldRef, SchemaRef};
use arrow::ffi::{FFI_ArrowArray, from_ffi_and_data_type};
use halley_kernels::Result;
use halley_kernels::{exec_err, exec_error};

/// Hands a batch to the JVM, which releases it.
pub fn export(batch: &RecordBatch) -> Result<FFI_ArrowArray> {
    let columns = outbound_struct(batch.columns(), None, batch.num_rows())?;
    Ok(FFI_ArrowArray::new(&columns.to_data()))
}

/// Copies a batch that the JVM made for `schema`. The JVM has its memory back on return, so no
/// operator can keep it past the task, or release it while an exception is pending.
pub fn import(array: FFI_ArrowArray, schema: &SchemaRef) -> Result<RecordBatch> {
    let data = borrow(array, schema)?;
    let columns = (data.child_data().iter().zip(schema.fields()))
        .map(|(column, field)| inbound(column, field.data_type()).map(make_array))
        .collect::<Result<_>>()?;
    let options = RecordBatchOptions::new().with_row_count(Some(data.len()));
    Ok(RecordBatch::try_new_with_options(
        Arc::clone(schema),
        columns,
        &options,
    )?)
}

/// The batch as it crossed, in the JVM's memory. It must be dropped before the JVM's call returns.
pub(crate) fn borrow(array: FFI_ArrowArray, schema: &SchemaRef) -> Result<ArrayData> {
    let fields = schema.fields();
    if array.is_released() || array.num_children() != fields.len() {
        return exec_err!("the JVM did not send a batch of {} columns", fields.len());
    }
    let sent = boundary_type(&DataType::Struct(fields.clone()));
    // SAFETY: the JVM's codecs lay out the same Spark types as `schema`, as this module describes.
    // Arrow realigns a Decimal128 buffer that needs it.
    Ok(unsafe { from_ffi_and_data_type(array, sent) }?)
}

fn boundary_type(engine_type: &DataType) -> DataType {
    let member = |field: &FieldRef| member_field(field.name(), boundary_type(field.data_type()));
    match engine_type {
        DataType::BinaryView => DataType::LargeBinary,
        DataType::List(item) => DataType::List(member(item)),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(member).collect()),
        other => other.clone(),
    }
}

fn member_field(name: &str, data_type: DataType) -> FieldRef {
    Arc::new(Field::new(name, data_type, true))
}

fn outbound(array: &ArrayRef) -> Result<ArrayRef> {
    let nulls = array.nulls().cloned();
    Ok(match array.data_type() {
        DataType::BinaryView => Arc::new(flatten_views(array.as_binary_view())?),
        DataType::Boolean => {
            let bits = array.as_boolean().values();
            let bits = BooleanBuffer::new(bits.sliced(), 0, bits.len());
            Arc::new(BooleanArray::new(bits, nulls))
        }
        DataType::List(_) => Arc::new(outbound_list(array.as_list())?),
        DataType::Struct(_) => {
            let columns = array.as_struct().columns();
            Arc::new(outbound_struct(columns, nulls, array.len())?)
        }
        // Slicing these moves their buffers, and leaves no offset.
        DataType::LargeBinary => Arc::clone(array),
        primitive if primitive.is_primitive() => Arc::clone(array),
        other => return exec_err!("a column of {other} cannot go to the JVM"),
    })
}

fn outbound_struct(
    columns: &[ArrayRef],
    nulls: Option<NullBuffer>,
    rows: usize,
) -> Result<StructArray> {
    let columns: Vec<ArrayRef> = columns.iter().map(outbound).collect::<Result<_>>()?;
    let fields = columns
        .iter()
        .map(|column| member_field("", column.data_type().clone()));
    Ok(StructArray::try_new_with_length(
        fields.collect(),
        columns,
        nulls,
        rows,
    )?)
}

/// Leaves out the elements that a slice no longer refers to.
fn outbound_list(list: &ListArray) -> Result<ListArray> {
    let offsets = list.offsets();
    let (first, last) = (offsets[0], offsets[list.len()]);
    let items = outbound(&list.values().slice(first as usize, (last - first) as usize))?;
    let offsets = match first {
        0 => offsets.clone(),
        _ => OffsetBuffer::new(offsets.iter().map(|offset| offset - first).collect()),
    };
    let item = member_field("item", items.data_type().clone());
    Ok(ListArray::try_new(
        item,
        offsets,
        items,
        list.nulls().cloned(),
    )?)
}

fn flatten_views(views: &BinaryViewArray) -> Result<LargeBinaryArray> {
    let size = views.iter().flatten().map(<[u8]>::len).sum();
    let mut bytes: Vec<u8> = Vec::new();
    bytes.try_reserve_exact(size).map_err(|_| {
        exec_error!("no memory for {size} bytes of strings on their way to the JVM")
    })?;
    let mut offsets = Vec::with_capacity(views.len() + 1);
    offsets.push(0);
    offsets.extend(views.iter().map(|value| {
        bytes.extend_from_slice(value.unwrap_or_default());
        bytes.len() as i64
    }));
    let offsets = OffsetBuffer::new(offsets.into());
    Ok(LargeBinaryArray::try_new(
        offsets,
        bytes.into(),
        views.nulls().cloned(),
    )?)
}

/// A checked copy of `data` in the engine's own memory and layout.
fn inbound(data: &ArrayData, engine_type: &DataType) -> Result<ArrayData> {
    let copy = |buffer: &Buffer| Buffer::from_slice_ref(buffer.as_slice());
    let members: &[FieldRef] = match engine_type {
        DataType::List(item) => std::slice::from_ref(item),
        DataType::Struct(fields) => fields,
        _ => &[],
    };
    let children = (data.child_data().iter().zip(members))
        .map(|(child, member)| inbound(child, member.data_type()))
        .collect::<Result<_>>()?;
    let is_view = engine_type == &DataType::BinaryView;
    let owned = ArrayData::builder(
        if is_view {
            data.data_type()
        } else {
            engine_type
        }
        .clone(),
    )
    .len(data.len())
    .null_bit_buffer(data.nulls().map(|nulls| copy(nulls.buffer())))
    .buffers(data.buffers().iter().map(copy).collect())
    .child_data(children)
    .build()?;
    Ok(match is_view {
        true => BinaryViewArray::from(&LargeBinaryArray::from(owned)).into_data(),
        false => owned,
    })
}

#[cfg(test)]
mod tests {
    use arrow::array::{Decimal128Array, NullArray};
    use arrow::datatypes::Schema;

    use super::*;

    fn sample() -> RecordBatch {
        let long: &[u8] = b"longer than the twelve inline bytes \xff";
        let text = (0..40).map(|i| [Some(long), None, Some(b"\xc3"), Some(b"")][i % 4]);
        let text: ArrayRef = Arc::new(BinaryViewArray::from_iter(text));
        let flags = (0..40).map(|i| (i % 5 != 0).then_some(i % 3 == 0));
        let flags: ArrayRef = Arc::new(BooleanArray::from_iter(flags));
        let wide = Decimal128Array::from_iter_values((0..20).map(|i| -i << 70));
        let fields = [("0", &text), ("1", &flags)]
            .map(|(name, column)| member_field(name, column.data_type().clone()));
        let pairs = StructArray::new(fields.into(), vec![text.clone(), flags.clone()], None);
        let lists = ListArray::new(
            member_field("item", pairs.data_type().clone()),
            OffsetBuffer::from_lengths((0..20).map(|i| i % 4)),
            Arc::new(pairs),
            Some((0..20).map(|i| i % 7 != 0).collect()),
        );
        let columns = [
            text.slice(0, 20),
            flags.slice(0, 20),
            Arc::new(wide),
            Arc::new(lists),
        ];
        RecordBatch::try_from_iter(columns.map(|column| ("", column))).unwrap()
    }

    fn has_offset(array: &FFI_ArrowArray) -> bool {
        array.offset() != 0 || (0..array.num_children()).any(|i| has_offset(array.child(i)))
    }

    #[test]
    fn slices_cross_without_an_offset_and_come_back_equal() {
        for (start, rows) in [(0, 20), (3, 14), (8, 1), (19, 0)] {
            let batch = sample().slice(start, rows);
            let array = export(&batch).unwrap();
            assert!(!has_offset(&array));
            assert_eq!(import(array, &batch.schema()).unwrap(), batch);
        }
    }

    #[test]
    fn a_batch_without_columns_keeps_its_rows() {
        let batch = sample().project(&[]).unwrap();
        let back = import(export(&batch).unwrap(), &batch.schema()).unwrap();
        assert_eq!(back.num_rows(), 20);
    }

    #[test]
    fn a_batch_of_another_shape_is_an_error() {
        let array = export(&sample()).unwrap();
        assert!(import(array, &Arc::new(Schema::empty())).is_err());
        let pruned: ArrayRef = Arc::new(NullArray::new(1));
        assert!(export(&RecordBatch::try_from_iter([("", pruned)]).unwrap()).is_err());
    }
}
