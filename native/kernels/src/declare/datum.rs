//! The values of one expression over a batch.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, ListArray, StructArray, UInt32Array, UInt32DictionaryArray,
};
use arrow::buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow::compute::take;
use arrow::datatypes::DataType;

use super::Result;
use crate::size::{copied_bytes, has_lists};

#[derive(Clone, Debug)]
pub enum Datum {
    Array(ArrayRef),
    /// An array of one value, which every row has.
    Scalar(ArrayRef),
    /// Nested values, and which of them each row has. Only a kernel that reads
    /// [in place](super::Row::in_place) meets one.
    Shared(UInt32DictionaryArray),
}

/// The values at these positions, where a null position gives null. Values with lists in them are
/// not copied: the result is then a dictionary, which [`Datum::of`] and [`flattened`] read.
pub fn share(values: &ArrayRef, positions: &UInt32Array) -> Result<ArrayRef> {
    if has_lists(values.data_type()) {
        return Ok(Arc::new(UInt32DictionaryArray::try_new(
            positions.clone(),
            Arc::clone(values),
        )?));
    }
    Ok(take(values, positions, None)?)
}

/// The leading rows of the columns, each with values of its own, as far as those copies fit in
/// `most` bytes.
pub fn flattened(columns: &[Datum], rows: usize, most: usize) -> Result<(usize, Vec<ArrayRef>)> {
    let fitting = Datum::leading(columns, rows, most);
    let flat = columns
        .iter()
        .map(|column| column.up_to(fitting, rows).to_array(fitting));
    Ok((fitting, flat.collect::<Result<_>>()?))
}

/// The same lists, without the elements of the rows that were sliced off.
pub(crate) fn trimmed(array: ArrayRef) -> ArrayRef {
    match array.data_type() {
        DataType::List(item) => {
            let list = array.as_list::<i32>();
            let (first, last) = (list.offsets()[0], list.offsets()[list.len()]);
            if (last - first) as usize == list.values().len() && !has_lists(item.data_type()) {
                return array;
            }
            let elements = trimmed(list.values().slice(first as usize, (last - first) as usize));
            let offsets = OffsetBuffer::from_lengths(list.offsets().lengths());
            Arc::new(ListArray::new(
                Arc::clone(item),
                offsets,
                elements,
                list.nulls().cloned(),
            ))
        }
        DataType::Struct(fields) if has_lists(array.data_type()) => {
            let members = array
                .as_struct()
                .columns()
                .iter()
                .cloned()
                .map(trimmed)
                .collect();
            Arc::new(StructArray::new(
                fields.clone(),
                members,
                array.nulls().cloned(),
            ))
        }
        _ => array,
    }
}

impl arrow::array::Datum for Datum {
    fn get(&self) -> (&dyn Array, bool) {
        (self.inner().as_ref(), self.is_scalar())
    }
}

impl Datum {
    pub fn of(column: ArrayRef) -> Self {
        match column.as_dictionary_opt() {
            Some(shared) => Self::Shared(shared.clone()),
            None => Self::Array(column),
        }
    }

    /// Other values in the same shape.
    pub fn with(&self, array: ArrayRef) -> Self {
        match self {
            Self::Array(_) => Self::Array(array),
            Self::Scalar(_) => Self::Scalar(array),
            Self::Shared(shared) => Self::Shared(shared.with_values(array)),
        }
    }

    pub fn inner(&self) -> &ArrayRef {
        match self {
            Self::Array(array) | Self::Scalar(array) => array,
            Self::Shared(shared) => shared.values(),
        }
    }

    /// Each row's position in [`Datum::inner`], if it is shared.
    pub fn positions(&self) -> Option<&UInt32Array> {
        match self {
            Self::Shared(shared) => Some(shared.keys()),
            _ => None,
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Scalar(_))
    }

    /// A row's position in [`Datum::inner`] is `row & mask`, unless it is shared.
    pub fn index_mask(&self) -> usize {
        if self.is_scalar() { 0 } else { usize::MAX }
    }

