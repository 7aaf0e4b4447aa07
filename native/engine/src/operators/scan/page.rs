//! Decodes the pages of one column chunk.

use std::sync::Arc;

use arrow::array::{ArrayRef, BooleanArray};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use bytes::Bytes;
use halley_kernels::Result;
use halley_kernels::exec_err;
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{Page as RawPage, PageReader};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::properties::ReaderProperties;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;

use super::coded::Coded;
use super::conversion::Conversion;
use super::rle::{self, truncated};
use super::spread::spread;
use super::storage::File;
use super::window::Window;
use super::{footer, plain, storage::parquet_error, transcode};

/// A page is decoded whole, so its header must not be able to ask for any amount of memory.
const MAX_ENTRIES: usize = 1 << 24;

/// A data page. It has an entry for each value, null and empty list.
pub struct Page {
    pub entries: Coded,
    /// Empty when every entry starts a row.
    pub repetitions: Vec<u32>,
    /// Empty when every entry is a value, and in a column that is not nested.
    pub definitions: Vec<u32>,
}

pub struct Pages {
    raw: SerializedPageReader<Window>,
    column: ColumnDescPtr,
    conversion: Conversion,
    dictionary: Option<ArrayRef>,
}

impl Pages {
    pub fn new(
        file: &Arc<File>,
        chunk: &ColumnChunkMetaData,
        conversion: &Conversion,
    ) -> Result<Self> {
        // Spark reads these only with libraries that it does not ship.
        if matches!(
            chunk.compression(),
            Compression::BROTLI(_) | Compression::LZO
        ) {
            return exec_err!(
                "column {} is compressed with Brotli or LZO",
                chunk.column_path()
            );
        }
        let range = footer::chunk_range(chunk)?;
        let chunk = chunk
            .clone()
            .into_builder()
            .set_dictionary_page_offset(None);
        let chunk = chunk
            .set_data_page_offset(range.start as i64)
            .build()
            .map_err(parquet_error)?;
        let window = Arc::new(Window::new(Arc::clone(file), range.end));
        // Spark knows only Hadoop's framing of LZ4.
        let properties = ReaderProperties::builder()
            .set_backward_compatible_lz4(false)
            .build();
        let raw =
            SerializedPageReader::new_with_properties(window, &chunk, 0, None, properties.into());
        Ok(Self {
            raw: raw.map_err(parquet_error)?,
            column: chunk.column_descr_ptr(),
            conversion: conversion.clone(),
            dictionary: None,
        })
    }

    pub fn is_repeated(&self) -> bool {
        self.column.max_rep_level() > 0
    }

    /// Passes over the data pages that end within `limit` entries, and returns their entries.
    pub fn skip(&mut self, limit: usize) -> Result<usize> {
        let mut skipped = 0;
        while skipped < limit
            && let Some(next) = self.raw.peek_next_page().map_err(parquet_error)?
        {
            match next.num_levels {
                _ if next.is_dict => drop(self.load()?),
                Some(entries) if entries <= limit - skipped => {
                    self.raw.skip_next_page().map_err(parquet_error)?;
                    skipped += entries;
                }
                _ => break,
            }
        }
        Ok(skipped)
    }

    pub fn next(&mut self) -> Result<Option<Page>> {
        while self.raw.peek_next_page().map_err(parquet_error)?.is_some() {
            if let Some(page) = self.load()? {
                return Ok(Some(page));
            }
        }
        Ok(None)
    }

