//! The lines of one split, as Hadoop divides them.
//!
//! A line ends with LF, CR or both. A split that starts inside a file drops its first line, and
//! has every line that starts no later than the split's end.

use std::path::Path;
use std::sync::Arc;

use halley_kernels::{Result, exec_err};
use halley_wire::{self as wire, scan_file::Storage};

use super::storage::File;
use crate::task::context::Node;
use crate::task::host::Host;

const CHUNK_BYTES: u64 = 256 << 10;
const LONGEST_LINE: usize = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Lines {
    source: Source,
    buffer: Vec<u8>,
    /// Where the next line starts, in the buffer and in the file.
    at: usize,
    position: u64,
    last_start: u64,
    ended: bool,
    bytes_read: u64,
}

enum Source {
    Local(File),
    Stream {
        host: Arc<dyn Host>,
        input: usize,
        compressed: bool,
    },
}

impl Lines {
    pub fn open(node: &Node, split: &wire::ScanFile) -> Result<Self> {
        let source = match &split.storage {
            Some(Storage::LocalPath(path)) => Source::Local(File::local(Path::new(path))?),
            Some(Storage::Stream(compressed)) => Source::Stream {
                host: Arc::clone(&node.context.host),
                input: node.id,
                compressed: *compressed,
            },
            Some(Storage::Refusal(reason)) => return exec_err!("{reason}"),
            _ => return exec_err!("the file has no storage"),
        };
        let (last_start, bytes_read) = match split.storage {
            Some(Storage::Stream(true)) => (u64::MAX, split.length),
            _ => (split.start + split.length, 0),
        };
        let mut lines = Self {
            source,
            buffer: Vec::new(),
            at: 0,
            position: split.start,
            last_start,
            ended: false,
            bytes_read,
        };
        if split.start > 0 {
            lines.next()?;
        }
        Ok(lines)
    }

    /// The next line, without its end.
    pub fn next(&mut self) -> Result<Option<&[u8]>> {
        if self.position > self.last_start {
            return Ok(None);
        }
        let mut searched = 0;
        let (length, ending) = loop {
            let unread = &self.buffer[self.at..];
            let end = memchr::memchr2(b'\n', b'\r', &unread[searched..]);
            searched = end.map_or(unread.len(), |end| searched + end);
            match (&unread[searched..], self.ended) {
                ([b'\r', b'\n', ..], _) => break (searched, 2),
                ([] | [b'\r'], false) => self.refill()?,
                ([], true) if searched == 0 => return Ok(None),
                ([], true) => break (searched, 0),
                _ => break (searched, 1),
            }
        };
        let (line, is_first) = (&self.buffer[self.at..][..length], self.position == 0);
        self.at += length + ending;
        self.position += (length + ending) as u64;
        Ok(Some(match line.strip_prefix(BYTE_ORDER_MARK) {
            Some(rest) if is_first => rest,
            _ => line,
        }))
    }

    pub fn held_bytes(&self) -> usize {
        self.buffer.capacity()
    }

    pub fn take_bytes_read(&mut self) -> u64 {
        std::mem::take(&mut self.bytes_read)
    }

    fn refill(&mut self) -> Result<()> {
        self.buffer.drain(..self.at);
        self.at = 0;
        let held = self.buffer.len();
        if held > LONGEST_LINE {
            return exec_err!("a line is longer than {} MiB", LONGEST_LINE >> 20);
        }
        let counts = match &self.source {
            Source::Local(file) => {
                let start = self.position + held as u64;
                let end = (start + 1).next_multiple_of(CHUNK_BYTES).min(file.size);
                self.buffer.extend_from_slice(&file.read(start..end)?);
                true
            }
            Source::Stream {
                host,
                input,
                compressed,
            } => {
                self.buffer
                    .extend_from_slice(&host.next_block(*input)?.unwrap_or_default());
                !compressed
            }
        };
        self.ended = self.buffer.len() == held;
        if counts {
            self.bytes_read += (self.buffer.len() - held) as u64;
        }
        Ok(())
    }
}
