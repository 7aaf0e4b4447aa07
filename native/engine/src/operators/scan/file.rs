//! Reads one split of a Parquet file, row group by row group.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use arrow::datatypes::DataType;
use halley_kernels::{Result, SqlType, array_of};
use halley_kernels::{exec_err, exec_error};
use halley_wire::scan_file::Storage;
use halley_wire::{self as wire, Metric};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, RowGroupMetaData};

use super::column::Column;
use super::drops::Drops;
use super::footer;
use super::footprint::{ENTRY_BYTES, Footprint};
use super::page::Pages;
use super::pruning::{Predicate, Rows};
use super::pushdown::Pushdown;
use super::reader::{Reader, Step};
use super::schema::{Leaf, Matcher, Source};
use super::statistics::Statistics;
use super::storage::File;
use crate::task::context::Node;
use crate::task::memory::Reservation;

pub struct FileReader {
    file: Arc<File>,
    footer: Arc<ParquetMetaData>,
    sources: Vec<Source>,
    layouts: Vec<DataType>,
    predicate: Predicate,
    drops: Drops,

    ignores_corruption: bool,
    /// The row groups that are still to come.
    groups: VecDeque<Group>,
    /// The columns of the open row group, the position of its first row, and its unread rows.
    columns: Vec<Column>,
    first_row: u64,
    unread: VecDeque<Range<usize>>,
    first_unread_row: u64,
    first_unread_byte: u64,
    /// How many average rows of the open row group fill a batch.
    batch_rows: usize,
    memory: Reservation,
}

struct Group {
    index: usize,
    /// The positions of its rows in the file.
    rows: Range<u64>,
    /// The least middle of this row group and those after it.
    first_byte: u64,
}

impl FileReader {
    pub fn open(node: &Node, columns: &[wire::ScanColumn], split: wire::ScanFile) -> Result<Self> {
        let file = match &split.storage {
            Some(Storage::LocalPath(path)) => File::local(Path::new(path))?,
            Some(Storage::Size(size)) => {
                let host = Arc::clone(&node.context.host);
                File::hosted(host, node.id, *size, read_ahead(node, columns))
            }
            Some(Storage::Refusal(reason)) => return exec_err!("{reason}"),
            _ => return exec_err!("the file has no storage"),
        };
        Self::over(file, node, columns, split)
    }

    pub fn over(
        file: File,
        node: &Node,
        columns: &[wire::ScanColumn],
        split: wire::ScanFile,
    ) -> Result<Self> {
        let options = split.options.unwrap_or_default();
        let footer = footer::read(&file)?;
        let dialect = footer::dialect(&footer, &options);
        let matcher = Matcher {
            file: footer.file_metadata().schema_descr(),
            options: &options,
            dialect,
        };
        let columns = split.columns.as_ref().map_or(columns, |own| &own.columns);
        let mut sources = matcher.sources(columns)?;
        let constants = split.constants.unwrap_or_default().values;
        for (value, of) in constants.iter().zip(node.types.iter().skip(columns.len())) {
            sources.push(Source::Constant(array_of(&[value], of)?));
        }
        let mut types = node.types.clone();
        let drops = Drops::new(split.dropped_positions, &split.dropped_values, &mut types)?;
        for dropped in &split.dropped_values {
            sources.extend(matcher.sources(&dropped.columns)?);
        }
        Ok(Self {
            drops,
            first_unread_byte: split.start,
            file: Arc::new(file),
            groups: row_groups(&footer, split.start..split.start + split.length)?,
            footer,
            sources,
            layouts: types.iter().map(SqlType::arrow).collect(),
            predicate: Predicate::new(&options.predicate.unwrap_or_default(), &node.types),
            ignores_corruption: options.ignore_corrupt_files,
            columns: Vec::new(),
            first_row: 0,
            unread: VecDeque::new(),
            first_unread_row: 0,
            batch_rows: 0,
            memory: node.reservation(),
        })
    }

    /// What each row group that the statistics leave will read first.
    pub fn reads(&self, node: &Node, pushdown: &Pushdown) -> Vec<Vec<Range<u64>>> {
        let is_left = |group: &&Group| {
            let rows = (group.rows.end - group.rows.start) as usize;
            let batch_size = node.context.batch_size;
            !self.candidates(group.index, rows, batch_size).is_empty()
        };
        let reads = self.groups.iter().filter(is_left).map(|group| {
            let chunks = self.footer.row_group(group.index);
            first_reads(
                &self.file,
                &chunks_read(chunks, &self.sources, node, pushdown),
            )
        });
        reads.filter(|ranges| !ranges.is_empty()).collect()
    }

    /// Writers tend to end the pages of all columns at the same rows. A batch that ends there too
    /// needs no copy to join two pages.
    fn rows_of(
        &mut self,
        range: &Range<usize>,
        most: usize,
        leader: Option<usize>,
    ) -> Result<usize> {
        let mut rows = range.len();
        if let Some(Column::Flat(leaf)) = leader.map(|column| &mut self.columns[column]) {
            let in_page = leaf.rest_of_page(range.start)?.len();
            if in_page >= most / 2 {
                rows = rows.min(in_page);
            }
        }
        Ok(rows.div_ceil(rows.div_ceil(most)))
    }

