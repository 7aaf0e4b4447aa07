//! Where a file's bytes come from: the local disk, or Hadoop's `FileSystem` in the JVM.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytes::Bytes;
use datafusion_common::exec_err;
use halley_kernels::Result;

use crate::host::Host;

trait Storage: Send + Sync {
    /// Reads a range that lies inside the file.
    fn read(&self, range: Range<u64>) -> Result<Bytes>;
}

pub struct File {
    storage: Box<dyn Storage>,
    pub size: u64,
    /// The smallest read that is worth its fixed cost.
    pub read_ahead: u64,
    bytes_read: AtomicU64,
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
        Ok(Self {
            storage: Box::new(local),
            size,
            read_ahead: 8 << 10,
            bytes_read: 0.into(),
        })
    }

    /// The file that the task's `input` has open.
    pub fn hadoop(host: Arc<dyn Host>, input: usize, size: u64) -> Self {
        Self {
            storage: Box::new(Hadoop { host, input }),
            size,
            read_ahead: 4 << 20,
            bytes_read: 0.into(),
        }
    }

    pub fn read(&self, range: Range<u64>) -> Result<Bytes> {
        if range.start > range.end || range.end > self.size {
            return exec_err!("the file is shorter than its footer says");
        }
        self.bytes_read
            .fetch_add(range.end - range.start, Ordering::Relaxed);
        self.storage.read(range)
    }

    pub fn take_bytes_read(&self) -> u64 {
        self.bytes_read.swap(0, Ordering::Relaxed)
    }
}

struct Hadoop {
    host: Arc<dyn Host>,
    input: usize,
}

impl Storage for Hadoop {
    fn read(&self, range: Range<u64>) -> Result<Bytes> {
        let mut buffer = vec![0; (range.end - range.start) as usize];
        self.host.read_at(self.input, range.start, &mut buffer)?;
        Ok(buffer.into())
    }
}

struct Local {
    file: fs::File,
    size: u64,
    checksums: Option<Checksums>,
}

impl Storage for Local {
    fn read(&self, range: Range<u64>) -> Result<Bytes> {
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
