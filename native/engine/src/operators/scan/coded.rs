//! A column whose values have not been copied out of their dictionary or page yet.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, BinaryViewArray, PrimitiveArray, UInt32Array,
    downcast_primitive_array,
};
use arrow::buffer::{BooleanBuffer, NullBuffer, ScalarBuffer};
use arrow::compute::{concat, take};
use arrow::datatypes::{ArrowNativeType, ArrowPrimitiveType, DataType};
use halley_kernels::Result;

#[derive(Clone)]
pub struct Coded {
    values: ArrayRef,
    /// Each row's position in `values`. That of a null row is past their end. Without keys, the
    /// values are the rows.
    keys: Option<UInt32Array>,
    /// Whether many batches share `values`.
    shared: bool,
}

impl Coded {
    pub fn plain(values: ArrayRef) -> Self {
        Self {
            values,
            keys: None,
            shared: false,
        }
    }

    /// Values that fill the rows which are not null, in order.
    pub fn spread(values: ArrayRef, keys: UInt32Array) -> Self {
        Self {
            values,
            keys: Some(keys),
            shared: false,
        }
    }

    pub fn dictionary(values: ArrayRef, keys: UInt32Array) -> Self {
        Self {
            values,
            keys: Some(keys),
            shared: true,
        }
    }

    pub fn constant(value: &ArrayRef, rows: usize) -> Self {
        Self::dictionary(Arc::clone(value), vec![0; rows].into())
    }

    pub fn as_dictionary(&self) -> Option<(&ArrayRef, &UInt32Array)> {
        self.keys
            .as_ref()
            .filter(|_| self.shared)
            .map(|keys| (&self.values, keys))
    }

    pub fn len(&self) -> usize {
        self.keys.as_ref().map_or(self.values.len(), Array::len)
    }

    pub fn slice(&self, offset: usize, rows: usize) -> Self {
        match &self.keys {
            Some(keys) => Self {
                keys: Some(keys.slice(offset, rows)),
                ..self.clone()
            },
            None => Self::plain(self.values.slice(offset, rows)),
        }
    }

    /// Joins at least one piece.
    pub fn concat(pieces: &[Self]) -> Result<Self> {
        if let [only] = pieces {
            return Ok(only.clone());
        }
        let values = &pieces[0].values;
        let keys = pieces.iter().map(|piece| {
            let (dictionary, keys) = piece.as_dictionary()?;
            Arc::ptr_eq(dictionary, values).then_some(keys as &dyn Array)
        });
        if let Some(keys) = keys.collect::<Option<Vec<_>>>() {
            return Ok(Self::dictionary(
                Arc::clone(values),
                concat(&keys)?.as_primitive().clone(),
            ));
        }
        let arrays = pieces
            .iter()
            .map(|piece| piece.gather(None))
            .collect::<Result<Vec<_>>>()?;
        Ok(Self::plain(concat(
            &arrays.iter().map(AsRef::as_ref).collect::<Vec<_>>(),
        )?))
    }

    /// The values of the given rows, or of all.
    pub fn gather(&self, rows: Option<&[u32]>) -> Result<ArrayRef> {
        let (keys, rows) = match (&self.keys, rows) {
            (None, None) => return Ok(Arc::clone(&self.values)),
            (None, Some(rows)) => (
                Keys {
                    keys: rows,
                    nulls: None,
                },
                None,
            ),
            (Some(keys), rows) => (
                Keys {
                    keys: keys.values(),
                    nulls: keys.nulls(),
                },
                rows,
            ),
        };
        let values = self.values.as_ref();
        if values.is_empty() || values.null_count() > 0 {
            return keys.take(values, rows);
        }
        Ok(downcast_primitive_array!(
            values => keys.gather_primitives(values, rows),
            DataType::BinaryView => keys.gather_views(values.as_binary_view(), rows),
            _ => keys.take(values, rows)?,
        ))
    }
}

struct Keys<'a> {
    keys: &'a [u32],
    nulls: Option<&'a NullBuffer>,
}

impl Keys<'_> {
    fn take(&self, values: &dyn Array, rows: Option<&[u32]>) -> Result<ArrayRef> {
        let keys = rows.map_or_else(
            || self.keys.to_vec(),
            |rows| pick(self.keys, rows).collect(),
        );
        Ok(take(
            values,
            &UInt32Array::new(keys.into(), self.nulls(rows)),
            None,
        )?)
    }

    fn gather_primitives<T: ArrowPrimitiveType>(
        &self,
        values: &PrimitiveArray<T>,
        rows: Option<&[u32]>,
    ) -> ArrayRef {
        Arc::new(PrimitiveArray::<T>::new(
            self.gather(values.values(), rows),
            self.nulls(rows),
        ))
    }

    fn gather_views(&self, values: &BinaryViewArray, rows: Option<&[u32]>) -> ArrayRef {
        let views = self.gather(values.views(), rows);
        let buffers = values.data_buffers().clone();
        // SAFETY: every view is a copy of one in `values`, which has the same buffers.
        Arc::new(unsafe { BinaryViewArray::new_unchecked(views, buffers, self.nulls(rows)) })
    }

    fn gather<T: ArrowNativeType>(&self, values: &[T], rows: Option<&[u32]>) -> ScalarBuffer<T> {
        let Some(last) = values.len().checked_sub(1) else {
            return Vec::new().into();
        };
        // Clamping stands in for a bounds check, and covers the keys of null rows.
        let value = move |key: u32| values[(key as usize).min(last)];
        match rows {
            None => self.keys.iter().copied().map(value).collect::<Vec<_>>(),
            Some(rows) => pick(self.keys, rows).map(value).collect(),
        }
        .into()
    }

    fn nulls(&self, rows: Option<&[u32]>) -> Option<NullBuffer> {
        let nulls = self.nulls.filter(|nulls| nulls.null_count() > 0)?;
        Some(rows.map_or_else(
            || nulls.clone(),
            |rows| {
                BooleanBuffer::collect_bool(rows.len(), |i| nulls.is_valid(rows[i] as usize)).into()
            },
        ))
    }
}

fn pick<'a>(keys: &'a [u32], rows: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
    rows.iter().map(move |&row| keys[row as usize])
}
