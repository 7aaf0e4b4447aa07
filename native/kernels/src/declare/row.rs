//! Kernels and their rows.

use std::any::Any;
use std::sync::Arc;

use arrow::array::ArrayRef;

use super::order::{self, Order};
use super::signature::Signature;
use super::{Args, Call, Function, Mode, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Scalar,
    Aggregate,
    Window,
    Generator,
    /// No code: the types that an operator can sort, join, group or partition by.
    Key,
}

/// A name and its rows. Several families may declare rows for one name; the first that fits runs.
pub struct Kernel {
    pub(crate) name: &'static str,
    pub(crate) rows: Vec<Row>,
}

pub fn kernel(name: &'static str, rows: impl IntoIterator<Item = Row>) -> Kernel {
    let rows = rows.into_iter().collect();
    Kernel { name, rows }
}

/// One signature of a kernel, with its code. It serves legacy mode unless it says otherwise.
pub struct Row {
    pub(crate) kind: Kind,
    pub(crate) signature: Signature,
    pub(crate) modes: Vec<Mode>,
    pub(crate) implementation: Box<dyn Any + Send + Sync>,
    pub(crate) order: Order,
    pub(crate) strict: bool,
    pub(crate) infallible: bool,
    pub(crate) deterministic: bool,
    raises_in_legacy: bool,
}

/// The implementation of a scalar row.
pub(crate) type Binder = Box<dyn Fn(&Call) -> Result<Function> + Send + Sync>;

/// A scalar row over whole arrays. Spark is taken to evaluate all its arguments.
pub fn generic(signature: &str, run: fn(&Call, &Args) -> Result<ArrayRef>) -> Row {
    bound(signature, move |call| {
        let call = Arc::new(call.clone());
        Ok(Function::new(move |args| run(&call, args)))
    })
}

/// Like [`generic`], with a set-up step that runs once for each call in a plan.
pub fn bound(
    signature: &str,
    bind: impl Fn(&Call) -> Result<Function> + Send + Sync + 'static,
) -> Row {
    Row::new::<Binder>(Kind::Scalar, signature, Box::new(bind))
}

impl Row {
    /// A row of another kind than scalar. [`crate::Resolved::implementation`] gives `implementation`
    /// back, so give a function an explicit pointer type.
    pub fn new<T: Any + Send + Sync>(kind: Kind, signature: &str, implementation: T) -> Self {
        Self {
            kind,
            signature: Signature::parse(signature),
            modes: vec![Mode::Legacy],
            implementation: Box::new(implementation),
            order: order::all,
            strict: false,
            infallible: false,
            deterministic: true,
            raises_in_legacy: true,
        }
    }

    pub(crate) fn raises(&self, mode: Mode) -> bool {
        mode == Mode::Ansi || (mode == Mode::Legacy && self.raises_in_legacy)
    }

    pub fn modes(mut self, modes: &[Mode]) -> Self {
        self.modes = modes.to_vec();
        self
    }

    pub fn all_modes(self) -> Self {
        self.modes(&[Mode::Legacy, Mode::Ansi, Mode::Try])
    }

    /// Serves all modes, and gives null in legacy mode too where ANSI mode raises an error. See
    /// [`Call::raises`].
    pub fn null_unless_ansi(mut self) -> Self {
        self.raises_in_legacy = false;
        self.all_modes()
    }

    /// Promises null, and no error, wherever an argument is null. Spark is taken to stop at the first
    /// null argument, as `nullSafeCodeGen` does; a later [`Row::order`] can say otherwise. Typed rows
    /// are strict already.
    pub fn strict(mut self) -> Self {
        self.strict = true;
        self.order(order::until_null)
    }

    /// Says on which rows Spark evaluates each argument. On the others, the kernel sees any value.
    pub fn order(mut self, order: Order) -> Self {
        self.order = order;
        self
    }

    /// Promises no error on any input, so that the kernel may run on rows that Spark skips.
    pub fn infallible(mut self) -> Self {
        self.infallible = true;
        self
    }

    /// Makes each call in a plan see each of its rows once, in order.
    pub fn nondeterministic(mut self) -> Self {
        self.deterministic = false;
        self
    }
}
