//! What a kernel is told when a plan is built, and what it is given for each batch.

use arrow::array::{ArrayRef, UInt32Array};
use arrow::buffer::NullBuffer;

use super::{Datum, Declined, Input, Mode, Result, SqlType};
use crate::decimal::Digits;
use crate::error::malformed;

/// One use of a kernel in a plan.
#[derive(Clone, Debug)]
pub struct Call {
    pub arguments: Vec<SqlType>,
    /// For each argument that is constant, an array of its one value.
    pub constants: Vec<Option<ArrayRef>>,
    pub result: SqlType,
    pub mode: Mode,
    /// Whether a Spark error is raised, or gives null. Typed rows obey it by themselves.
    pub raises: bool,
    pub partition: u32,
}

impl Call {
    /// Whether the result is an array of structs with these fields.
    pub fn gives_rows_of<'a>(&self, fields: impl IntoIterator<Item = &'a SqlType>) -> bool {
        self.result == SqlType::Array(SqlType::Struct(fields.into_iter().cloned().collect()).into())
    }
    /// The digits of the first argument and of the result, if both are decimals.
    pub fn digits(&self) -> Option<(Digits, Digits)> {
        Digits::of(self.arguments.first()?)
            .ok()
            .zip(Digits::of(&self.result).ok())
    }
    /// The value of a constant argument that is not null.
    pub fn constant<T: Input>(&self, position: usize, _marker: T) -> Result<T::Value<'_>> {
        match self.constants.get(position) {
            Some(Some(array)) if array.is_valid(0) => Ok(T::first(array)),
            _ => Err(malformed(format!("argument {position} must be a constant"))),
        }
    }
}

/// A function argument, with the columns and variables that it captured.
pub trait Lambda {
    /// How many variables it declares.
    fn arity(&self) -> usize;

    /// Evaluates the body once for each entry of `rows`, which names the row of the call that the
    /// entry belongs to. `variables` are as long as `rows`; any beyond the arity are ignored.
    ///
    /// Once it has `at_least` values, it may stop where they fill a batch.
    fn apply(
        &self,
        variables: &[ArrayRef],
        rows: &UInt32Array,
        at_least: usize,
    ) -> Result<ArrayRef>;
}

/// The arguments of a call over one batch, which has at least one row.
pub struct Args<'a> {
    pub rows: usize,
    /// A lambda's place holds a placeholder.
    pub values: &'a [Datum],
    /// A kernel whose values can outgrow its arguments stops at the row that passes this size.
    pub batch_bytes: usize,
    pub(crate) lambdas: &'a [(usize, &'a dyn Lambda)],
    pub(crate) declined: Option<&'a Declined>,
}

impl<'a> Args<'a> {
    pub fn new(rows: usize, values: &'a [Datum]) -> Self {
        Self {
            rows,
            values,
            batch_bytes: usize::MAX,
            lambdas: &[],
            declined: None,
        }
    }

    /// An argument with one value for each row.
    pub fn array(&self, position: usize) -> Result<ArrayRef> {
        self.values[position].to_array(self.rows)
    }

    pub fn arrays(&self) -> Result<Vec<ArrayRef>> {
        self.values
            .iter()
            .map(|each| each.to_array(self.rows))
            .collect()
    }

    /// Null wherever any argument is.
    pub fn nulls(&self) -> Option<NullBuffer> {
        self.values.iter().fold(None, |nulls, value| {
            NullBuffer::union(nulls.as_ref(), value.nulls(self.rows).as_ref())
        })
    }

    pub fn lambda(&self, position: usize) -> Result<&'a dyn Lambda> {
        let found = self.lambdas.iter().find(|(each, _)| *each == position);
        let missing = || malformed(format!("argument {position} must be a lambda"));
        found.map(|(_, lambda)| *lambda).ok_or_else(missing)
    }
}

type Run = dyn Fn(&Args) -> Result<ArrayRef> + Send + Sync;

/// A scalar kernel that is set up for one call.
pub struct Function {
    run: Box<Run>,
    pub(crate) can_fail: bool,
}

impl Function {
    /// `run` returns one value for each row, in the layout of the call's result or [shared](super::share).
    /// See [`Args::batch_bytes`] for when it may return fewer.
    pub fn new(run: impl Fn(&Args) -> Result<ArrayRef> + Send + Sync + 'static) -> Self {
        Self {
            run: Box::new(run),
            can_fail: true,
        }
    }

    /// For a call whose types, mode or constants decide whether it can raise an error.
    pub fn can_fail(mut self, can_fail: bool) -> Self {
        self.can_fail = can_fail;
        self
    }

    pub fn invoke(&self, args: &Args) -> Result<ArrayRef> {
        (self.run)(args)
    }
}
