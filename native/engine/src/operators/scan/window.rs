//! Serves a column chunk to the page reader a little at a time, so that a page is still in the
//! processor's cache when it is decoded, and a skipped page is not read.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::{Buf, Bytes};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use super::storage::File;

/// Read along with a page, to catch the next one's header.
const HEADER_ROOM: u64 = 256;

#[derive(Clone)]
pub struct Window {
    file: Arc<File>,
    /// The end of the column chunk.
    end: u64,
    /// The last read, and where it starts.
    held: Arc<Mutex<(u64, Bytes)>>,
}

impl Window {
    pub fn new(file: Arc<File>, end: u64) -> Self {
        Self {
            file,
            end,
            held: Arc::default(),
        }
    }

    fn held(&self) -> MutexGuard<'_, (u64, Bytes)> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// At least `length` bytes.
    fn at(&self, start: u64, length: u64) -> Result<Bytes> {
        if start + length > self.end {
            return Err(ParquetError::EOF("a page ends after its column".into()));
        }
        let mut held = self.held();
        if start < held.0 || start + length > held.0 + held.1.len() as u64 {
            let end = self
                .end
                .min(start + self.file.read_ahead.max(length + HEADER_ROOM));
            *held = (
                start,
                self.file
                    .read(start..end)
                    .map_err(|error| ParquetError::External(error.into()))?,
            );
        }
        Ok(held.1.slice((start - held.0) as usize..))
    }
}

impl Length for Window {
    fn len(&self) -> u64 {
        self.end
    }
}

impl ChunkReader for Window {
    type T = Cursor;

    fn get_read(&self, start: u64) -> Result<Cursor> {
        Ok(Cursor {
            window: self.clone(),
            rest: Bytes::new(),
            end: start,
        })
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        let mut page = self.at(start, length as u64)?;
        let rest = page.split_off(length);
        if length as u64 >= self.file.read_ahead {
            // A copy, so that the page's compressed bytes are freed once it is decoded.
            *self.held() = (start + length as u64, Bytes::copy_from_slice(&rest));
        }
        Ok(page)
    }
}

/// Reads a page header, whose length is not known in advance.
pub struct Cursor {
    window: Window,
    rest: Bytes,
    /// The position after `rest`.
    end: u64,
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.is_empty() {
            self.rest = self.window.at(self.end, 1)?;
            self.end += self.rest.len() as u64;
        }
        let length = buffer.len().min(self.rest.len());
        self.rest.copy_to_slice(&mut buffer[..length]);
        Ok(length)
    }
}