    pub fn to_array(&self, rows: usize) -> Result<ArrayRef> {
        match self {
            Self::Scalar(value) if rows != 1 => {
                Ok(take(value, &UInt32Array::from(vec![0; rows]), None)?)
            }
            Self::Shared(shared) => Ok(take(shared.values(), shared.keys(), None)?),
            _ => Ok(self.inner().clone()),
        }
    }

    /// A column in which nested values stay shared. See [`share`].
    pub fn to_shared(&self, rows: usize) -> Result<ArrayRef> {
        match self {
            Self::Array(array) => Ok(Arc::clone(array)),
            Self::Scalar(value) => share(value, &vec![0; rows].into()),
            Self::Shared(shared) if has_lists(shared.values().data_type()) => {
                Ok(Arc::new(shared.clone()))
            }
            Self::Shared(_) => self.to_array(rows),
        }
    }

    /// How many leading rows can get their own copies of the nested values that these columns
    /// repeat, within `most` bytes. The first row always can.
    pub(crate) fn leading(columns: &[Self], rows: usize, most: usize) -> usize {
        let (mut constant, mut shared) = (0, Vec::new());
        for column in columns {
            match column {
                Self::Scalar(value) if has_lists(value.data_type()) => {
                    constant += copied_bytes(value, 0..1)
                }
                Self::Shared(each) => shared.push(each),
                _ => {}
            }
        }
        if shared.is_empty() {
            return rows.min((most / constant.max(1)).max(1));
        }
        let mut total = 0;
        let overflows = |&row: &usize| {
            let own = shared.iter().filter_map(|each| {
                each.key(row)
                    .map(|at| copied_bytes(each.values(), at..at + 1))
            });
            total += constant + own.sum::<usize>();
            total > most && row > 0
        };
        (0..rows).find(overflows).unwrap_or(rows)
    }

    pub(crate) fn slice(&self, start: usize, rows: usize) -> Self {
        match self {
            Self::Array(array) => Self::Array(trimmed(array.slice(start, rows))),
            Self::Scalar(_) => self.clone(),
            Self::Shared(shared) => Self::Shared(shared.slice(start, rows)),
        }
    }

    /// The first `wanted` of its `rows`.
    pub(crate) fn up_to(&self, wanted: usize, rows: usize) -> Self {
        if wanted < rows {
            self.slice(0, wanted)
        } else {
            self.clone()
        }
    }

    /// The values at these rows. A scalar stays as it is, and nested values are shared.
    pub fn take(&self, rows: &UInt32Array) -> Result<Datum> {
        match self {
            Self::Array(array) => share(array, rows).map(Self::of),
            Self::Shared(shared) => Ok(Self::of(take(shared, rows, None)?)),
            Self::Scalar(_) => Ok(self.clone()),
        }
    }

    /// `None` when no row is null.
    pub fn nulls(&self, rows: usize) -> Option<NullBuffer> {
        match self {
            Self::Array(array) => array
                .nulls()
                .filter(|nulls| nulls.null_count() > 0)
                .cloned(),
            Self::Shared(shared) => shared
                .logical_nulls()
                .filter(|nulls| nulls.null_count() > 0),
            Self::Scalar(value) => value.is_null(0).then(|| NullBuffer::new_null(rows)),
        }
    }

    /// The rows that are not null.
    pub fn valid(&self, rows: usize) -> BooleanBuffer {
        self.nulls(rows)
            .map_or_else(|| BooleanBuffer::new_set(rows), NullBuffer::into_inner)
    }

    /// The bits of a boolean, which mean nothing where it is null.
    pub fn bits(&self, rows: usize) -> BooleanBuffer {
        let bits = self.inner().as_boolean().values();
        match self {
            Self::Array(_) | Self::Shared(_) => bits.clone(),
            Self::Scalar(_) if bits.value(0) => BooleanBuffer::new_set(rows),
            Self::Scalar(_) => BooleanBuffer::new_unset(rows),
        }
    }

    /// The rows where a boolean is `wanted`, and so not null.
    pub fn rows_where(&self, wanted: bool, rows: usize) -> BooleanBuffer {
        let bits = if wanted {
            self.bits(rows)
        } else {
            !&self.bits(rows)
        };
        match self.nulls(rows) {
            Some(nulls) => &bits & nulls.inner(),
            None => bits,
        }
    }
}
