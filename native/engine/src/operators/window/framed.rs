//! An aggregate function over each row's frame. Every distinct frame is one group.

use std::collections::HashMap;
use std::ops::Range;

use crate::task::memory::Reservation;
use arrow::array::{Array, ArrayRef, UInt32Array};
use arrow::compute::{concat, take};
use halley_kernels::aggregates::{Accumulator, Groups, Run, accumulator};
use halley_kernels::{Program, Result, RootCall};

use super::frames::Frames;
use super::store::{Current, Store};
use crate::task::context::Node;

/// Frames up to this long on average are recomputed, as Spark does, and so agree to the bit.
const SHORT_FRAME: usize = 128;

/// Longer ones are put together from the buffers of blocks of this many rows, or blocks.
const BLOCK: usize = 16;

/// How many states exist at a time when each may be large.
const LARGE_STATES: usize = 16;

pub struct Framed {
    node: Node,
    frames: Frames,
    /// See `Node.origin`.
    pub origin: i64,
    arguments: Program,
    gives_lists: bool,
    states: Box<dyn Accumulator>,
    /// For the buffers of blocks and pages.
    scratch: Box<dyn Accumulator>,
    /// The latest frame and its value. While frames only grow, group 0 has its state.
    latest: Option<(Range<usize>, ArrayRef)>,
    /// The buffers of whole pages, where they may stand for the rows.
    summaries: HashMap<usize, Option<Vec<ArrayRef>>>,
    /// For the states, which cannot spill.
    memory: Reservation,
}

impl Framed {
    pub fn new(node: &Node, call: &RootCall, frames: Frames, origin: i64) -> Result<Self> {
        let states = accumulator(&call.resolved, false)?;
        Ok(Self {
            node: node.clone(),
            frames,
            origin,
            arguments: node.compile(call.arguments.iter().take(states.inputs()))?,
            gives_lists: !states.is_small() && !call.resolved.call.result.arrow().is_primitive(),
            states,
            scratch: accumulator(&call.resolved, false)?,
            latest: None,
            summaries: HashMap::new(),
            memory: node.reservation(),
        })
    }

    /// How many elements one row's value can have, in a partition of this many rows.
    pub fn most_elements(&self, partition_rows: usize) -> usize {
        if self.gives_lists {
            self.frames.longest(partition_rows)
        } else {
            0
        }
    }

    /// Forgets the states, which an error may have left half updated.
    pub fn reset(&mut self) {
        self.latest = None;
        self.states.retain(None);
    }

    pub fn evaluate(&mut self, store: &mut Store, current: &Current) -> Result<ArrayRef> {
        if current.rows.start == 0 {
            self.latest = None;
            self.summaries.clear();
        }
        let mut frames = self.frames.of(store, current)?;
        let mut position = 0;
        let changes = frames.windows(2).map(|pair| {
            position += u32::from(pair[0] != pair[1]);
            position
        });
        let positions = UInt32Array::from_iter_values([0].into_iter().chain(changes));
        frames.dedup();

        let known = self.latest.iter().filter(|(frame, _)| *frame == frames[0]);
        let mut values: Vec<_> = known.map(|(_, value)| value.clone()).collect();
        let at_once = if self.states.is_small() {
            frames.len()
        } else {
            LARGE_STATES
        };
        for frames in frames[values.len()..].chunks(at_once) {
            self.node.check_cancelled()?;
            let fresh = if self.frames.only_grow() {
                self.grow(store, frames)?
            } else {
                self.slide(store, frames)?
            };
            self.latest = Some((
                frames[frames.len() - 1].clone(),
                fresh.slice(frames.len() - 1, 1),
            ));
            values.push(fresh);
            self.memory.resize(self.states.bytes());
        }
        Ok(take(&joined(values.iter())?, &positions, None)?)
    }

    /// Each frame starts from a copy of the state before it, unless a new partition has begun.
    fn grow(&mut self, store: &mut Store, frames: &[Range<usize>]) -> Result<ArrayRef> {
        let mut before = self.latest.as_ref().map(|(frame, _)| frame);
        let runs = (1..)
            .zip(frames)
            .map(|(group, frame)| match before.replace(frame) {
                Some(before) if before.start == frame.start => Run {
                    group,
                    rows: before.end..frame.end,
                    continues: true,
                },
                _ => Run::new(group, frame.clone()),
            });
        let mut runs: Vec<_> = runs.collect();
        self.states.resize(frames.len() + 1);

        let (mut rest, end) = (runs.as_mut_slice(), frames[frames.len() - 1].end);
        while let Some(first) = rest.first() {
            let (rows, batch) = store.read_from(first.rows.start..end)?;
            let reached = rest.iter().take_while(|run| run.rows.start <= rows.end);
            let local: Vec<_> = reached
                .map(|run| Run {
                    rows: clipped(&run.rows, &rows),
                    ..*run
                })
                .collect();
            self.states
                .update(&self.arguments.evaluate(&batch)?, Groups::Runs(&local))?;
            let last = &mut rest[local.len() - 1];
            let goes_on = last.rows.end > rows.end;
            *last = Run::new(last.group, rows.end..last.rows.end);
            rest = &mut rest[local.len() - usize::from(goes_on)..];
        }
        let values = self.states.evaluate(1..frames.len() + 1);
        self.states.retain(Some(frames.len()));
        values
    }

