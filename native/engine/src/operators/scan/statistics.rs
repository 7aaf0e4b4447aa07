//! What a file's statistics say about a column, where they can be trusted.

use std::ops::Range;

use arrow::array::{ArrayRef, AsArray};
use arrow::buffer::Buffer;
use arrow::datatypes::{
    DataType, Decimal128Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type,
};
use parquet::basic::{ColumnOrder, Type as Physical};
use parquet::data_type::AsBytes;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};
use parquet::file::page_index::column_index::{ColumnIndexMetaData, PrimitiveColumnIndex};
use parquet::file::page_index::index_reader::{decode_column_index, decode_offset_index};

use super::conversion::{Conversion, Stored};
use super::schema::Leaf;
use super::storage::File;
use super::{footer, plain};

/// A value, as Spark orders it. NaN is never one.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Bound {
    Integer(i128),
    Float(f64),
    Bytes(Vec<u8>),
}

/// A row group or page of one column. An absent bound is unknown.
pub struct Zone {
    pub rows: Range<usize>,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub may_have_nulls: bool,
    pub may_have_values: bool,
}

pub struct Statistics<'a> {
    pub footer: &'a ParquetMetaData,
    pub group: usize,
    pub rows: usize,
}

impl Statistics<'_> {
    pub fn of_row_group(&self, leaf: &Leaf) -> Option<Vec<Zone>> {
        let statistics = self.chunk(leaf).statistics()?;
        let bounds = statistics.min_bytes_opt().zip(statistics.max_bytes_opt());
        let bounds = bounds.filter(|_| self.is_ordered(leaf, statistics.is_min_max_deprecated()));
        let nulls = statistics.null_count_opt();
        let all_null = nulls == Some(self.rows as u64) && statistics.min_bytes_opt().is_none();
        Some(vec![self.zone(
            leaf,
            0..self.rows,
            bounds,
            nulls != Some(0),
            !all_null,
        )])
    }

    pub fn of_pages(&self, leaf: &Leaf, file: &File) -> Option<Vec<Zone>> {
        let chunk = self.chunk(leaf);
        if !self.is_ordered(leaf, false) {
            return None;
        }
        let index = decode_column_index(
            &file.read(chunk.column_index_range()?).ok()?,
            chunk.column_type(),
        )
        .ok()?;
        let offsets = decode_offset_index(&file.read(chunk.offset_index_range()?).ok()?).ok()?;
        let starts = offsets
            .page_locations()
            .iter()
            .map(|page| page.first_row_index as usize);
        let edges: Vec<_> = starts.chain([self.rows]).collect();
        if edges[0] != 0 || !edges.is_sorted() || edges.len() as u64 != index.num_pages() + 1 {
            return None;
        }
        let zone = |(page, edges): (usize, &[usize])| {
            let (rows, nulls) = (edges[0]..edges[1], index.null_count(page));
            // A writer that keeps no statistics for a column may still mark its pages as null.
            let all_null = index.is_null_page(page) && nulls == Some(rows.len() as i64);
            let may_have_nulls = index.is_null_page(page) || nulls != Some(0);
            self.zone(
                leaf,
                rows,
                page_bounds(&index, page),
                may_have_nulls,
                !all_null,
            )
        };
        Some(edges.windows(2).enumerate().map(zone).collect())
    }

    fn chunk(&self, leaf: &Leaf) -> &ColumnChunkMetaData {
        self.footer.row_group(self.group).column(leaf.chunk)
    }

    /// Whether the writer compared values in their type's order. The deprecated bounds compare
    /// everything as signed, and only parquet-java has always ordered binary decimals correctly.
    fn is_ordered(&self, leaf: &Leaf, deprecated: bool) -> bool {
        let order = self.footer.file_metadata().column_order(leaf.chunk);
        let declared = !deprecated && matches!(order, ColumnOrder::TYPE_DEFINED_ORDER(_));
        match leaf.conversion {
            Conversion::Integer(Stored::Int32 | Stored::Int64, _) => true,
            Conversion::Integer(Stored::Int96, _) => false,
            Conversion::Integer(Stored::BigEndian(_), _) => {
                declared && footer::is_from_parquet_java(self.footer)
            }
            _ => declared,
        }
    }

    fn zone(
        &self,
        leaf: &Leaf,
        rows: Range<usize>,
        bounds: Option<(&[u8], &[u8])>,
        may_have_nulls: bool,
        may_have_values: bool,
    ) -> Zone {
        let physical = self.chunk(leaf).column_type();
        let read = |bytes: &[u8]| {
            let length = (bytes.len() as u32).to_le_bytes();
            let prefix = if physical == Physical::BYTE_ARRAY {
                &length[..]
            } else {
                &[]
            };
            bound(
                &plain::decode(&leaf.conversion, &Buffer::from([prefix, bytes].concat()), 1)
                    .ok()?,
            )
        };
        let bounds = bounds.and_then(|(min, max)| read(min).zip(read(max)));
        let (min, max) = bounds.filter(|(min, max)| min <= max).unzip();
        // Statistics leave out NaN, which Spark holds to be greater than every number.
        let max = max.filter(|_| !matches!(physical, Physical::FLOAT | Physical::DOUBLE));
        Zone {
            rows,
            min,
            max,
            may_have_nulls,
            may_have_values,
        }
    }
}

fn page_bounds(index: &ColumnIndexMetaData, page: usize) -> Option<(&[u8], &[u8])> {
    fn of<T: AsBytes>(index: &PrimitiveColumnIndex<T>, page: usize) -> Option<(&[u8], &[u8])> {
        Some((
            index.min_value(page)?.as_bytes(),
            index.max_value(page)?.as_bytes(),
        ))
    }
    match index {
        ColumnIndexMetaData::BOOLEAN(index) => of(index, page),
        ColumnIndexMetaData::INT32(index) => of(index, page),
        ColumnIndexMetaData::INT64(index) => of(index, page),
        ColumnIndexMetaData::INT96(_) => None,
        ColumnIndexMetaData::FLOAT(index) => of(index, page),
        ColumnIndexMetaData::DOUBLE(index) => of(index, page),
        ColumnIndexMetaData::BYTE_ARRAY(index)
        | ColumnIndexMetaData::FIXED_LEN_BYTE_ARRAY(index) => {
            index.min_value(page).zip(index.max_value(page))
        }
    }
}

/// The array's first value.
pub fn bound(array: &ArrayRef) -> Option<Bound> {
    let float = |value: f64| (!value.is_nan()).then_some(Bound::Float(value));
    Some(Bound::Integer(match array.data_type() {
        _ if array.is_null(0) => return None,
        DataType::Boolean => array.as_boolean().value(0).into(),
        DataType::Int8 => array.as_primitive::<Int8Type>().value(0).into(),
        DataType::Int16 => array.as_primitive::<Int16Type>().value(0).into(),
        DataType::Int32 => array.as_primitive::<Int32Type>().value(0).into(),
        DataType::Int64 => array.as_primitive::<Int64Type>().value(0).into(),
        DataType::Decimal128(..) => array.as_primitive::<Decimal128Type>().value(0),
        DataType::Float32 => return float(array.as_primitive::<Float32Type>().value(0).into()),
        DataType::Float64 => return float(array.as_primitive::<Float64Type>().value(0)),
        DataType::BinaryView => {
            return Some(Bound::Bytes(array.as_binary_view().value(0).to_vec()));
        }
        _ => return None,
    }))
}
