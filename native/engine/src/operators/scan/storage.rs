//! Where a file's bytes come from: the local disk, or the storage that the JVM has opened.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bytes::Bytes;
use halley_kernels::Result;
use halley_kernels::{Error, exec_err, exec_error};

use crate::task::host::Host;

trait Storage: Send + Sync {
    /// Reads ranges that lie inside the file, all at once.
    fn read(&self, ranges: &[Range<u64>]) -> Result<Vec<Bytes>>;

    /// Whether a read waits so long that several had better wait together.
    fn is_distant(&self) -> bool;
}

/// The most that is read before it is asked for.
const PREFETCH_BYTES: u64 = 64 << 20;

/// Most footers fit into a read of this size.
const TAIL: u64 = 32 << 10;

/// From far away, this much takes hardly longer, and usually has the page indexes too.
const DISTANT_TAIL: u64 = 256 << 10;

/// A distant file of up to this size comes in one read.
const SMALL_FILE: u64 = 1 << 20;

pub struct File {
    storage: Box<dyn Storage>,
    pub size: u64,
    /// The smallest read that is worth its fixed cost.
    pub read_ahead: u64,
    bytes_read: AtomicU64,
    /// What has been read ahead, by where it starts.
    prefetched: Mutex<HashMap<u64, Bytes>>,
    /// The last bytes of a distant file.
    tail: OnceLock<Bytes>,
}

impl File {
    pub fn local(path: &Path) -> Result<Self> {
        let file = fs::File::open(path)?;
        let size = file.metadata()?.len();
        let local = Local {
            file,
            size,
            checksums: Checksums::beside(path)?,
        };
        Ok(Self::new(local, size, 8 << 10))
    }

    /// The file that the task's `input` has open.
    pub fn hosted(host: Arc<dyn Host>, input: usize, size: u64, read_ahead: u64) -> Self {
        Self::new(Hosted { host, input }, size, read_ahead)
    }

    /// A distant file of which nothing else can be read yet.
    pub fn of_tail(size: u64, tail: Bytes, read_ahead: u64) -> Self {
        Self {
            tail: tail.into(),
            ..Self::new(Upcoming, size, read_ahead)
        }
    }

    fn new(storage: impl Storage + 'static, size: u64, read_ahead: u64) -> Self {
        Self {
            storage: Box::new(storage),
            size,
            read_ahead,
            bytes_read: 0.into(),
            prefetched: Mutex::default(),
            tail: OnceLock::new(),
        }
    }

    /// Some of the file's last bytes.
    pub fn read_tail(&self) -> Result<Bytes> {
        if !self.storage.is_distant() {
            return self.read(self.size.saturating_sub(TAIL)..self.size);
        }
        let start = match self.size {
            ..=SMALL_FILE => 0,
            size => size - DISTANT_TAIL,
        };
        let tail = self.read(start..self.size)?;
        Ok(self.tail.get_or_init(|| tail).clone())
    }

    fn in_tail(&self, range: &Range<u64>) -> Option<Bytes> {
        let tail = self.tail.get()?;
        let first = self.size - tail.len() as u64;
        (first <= range.start && range.start <= range.end && range.end <= self.size)
            .then(|| tail.slice((range.start - first) as usize..(range.end - first) as usize))
    }

    pub fn read(&self, range: Range<u64>) -> Result<Bytes> {
        if let Some(bytes) = self.in_tail(&range) {
            return Ok(bytes);
        }
        match self.prefetched().remove(&range.start) {
            Some(bytes) if range.start + bytes.len() as u64 == range.end => Ok(bytes),
            _ => Ok(self.read_all(&[range])?.swap_remove(0)),
        }
    }

    /// What the first read of each of these chunks will ask for, if those had better wait together.
    pub fn first_reads(&self, chunks: impl Iterator<Item = Range<u64>>) -> Vec<Range<u64>> {
        if !self.storage.is_distant() {
            return Vec::new();
        }
        let mut ranges: Vec<_> = chunks
            .map(|chunk| chunk.start..chunk.end.min(chunk.start + self.read_ahead))
            .filter(|range| self.in_tail(range).is_none())
            .collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, range| next.start < range.end);
        let mut total = 0;
        ranges.retain(|range| {
            total += range.end - range.start;
            total <= PREFETCH_BYTES && range.end <= self.size
        });
        ranges
    }

    pub fn prefetch(&self, ranges: &[Range<u64>]) -> Result<()> {
        if !ranges.is_empty() {
            let starts = ranges.iter().map(|range| range.start);
            *self.prefetched() = starts.zip(self.read_all(ranges)?).collect();
        }
        Ok(())
    }

    fn prefetched(&self) -> MutexGuard<'_, HashMap<u64, Bytes>> {
        self.prefetched
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn read_all(&self, ranges: &[Range<u64>]) -> Result<Vec<Bytes>> {
        for range in ranges {
            if range.start > range.end || range.end > self.size {
                return exec_err!("the file is shorter than its footer says");
            }
            self.bytes_read
                .fetch_add(range.end - range.start, Ordering::Relaxed);
        }
        self.storage.read(ranges)
    }

    pub fn take_bytes_read(&self) -> u64 {
        self.bytes_read.swap(0, Ordering::Relaxed)
    }
}

