//! Reads and builds the list layout.

use std::ops::Range;
use std::sync::Arc;

use crate::exec_err;
use arrow::array::{
    Array, ArrayRef, AsArray, ListArray, NullBufferBuilder, StructArray, UInt32Array, make_array,
};
use arrow::buffer::{NullBuffer, OffsetBuffer};
use arrow::compute::{concat, take};

use crate::declare::*;
use crate::{item_field, struct_fields};

/// An array or map argument.
pub struct Lists<'a> {
    array: &'a ListArray,
    mask: usize,
    shared: Option<&'a UInt32Array>,
}

impl<'a> Lists<'a> {
    pub fn of(datum: &'a Datum) -> Self {
        Self {
            array: datum.inner().as_list(),
            mask: datum.index_mask(),
            shared: datum.positions(),
        }
    }

    /// The elements of all rows, and perhaps others.
    pub fn values(&self) -> &'a ArrayRef {
        self.array.values()
    }

    /// Where a row's elements are in [`Lists::values`]; `None` when the row is null.
    pub fn get(&self, row: usize) -> Option<Range<usize>> {
        let row = match self.shared {
            Some(shared) => shared.is_valid(row).then(|| shared.value(row) as usize)?,
            None => row & self.mask,
        };
        let offsets = self.array.offsets();
        self.array
            .is_valid(row)
            .then(|| offsets[row] as usize..offsets[row + 1] as usize)
    }

    /// The same lists, with no elements but their own.
    pub fn compact(&self, rows: usize) -> Result<ListArray> {
        let offsets = self.array.offsets();
        let dense = self.mask != 0 && self.shared.is_none() && self.array.null_count() == 0;
        if dense && offsets[0] == 0 && offsets[rows] as usize == self.values().len() {
            return Ok(self.array.clone());
        }
        let mut picked = Picker::default();
        (0..rows).for_each(|row| picked.row(self.get(row)));
        Ok(picked.finish(self.values())?.as_list().clone())
    }
}

/// Builds lists out of the positions of their elements.
#[derive(Default)]
pub struct Picker {
    positions: Vec<u32>,
    lengths: Vec<usize>,
    nulls: Vec<bool>,
}

impl Picker {
    pub fn row(&mut self, positions: Option<impl IntoIterator<Item = usize>>) {
        let before = self.positions.len();
        self.nulls.push(positions.is_some());
        self.positions.extend(
            positions
                .into_iter()
                .flatten()
                .map(|position| position as u32),
        );
        self.lengths.push(self.positions.len() - before);
    }

    pub fn finish(self, values: &ArrayRef) -> Result<ArrayRef> {
        check_size(self.positions.len())?;
        let mut nulls = NullBufferBuilder::new(0);
        nulls.append_slice(&self.nulls);
        let values = take(values, &UInt32Array::from(self.positions), None)?;
        list(
            OffsetBuffer::from_lengths(self.lengths),
            values,
            nulls.finish(),
        )
    }
}

pub fn check_size(elements: usize) -> Result<()> {
    if elements > i32::MAX as usize {
        return exec_err!(
            "one array has {elements} elements, and the most is {}",
            i32::MAX
        );
    }
    Ok(())
}

pub fn list(
    offsets: OffsetBuffer<i32>,
    values: ArrayRef,
    nulls: Option<NullBuffer>,
) -> Result<ArrayRef> {
    Ok(Arc::new(ListArray::try_new(
        item_field(values.data_type().clone()),
        offsets,
        values,
        nulls,
    )?))
}

/// Lists of the same shape with other elements.
pub fn with_values(lists: &ListArray, values: ArrayRef) -> Result<ArrayRef> {
    list(lists.offsets().clone(), values, lists.nulls().cloned())
}

pub fn structure(fields: Vec<ArrayRef>, rows: usize) -> Result<ArrayRef> {
    let layout = struct_fields(fields.iter().map(|field| field.data_type().clone()));
    Ok(Arc::new(StructArray::try_new_with_length(
        layout, fields, None, rows,
    )?))
}

/// A field, which is null wherever its struct is.
pub fn field(structs: &ArrayRef, position: usize) -> Result<ArrayRef> {
    let Some(column) = structs.as_struct().columns().get(position) else {
        return Err(crate::error::malformed(format!(
            "a struct has no field {position}"
        )));
    };
    if structs.null_count() == 0 {
        return Ok(Arc::clone(column));
    }
    let nulls = NullBuffer::union(structs.nulls(), column.nulls());
    // SAFETY: the data is that of a valid array, with more of its rows null.
    Ok(make_array(unsafe {
        column
            .to_data()
            .into_builder()
            .nulls(nulls)
            .build_unchecked()
    }))
}

/// One value for each row, by its position in `values`.
pub fn pick(
    values: &ArrayRef,
    positions: impl IntoIterator<Item = Option<usize>>,
) -> Result<ArrayRef> {
    let positions: UInt32Array = positions
        .into_iter()
        .map(|position| position.map(|at| at as u32))
        .collect();
    if values.is_empty() {
        return Ok(arrow::array::new_null_array(
            values.data_type(),
            positions.len(),
        ));
    }
    share(values, &positions)
}

/// The arrays end to end, and where each starts.
pub fn joined(arrays: &[&ArrayRef]) -> Result<(ArrayRef, Vec<usize>)> {
    let starts = arrays
        .iter()
        .scan(0, |end, array| {
            Some(std::mem::replace(end, *end + array.len()))
        })
        .collect();
    Ok((
        concat(
            &arrays
                .iter()
                .map(|array| array.as_ref())
                .collect::<Vec<_>>(),
        )?,
        starts,
    ))
}

pub fn shifted(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

/// Reads an int argument, giving `None` where it is null.
pub fn ints(datum: &Datum) -> impl Fn(usize) -> Option<i32> {
    let (array, mask) = (datum.inner(), datum.index_mask());
    let values = i32::values(array);
    move |row| array.is_valid(row & mask).then(|| values[row & mask])
}
