//! Reads a file's footer, and answers what Spark asks of it.

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use halley_kernels::Result;
use halley_kernels::exec_err;
use halley_wire as wire;
use hashbrown::HashMap;
use parquet::basic::LogicalType;
use parquet::file::metadata::{
    ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData,
};
use parquet::schema::types::Type;

use super::conversion::Dialect;
use super::storage::File;
use super::storage::parquet_error;

const CACHE_BYTES: usize = 16 << 20;

/// Parsed footers. The key is the footer's own bytes, since a file can change and keep its name,
/// size and time.
#[derive(Default)]
struct Cache {
    footers: HashMap<Box<[u8]>, Arc<ParquetMetaData>>,
    bytes: usize,
}

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

pub fn read(file: &File) -> Result<Arc<ParquetMetaData>> {
    let tail = file.read_tail()?;
    let [ref body @ .., a, b, c, d, b'P', b'A', b'R', b'1'] = tail[..] else {
        return exec_err!("the file is encrypted, cut short, or not Parquet");
    };
    let length = u32::from_le_bytes([a, b, c, d]);
    match (
        body.len().checked_sub(length as usize),
        (file.size - 8).checked_sub(length.into()),
    ) {
        (Some(start), _) => parse(&body[start..]),
        (None, Some(start)) => parse(&file.read(start..file.size - 8)?),
        (None, None) => exec_err!("the file is shorter than its footer"),
    }
}

fn parse(bytes: &[u8]) -> Result<Arc<ParquetMetaData>> {
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(footer) = cache().footers.get(bytes) {
        return Ok(Arc::clone(footer));
    }
    let footer = Arc::new(ParquetMetaDataReader::decode_metadata(bytes).map_err(parquet_error)?);
    if has_unknown_type(footer.file_metadata().schema()) {
        return exec_err!("a field has a logical type that Spark does not know");
    }
    let size = bytes.len() + footer.memory_size();
    if size <= CACHE_BYTES {
        let mut cache = cache();
        if cache.bytes + size > CACHE_BYTES {
            *cache = Cache::default();
        }
        cache.bytes += size;
        cache.footers.insert(bytes.into(), Arc::clone(&footer));
    }
    Ok(footer)
}

/// Spark fails on such a file, even when the query does not read the field.
fn has_unknown_type(field: &Type) -> bool {
    matches!(
        field.get_basic_info().logical_type_ref(),
        Some(LogicalType::_Unknown { .. } | LogicalType::File)
    ) || (field.is_group()
        && field
            .get_fields()
            .iter()
            .any(|member| has_unknown_type(member)))
}

pub fn is_from_parquet_java(footer: &ParquetMetaData) -> bool {
    footer
        .file_metadata()
        .created_by()
        .is_some_and(|writer| writer.starts_with("parquet-mr"))
}

pub fn dialect(footer: &ParquetMetaData, options: &wire::ScanOptions) -> Dialect {
    let entries = || {
        footer
            .file_metadata()
            .key_value_metadata()
            .into_iter()
            .flatten()
    };
    let lookup = |key: &str| entries().rfind(|entry| entry.key == key)?.value.as_deref();
    // Spark compares its versions as text.
    let gregorian = |since: &str, legacy_key: &str, assumed: bool| {
        lookup("org.apache.spark.version").map_or(assumed, |version| {
            version >= since && lookup(legacy_key).is_none()
        })
    };
    Dialect {
        widens: options.vectorized,
        gregorian: gregorian(
            "3.0.0",
            "org.apache.spark.legacyDateTime",
            options.assume_gregorian,
        ),
        gregorian_int96: gregorian(
            "3.1.0",
            "org.apache.spark.legacyINT96",
            options.assume_gregorian_int96,
        ),
        shifts_int96: options.convert_int96_zone && !is_from_parquet_java(footer),
    }
}

/// The byte that decides which split reads a row group. Spark's reader must agree on it, since it
/// may read another split of the same file.
pub fn middle(group: &RowGroupMetaData) -> i64 {
    let start = group.columns().first().map_or(0, |chunk| {
        chunk
            .data_page_offset()
            .min(chunk.dictionary_page_offset().unwrap_or(i64::MAX))
    });
    start + group.compressed_size() / 2
}

/// Some writers give a dictionary's offset as 0 when there is none.
pub fn chunk_range(chunk: &ColumnChunkMetaData) -> Result<Range<u64>> {
    let data = chunk.data_page_offset();
    let start = chunk
        .dictionary_page_offset()
        .filter(|&offset| offset > 0 && offset < data)
        .unwrap_or(data);
    match (u64::try_from(start), u64::try_from(chunk.compressed_size())) {
        (Ok(start), Ok(length)) if chunk.file_path().is_none() => Ok(start..start + length),
        _ => exec_err!("column {} lies outside the file", chunk.column_path()),
    }
}