struct Hosted {
    host: Arc<dyn Host>,
    input: usize,
}

impl Storage for Hosted {
    fn read(&self, ranges: &[Range<u64>]) -> Result<Vec<Bytes>> {
        let room = |range: &Range<u64>| (range.start, vec![0; (range.end - range.start) as usize]);
        let mut parts: Vec<_> = ranges.iter().map(room).collect();
        self.host.read(self.input, &mut parts)?;
        Ok(parts.into_iter().map(|(_, bytes)| bytes.into()).collect())
    }

    fn is_distant(&self) -> bool {
        true
    }
}

struct Upcoming;

impl Storage for Upcoming {
    fn read(&self, _: &[Range<u64>]) -> Result<Vec<Bytes>> {
        exec_err!("only the file's tail has arrived")
    }

    fn is_distant(&self) -> bool {
        true
    }
}

struct Local {
    file: fs::File,
    size: u64,
    checksums: Option<Checksums>,
}

impl Storage for Local {
    fn read(&self, ranges: &[Range<u64>]) -> Result<Vec<Bytes>> {
        ranges.iter().map(|range| self.checked(range)).collect()
    }

    fn is_distant(&self) -> bool {
        false
    }
}

impl Local {
    fn checked(&self, range: &Range<u64>) -> Result<Bytes> {
        let block = self
            .checksums
            .as_ref()
            .map_or(1, |checksums| checksums.block);
        let start = range.start / block * block;
        let bytes = read_at(
            &self.file,
            start..range.end.next_multiple_of(block).min(self.size),
        )?;
        if let Some(checksums) = &self.checksums {
            checksums.verify(start, &bytes)?;
        }
        Ok(Bytes::from(bytes).slice((range.start - start) as usize..(range.end - start) as usize))
    }
}

/// The `.NAME.crc` file in which Hadoop keeps a CRC-32 for each block of a local file.
struct Checksums {
    file: fs::File,
    block: u64,
}

impl Checksums {
    const HEADER: u64 = 8;

    fn beside(path: &Path) -> Result<Option<Self>> {
        let name = [
            ".".as_ref(),
            path.file_name().unwrap_or_default(),
            ".crc".as_ref(),
        ];
        let file = match fs::File::open(path.with_file_name(OsString::from_iter(name))) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        match read_at(&file, 0..Self::HEADER)?[..] {
            [b'c', b'r', b'c', 0, 0, a, b, c] if [a, b, c] != [0; 3] => Ok(Some(Self {
                file,
                block: u32::from_be_bytes([0, a, b, c]).into(),
            })),
            _ => exec_err!("the file's .crc file has an unknown header"),
        }
    }

    /// Checks bytes that start at the start of a block.
    fn verify(&self, start: u64, bytes: &[u8]) -> Result<()> {
        let blocks = bytes.chunks(self.block as usize);
        let first = Self::HEADER + start / self.block * 4;
        let sums = read_at(&self.file, first..first + 4 * blocks.len() as u64)?;
        let fresh = crc32fast::Hasher::new();
        for (block, &sum) in blocks.zip(sums.as_chunks().0) {
            let mut hasher = fresh.clone();
            hasher.update(block);
            if hasher.finalize() != u32::from_be_bytes(sum) {
                return exec_err!("the file does not match its .crc file");
            }
        }
        Ok(())
    }
}

fn read_at(file: &fs::File, range: Range<u64>) -> Result<Vec<u8>> {
    let mut buffer = vec![0; (range.end - range.start) as usize];
    file.read_exact_at(&mut buffer, range.start)?;
    Ok(buffer)
}

pub fn parquet_error(error: parquet::errors::ParquetError) -> Error {
    exec_error!("{error}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flipped_bit_fails_only_the_reads_that_touch_its_block() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("data");
        let mut data: Vec<u8> = (0..1300).map(|n| (n % 251) as u8).collect();
        let mut sums = b"crc\0\0\0\x02\0".to_vec();
        sums.extend(
            data.chunks(512)
                .flat_map(|block| crc32fast::hash(block).to_be_bytes()),
        );
        fs::write(directory.path().join(".data.crc"), sums).unwrap();
        data[600] ^= 1;
        fs::write(&path, &data).unwrap();

        let file = File::local(&path).unwrap();
        assert_eq!(file.read(3..512).unwrap(), data[3..512]);
        assert_eq!(file.read(1100..1300).unwrap(), data[1100..]);
        assert!(file.read(500..513).is_err());
        assert!(file.read(1100..1301).is_err());
    }
}