    fn open_group(&mut self, node: &Node, pushdown: &Pushdown, group: Group) -> Result<()> {
        let Group {
            index: group,
            rows,
            first_byte,
        } = group;
        let candidates = self.candidates(
            group,
            (rows.end - rows.start) as usize,
            node.context.batch_size,
        );
        if candidates.is_empty() {
            node.metrics.add(Metric::RowGroupsPruned, 1);
            return Ok(());
        }
        node.metrics.add(Metric::RowGroupsRead, 1);
        let chunks = self.footer.row_group(group);
        let pages =
            |leaf: &Leaf| Pages::new(&self.file, chunks.column(leaf.chunk), &leaf.conversion);
        let open = |source| Column::open(source, rows.start, pages);
        if self.ignores_corruption {
            // Which rows survive depends on when a reader meets the damage, so Spark must be the
            // first to return any row of a damaged row group.
            for leaf in self.sources.iter().flat_map(Source::leaves) {
                let mut pages = pages(leaf)?;
                while pages.next()?.is_some() {}
            }
        }
        let read = chunks_read(chunks, &self.sources, node, pushdown);
        let mut footprint = Footprint::default();
        read.iter().for_each(|chunk| {
            footprint.add(
                chunk,
                (rows.end - rows.start) as usize,
                self.file.read_ahead,
            )
        });
        self.memory.resize(footprint.held_bytes);
        self.batch_rows = node
            .most_rows()
            .min(node.batch_bytes() / (footprint.row_bytes + 1) + 1);
        self.columns.clear();
        self.file.prefetch(&first_reads(&self.file, &read))?;
        self.columns = self.sources.iter().map(open).collect::<Result<_>>()?;
        self.first_unread_byte = first_byte;
        self.first_row = rows.start;
        self.unread = candidates.into();
        Ok(())
    }

    fn candidates(&self, group: usize, rows: usize, batch_size: usize) -> Rows {
        let statistics = Statistics {
            footer: &self.footer,
            group,
            rows,
        };
        let leaf = |column: usize| match self.sources.get(column) {
            Some(Source::Flat(leaf)) => Some(leaf),
            _ => None,
        };
        let whole = self
            .predicate
            .candidates(rows, |column| statistics.of_row_group(leaf(column)?));
        if whole.is_empty() || rows <= batch_size || !self.predicate.compares() {
            return whole;
        }
        self.predicate.candidates(rows, |column| {
            statistics.of_pages(leaf(column)?, &self.file)
        })
    }
}

impl Reader for FileReader {
    fn next(&mut self, node: &Node, most_rows: usize, pushdown: &mut Pushdown) -> Result<Step> {
        let Some(range) = self.unread.pop_front() else {
            let group = self.groups.pop_front();
            return group
                .map(|group| self.open_group(node, pushdown, group).map(|()| (0, None)))
                .transpose();
        };
        let mut rows = self.rows_of(
            &range,
            most_rows.min(self.batch_rows),
            pushdown.first_column(node),
        )?;
        for (column, _) in self
            .columns
            .iter_mut()
            .zip(is_read(node, pushdown))
            .filter(|(_, is_read)| *is_read)
        {
            rows = column.rows_within(range.start, rows, node.batch_bytes() / ENTRY_BYTES)?;
        }
        let mut column =
            |index: usize| self.columns[index].read(range.start, rows, &self.layouts[index]);
        let first = self.first_row + range.start as u64;
        let remaining = self
            .drops
            .remaining(first, rows, |index| column(index)?.gather(None))?;
        let present = remaining.as_ref().map_or(rows, Vec::len);
        let batch = pushdown.apply(node, rows, remaining, &mut column)?;
        if rows < range.len() {
            self.unread.push_front(range.start + rows..range.end);
        }
        self.first_unread_row = self.first_row + (range.start + rows) as u64;
        Ok(Some((present, batch)))
    }

    fn unread(&self) -> (u64, u64) {
        (self.first_unread_row, self.first_unread_byte)
    }

    fn take_bytes_read(&mut self) -> u64 {
        self.file.take_bytes_read()
    }
}

/// The most that is read of one distant column at a time.
pub fn read_ahead(node: &Node, columns: &[wire::ScanColumn]) -> u64 {
    (node.context.memory_share / 4 / columns.len().max(1)).clamp(256 << 10, 16 << 20) as u64
}

fn chunks_read<'a>(
    group: &'a RowGroupMetaData,
    sources: &[Source],
    node: &Node,
    pushdown: &Pushdown,
) -> Vec<&'a ColumnChunkMetaData> {
    let read = sources.iter().zip(is_read(node, pushdown));
    read.filter(|(_, is_read)| *is_read)
        .flat_map(|(source, _)| source.leaves())
        .map(|leaf| group.column(leaf.chunk))
        .collect()
}

fn first_reads(file: &File, chunks: &[&ColumnChunkMetaData]) -> Vec<Range<u64>> {
    file.first_reads(chunks.iter().flat_map(|chunk| footer::chunk_range(chunk)))
}

/// For each source. Those after the node's own columns say which rows are dropped.
fn is_read(node: &Node, pushdown: &Pushdown) -> impl Iterator<Item = bool> {
    let own = node.needed.iter().zip(&pushdown.tested);
    own.map(|(&needed, &tested)| needed || tested)
        .chain(std::iter::repeat(true))
}

fn row_groups(footer: &ParquetMetaData, split: Range<u64>) -> Result<VecDeque<Group>> {
    let mut groups = VecDeque::new();
    let mut start = 0u64;
    for (index, group) in footer.row_groups().iter().enumerate() {
        let end = u64::try_from(group.num_rows())
            .ok()
            .and_then(|rows| start.checked_add(rows));
        let end = end.ok_or_else(|| exec_error!("a row group has an impossible number of rows"))?;
        let first_byte = footer::middle(group) as u64;
        if end > start && split.contains(&first_byte) {
            groups.push_back(Group {
                index,
                rows: start..end,
                first_byte,
            });
        }
        start = end;
    }
    let mut least = u64::MAX;
    for group in groups.iter_mut().rev() {
        least = least.min(group.first_byte);
        group.first_byte = least;
    }
    Ok(groups)
}
