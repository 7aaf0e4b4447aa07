//! Reads rows from the pages of one primitive column. Readers only move forward.

use std::collections::VecDeque;

use halley_kernels::{Error, Result};
use halley_kernels::{exec_err, exec_error};

use super::coded::Coded;
use super::page::{Page, Pages};

/// A column with one entry for each row, whose pages can be skipped without decoding them.
pub struct FlatLeaf {
    pages: Pages,
    page: Option<Coded>,
    /// The row after the last page that was read or skipped.
    end: usize,
}

impl FlatLeaf {
    pub fn new(pages: Pages) -> Self {
        Self {
            pages,
            page: None,
            end: 0,
        }
    }

    /// The rows from `row` to the end of its page.
    pub fn rest_of_page(&mut self, row: usize) -> Result<Coded> {
        while row >= self.end {
            self.page = None;
            self.end += self.pages.skip(row - self.end)?;
            let page = self.pages.next()?.ok_or_else(too_few_rows)?;
            self.end += page.entries.len();
            self.page = Some(page.entries);
        }
        let page = self.page.as_ref().ok_or_else(too_few_rows)?;
        let rest = self.end - row;
        Ok(page.slice(page.len() - rest, rest))
    }

    pub fn read(&mut self, mut row: usize, rows: usize) -> Result<Coded> {
        let end = row + rows;
        let mut pieces = Vec::new();
        while row < end {
            let rest = self.rest_of_page(row)?;
            let taken = rest.len().min(end - row);
            pieces.push(rest.slice(0, taken));
            row += taken;
        }
        Coded::concat(&pieces)
    }
}

/// Where each entry of a nested column belongs.
#[derive(Default)]
pub struct Levels {
    pub repetitions: Vec<u32>,
    pub definitions: Vec<u32>,
}

/// A column inside a struct, list or map. One of its rows may span pages.
pub struct NestedLeaf {
    pages: Pages,
    max_definition: u32,
    /// The pages that have been decoded, and not read to their end.
    decoded: VecDeque<Page>,
    /// The first unread entry of the first.
    entry: usize,
    /// The first unread row.
    row: usize,
}

impl NestedLeaf {
    /// Bounds the entries that rows take while they are skipped.
    const SKIP_STEP: usize = 1 << 16;

    pub fn new(pages: Pages, max_definition: u32) -> Self {
        Self {
            pages,
            max_definition,
            decoded: VecDeque::new(),
            entry: 0,
            row: 0,
        }
    }

    /// How many of the `rows` from `row` on start within `most` entries. Each row brings one more.
    pub fn rows_within(&mut self, row: usize, rows: usize, most: usize) -> Result<usize> {
        if !self.pages.is_repeated() {
            return Ok(rows);
        }
        self.skip_to(row)?;
        self.starting_within(rows, most)
    }

    fn starting_within(&mut self, rows: usize, most: usize) -> Result<usize> {
        let (mut started, mut room) = (0, most + rows);
        for page in 0.. {
            if started >= rows || room == 0 || page == self.decoded.len() && !self.decode()? {
                break;
            }
            let entries = &self.decoded[page].repetitions[if page == 0 { self.entry } else { 0 }..];
            for entries in entries[..room.min(entries.len())].chunks(1024) {
                if started < rows {
                    started += entries
                        .iter()
                        .filter(|&&repetition| repetition == 0)
                        .count();
                }
                room -= entries.len();
            }
        }
        Ok(started.clamp(1, rows))
    }

    fn skip_to(&mut self, row: usize) -> Result<()> {
        while self.row < row {
            let rows =
                self.starting_within(Self::SKIP_STEP.min(row - self.row), Self::SKIP_STEP)?;
            self.advance(rows)?;
        }
        Ok(())
    }

    pub fn read(&mut self, row: usize, rows: usize) -> Result<(Coded, Levels)> {
        self.skip_to(row)?;
        let (pieces, levels) = self.advance(rows)?;
        Ok((Coded::concat(&pieces)?, levels))
    }

    fn advance(&mut self, rows: usize) -> Result<(Vec<Coded>, Levels)> {
        let (mut pieces, mut levels, mut started) = (Vec::new(), Levels::default(), 0);
        while !self.decoded.is_empty() || self.decode()? {
            let page = &self.decoded[0];
            let start = self.entry;
            for &repetition in &page.repetitions[start..] {
                if repetition == 0 && started == rows {
                    break;
                }
                started += usize::from(repetition == 0);
                self.entry += 1;
            }
            pieces.push(page.entries.slice(start, self.entry - start));
            levels
                .repetitions
                .extend(&page.repetitions[start..self.entry]);
            levels
                .definitions
                .extend(&page.definitions[start..self.entry]);
            if self.entry < page.entries.len() {
                break;
            }
            self.decoded.pop_front();
            self.entry = 0;
        }
        if started < rows {
            return Err(too_few_rows());
        }
        if levels.repetitions.first() != Some(&0) {
            return exec_err!("a column starts in the middle of a row");
        }
        self.row += rows;
        Ok((pieces, levels))
    }

    /// Returns whether there was another page.
    fn decode(&mut self) -> Result<bool> {
        let Some(mut page) = self.pages.next()? else {
            return Ok(false);
        };
        page.repetitions.resize(page.entries.len(), 0);
        page.definitions
            .resize(page.entries.len(), self.max_definition);
        self.decoded.push_back(page);
        Ok(true)
    }
}

fn too_few_rows() -> Error {
    exec_error!("a column has fewer rows than its row group")
}