    /// Reads one page, and returns it if it has entries.
    fn load(&mut self) -> Result<Option<Page>> {
        let page = self
            .raw
            .get_next_page()
            .map_err(parquet_error)?
            .ok_or_else(truncated)?;
        let (count, encoding) = (page.num_values() as usize, page.encoding());
        if count > MAX_ENTRIES {
            return exec_err!("a page of column {} has {count} values", self.column.path());
        }
        let mut data = page.buffer().clone();
        let (max_repetition, max_definition) =
            (self.column.max_rep_level(), self.column.max_def_level());
        let (repetitions, definitions) = match page {
            RawPage::DictionaryPage { .. } => {
                if self.dictionary.is_some()
                    || !matches!(encoding, Encoding::PLAIN | Encoding::PLAIN_DICTIONARY)
                {
                    return exec_err!("column {} has an unusual dictionary", self.column.path());
                }
                self.dictionary = Some(plain::decode(&self.conversion, &data.into(), count)?);
                return Ok(None);
            }
            _ if count == 0 => return Ok(None),
            RawPage::DataPage {
                rep_level_encoding,
                def_level_encoding,
                ..
            } => (
                sized_levels(&mut data, max_repetition, rep_level_encoding)?,
                sized_levels(&mut data, max_definition, def_level_encoding)?,
            ),
            RawPage::DataPageV2 {
                rep_levels_byte_len,
                def_levels_byte_len,
                ..
            } => (
                split(&mut data, rep_levels_byte_len)?,
                split(&mut data, def_levels_byte_len)?,
            ),
        };
        let repetitions = levels(&repetitions, max_repetition, 0, count)?;
        let is_top_level = self.column.path().parts().len() == 1 && max_repetition == 0;
        let (definitions, present) = if is_top_level && max_definition == 1 {
            (Vec::new(), rle::decode_bits(&definitions, count)?)
        } else {
            let levels = levels(&definitions, max_definition, max_definition, count)?;
            let is_present = |entry: usize| levels[entry] == max_definition as u32;
            let present = BooleanBuffer::collect_bool(levels.len(), is_present);
            (levels, present)
        };
        let nulls = NullBuffer::new(present);
        let entries = self.entries(
            encoding,
            data,
            count,
            (nulls.null_count() > 0).then_some(nulls),
        )?;
        Ok(Some(Page {
            entries,
            repetitions,
            definitions,
        }))
    }

    fn entries(
        &self,
        encoding: Encoding,
        mut data: Bytes,
        count: usize,
        nulls: Option<NullBuffer>,
    ) -> Result<Coded> {
        let count = count - nulls.as_ref().map_or(0, NullBuffer::null_count);
        let values = match (encoding, &self.conversion) {
            (Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY, _) => {
                return self.keyed_entries(&data, count, nulls);
            }
            (Encoding::PLAIN, conversion) => plain::decode(conversion, &data.into(), count)?,
            (Encoding::RLE, Conversion::Boolean) => {
                let bits = rle::decode_bits(&split_sized(&mut data)?, count)?;
                Arc::new(BooleanArray::new(bits, None))
            }
            (_, conversion) => plain::decode(
                conversion,
                &transcode::to_plain(&self.column, encoding, data, count)?,
                count,
            )?,
        };
        Ok(match nulls {
            Some(nulls) => Coded::spread(values, spread((0..count as u32).collect(), nulls)),
            None => Coded::plain(values),
        })
    }

    fn keyed_entries(&self, data: &[u8], count: usize, nulls: Option<NullBuffer>) -> Result<Coded> {
        let Some(dictionary) = &self.dictionary else {
            return exec_err!("column {} has no dictionary", self.column.path());
        };
        let keys = match data.split_first() {
            Some((&width, runs)) => rle::decode(runs, width.into(), count)?,
            None if count == 0 => Vec::new(),
            None => return Err(truncated()),
        };
        if count > 0 && greatest(&keys) as usize >= dictionary.len() {
            return exec_err!(
                "column {} has a key outside its dictionary",
                self.column.path()
            );
        }
        let keys = match nulls {
            Some(nulls) => spread(keys, nulls),
            None => keys.into(),
        };
        Ok(Coded::dictionary(Arc::clone(dictionary), keys))
    }
}

/// The levels, or none when all of them are `usual`.
fn levels(data: &[u8], max: i16, usual: i16, count: usize) -> Result<Vec<u32>> {
    if max == 0 || rle::is_one_run(data, usual as u32, count) {
        return Ok(Vec::new());
    }
    let levels = rle::decode(data, max.ilog2() as usize + 1, count)?;
    if greatest(&levels) > max as u32 {
        return exec_err!("a page is nested more deeply than its column");
    }
    Ok(levels)
}

fn greatest(values: &[u32]) -> u32 {
    values
        .iter()
        .fold(0, |greatest, &value| greatest.max(value))
}

fn sized_levels(data: &mut Bytes, max: i16, encoding: Encoding) -> Result<Bytes> {
    match encoding {
        _ if max == 0 => Ok(Bytes::new()),
        Encoding::RLE => split_sized(data),
        _ => exec_err!("a page has levels in the encoding {encoding}"),
    }
}

/// Takes a length from the front of the data, and then that many bytes.
fn split_sized(data: &mut Bytes) -> Result<Bytes> {
    let length = bytes::Buf::try_get_u32_le(data).map_err(|_| truncated())?;
    split(data, length)
}

fn split(data: &mut Bytes, length: u32) -> Result<Bytes> {
    if data.len() < length as usize {
        Err(truncated())
    } else {
        Ok(data.split_to(length as usize))
    }
}
