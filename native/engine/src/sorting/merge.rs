//! Merges sorted files of keyed batches. Of two rows that tie, that of the earlier file is first.

use std::sync::Arc;

use crate::task::memory::Reservation;
use arrow::array::{BinaryViewArray, RecordBatch};
use arrow::compute::interleave_record_batch;
use arrow::datatypes::SchemaRef;
use halley_kernels::Result;

use super::keyed::{keys_of, without_keys};
use crate::spill::{SpillFile, SpillReader, SpillWriter, WAYS, reserve_blocks};
use crate::stream::operator::Operator;
use crate::task::context::Node;

/// The blocks that a merge may read for one output batch, beside the one it holds of each file.
const BLOCKS_PER_BATCH: usize = 4;

/// Sorted files. They are merged in tiers as they come, which bounds the open files.
pub struct Runs {
    node: Node,
    schema: SchemaRef,
    /// Each file, with the number of merges that its rows have been through.
    files: Vec<(Arc<SpillFile>, usize)>,
}

impl Runs {
    pub fn new(node: &Node, keyed_schema: SchemaRef) -> Self {
        Self {
            node: node.clone(),
            schema: keyed_schema,
            files: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn writer(&self) -> Result<SpillWriter> {
        SpillWriter::new(&self.node, &self.schema)
    }

    pub fn push(&mut self, run: SpillWriter) -> Result<()> {
        self.files.push((run.finish()?, 0));
        while self
            .files
            .last_chunk::<WAYS>()
            .is_some_and(|last| last[0].1 == last[WAYS - 1].1)
        {
            self.merge_last(WAYS)?;
        }
        Ok(())
    }

    pub fn merge(mut self) -> Result<Merge> {
        while self.files.len() > WAYS {
            self.merge_last((self.files.len() - WAYS + 1).min(WAYS))?;
        }
        Merge::new(&self.node, self.files)
    }

    fn merge_last(&mut self, count: usize) -> Result<()> {
        let files = self.files.split_off(self.files.len() - count);
        let tier = files[0].1 + 1;
        let mut merge = Merge::new(&self.node, files)?;
        let mut run = self.writer()?;
        while let Some(batch) = merge.next_keyed()? {
            run.write(&batch)?;
        }
        self.files.push((run.finish()?, tier));
        Ok(())
    }
}

pub struct Merge {
    batch_size: usize,
    cursors: Vec<Cursor>,
    /// The cursors that have rows left, as a binary heap with the least first.
    heap: Vec<usize>,
    _memory: Reservation,
}

struct Cursor {
    reader: SpillReader,
    batch: RecordBatch,
    keys: BinaryViewArray,
    row: usize,
}

impl Merge {
    fn new(node: &Node, files: Vec<(Arc<SpillFile>, usize)>) -> Result<Self> {
        let memory = reserve_blocks(node, files.len() + 2 * BLOCKS_PER_BATCH);
        let mut cursors = Vec::new();
        for (file, _) in files {
            let mut reader = file.read();
            if let Some(batch) = reader.next_batch()? {
                cursors.push(Cursor {
                    reader,
                    keys: keys_of(&batch).clone(),
                    batch,
                    row: 0,
                });
            }
        }
        let mut heap: Vec<usize> = (0..cursors.len()).collect();
        heap.sort_by_key(|&cursor| cursors[cursor].keys.value(0));
        Ok(Self {
            batch_size: node.context.batch_size,
            cursors,
            heap,
            _memory: memory,
        })
    }

    pub fn next_keyed(&mut self) -> Result<Option<RecordBatch>> {
        let mut batches: Vec<_> = self
            .cursors
            .iter()
            .map(|cursor| cursor.batch.clone())
            .collect();
        let mut batch_of_cursor: Vec<usize> = (0..batches.len()).collect();
        let most_batches = batches.len() + BLOCKS_PER_BATCH;
        let mut rows = Vec::new();
        while rows.len() < self.batch_size
            && batches.len() < most_batches
            && let Some(&least) = self.heap.first()
        {
            let cursor = &mut self.cursors[least];
            rows.push((batch_of_cursor[least], cursor.row));
            cursor.row += 1;
            if cursor.row == cursor.batch.num_rows() {
                if let Some(batch) = cursor.reader.next_batch()? {
                    batch_of_cursor[least] = batches.len();
                    batches.push(batch.clone());
                    (cursor.keys, cursor.batch, cursor.row) = (keys_of(&batch).clone(), batch, 0);
                } else {
                    self.heap.swap_remove(0);
                }
            }
            self.sift_down();
        }
        if rows.is_empty() {
            return Ok(None);
        }
        Ok(Some(interleave_record_batch(
            &batches.iter().collect::<Vec<_>>(),
            &rows,
        )?))
    }

    fn sift_down(&mut self) {
        let Self { cursors, heap, .. } = self;
        let rank = |cursor: usize| (cursors[cursor].keys.value(cursors[cursor].row), cursor);
        let mut parent = 0;
        while let Some(child) =
            (2 * parent + 1..heap.len().min(2 * parent + 3)).min_by_key(|&i| rank(heap[i]))
            && rank(heap[child]) < rank(heap[parent])
        {
            heap.swap(parent, child);
            parent = child;
        }
    }
}

impl Operator for Merge {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        Ok(self.next_keyed()?.map(without_keys))
    }
}
