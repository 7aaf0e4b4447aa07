//! Rows whose author writes Spark's rule for one row of values that are not null.
//!
//! The rule is cloned for each batch, so it may capture scratch space and change it.

use std::sync::Arc;

use arrow::array::{ArrayRef, BooleanBufferBuilder, new_null_array};
use arrow::buffer::NullBuffer;

use super::{
    Args, Bytes, Call, Error, Function, Input, Marker, Output, Result, Row, SparkError, bound,
    texts,
};

/// What a rule may return: `T`, `Option<T>` for null, or a `Result` of either.
pub trait Outcome<T> {
    const CAN_FAIL: bool;

    fn into_result(self) -> Result<Option<T>>;
}

macro_rules! outcome {
    ($outcome:ty, $can_fail:expr, $convert:expr) => {
        impl<T> Outcome<T> for $outcome {
            const CAN_FAIL: bool = $can_fail;

            #[inline(always)]
            fn into_result(self) -> Result<Option<T>> {
                $convert(self)
            }
        }
    };
}
outcome!(T, false, |value| Ok(Some(value)));
outcome!(Option<T>, false, Ok);
outcome!(Result<T>, true, |result: Self| result.map(Some));
outcome!(Result<Option<T>>, true, std::convert::identity);

/// Starts a typed row from a tuple of up to seven markers, and the marker of the result.
pub fn row<A, O>(arguments: A, result: Marker<O>) -> Typed<A, O> {
    Typed { arguments, result }
}

pub struct Typed<A, O> {
    arguments: A,
    result: Marker<O>,
}

type SetUp<S> = Box<dyn Fn(&Call) -> Result<S> + Send + Sync>;
type Loop<S> = Arc<dyn Fn(&S, &Call, &Args) -> Result<ArrayRef> + Send + Sync>;

/// A typed row whose rule takes the outcome of a set-up step first.
pub struct Prepared<A, O, S> {
    typed: Typed<A, O>,
    set_up: SetUp<S>,
}

impl<A, O> Typed<A, O> {
    /// Runs once for each call in a plan, unless a constant is null. A Spark error that it returns is
    /// raised only when a row needs the call.
    pub fn prepare<S>(
        self,
        set_up: impl Fn(&Call) -> Result<S> + Send + Sync + 'static,
    ) -> Prepared<A, O, S> {
        Prepared {
            typed: self,
            set_up: Box::new(set_up),
        }
    }
}

fn no_set_up(_: &Call) -> Result<()> {
    Ok(())
}

