//! Rows that answer for plain values, and leave the odd ones to Spark's own code.

use std::cell::RefCell;

use arrow::array::{ArrayRef, new_null_array};

use super::{Args, Call, Function, Result, Row, bound};

/// The rows that a kernel has declined, in ascending order.
pub(crate) type Declined = RefCell<Vec<u32>>;

/// A strict row that may [decline](Args::decline) values. It raises no Spark error itself: where
/// Spark would, it declines. So it must say whether Spark can fail, through [`Call::raises`] or
/// [`Row::infallible`].
pub fn declining<S: Send + Sync + 'static>(
    signature: &str,
    set_up: fn(&Call) -> Result<S>,
    run: fn(&S, &Args) -> Result<ArrayRef>,
) -> Row {
    let bind = move |call: &Call| {
        if call.constants.iter().flatten().any(|each| each.is_null(0)) {
            let layout = call.result.arrow();
            let nulls = move |args: &Args| Ok(new_null_array(&layout, args.rows));
            return Ok(Function::new(nulls).can_fail(false));
        }
        let state = set_up(call)?;
        Ok(Function::new(move |args| run(&state, args)).can_fail(call.raises))
    };
    let mut row = bound(signature, bind).strict();
    row.declines = true;
    row
}

impl Args<'_> {
    /// Has Spark's code answer for a row, whatever the kernel gives there. Rows must come in order.
    #[cold]
    pub fn decline(&self, row: usize) {
        let declined = self.declined.expect("only a declining row declines");
        declined.borrow_mut().push(row as u32);
    }
}
