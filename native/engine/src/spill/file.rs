//! Batches in a temporary file.
//!
//! It holds compressed blocks, encrypted with a key of its own that never leaves memory.

use std::sync::{Arc, PoisonError};

use crate::task::disk::Disk;
use crate::task::memory::Reservation;
use arrow::array::{ArrayRef, NullArray, RecordBatch};
use arrow::datatypes::{Field, Schema, SchemaRef};
use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher};
use halley_kernels::{Result, exec_error};
use halley_wire::Metric;

use super::size::batch_bytes;
use crate::blocks::decode::BatchBuilder;
use crate::blocks::encode::{BlockBuilder, Source};
use crate::stream::operator::Operator;
use crate::task::context::{Node, batch_of};

/// The most spill files that an operator reads or writes side by side.
pub const WAYS: usize = 32;

fn block_bytes(node: &Node) -> usize {
    (node.context.memory_share / (8 * WAYS)).clamp(2 << 10, 512 << 10)
}

/// The memory for one block of each of `files`. It is a least working set, and is never refused.
pub fn reserve_blocks(node: &Node, files: usize) -> Reservation {
    let memory = node.reservation();
    memory.grow(files * block_bytes(node));
    memory
}

pub struct SpillFile {
    node: Node,
    schema: SchemaRef,
    /// The schema without its pruned columns.
    stored: SchemaRef,
    key: [u8; 32],

    blocks: Vec<Block>,
    pub rows: usize,
    /// The size of the rows in memory, roughly.
    pub bytes: usize,
}

struct Block {
    disk: Arc<Disk>,
    position: u64,
    length: usize,
    checksum: u32,
}

fn is_stored(field: &Field) -> bool {
    !field.data_type().is_null()
}

impl SpillFile {
    fn create(node: &Node, schema: &SchemaRef) -> Result<Self> {
        let mut key = [0; 32];
        getrandom::fill(&mut key)
            .map_err(|error| exec_error!("Halley has no key for a spill file: {error}"))?;
        let stored: Vec<_> = schema
            .fields()
            .iter()
            .filter(|field| is_stored(field))
            .cloned()
            .collect();
        Ok(Self {
            node: node.clone(),
            schema: Arc::clone(schema),
            stored: Arc::new(Schema::new(stored)),
            key,

            blocks: Vec::new(),
            rows: 0,
            bytes: 0,
        })
    }

    /// Reads from the start. Every reader of one file yields the same batches.
    pub fn read(self: &Arc<Self>) -> SpillReader {
        SpillReader {
            file: Arc::clone(self),
            block: 0,
        }
    }

    /// Encrypts or decrypts. A block's number is its nonce.
    fn apply_key(&self, block: usize, bytes: &mut [u8]) {
        let mut nonce = [0; 12];
        nonce[..8].copy_from_slice(&(block as u64).to_le_bytes());
        ChaCha20::new(&self.key.into(), &nonce.into()).apply_keystream(bytes);
    }

    fn disk(&self) -> Result<Arc<Disk>> {
        let context = &self.node.context;
        let mut current = context.disk.lock().unwrap_or_else(PoisonError::into_inner);
        let disk = match current.upgrade().filter(|disk| !disk.is_full()) {
            Some(disk) => disk,
            None => Arc::new(Disk::create(&context.spill_directories)?),
        };
        *current = Arc::downgrade(&disk);
        Ok(disk)
    }

    fn write_block(&mut self, rows: &mut BlockBuilder) -> Result<()> {
        self.node.check_cancelled()?;
        self.rows += rows.rows;
        self.bytes += rows.bytes;
        let mut plain = Vec::new();
        rows.write(&mut plain);
        let mut bytes = lz4_flex::block::compress_prepend_size(&plain);
        self.apply_key(self.blocks.len(), &mut bytes);
        let disk = self.disk()?;
        let position = disk.append(&bytes)?;
        self.blocks.push(Block {
            disk,
            position,
            length: bytes.len(),
            checksum: crc32fast::hash(&bytes),
        });
        self.node.metrics.add(Metric::SpilledBytes, bytes.len());
        Ok(())
    }

    /// The batch that a reader yields after `block` others.
    pub fn read_block(&self, block: usize) -> Result<RecordBatch> {
        self.node.check_cancelled()?;
        let Block {
            disk,
            position,
            length,
            checksum,
        } = &self.blocks[block];
        let damaged = || exec_error!("a spill file in {} is damaged", disk.directory.display());
        let mut bytes = disk.read(*position, *length)?;
        if crc32fast::hash(&bytes) != *checksum {
            return Err(damaged());
        }
        self.apply_key(block, &mut bytes);
        let mut batch = BatchBuilder::new(&self.stored);
        batch
            .append(&lz4_flex::block::decompress_size_prepended(&bytes).map_err(|_| damaged())?)?;
        let (_, stored, rows) = batch.finish()?.into_parts();
        let mut stored = stored.into_iter();
        let columns = self.schema.fields().iter().filter_map(|field| {
            if is_stored(field) {
                stored.next()
            } else {
                Some(Arc::new(NullArray::new(rows)) as ArrayRef)
            }
        });
        batch_of(&self.schema, columns.collect(), rows)
    }
}

