//! Values of any type as byte strings, which compare as Spark compares the values.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, BinaryViewArray, new_null_array};
use arrow::datatypes::DataType;
use arrow::row::{RowConverter, Rows, SortField};

use crate::Result;

/// Loses nothing. So -0.0 and the NaNs compare wrongly, unless they are normalised first.
pub struct Codec {
    /// Absent for strings, which are their own bytes. The row is that of a null.
    rows: Option<(RowConverter, Vec<u8>)>,
}

pub enum Encoded {
    Strings(BinaryViewArray),
    Rows(Rows),
}

impl Encoded {
    /// The bytes of a null row mean nothing.
    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        match self {
            Self::Strings(strings) => strings.value(row),
            Self::Rows(rows) => rows.row(row).data(),
        }
    }
}

impl Codec {
    pub fn new(data_type: &DataType) -> Result<Self> {
        if data_type == &DataType::BinaryView {
            return Ok(Self { rows: None });
        }
        let converter = RowConverter::new(vec![SortField::new(data_type.clone())])?;
        let null = converter
            .convert_columns(&[new_null_array(data_type, 1)])?
            .row(0)
            .data()
            .to_vec();
        Ok(Self {
            rows: Some((converter, null)),
        })
    }

    pub fn encode(&self, array: &ArrayRef) -> Result<Encoded> {
        Ok(match &self.rows {
            None => Encoded::Strings(array.as_binary_view().clone()),
            Some((converter, _)) => {
                Encoded::Rows(converter.convert_columns(std::slice::from_ref(array))?)
            }
        })
    }

    pub fn decode<'a>(&self, values: impl Iterator<Item = Option<&'a [u8]>>) -> Result<ArrayRef> {
        let Some((converter, null)) = &self.rows else {
            return Ok(Arc::new(values.collect::<BinaryViewArray>()));
        };
        let parser = converter.parser();
        Ok(converter
            .convert_rows(values.map(|bytes| parser.parse(bytes.unwrap_or(null))))?
            .swap_remove(0))
    }
}

pub(super) fn has_floats(data_type: &DataType) -> bool {
    match data_type {
        DataType::List(item) => has_floats(item.data_type()),
        DataType::Struct(fields) => fields.iter().any(|field| has_floats(field.data_type())),
        other => other.is_floating(),
    }
}
