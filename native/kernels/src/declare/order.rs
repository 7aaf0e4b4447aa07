//! The order in which Spark's generated code evaluates a function's arguments, and the rows on which
//! it skips them. An error on a skipped row would be a wrong answer.

use arrow::buffer::BooleanBuffer;

use super::{Args, Call, Result};

/// Lists the steps of a call. It evaluates each argument once.
pub type Order = fn(&Call) -> Vec<Step>;

/// Picks rows, given the arguments that its step names.
pub type Test = fn(&Call, &Args) -> Result<BooleanBuffer>;

pub enum Step {
    Evaluate(usize),
    /// The following steps run only on the rows that pass a test of arguments evaluated before.
    Narrow(Test, Vec<usize>),
    /// Undoes the latest `Narrow` that is still in force.
    Widen,
}

/// Every argument, on every row.
pub fn all(call: &Call) -> Vec<Step> {
    (0..call.arguments.len()).map(Step::Evaluate).collect()
}

/// From left to right, until one is null.
pub fn until_null(call: &Call) -> Vec<Step> {
    chain(0..call.arguments.len(), is_not_null)
}

/// Each argument in turn, on the rows where all before it passed the test.
pub fn chain(arguments: impl IntoIterator<Item = usize>, test: Test) -> Vec<Step> {
    let steps = |argument| [Step::Evaluate(argument), Step::Narrow(test, vec![argument])];
    arguments.into_iter().flat_map(steps).collect()
}

pub fn is_not_null(_: &Call, args: &Args) -> Result<BooleanBuffer> {
    Ok(args.values[0].valid(args.rows))
}