pub struct SpillWriter {
    file: SpillFile,
    block: BlockBuilder,
}

impl SpillWriter {
    pub fn new(node: &Node, schema: &SchemaRef) -> Result<Self> {
        let file = SpillFile::create(node, schema)?;
        Ok(Self {
            block: BlockBuilder::new(&file.stored),
            file,
        })
    }

    pub fn write(&mut self, batch: &RecordBatch) -> Result<()> {
        self.write_rows(batch, &(0..batch.num_rows() as u32).collect::<Vec<_>>())
    }

    pub fn write_rows(&mut self, batch: &RecordBatch, rows: &[u32]) -> Result<()> {
        Self::scatter(batch, [(self, rows)])
    }

    /// Gives each writer its own rows of one batch.
    pub fn scatter<'a>(
        batch: &RecordBatch,
        shares: impl IntoIterator<Item = (&'a mut Self, &'a [u32])>,
    ) -> Result<()> {
        let stored = batch
            .columns()
            .iter()
            .filter(|column| !column.data_type().is_null());
        let sources: Vec<_> = stored.map(Source::of).collect();
        let row_bytes = batch_bytes(batch) / batch.num_rows().max(1) + 1;
        shares
            .into_iter()
            .try_for_each(|(writer, rows)| writer.append(&sources, rows, row_bytes))
    }

    fn append(&mut self, sources: &[Source], mut rows: &[u32], row_bytes: usize) -> Result<()> {
        let (most_rows, most_bytes) = (
            self.file.node.context.batch_size,
            block_bytes(&self.file.node),
        );
        while !rows.is_empty() {
            let room = (most_bytes - self.block.bytes)
                .div_ceil(row_bytes)
                .min(most_rows - self.block.rows);
            let (now, later) = rows.split_at(room.min(rows.len()));
            self.block.append(sources, now);
            if self.block.rows == most_rows || self.block.bytes >= most_bytes {
                self.flush()?;
            }
            rows = later;
        }
        Ok(())
    }

    /// Ends the current block, and returns how many the file has.
    pub fn flush(&mut self) -> Result<usize> {
        if self.block.rows > 0 {
            self.file.write_block(&mut self.block)?;
        }
        Ok(self.file.blocks.len())
    }

    pub fn finish(mut self) -> Result<Arc<SpillFile>> {
        self.flush()?;
        Ok(Arc::new(self.file))
    }
}

pub struct SpillReader {
    file: Arc<SpillFile>,
    block: usize,
}

impl SpillReader {
    /// The next batch, which is never empty.
    pub fn next_batch(&mut self) -> Result<Option<RecordBatch>> {
        if self.is_done() {
            return Ok(None);
        }
        self.block += 1;
        self.file.read_block(self.block - 1).map(Some)
    }

    pub fn is_done(&self) -> bool {
        self.block == self.file.blocks.len()
    }
}

impl Operator for SpillReader {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        self.next_batch()
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::FileExt;

    use arrow::array::BinaryViewArray;

    use super::*;
    use crate::test_task::TestTask;

    const SECRET: &str = "a value that must not reach the disk";

    fn spilled(node: &Node) -> (RecordBatch, Arc<SpillFile>) {
        let secret: ArrayRef = Arc::new(BinaryViewArray::from_iter_values([SECRET]));
        let batch =
            RecordBatch::try_from_iter([("0", Arc::new(NullArray::new(1)) as _), ("1", secret)])
                .unwrap();
        let mut writer = SpillWriter::new(node, batch.schema_ref()).unwrap();
        writer.write(&batch).unwrap();
        (batch, writer.finish().unwrap())
    }

    #[test]
    fn the_disk_holds_no_name_and_no_plain_text() {
        let task = TestTask::new(1 << 20, 8);
        let (batch, file) = spilled(&task.node());
        let Block { disk, length, .. } = &file.blocks[0];
        let bytes = disk.read(0, *length).unwrap();
        assert!(bytes.len() > SECRET.len());
        assert!(
            !bytes
                .windows(8)
                .any(|window| window == &SECRET.as_bytes()[..8])
        );
        assert_eq!(std::fs::read_dir(&disk.directory).unwrap().count(), 0);
        assert_eq!(file.read_block(0).unwrap(), batch);
    }

    #[test]
    fn a_changed_file_is_an_error() {
        let task = TestTask::new(1 << 20, 8);
        let (_, file) = spilled(&task.node());
        file.blocks[0].disk.file.write_all_at(&[0; 16], 0).unwrap();
        assert!(
            file.read_block(0)
                .unwrap_err()
                .to_string()
                .contains("is damaged")
        );
    }
}
