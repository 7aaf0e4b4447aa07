//! Kernels and their rows.

use std::any::Any;
use std::sync::Arc;

use arrow::array::ArrayRef;

use super::order::{self, Order};
use super::signature::{Shape, Signature};
use super::{Args, Call, Function, Mode, Result, SqlType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Scalar,
    Aggregate,
    Window,
    Generator,
    /// What an operator can sort, join, group or partition by. See [`crate::keys`].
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

/// [`Row::cheap`], for each row of a family.
pub fn cheap(family: Vec<Kernel>) -> Vec<Kernel> {
    let each = family.into_iter();
    each.map(|each| kernel(each.name, each.rows.into_iter().map(Row::cheap)))
        .collect()
}

impl Kernel {
    /// [`Row::only_if`], for each row.
    pub fn only_if(self, text: &'static str, holds: fn(&Call) -> bool) -> Self {
        kernel(
            self.name,
            self.rows.into_iter().map(|row| row.only_if(text, holds)),
        )
    }
    /// Names the parameters, in order. Rows need names if two parameters have one type.
    pub fn naming(mut self, names: &'static str) -> Self {
        for row in &mut self.rows {
            for (parameter, name) in row.signature.arguments.iter_mut().zip(names.split(", ")) {
                parameter.name = Some(name);
            }
        }
        self
    }
}

/// A limit that a signature cannot spell, in words and as a test.
#[derive(Clone, Copy)]
pub(crate) struct Proviso {
    pub text: &'static str,
    pub holds: fn(&Call) -> bool,
}

/// One signature of a kernel, with its code. It serves legacy mode unless it says otherwise.
pub struct Row {
    pub(crate) kind: Kind,
    pub(crate) signature: Signature,
    pub(crate) proviso: Option<Proviso>,
    pub(crate) modes: Vec<Mode>,
    pub(crate) implementation: Box<dyn Any + Send + Sync>,
    pub(crate) order: Order,
    pub(crate) strict: bool,
    pub(crate) infallible: bool,
    pub(crate) deterministic: bool,
    pub(crate) cheap: bool,
    pub(crate) in_place: bool,
    pub(crate) declines: bool,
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
            proviso: None,
            modes: vec![Mode::Legacy],
            implementation: Box::new(implementation),
            order: order::all,
            strict: false,
            infallible: false,
            deterministic: true,
            cheap: false,
            in_place: false,
            declines: false,
            raises_in_legacy: true,
        }
    }

    /// The call, if this row takes it. `planned` is needed where the row leaves the exact type of the
    /// result to the plan.
    pub(crate) fn take(
        &self,
        arguments: &[(SqlType, Shape)],
        constants: &[Option<ArrayRef>],
        mode: Mode,
        planned: Option<&SqlType>,
    ) -> Option<Call> {
        if !self.modes.contains(&mode) {
            return None;
        }
        let call = Call {
            result: self.signature.apply(arguments, planned)?,
            arguments: arguments.iter().map(|(each, _)| each.clone()).collect(),
            constants: constants.to_vec(),
            mode,
            raises: mode == Mode::Ansi || (mode == Mode::Legacy && self.raises_in_legacy),
            partition: 0,
        };
        self.proviso
            .is_none_or(|proviso| (proviso.holds)(&call))
            .then_some(call)
    }

    /// Takes only the calls for which `holds`. A row that leaves the result's scale or members to the
    /// plan needs this, unless its code gives whichever the plan asks for.
    pub fn only_if(mut self, text: &'static str, holds: fn(&Call) -> bool) -> Self {
        self.proviso = Some(Proviso { text, holds });
        self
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

    /// Says that running on all rows costs less than picking out those that reach a branch.
    pub fn cheap(mut self) -> Self {
        self.cheap = true;
        self
    }

    /// Promises to take a [`Datum::Shared`](super::Datum::Shared) first argument, and never to copy
    /// more of that argument than one batch holds.
    pub fn in_place(mut self) -> Self {
        self.in_place = true;
        self
    }

    /// Makes each call in a plan see each of its rows once, in order.
    pub fn nondeterministic(mut self) -> Self {
        self.deterministic = false;
        self
    }
}