    /// Visits the pages in order. Those that lie inside every frame are merged once, for all.
    fn slide(&mut self, store: &mut Store, frames: &[Range<usize>]) -> Result<ArrayRef> {
        let (first, last) = (&frames[0], &frames[frames.len() - 1]);
        self.states.retain(None);
        self.states.resize(frames.len());
        let mut shared = Vec::new();
        for page in store.page_of(first.start)..=store.page_of(last.end) {
            let rows = store.rows_of(page);
            if last.start + SHORT_FRAME < first.end
                && last.start <= rows.start
                && rows.end <= first.end
                && let Some(summary) = self.summary(store, page)?
            {
                shared.push(summary);
                continue;
            }
            self.merge_into_all(std::mem::take(&mut shared), frames.len())?;
            self.node.check_cancelled()?;
            let (rows, batch) = store.read_from(rows.start.max(first.start)..last.end)?;
            let runs = frames
                .iter()
                .enumerate()
                .map(|(group, frame)| Run::new(group, clipped(frame, &rows)));
            let runs: Vec<_> = runs.filter(|run| !run.rows.is_empty()).collect();
            let arguments = self.arguments.evaluate(&batch)?;
            let work: usize = runs.iter().map(|run| run.rows.len()).sum();
            if work > SHORT_FRAME * runs.len() && self.states.regroups(&arguments, store.rows()) {
                self.add_by_blocks(&arguments, rows.len(), &runs, UPDATE)?;
            } else {
                self.states.update(&arguments, Groups::Runs(&runs))?;
            }
        }
        self.merge_into_all(shared, frames.len())?;
        self.states.evaluate(0..frames.len())
    }

    /// Adds each run's rows before its whole blocks, the blocks likewise, and the rows after them.
    fn add_by_blocks(
        &mut self,
        columns: &[ArrayRef],
        rows: usize,
        runs: &[Run],
        add: Add,
    ) -> Result<()> {
        let (mut heads, mut middles, mut tails) = (Vec::new(), Vec::new(), Vec::new());
        for Run { group, rows, .. } in runs {
            let blocks = rows.start.div_ceil(BLOCK)..rows.end / BLOCK;
            if blocks.is_empty() {
                heads.push(Run::new(*group, rows.clone()));
            } else {
                heads.push(Run::new(*group, rows.start..blocks.start * BLOCK));
                tails.push(Run::new(*group, blocks.end * BLOCK..rows.end));
                middles.push(Run::new(*group, blocks));
            }
        }
        add(self.states.as_mut(), columns, Groups::Runs(&heads))?;
        if !middles.is_empty() {
            let buffers = self.condense(columns, rows / BLOCK, BLOCK, add)?;
            self.add_by_blocks(&buffers, rows / BLOCK, &middles, MERGE)?;
        }
        add(self.states.as_mut(), columns, Groups::Runs(&tails))
    }

    /// The buffers of the first `blocks` blocks of `size` rows.
    fn condense(
        &mut self,
        columns: &[ArrayRef],
        blocks: usize,
        size: usize,
        add: Add,
    ) -> Result<Vec<ArrayRef>> {
        let runs: Vec<_> = (0..blocks)
            .map(|block| Run::new(block, block * size..(block + 1) * size))
            .collect();
        self.scratch.retain(None);
        self.scratch.resize(blocks);
        add(self.scratch.as_mut(), columns, Groups::Runs(&runs))?;
        self.scratch.buffers(0..blocks)
    }

    fn summary(&mut self, store: &mut Store, page: usize) -> Result<Option<Vec<ArrayRef>>> {
        if let Some(known) = self.summaries.get(&page) {
            return Ok(known.clone());
        }
        let arguments = self.arguments.evaluate(&store.read(page)?)?;
        let regroups = self.states.regroups(&arguments, store.rows());
        let summary = regroups
            .then(|| self.condense(&arguments, 1, store.rows_of(page).len(), UPDATE))
            .transpose()?;
        self.summaries.insert(page, summary.clone());
        Ok(summary)
    }

    fn merge_into_all(&mut self, summaries: Vec<Vec<ArrayRef>>, groups: usize) -> Result<()> {
        let Some(width) = summaries.first().map(Vec::len) else {
            return Ok(());
        };
        let columns =
            (0..width).map(|column| joined(summaries.iter().map(|summary| &summary[column])));
        let total = self.condense(
            &columns.collect::<Result<Vec<_>>>()?,
            1,
            summaries.len(),
            MERGE,
        )?;
        let runs: Vec<_> = (0..groups).map(|group| Run::new(group, 0..1)).collect();
        self.states.merge(&total, Groups::Runs(&runs))
    }
}

type Add = fn(&mut dyn Accumulator, &[ArrayRef], Groups) -> Result<()>;
const UPDATE: Add = |states, arguments, groups| states.update(arguments, groups);
const MERGE: Add = |states, buffers, groups| states.merge(buffers, groups);

/// The part of `rows` in a page, numbered from the page's start.
fn clipped(rows: &Range<usize>, page: &Range<usize>) -> Range<usize> {
    let local = |row: usize| row.clamp(page.start, page.end) - page.start;
    local(rows.start)..local(rows.end)
}

fn joined<'a>(parts: impl Iterator<Item = &'a ArrayRef>) -> Result<ArrayRef> {
    Ok(concat(
        &parts.map(AsRef::as_ref).collect::<Vec<&dyn Array>>(),
    )?)
}