macro_rules! arity {
    ($($T:ident $value:ident $position:tt),+) => {
        impl<$($T,)+ O> Typed<($(Marker<$T>,)+), O> where $(Marker<$T>: Input,)+ {
            /// For a result of fixed width.
            pub fn map<R, Rule>(self, mut rule: Rule) -> Row
            where
                Marker<O>: Output,
                R: Outcome<<Marker<O> as Output>::Value>,
                Rule: FnMut($(<Marker<$T> as Input>::Value<'_>),+) -> R,
                Rule: Clone + Send + Sync + 'static,
            {
                self.prepare(no_set_up).map(move |_, $($value),+| rule($($value),+))
            }
        }

        impl<$($T),+> Typed<($(Marker<$T>,)+), Bytes> where $(Marker<$T>: Input,)+ {
            /// For a string or binary result, which the rule appends to an empty vector.
            pub fn write<R, Rule>(self, mut rule: Rule) -> Row
            where
                R: Outcome<()>,
                Rule: FnMut($(<Marker<$T> as Input>::Value<'_>,)+ &mut Vec<u8>) -> R,
                Rule: Clone + Send + Sync + 'static,
            {
                self.prepare(no_set_up).write(move |_, $($value,)+ out| rule($($value,)+ out))
            }
        }

        impl<$($T,)+ O, S> Prepared<($(Marker<$T>,)+), O, S>
        where
            $(Marker<$T>: Input,)+
            S: Send + Sync + 'static,
        {
            pub fn map<R, Rule>(self, rule: Rule) -> Row
            where
                Marker<O>: Output,
                R: Outcome<<Marker<O> as Output>::Value>,
                Rule: FnMut(&S, $(<Marker<$T> as Input>::Value<'_>),+) -> R,
                Rule: Clone + Send + Sync + 'static,
            {
                self.finish(R::CAN_FAIL, Arc::new(move |state, call, args| {
                    let mut rule = rule.clone();
                    $(let $value = Marker::<$T>::reader(&args.values[$position], args.rows);)+
                    fill::<Marker<O>>(call, args, |row| {
                        rule(state, $(Marker::<$T>::get(&$value, row)),+).into_result()
                    })
                }))
            }

            fn finish(self, can_fail: bool, run: Loop<S>) -> Row {
                let Typed { arguments, result } = self.typed;
                let parameters = [$(arguments.$position.parameter()),+];
                declare(&parameters, result.token, can_fail, self.set_up, run)
            }
        }

        impl<$($T,)+ S> Prepared<($(Marker<$T>,)+), Bytes, S>
        where
            $(Marker<$T>: Input,)+
            S: Send + Sync + 'static,
        {
            pub fn write<R, Rule>(self, rule: Rule) -> Row
            where
                R: Outcome<()>,
                Rule: FnMut(&S, $(<Marker<$T> as Input>::Value<'_>,)+ &mut Vec<u8>) -> R,
                Rule: Clone + Send + Sync + 'static,
            {
                self.finish(R::CAN_FAIL, Arc::new(move |state, call, args| {
                    let mut rule = rule.clone();
                    $(let $value = Marker::<$T>::reader(&args.values[$position], args.rows);)+
                    append(call, args, |row, out| {
                        rule(state, $(Marker::<$T>::get(&$value, row),)+ out).into_result()
                    })
                }))
            }
        }
    };
}
arity!(A a 0);
arity!(A a 0, B b 1);
arity!(A a 0, B b 1, C c 2);
arity!(A a 0, B b 1, C c 2, D d 3);
arity!(A a 0, B b 1, C c 2, D d 3, E e 4);
arity!(A a 0, B b 1, C c 2, D d 3, E e 4, F f 5);
arity!(A a 0, B b 1, C c 2, D d 3, E e 4, F f 5, G g 6);

fn declare<S: Send + Sync + 'static>(
    parameters: &[String],
    result: &str,
    can_fail: bool,
    set_up: SetUp<S>,
    run: Loop<S>,
) -> Row {
    let signature = format!("({}) -> {result}", parameters.join(", "));
    let bind = move |call: &Call| {
        if call.constants.iter().flatten().any(|each| each.is_null(0)) {
            return Ok(null_or_error(call, None));
        }
        let state = match set_up(call) {
            Ok(state) => state,
            Err(error) => return defer(call, error),
        };
        let (call, run, can_fail) = (call.clone(), run.clone(), can_fail && call.raises);
        Ok(Function::new(move |args| run(&state, &call, args)).can_fail(can_fail))
    };
    bound(&signature, bind).strict()
}

fn defer(call: &Call, error: Error) -> Result<Function> {
    match SparkError::find(&error) {
        Some(found) => Ok(null_or_error(call, call.raises.then(|| found.clone()))),
        None => Err(error),
    }
}

fn null_or_error(call: &Call, error: Option<SparkError>) -> Function {
    let (layout, can_fail) = (call.result.arrow(), error.is_some());
    let function = Function::new(move |args| match &error {
        Some(error)
            if args
                .nulls()
                .is_none_or(|nulls| nulls.null_count() < args.rows) =>
        {
            Err(error.clone().into())
        }
        _ => Ok(new_null_array(&layout, args.rows)),
    });
    function.can_fail(can_fail)
}

/// The rows that a rule runs on, and those on which it gave null.
struct Validity {
    rows: usize,
    arguments: Option<NullBuffer>,
    refused: Vec<usize>,
}

impl Validity {
    fn of(args: &Args) -> Self {
        Self {
            rows: args.rows,
            arguments: args.nulls(),
            refused: Vec::new(),
        }
    }

    fn runs(&self) -> Vec<(usize, usize)> {
        match &self.arguments {
            Some(nulls) => nulls.valid_slices().collect(),
            None => vec![(0, self.rows)],
        }
    }

    fn finish(self) -> Option<NullBuffer> {
        if self.refused.is_empty() {
            return self.arguments;
        }
        let mut valid = BooleanBufferBuilder::new(self.rows);
        valid.append_n(self.rows, true);
        self.refused
            .iter()
            .for_each(|row| valid.set_bit(*row, false));
        NullBuffer::union(self.arguments.as_ref(), Some(&valid.finish().into()))
    }
}

#[cold]
fn forgive(call: &Call, error: Error) -> Result<()> {
    if call.raises || SparkError::find(&error).is_none() {
        Err(error)
    } else {
        Ok(())
    }
}

#[inline]
fn fill<O: Output>(
    call: &Call,
    args: &Args,
    mut rule: impl FnMut(usize) -> Result<Option<O::Value>>,
) -> Result<ArrayRef> {
    let mut validity = Validity::of(args);
    let mut values = vec![O::Value::default(); args.rows];
    for (start, end) in validity.runs() {
        for (slot, row) in values[start..end].iter_mut().zip(start..end) {
            match rule(row) {
                Ok(Some(value)) => *slot = value,
                Ok(None) => validity.refused.push(row),
                Err(error) => {
                    forgive(call, error)?;
                    validity.refused.push(row);
                }
            }
        }
    }
    Ok(O::finish(values, validity.finish(), &call.result))
}

#[inline]
fn append(
    call: &Call,
    args: &Args,
    mut rule: impl FnMut(usize, &mut Vec<u8>) -> Result<Option<()>>,
) -> Result<ArrayRef> {
    let nulls = args.nulls();
    texts::build(args, &mut |row, out| {
        if nulls.as_ref().is_some_and(|nulls| nulls.is_null(row)) {
            return Ok(false);
        }
        match rule(row, out) {
            Ok(written) => Ok(written.is_some()),
            Err(error) => forgive(call, error).map(|()| false),
        }
    })
}
