//! The memory that a batch costs.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, ListArray, RecordBatch, StructArray};
use arrow::buffer::OffsetBuffer;
use arrow::datatypes::DataType;
use halley_kernels::{Result, size};

use crate::task::context::batch_of;

/// The bytes that the rows use, however large the buffers that they share with other batches.
pub fn batch_bytes(batch: &RecordBatch) -> usize {
    batch.columns().iter().map(size::bytes).sum()
}

/// The same rows, without the string bytes that a filter or a join has left unused beside them.
pub fn compact(batch: &RecordBatch) -> Result<RecordBatch> {
    let columns = batch
        .columns()
        .iter()
        .map(compact_array)
        .collect::<Result<_>>()?;
    batch_of(batch.schema_ref(), columns, batch.num_rows())
}

fn compact_array(array: &ArrayRef) -> Result<ArrayRef> {
    let nulls = array.nulls().cloned();
    Ok(match array.data_type() {
        DataType::BinaryView if is_sparse(array) => Arc::new(array.as_binary_view().gc()),
        DataType::List(item) => {
            let list = array.as_list();
            let offsets = OffsetBuffer::from_lengths(list.offsets().lengths());
            let elements = compact_array(&elements(list))?;
            Arc::new(ListArray::try_new(
                Arc::clone(item),
                offsets,
                elements,
                nulls,
            )?)
        }
        DataType::Struct(fields) => {
            let members = array.as_struct().columns().iter().map(compact_array);
            let members = members.collect::<Result<_>>()?;
            Arc::new(StructArray::try_new_with_length(
                fields.clone(),
                members,
                nulls,
                array.len(),
            )?)
        }
        _ => Arc::clone(array),
    })
}

fn is_sparse(strings: &ArrayRef) -> bool {
    let buffers = strings.as_binary_view().data_buffers();
    let kept: usize = buffers
        .iter()
        .map(|buffer| buffer.capacity().max(buffer.len()))
        .sum();
    kept > 0 && kept > size::bytes(strings) / 2 * 3
}

fn elements(list: &ListArray) -> ArrayRef {
    let offsets = list.value_offsets();
    let (start, end) = (offsets[0] as usize, offsets[list.len()] as usize);
    list.values().slice(start, end - start)
}

#[cfg(test)]
mod tests {
    use arrow::array::BinaryViewArray;

    use super::*;

    #[test]
    fn a_few_strings_do_not_keep_the_buffer_of_many() {
        let strings = (0..1000).map(|i| format!("{i:0100}"));
        let all: ArrayRef = Arc::new(BinaryViewArray::from_iter_values(strings));
        let few = RecordBatch::try_from_iter([("0", all.slice(7, 2))]).unwrap();
        let compacted = compact(&few).unwrap();
        assert_eq!(compacted, few);
        assert_eq!(batch_bytes(&few), 2 * (16 + 100));
        assert!(compacted.get_array_memory_size() < 1000);
    }
}
