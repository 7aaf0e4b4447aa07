//! Deals several projections of the same rows into one batch.

use std::cell::LazyCell;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BinaryViewArray, PrimitiveArray, RecordBatch};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::interleave;
use arrow::datatypes::{ArrowPrimitiveType, DataType, Float64Type, Int32Type, Int64Type};
use halley_kernels::Result;

use crate::task::context::Node;

/// Spark's order: every projection of one row, then of the next. A projection may have more rows.
pub fn by_row(node: &Node, projections: &[Vec<ArrayRef>], rows: usize) -> Result<RecordBatch> {
    let count = projections.len();
    let order = LazyCell::new(|| {
        Vec::from_iter((0..rows).flat_map(|row| (0..count).map(move |source| (source, row))))
    });
    let columns = (0..node.types.len()).map(|column| {
        let parts: Vec<&dyn Array> = projections
            .iter()
            .map(|each| each[column].as_ref())
            .collect();
        let dealt = match parts[0].data_type() {
            DataType::Int32 => Some(numbers::<Int32Type>(&parts, rows)),
            DataType::Int64 => Some(numbers::<Int64Type>(&parts, rows)),
            DataType::Float64 => Some(numbers::<Float64Type>(&parts, rows)),
            DataType::BinaryView => strings(&parts, rows),
            _ => None,
        };
        dealt.map_or_else(|| interleave(&parts, &order), Ok)
    });
    node.batch(columns.collect::<Result<_, _>>()?, rows * count)
}

/// A column that is the same array, or null, in every projection. Its copies of a string have one
/// view, by which an aggregate knows them.
fn strings(parts: &[&dyn Array], rows: usize) -> Option<ArrayRef> {
    let mut sources = parts.iter().filter(|part| part.null_count() < part.len());
    let source = sources.next()?.as_binary_view();
    let data = source.to_data();
    sources.all(|other| other.to_data().ptr_eq(&data)).then(|| {
        let views = values(&vec![&source.views()[..]; parts.len()], rows);
        let buffers = source.data_buffers().to_vec();
        // SAFETY: the views and the buffers are those of one valid array.
        Arc::new(unsafe {
            BinaryViewArray::new_unchecked(views.into(), buffers.into(), nulls(parts, rows))
        }) as ArrayRef
    })
}

fn numbers<T: ArrowPrimitiveType>(parts: &[&dyn Array], rows: usize) -> ArrayRef {
    let each = parts
        .iter()
        .map(|part| &part.as_primitive::<T>().values()[..]);
    let all = values(&each.collect::<Vec<_>>(), rows);
    Arc::new(PrimitiveArray::<T>::new(all.into(), nulls(parts, rows)))
}

fn values<T: Copy + Default>(parts: &[&[T]], rows: usize) -> Vec<T> {
    let mut all = vec![T::default(); rows * parts.len()];
    for (source, part) in parts.iter().enumerate() {
        for (slots, &value) in all.chunks_exact_mut(parts.len()).zip(*part) {
            slots[source] = value;
        }
    }
    all
}

fn nulls(parts: &[&dyn Array], rows: usize) -> Option<NullBuffer> {
    parts.iter().any(|part| part.null_count() > 0).then(|| {
        let flags = parts.iter().map(|part| match part.nulls() {
            Some(nulls) if nulls.null_count() < nulls.len() => nulls.iter().collect(),
            nulls => vec![nulls.is_none(); rows],
        });
        let flags: Vec<_> = flags.collect();
        let valid = values(&Vec::from_iter(flags.iter().map(Vec::as_slice)), rows);
        BooleanBuffer::collect_bool(valid.len(), |at| valid[at]).into()
    })
}
