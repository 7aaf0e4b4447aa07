//! Rewrites the delta encodings as PLAIN, with the `parquet` crate's decoders.

use std::sync::Arc;

use arrow::buffer::Buffer;
use bytes::Bytes;
use halley_kernels::Result;
use halley_kernels::exec_err;
use parquet::basic::{Encoding, Type as Physical};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{
    AsBytes, ByteArrayType, DataType, FixedLenByteArrayType, Int32Type, Int64Type,
};
use parquet::errors::Result as ParquetResult;
use parquet::schema::types::ColumnDescriptor;

use super::rle::truncated;
use super::storage::parquet_error;

pub fn to_plain(
    column: &ColumnDescriptor,
    encoding: Encoding,
    data: Bytes,
    count: usize,
) -> Result<Buffer> {
    let page = Page::DataPage {
        buf: data,
        num_values: count as u32,
        encoding,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    match (encoding, column.physical_type()) {
        (Encoding::DELTA_BINARY_PACKED, Physical::INT32) => rewrite::<Int32Type>(column, page),
        (Encoding::DELTA_BINARY_PACKED, Physical::INT64) => rewrite::<Int64Type>(column, page),
        (Encoding::DELTA_BYTE_ARRAY | Encoding::DELTA_LENGTH_BYTE_ARRAY, Physical::BYTE_ARRAY) => {
            rewrite::<ByteArrayType>(column, page)
        }
        (Encoding::DELTA_BYTE_ARRAY, Physical::FIXED_LEN_BYTE_ARRAY) => {
            rewrite::<FixedLenByteArrayType>(column, page)
        }
        _ => exec_err!("column {} has the encoding {encoding}", column.path()),
    }
}

fn rewrite<T: DataType>(column: &ColumnDescriptor, page: Page) -> Result<Buffer> {
    let count = page.num_values() as usize;
    let mut values = Vec::new();
    if count > 0 {
        let without_levels =
            ColumnDescriptor::new(column.self_type_ptr(), 0, 0, column.path().clone());
        ColumnReaderImpl::<T>::new(Arc::new(without_levels), Box::new(OnePage(Some(page))))
            .read_records(count, None, None, &mut values)
            .map_err(parquet_error)?;
    }
    let mut plain = Vec::new();
    for bytes in values.iter().map(AsBytes::as_bytes) {
        match T::get_physical_type() {
            Physical::BYTE_ARRAY => plain.extend((bytes.len() as u32).to_le_bytes()),
            Physical::FIXED_LEN_BYTE_ARRAY if bytes.len() != column.type_length() as usize => {
                return Err(truncated());
            }
            _ => {}
        }
        plain.extend_from_slice(bytes);
    }
    if plain.len() > i32::MAX as usize {
        return exec_err!("a page of column {} holds more than 2 GiB", column.path());
    }
    Ok(plain.into())
}

struct OnePage(Option<Page>);

impl Iterator for OnePage {
    type Item = ParquetResult<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.take().map(Ok)
    }
}

impl PageReader for OnePage {
    fn get_next_page(&mut self) -> ParquetResult<Option<Page>> {
        Ok(self.0.take())
    }

    fn peek_next_page(&mut self) -> ParquetResult<Option<PageMetadata>> {
        let rows = self.0.as_ref().map(|page| page.num_values() as usize);
        Ok(rows.map(|_| PageMetadata {
            num_rows: rows,
            num_levels: rows,
            is_dict: false,
        }))
    }

    fn skip_next_page(&mut self) -> ParquetResult<()> {
        self.0 = None;
        Ok(())
    }
}
