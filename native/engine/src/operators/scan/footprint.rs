//! What reading a row group costs in memory, as far as the footer tells.

use parquet::file::metadata::ColumnChunkMetaData;

/// Where writers end a page, unless they are told otherwise.
const PAGE_BYTES: usize = 1 << 20;
const PAGE_ROWS: usize = 20_000;

/// The decoded size of an entry of a nested column, with its levels.
pub const ENTRY_BYTES: usize = 32;

#[derive(Default)]
pub struct Footprint {
    /// The average size of a decoded row.
    pub row_bytes: usize,
    /// One page and one read of each chunk, and its dictionary.
    pub held_bytes: usize,
}

impl Footprint {
    pub fn add(&mut self, chunk: &ColumnChunkMetaData, rows: usize, read_ahead: u64) {
        let count = |number: i64| usize::try_from(number).unwrap_or(0).min(1 << 40);
        let rows = rows.max(1);
        let decoded =
            count(chunk.uncompressed_size()).max(count(chunk.num_values()) * size_of::<u64>());
        let dictionary = chunk.dictionary_page_offset().map_or(0, |start| {
            count(chunk.data_page_offset().saturating_sub(start))
        });
        self.row_bytes += decoded / rows;
        self.held_bytes += PAGE_BYTES.min(decoded / rows * rows.min(PAGE_ROWS))
            + count(chunk.compressed_size()).min(read_ahead as usize)
            + dictionary.min(PAGE_BYTES);
    }
}
