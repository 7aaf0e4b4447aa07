//! A temporary file that the spill files of one run share, so that a run keeps few files open.
//!
//! It has no name, so it is gone once it is dropped or the process dies.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use halley_kernels::{Error, Result, exec_err, exec_error};

/// Space comes back only a whole file at a time, so none grows far beyond this.
const FULL_BYTES: u64 = 512 << 20;

pub struct Disk {
    pub file: File,
    pub directory: PathBuf,
    end: AtomicU64,
}

impl Disk {
    /// A file in the next of the directories.
    pub fn create(directories: &[PathBuf]) -> Result<Self> {
        static TURN: AtomicUsize = AtomicUsize::new(0);
        if directories.is_empty() {
            return exec_err!("Halley has to spill, and the task has no local directory");
        }
        let directory = directories[TURN.fetch_add(1, Relaxed) % directories.len()].clone();
        let file =
            tempfile::tempfile_in(&directory).map_err(|error| failure(&directory, &error))?;
        Ok(Self {
            file,
            directory,
            end: 0.into(),
        })
    }

    pub fn is_full(&self) -> bool {
        self.end.load(Relaxed) >= FULL_BYTES
    }

    /// Returns the position of the bytes.
    pub fn append(&self, bytes: &[u8]) -> Result<u64> {
        let position = self.end.fetch_add(bytes.len() as u64, Relaxed);
        let written = self.file.write_all_at(bytes, position);
        written
            .map(|()| position)
            .map_err(|error| failure(&self.directory, &error))
    }

    pub fn read(&self, position: u64, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let read = self.file.read_exact_at(&mut bytes, position);
        read.map(|()| bytes)
            .map_err(|error| failure(&self.directory, &error))
    }
}

fn failure(directory: &Path, error: &io::Error) -> Error {
    let advice = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "; free some space, or add a disk to spark.local.dir"
        }
        _ => "",
    };
    exec_error!(
        "Halley could not spill to {}: {error}{advice}",
        directory.display()
    )
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_says_what_to_do() {
        let mut disk = Disk::create(&[std::env::temp_dir()]).unwrap();
        disk.file = File::options().write(true).open("/dev/full").unwrap();
        assert!(
            disk.append(b"rows")
                .unwrap_err()
                .to_string()
                .contains("spark.local.dir")
        );
    }
}
