//! The functions that reduce numbers two at a time: `min`, `max` and the bit aggregates.

use std::cmp::Ordering;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor};

use arrow::array::{ArrayRef, AsArray};
use arrow::datatypes::{
    ArrowPrimitiveType, DataType, Decimal128Type, Float32Type, Float64Type, Int8Type, Int16Type,
    Int32Type, Int64Type,
};

use super::accumulator::{Aggregate, Started, aggregate};
use super::columns::numbers;
use super::groups::{Groups, States};
use super::picks::Extreme;
use crate::declare::{Call, Kernel, Result, SqlType, kernel};

/// Starts a [`Reduce`] for the call's layout, from those listed, or else gives `$other`.
macro_rules! reduce {
    ($call:expr, $combine:expr, [$($layout:pat => $arrow:ty),*], $other:expr) => {
        match $call.result.arrow() {
            $($layout => Reduce::<$arrow, _>::of($call, $combine),)*
            _ => $other,
        }
    };
}

macro_rules! bitwise {
    ($name:literal, $combine:path) => {
        kernel($name, [aggregate("(T) -> T where T: INTEGRAL", |call| reduce!(
            call,
            $combine,
            [DataType::Int8 => Int8Type, DataType::Int16 => Int16Type, DataType::Int32 => Int32Type],
            Reduce::<Int64Type, _>::of(call, $combine)
        ))])
    };
}

pub fn kernels() -> Vec<Kernel> {
    const ORDERED: &str = "(T) -> T where T: ORDERED";
    vec![
        kernel("min", [aggregate(ORDERED, extreme::<false>)]),
        kernel("max", [aggregate(ORDERED, extreme::<true>)]),
        bitwise!("bit_and", BitAnd::bitand),
        bitwise!("bit_or", BitOr::bitor),
        bitwise!("bit_xor", BitXor::bitxor),
    ]
}

fn extreme<const MAX: bool>(call: &Call) -> Started {
    reduce!(
        call,
        further::<MAX, _>,
        [
            DataType::Int8 => Int8Type,
            DataType::Int16 => Int16Type,
            DataType::Int32 => Int32Type,
            DataType::Int64 => Int64Type,
            DataType::Decimal128(..) => Decimal128Type,
            DataType::Float32 => Float32Type,
            DataType::Float64 => Float64Type
        ],
        Extreme::of(call, if MAX { Ordering::Greater } else { Ordering::Less })
    )
}

/// Of two equal values, such as the zeros, the old one stays. NaN is above every number.
#[inline(always)]
fn further<const MAX: bool, T: PartialOrd>(old: T, new: T) -> T {
    let is_nan = |value: &T| value.partial_cmp(value).is_none();
    let (low, high) = if MAX { (&old, &new) } else { (&new, &old) };
    if low < high || (is_nan(high) && !is_nan(low)) {
        new
    } else {
        old
    }
}

struct Reduce<T, F> {
    sql_type: SqlType,
    combine: F,
    layout: PhantomData<fn() -> T>,
}

impl<T: ArrowPrimitiveType, F: Fn(T::Native, T::Native) -> T::Native + Send + 'static>
    Reduce<T, F>
{
    fn of(call: &Call, combine: F) -> Started {
        Self {
            sql_type: call.result.clone(),
            combine,
            layout: PhantomData,
        }
        .start()
    }
}

impl<T: ArrowPrimitiveType, F: Fn(T::Native, T::Native) -> T::Native + Send + 'static> Aggregate
    for Reduce<T, F>
{
    type State = Option<T::Native>;

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![self.sql_type.clone()]
    }

    fn update(
        &self,
        states: &mut States<Self::State>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let values: &[T::Native] = arguments[0].as_primitive::<T>().values();
        states.fold(groups, arguments[0].nulls(), |state, row| {
            *state = Some(state.map_or(values[row], |old| (self.combine)(old, values[row])));
        });
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Self::State>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        self.update(states, buffers, groups)
    }

    fn buffers(&self, states: &[Self::State]) -> Result<Vec<ArrayRef>> {
        Ok(vec![self.evaluate(states)?])
    }

    fn evaluate(&self, states: &[Self::State]) -> Result<ArrayRef> {
        Ok(numbers::<T>(states.iter().copied()))
    }
}
