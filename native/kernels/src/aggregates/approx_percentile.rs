//! `percentile_approx`.

use arrow::array::{ArrayRef, AsArray};

use super::accumulator::{Aggregate, Started, aggregate};
use super::columns::{doubles_of, nearest_doubles, opaque};
use super::groups::{Groups, States};
use super::percentile::{gives, results};
use super::quantiles::Summary;
use crate::declare::{BINARY, Call, Kernel, LONG, Result, SqlType, kernel};

pub fn kernels() -> Vec<Kernel> {
    const PLAIN: &str =
        "INTEGRAL|FLOATING|date|timestamp|timestamp_ntz|year_month_interval|day_time_interval";

    let rows = [
        format!("(T, const doubles, const long) -> R where T: {PLAIN}; R: {PLAIN}|array"),
        "(decimal(..15), const doubles, const long) -> R where R: decimal|array".to_owned(),
    ];
    vec![
        kernel(
            "percentile_approx",
            rows.map(|signature| {
                aggregate(&signature, ApproxPercentile::of)
                    .only_if("the result holds the value's type", |call| {
                        gives(call, &call.arguments[0])
                    })
            }),
        )
        .naming("value, percentages, accuracy"),
    ]
}

struct ApproxPercentile {
    input: SqlType,
    result: SqlType,
    percentages: Vec<f64>,
    error: f64,
}

impl ApproxPercentile {
    fn of(call: &Call) -> Started {
        let percentages = doubles_of(call.constant(1, BINARY)?);
        let error = 1.0 / call.constant(2, LONG)? as f64;
        Self {
            input: call.arguments[0].clone(),
            result: call.result.clone(),
            percentages,
            error,
        }
        .start()
    }
}

impl Aggregate for ApproxPercentile {
    type State = Summary;
    const SMALL: bool = false;

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Binary]
    }

    fn update(
        &self,
        states: &mut States<Summary>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let values = nearest_doubles(&arguments[0], &self.input);
        states.fold(groups, arguments[0].nulls(), |summary, row| {
            summary.insert(values[row], self.error)
        });
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Summary>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let others = buffers[0].as_binary_view();
        states.fold(groups, None, |summary, row| {
            summary.merge(Summary::from_bytes(others.value(row)), self.error)
        });
        Ok(())
    }

    fn buffers(&self, states: &[Summary]) -> Result<Vec<ArrayRef>> {
        Ok(opaque(
            states
                .iter()
                .map(|summary| summary.clone().into_bytes(self.error)),
        ))
    }

    fn evaluate(&self, states: &[Summary]) -> Result<ArrayRef> {
        let query = |summary: &Summary| summary.clone().query(&self.percentages, self.error);
        results(states.iter().map(query).collect(), &self.result)
    }
}
