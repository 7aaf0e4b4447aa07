//! Whole partitions, kept as pages that stay in memory while it lasts and then go to disk.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crate::task::memory::Reservation;
use arrow::array::{BooleanBufferBuilder, RecordBatch};
use arrow::compute::concat_batches;
use halley_kernels::Result;
use halley_kernels::windows::Marks;

use super::keys::Marked;
use crate::spill::{SpillFile, SpillWriter, batch_bytes, compact};
use crate::task::context::Node;

/// The least working set: the pages that never spill, and the spilled ones kept after reading.
const RESIDENT_PAGES: usize = 2;
const CACHED_PAGES: usize = 3;

pub struct StoreBuilder {
    node: Node,
    starts: Vec<usize>,
    resident: Vec<RecordBatch>,
    writer: Option<SpillWriter>,
    blocks: Vec<usize>,
    partitions: BooleanBufferBuilder,
    peers: BooleanBufferBuilder,
    memory: Reservation,
}

impl StoreBuilder {
    pub fn new(node: &Node) -> Self {
        Self {
            node: node.clone(),
            starts: vec![0],
            resident: Vec::new(),
            writer: None,
            blocks: vec![0],
            partitions: BooleanBufferBuilder::new(0),
            peers: BooleanBufferBuilder::new(0),
            memory: node.reservation(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.resident.is_empty()
    }

    pub fn push(&mut self, page: &Marked) -> Result<()> {
        let batch = &page.batch;
        if batch.num_rows() == 0 {
            return Ok(());
        }
        self.partitions.append_buffer(&page.partitions);
        self.peers.append_buffer(&page.peers);
        self.starts.push(self.partitions.len());
        // The marks never spill. With their counts, they take four bits a row.
        self.memory.grow(batch.num_rows() / 2);

        let bytes = batch_bytes(batch);
        if self.resident.len() < RESIDENT_PAGES {
            self.memory.grow(bytes);
            self.resident.push(batch.clone());
        } else if self.writer.is_none() && self.memory.try_grow(bytes).is_ok() {
            self.resident.push(compact(batch)?);
        } else {
            let writer = match &mut self.writer {
                Some(writer) => writer,
                none => {
                    self.memory.grow(CACHED_PAGES * bytes);
                    none.insert(SpillWriter::new(&self.node, batch.schema_ref())?)
                }
            };
            writer.write(batch)?;
            self.blocks.push(writer.flush()?);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Store> {
        Ok(Store {
            partitions: Marks::new(&self.partitions.finish()),
            peers: Marks::new(&self.peers.finish()),
            starts: self.starts,
            resident: self.resident,
            file: self.writer.map(SpillWriter::finish).transpose()?,
            blocks: self.blocks,
            cache: VecDeque::new(),
            _memory: self.memory,
        })
    }
}

/// Rows are numbered from the first page's first.
pub struct Store {
    pub partitions: Marks,
    pub peers: Marks,
    /// Each page's first row, and then the number of rows.
    starts: Vec<usize>,
    resident: Vec<RecordBatch>,
    /// The pages after the resident ones, and the block at which each starts.
    file: Option<Arc<SpillFile>>,
    blocks: Vec<usize>,
    /// The latest to be used is last.
    cache: VecDeque<(usize, RecordBatch)>,
    _memory: Reservation,
}

impl Store {
    pub fn pages(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn rows(&self) -> usize {
        self.starts[self.pages()]
    }

    pub fn rows_of(&self, page: usize) -> Range<usize> {
        self.starts[page]..self.starts[page + 1]
    }

    /// The end of the rows counts as part of the last page.
    pub fn page_of(&self, row: usize) -> usize {
        self.starts[..self.pages()].partition_point(|&start| start <= row) - 1
    }

    /// The leading rows of `wanted` that one page has. It gives a row even if none is wanted.
    pub fn read_from(&mut self, wanted: Range<usize>) -> Result<(Range<usize>, RecordBatch)> {
        let page = self.page_of(wanted.start);
        let all = self.rows_of(page);
        let start = wanted.start.min(all.end - 1);
        let rows = start..wanted.end.clamp(start + 1, all.end);
        let batch = self.read(page)?.slice(start - all.start, rows.len());
        Ok((rows, batch))
    }

    pub fn read(&mut self, page: usize) -> Result<RecordBatch> {
        let (Some(spilled), Some(file)) = (page.checked_sub(self.resident.len()), &self.file)
        else {
            return Ok(self.resident[page].clone());
        };
        let cached = self.cache.iter().position(|(each, _)| *each == page);
        let batch = match cached.and_then(|position| self.cache.remove(position)) {
            Some((_, batch)) => batch,
            None => {
                let blocks = (self.blocks[spilled]..self.blocks[spilled + 1])
                    .map(|block| file.read_block(block));
                concat_batches(
                    self.resident[0].schema_ref(),
                    &blocks.collect::<Result<Vec<_>>>()?,
                )?
            }
        };
        if self.cache.len() == CACHED_PAGES {
            self.cache.pop_front();
        }
        self.cache.push_back((page, batch.clone()));
        Ok(batch)
    }
}

/// The rows of one page whose output is being computed.
pub struct Current {
    pub batch: RecordBatch,
    pub rows: Range<usize>,
    /// The partition of each row.
    pub partitions: Vec<Range<usize>>,
}
