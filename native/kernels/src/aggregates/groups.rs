//! The states of many groups, and the loops that step them over the rows of a batch.

use std::ops::Range;

use arrow::buffer::NullBuffer;

/// Which rows of a batch go to which group. Each group sees its rows in order.
#[derive(Clone, Copy)]
pub enum Groups<'a> {
    /// The group of each row.
    Each(&'a [u32]),
    /// The rows of each group.
    Lists(&'a [Vec<u32>]),
    /// These may overlap, as window frames do.
    Runs(&'a [Run]),
}

/// Adjacent rows of one group.
#[derive(Clone)]
pub struct Run {
    pub group: usize,
    pub rows: Range<usize>,
    /// Whether the group first takes a copy of the state of the group before it. Only for updates.
    pub continues: bool,
}

impl Run {
    pub fn new(group: usize, rows: Range<usize>) -> Self {
        Self {
            group,
            rows,
            continues: false,
        }
    }
}

impl Groups<'_> {
    /// The group of each row, where no row has two.
    pub fn ids(self, rows: usize) -> Vec<u32> {
        let mut ids = vec![0; rows];
        match self {
            Self::Each(each) => ids.copy_from_slice(each),
            Self::Lists(lists) => {
                (0..)
                    .zip(lists)
                    .for_each(|(id, list)| list.iter().for_each(|&row| ids[row as usize] = id));
            }
            Self::Runs(runs) => runs
                .iter()
                .for_each(|run| ids[run.rows.clone()].fill(run.group as u32)),
        }
        ids
    }
}

/// What a function remembers of one group. The default stands for no rows.
pub(super) trait State: Clone + Default + Send + 'static {
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl State for i64 {}

impl<T: Copy + Send + 'static> State for Option<T> {}

impl<T: Copy + Send + 'static> State for Vec<T> {
    fn heap_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

#[derive(Default)]
pub(super) struct States<S> {
    pub all: Vec<S>,
    heap_bytes: usize,
}

impl<S: State> States<S> {
    pub fn of(all: Vec<S>) -> Self {
        Self {
            heap_bytes: all.iter().map(S::heap_bytes).sum(),
            all,
        }
    }

    pub fn bytes(&self) -> usize {
        self.all.capacity() * size_of::<S>() + self.heap_bytes
    }

    /// Calls `step` with each row that is not null, and the state of its group.
    #[inline(always)]
    pub fn fold(
        &mut self,
        groups: Groups,
        nulls: Option<&NullBuffer>,
        mut step: impl FnMut(&mut S, usize),
    ) {
        match nulls.filter(|nulls| nulls.null_count() > 0) {
            None => self.fold_all(groups, step),
            Some(nulls) => self.fold_all(groups, |state, row| {
                if nulls.is_valid(row) {
                    step(state, row);
                }
            }),
        }
    }

    #[inline(always)]
    fn fold_all(&mut self, groups: Groups, mut step: impl FnMut(&mut S, usize)) {
        match groups {
            Groups::Each(ids) => {
                for (row, &id) in ids.iter().enumerate() {
                    let state = &mut self.all[id as usize];
                    let before = state.heap_bytes();
                    step(state, row);
                    self.heap_bytes = self.heap_bytes + state.heap_bytes() - before;
                }
            }
            Groups::Lists(lists) => {
                for (group, list) in lists.iter().enumerate() {
                    self.change(group, |state| {
                        list.iter().for_each(|&row| step(state, row as usize))
                    });
                }
            }
            Groups::Runs(runs) => {
                for run in runs {
                    let earlier = run.continues.then(|| self.all[run.group - 1].clone());
                    self.change(run.group, |state| {
                        if let Some(earlier) = earlier {
                            *state = earlier;
                        }
                        run.rows.clone().for_each(|row| step(state, row));
                    });
                }
            }
        }
    }

    /// Moves the state to a local variable meanwhile, so that it can live in registers.
    #[inline(always)]
    fn change(&mut self, group: usize, change: impl FnOnce(&mut S)) {
        let mut state = std::mem::take(&mut self.all[group]);
        let before = state.heap_bytes();
        change(&mut state);
        self.heap_bytes = self.heap_bytes + state.heap_bytes() - before;
        self.all[group] = state;
    }
}
