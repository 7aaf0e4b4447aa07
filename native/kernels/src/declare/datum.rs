//! The values of one expression over a batch.

use arrow::array::{Array, ArrayRef, AsArray, UInt32Array};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::take;

use super::Result;

#[derive(Clone, Debug)]
pub enum Datum {
    Array(ArrayRef),
    /// An array of one value, which every row has.
    Scalar(ArrayRef),
}

impl arrow::array::Datum for Datum {
    fn get(&self) -> (&dyn Array, bool) {
        (self.inner().as_ref(), self.is_scalar())
    }
}

impl Datum {
    /// Other values in the same shape.
    pub fn with(&self, array: ArrayRef) -> Self {
        if self.is_scalar() {
            Self::Scalar(array)
        } else {
            Self::Array(array)
        }
    }

    pub fn inner(&self) -> &ArrayRef {
        let (Self::Array(array) | Self::Scalar(array)) = self;
        array
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Scalar(_))
    }

    /// A row's position in [`Datum::inner`] is `row & mask`.
    pub fn index_mask(&self) -> usize {
        if self.is_scalar() { 0 } else { usize::MAX }
    }

    pub fn to_array(&self, rows: usize) -> Result<ArrayRef> {
        match self {
            Self::Scalar(value) if rows != 1 => {
                Ok(take(value, &UInt32Array::from(vec![0; rows]), None)?)
            }
            _ => Ok(self.inner().clone()),
        }
    }

    /// The values at these rows. A scalar stays as it is.
    pub fn take(&self, rows: &UInt32Array) -> Result<Datum> {
        match self {
            Self::Array(array) => Ok(Self::Array(take(array, rows, None)?)),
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
            Self::Array(_) => bits.clone(),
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
