//! What an aggregate function implements, and what an operator sees of it.

use std::ops::Range;

use arrow::array::ArrayRef;

use super::groups::{Groups, State, States};
use crate::declare::{Call, Kind, Result, Row};
use crate::{Resolved, SqlType};

/// One function's states for many groups, which are numbered from zero.
pub trait Accumulator: Send {
    /// How many leading arguments [`Self::update`] reads. The others are constants.
    fn inputs(&self) -> usize;

    fn buffer_types(&self) -> Vec<SqlType>;

    /// Whether a state is cheap to make and to copy.
    fn is_small(&self) -> bool;

    /// Whether Spark skips the first argument on the rows that [`Self::ignores`] names.
    fn is_lazy(&self) -> bool;

    /// Whether a group has no use for the one row whose later arguments these are.
    fn ignores(&self, group: usize, after_first: &[ArrayRef]) -> Result<bool>;

    /// Whether merging the buffers of adjacent parts of these rows, among at most `rows` others,
    /// gives what updating gives, apart from the order of a floating-point sum.
    fn regroups(&self, arguments: &[ArrayRef], rows: usize) -> bool;

    /// Adds empty groups until there are this many.
    fn resize(&mut self, groups: usize);

    /// Drops every group but `kept`, which becomes group 0.
    fn retain(&mut self, kept: Option<usize>);

    fn update(&mut self, arguments: &[ArrayRef], groups: Groups) -> Result<()>;

    fn merge(&mut self, buffers: &[ArrayRef], groups: Groups) -> Result<()>;

    fn buffers(&self, groups: Range<usize>) -> Result<Vec<ArrayRef>>;

    fn evaluate(&self, groups: Range<usize>) -> Result<ArrayRef>;

    fn bytes(&self) -> usize;
}

/// A function's rules. Each member is described at its namesake in [`Accumulator`].
pub(super) trait Aggregate: Send + Sized + 'static {
    type State: State;
    const SMALL: bool = true;
    const LAZY: bool = false;

    fn inputs(&self) -> usize {
        1
    }

    fn buffer_types(&self) -> Vec<SqlType>;

    /// What each group takes when it is given out, if its state may be far smaller.
    fn bytes_on_leaving(&self) -> usize {
        0
    }

    fn ignores(&self, _state: &Self::State, _after_first: &[ArrayRef]) -> Result<bool> {
        Ok(false)
    }

    fn regroups(&self, _arguments: &[ArrayRef], _rows: usize) -> bool {
        Self::SMALL
    }

    fn update(
        &self,
        states: &mut States<Self::State>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()>;

    fn merge(
        &self,
        states: &mut States<Self::State>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()>;

    fn buffers(&self, states: &[Self::State]) -> Result<Vec<ArrayRef>>;

    fn evaluate(&self, states: &[Self::State]) -> Result<ArrayRef>;

    fn start(self) -> Started {
        Ok(Box::new(Grouped {
            function: self,
            states: States::default(),
        }))
    }
}

pub(super) type Started = Result<Box<dyn Accumulator>>;

type Factory = Box<dyn Fn(&Call, bool) -> Started + Send + Sync>;

/// Declares a row of an aggregate kernel.
pub(super) fn aggregate(
    signature: &str,
    start: impl Fn(&Call) -> Started + Send + Sync + 'static,
) -> Row {
    bounded_aggregate(signature, move |call, _| start(call))
}

/// Like [`aggregate`], for a function that needs `Aggregate.bounded_buffers`.
pub(super) fn bounded_aggregate(
    signature: &str,
    start: impl Fn(&Call, bool) -> Started + Send + Sync + 'static,
) -> Row {
    Row::new::<Factory>(Kind::Aggregate, signature, Box::new(start))
}

/// An accumulator with no groups yet. See `Aggregate.bounded_buffers`.
pub fn accumulator(function: &Resolved, bounded_buffers: bool) -> Result<Box<dyn Accumulator>> {
    function.implementation::<Factory>()?(&function.call, bounded_buffers)
}

struct Grouped<A: Aggregate> {
    function: A,
    states: States<A::State>,
}

impl<A: Aggregate> Accumulator for Grouped<A> {
    fn inputs(&self) -> usize {
        self.function.inputs()
    }

    fn buffer_types(&self) -> Vec<SqlType> {
        self.function.buffer_types()
    }

    fn is_small(&self) -> bool {
        A::SMALL
    }

    fn is_lazy(&self) -> bool {
        A::LAZY
    }

    fn ignores(&self, group: usize, after_first: &[ArrayRef]) -> Result<bool> {
        self.function.ignores(&self.states.all[group], after_first)
    }

    fn regroups(&self, arguments: &[ArrayRef], rows: usize) -> bool {
        self.function.regroups(arguments, rows)
    }

    fn resize(&mut self, groups: usize) {
        self.states
            .all
            .resize_with(groups.max(self.states.all.len()), Default::default);
    }

    fn retain(&mut self, kept: Option<usize>) {
        let kept = kept.map(|group| self.states.all.swap_remove(group));
        self.states = States::of(kept.into_iter().collect());
    }

    fn update(&mut self, arguments: &[ArrayRef], groups: Groups) -> Result<()> {
        self.function.update(&mut self.states, arguments, groups)
    }

    fn merge(&mut self, buffers: &[ArrayRef], groups: Groups) -> Result<()> {
        self.function.merge(&mut self.states, buffers, groups)
    }

    fn buffers(&self, groups: Range<usize>) -> Result<Vec<ArrayRef>> {
        self.function.buffers(&self.states.all[groups])
    }

    fn evaluate(&self, groups: Range<usize>) -> Result<ArrayRef> {
        self.function.evaluate(&self.states.all[groups])
    }

    fn bytes(&self) -> usize {
        self.states.bytes() + self.states.all.len() * self.function.bytes_on_leaving()
    }
}
