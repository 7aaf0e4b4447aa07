//! `count`: the rows in which its argument is not null.

use arrow::array::ArrayRef;
use arrow::datatypes::Int64Type;

use super::accumulator::{Aggregate, aggregate};
use super::columns::{any_null, longs, numbers};
use super::groups::{Groups, States};
use crate::declare::{Call, Kernel, Result, SqlType, kernel};

pub fn kernels() -> Vec<Kernel> {
    let start = |call: &Call| {
        let counts_rows = call.constants[0]
            .as_ref()
            .is_some_and(|value| value.is_valid(0));
        Count {
            inputs: usize::from(!counts_rows),
        }
        .start()
    };
    vec![kernel(
        "count",
        [aggregate("(T) -> long where T: CARRIED", start)],
    )]
}

struct Count {
    inputs: usize,
}

impl Aggregate for Count {
    type State = i64;

    fn inputs(&self) -> usize {
        self.inputs
    }

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Long]
    }

    fn update(
        &self,
        states: &mut States<i64>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        match any_null(arguments).filter(|nulls| nulls.null_count() > 0) {
            None => states.fold(groups, None, |count, _| *count += 1),
            Some(nulls) => states.fold(groups, None, |count, row| {
                *count += i64::from(nulls.is_valid(row))
            }),
        }
        Ok(())
    }

    fn merge(&self, states: &mut States<i64>, buffers: &[ArrayRef], groups: Groups) -> Result<()> {
        let counts = longs(&buffers[0]);
        states.fold(groups, None, |count, row| *count += counts[row]);
        Ok(())
    }

    fn buffers(&self, states: &[i64]) -> Result<Vec<ArrayRef>> {
        Ok(vec![self.evaluate(states)?])
    }

    fn evaluate(&self, states: &[i64]) -> Result<ArrayRef> {
        Ok(numbers::<Int64Type>(states.iter().copied().map(Some)))
    }
}
