//! Encodes batches as one Parquet file. The JVM takes the bytes, and writes them and the footer.

mod dictionary;
mod shape;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;

use arrow::array::{ArrayRef, StructArray};
use arrow::datatypes::{Field, Schema, SchemaRef};
use arrow::ffi::FFI_ArrowArray;
use halley_kernels::{Error, Result, SqlType, exec_error, plan_error, schema_of};
use halley_wire::file_encoding::Codec;
use halley_wire::{FileEncoding, FileEnd};
use parquet::arrow::arrow_writer::{ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves};
use parquet::basic::{Compression, GzipLevel, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::metadata::ParquetMetaDataReader;
use parquet::file::properties::{WriterProperties, WriterPropertiesBuilder};
use parquet::file::writer::SerializedFileWriter;
use prost::Message;

use crate::boundary;

/// The footer's length and the magic number, which end a file.
const TRAILER: usize = 8;

/// How often a page is measured. The usual limit of 20,000 rows is a multiple.
const ROWS_PER_CHECK: usize = 1000;

pub struct FileEncoder {
    input: SchemaRef,
    properties: WriterPropertiesBuilder,
    dictionary_bytes: usize,
    file: SerializedFileWriter<Pieces>,
    /// One for each leaf, or none between row groups.
    writers: Vec<ArrowColumnWriter>,
}

impl FileEncoder {
    /// Starts the file that an encoded `FileEncoding` describes.
    pub fn start(encoding: &[u8]) -> Result<Self> {
        let encoding = FileEncoding::decode(encoding)
            .map_err(|error| plan_error!("the file's encoding is damaged: {error}"))?;
        let types = encoding.columns.iter().map(SqlType::from_wire);
        let schema = ParquetMetaDataReader::decode_schema(&encoding.footer).map_err(failure)?;
        let page_rows = encoding.page_rows.max(1) as usize;
        let properties = WriterProperties::builder()
            .set_compression(compression(&encoding).map_err(failure)?)
            .set_data_page_size_limit(encoding.page_bytes as usize)
            .set_data_page_row_count_limit(page_rows)
            .set_write_batch_size(page_rows.min(ROWS_PER_CHECK))
            .set_dictionary_page_size_limit(encoding.dictionary_bytes.max(1) as usize)
            .set_statistics_truncate_length(None);
        let file = SerializedFileWriter::new(
            Pieces::default(),
            schema.root_schema_ptr(),
            properties.clone().build().into(),
        );
        Ok(Self {
            input: schema_of(&types.collect::<Result<Vec<_>>>()?),
            properties,
            dictionary_bytes: encoding.dictionary_bytes as usize,
            file: file.map_err(failure)?,
            writers: Vec::new(),
        })
    }

    /// Adds some rows of the JVM's to the open row group, or starts one with them. The column writers
    /// copy what they keep.
    pub fn encode(&mut self, batch: FFI_ArrowArray, start: usize, rows: usize) -> Result<()> {
        let batch = StructArray::from(boundary::borrow(batch, &self.input)?).slice(start, rows);
        let stored = self.file.schema_descr().root_schema().get_fields();
        let columns = (batch.columns().iter().zip(stored))
            .map(|(column, stored)| shape::column(column, stored))
            .collect::<Result<Vec<_>>>()?;
        if self.writers.is_empty() {
            self.writers = self.writers_for(&columns).map_err(failure)?;
        }
        let mut writers = self.writers.iter_mut();
        for (field, column) in &columns {
            let leaves = compute_leaves(field, column).map_err(failure)?;
            for (leaf, writer) in leaves.iter().zip(&mut writers) {
                writer.write(leaf).map_err(failure)?;
            }
        }
        Ok(())
    }

    /// The memory of the open row group.
    pub fn held_bytes(&self) -> usize {
        self.writers.iter().map(|each| each.memory_size()).sum()
    }

    /// About how much the open row group will add to the file.
    pub fn encoded_bytes(&self) -> usize {
        let writers = self.writers.iter();
        writers.map(|each| each.get_estimated_total_bytes()).sum()
    }

    pub fn end_row_group(&mut self) -> Result<()> {
        if self.writers.is_empty() {
            return Ok(());
        }
        let mut group = self.file.next_row_group().map_err(failure)?;
        for writer in self.writers.drain(..) {
            let chunk = writer.close().map_err(failure)?;
            chunk.append_to_row_group(&mut group).map_err(failure)?;
        }
        group.close().map_err(failure)?;
        Ok(self.file.flush()?)
    }

    /// Ends the file, and returns an encoded `FileEnd`.
    pub fn finish(&mut self) -> Result<Vec<u8>> {
        self.end_row_group()?;
        let earlier = self.file.inner().0.len();
        let metadata = self.file.finish().map_err(failure)?;
        let pieces = &mut self.file.inner_mut().0;
        let mut indexes: Vec<u8> = pieces.drain(earlier..).flatten().collect();
        let trailer = indexes.split_off(indexes.len() - TRAILER);
        let length = u32::from_le_bytes([trailer[0], trailer[1], trailer[2], trailer[3]]);
        let footer = indexes.split_off(indexes.len() - length as usize);
        pieces.push_back(indexes);
        let chunks = metadata.row_groups().iter().flat_map(|each| each.columns());
        let nans = chunks.map(|chunk| chunk.statistics()?.nan_count_opt());
        let nans = nans.map(Option::unwrap_or_default).collect();
        Ok(FileEnd { footer, nans }.encode_to_vec())
    }

    /// The file's next bytes, as far as they are final.
    pub fn take(&mut self) -> Option<Vec<u8>> {
        self.file.inner_mut().0.pop_front()
    }

    /// The first batch of a row group decides which of its columns get a dictionary.
    fn writers_for(
        &self,
        columns: &[(Field, ArrayRef)],
    ) -> parquet::errors::Result<Vec<ArrowColumnWriter>> {
        let schema = self.file.schema_descr();
        let leaves = columns.iter().flat_map(|(_, column)| shape::leaves(column));
        let mut properties = self.properties.clone();
        for (leaf, stored) in leaves.zip(schema.columns()) {
            let pays = self.dictionary_bytes > 0 && dictionary::pays(&leaf);
            properties = properties.set_column_dictionary_enabled(stored.path().clone(), pays);
        }
        // The factory takes its properties from a file, and the real one has others.
        let model = SerializedFileWriter::new(
            io::sink(),
            schema.root_schema_ptr(),
            properties.build().into(),
        )?;
        let fields: Vec<_> = columns.iter().map(|(field, _)| field.clone()).collect();
        ArrowRowGroupWriterFactory::try_new(&model, Arc::new(Schema::new(fields)))?
            .create_column_writers(self.file.flushed_row_groups().len())
    }
}

fn compression(encoding: &FileEncoding) -> parquet::errors::Result<Compression> {
    Ok(match encoding.codec() {
        Codec::Uncompressed => Compression::UNCOMPRESSED,
        Codec::Snappy => Compression::SNAPPY,
        Codec::Gzip => Compression::GZIP(GzipLevel::try_new(encoding.level.cast_unsigned())?),
        Codec::Zstd => Compression::ZSTD(ZstdLevel::try_new(encoding.level)?),
        Codec::Lz4Raw => Compression::LZ4_RAW,
    })
}

fn failure(error: ParquetError) -> Error {
    exec_error!("Halley could not encode a Parquet file: {error}")
}

/// Bytes that wait for the JVM. Each is freed as it is taken, so a row group is never held twice.
#[derive(Default)]
struct Pieces(VecDeque<Vec<u8>>);

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push_back(bytes.to_vec());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
