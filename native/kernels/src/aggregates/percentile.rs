//! Exact percentiles. A buffer is pairs of a value and its frequency.

use arrow::array::{ArrayRef, AsArray};
use arrow::buffer::NullBuffer;
use arrow::datatypes::{Float32Type, Float64Type};

use super::accumulator::{Aggregate, Started, aggregate};
use super::columns::{
    any_null, bytes_of, doubles_of, integers, lists, longs, nearest_doubles, numbers, opaque,
    words_of,
};
use super::groups::{Groups, States};
use crate::declare::{BINARY, BOOLEAN, Call, Kernel, Result, STRING, SparkError, SqlType, kernel};
use crate::variations::{Variation, holds};

const BOUNDS: &str = "T: NUMERIC|year_month_interval|day_time_interval; R: double|year_month_interval|day_time_interval|array";

pub fn kernels() -> Vec<Kernel> {
    // The frequency's SQL is for an error message.
    let continuous = format!(
        "(T, U, const doubles, const boolean, const string) -> R where {BOUNDS}; U: INTEGRAL"
    );
    // The last says whether `spark.sql.legacy.percentileDiscCalculation` is on.
    let discrete = format!("(T, const doubles, const boolean, const boolean) -> R where {BOUNDS}");
    vec![
        kernel(
            "percentile",
            [aggregate(&continuous, |call| {
                let frequency = String::from_utf8_lossy(call.constant(4, STRING)?).into_owned();
                Percentile::of(call, Rule::Interpolate, Some(frequency))
            })
            .only_if(RESULT, gives_doubles)],
        )
        .naming("value, frequency, percentages, descending, frequencySql"),
        kernel(
            "percentile_disc",
            [aggregate(&discrete, |call| {
                Percentile::of(
                    call,
                    if call.constant(3, BOOLEAN)? {
                        Rule::Lower
                    } else {
                        Rule::Cumulative
                    },
                    None,
                )
            })
            .only_if(RESULT, gives_doubles)],
        )
        .naming("value, percentages, descending, legacy"),
    ]
}

const RESULT: &str = "the result holds doubles, or the value's type of interval";

fn gives_doubles(call: &Call) -> bool {
    match &call.arguments[0] {
        interval @ (SqlType::YearMonthInterval | SqlType::DayTimeInterval) => gives(call, interval),
        _ => gives(call, &SqlType::Double),
    }
}

/// Whether the result has this type, or is an array of it.
pub fn gives(call: &Call, value: &SqlType) -> bool {
    call.result == *value || call.result.members() == [value]
}

#[derive(Clone, Copy)]
enum Rule {
    Interpolate,
    Lower,
    /// The first value whose cumulative share reaches the percentage.
    Cumulative,
}

type Counts = Vec<(f64, i64)>;

struct Percentile {
    input: SqlType,
    result: SqlType,
    percentages: Vec<f64>,
    descending: bool,
    rule: Rule,
    frequency: Option<String>,
}

impl Percentile {
    fn of(call: &Call, rule: Rule, frequency: Option<String>) -> Started {
        let inputs = 1 + usize::from(frequency.is_some());
        let percentages = doubles_of(call.constant(inputs, BINARY)?);
        let descending = call.constant(inputs + 1, BOOLEAN)?;
        let (input, result) = (call.arguments[0].clone(), call.result.clone());
        Self {
            input,
            result,
            percentages,
            descending,
            rule,
            frequency,
        }
        .start()
    }

    fn percentiles(&self, counts: &Counts) -> Vec<f64> {
        let mut counts = counts.clone();
        consolidate(&mut counts);
        if self.descending {
            counts.sort_by(|a, b| (b.0 + 0.0).total_cmp(&(a.0 + 0.0)));
        }
        let mut total = 0i64;
        for (_, count) in &mut counts {
            total = total.wrapping_add(*count);
            *count = total;
        }
        let ranked = |rank: f64| {
            let position = counts.partition_point(|&(_, up_to)| up_to < rank as i64);
            counts[position.min(counts.len() - 1)].0
        };
        let percentile = |&percentage: &f64| {
            let position = (total - 1) as f64 * percentage;
            let (below, above) = (position.floor(), position.ceil());
            let (low, high) = (ranked(below + 1.0), ranked(above + 1.0));
            match self.rule {
                Rule::Cumulative => ranked((total as f64 * percentage).ceil()),
                Rule::Interpolate if below != above && low != high => {
                    if holds(Variation::SteppedPercentile) {
                        low + (position - below) * (high - low)
                    } else {
                        (above - position) * low + (position - below) * high
                    }
                }
                _ => low,
            }
        };
        self.percentages
            .iter()
            .filter(|_| !counts.is_empty())
            .map(percentile)
            .collect()
    }
}

/// Sorts the values, and adds up the frequencies of equal ones. Spark keeps the zeros apart, in the
/// order of a hash map; in a small one, -0.0 comes first.
fn consolidate(counts: &mut Counts) {
    counts.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    counts.dedup_by(|later, kept| {
        let is_equal = later.0.to_bits() == kept.0.to_bits();
        kept.1 = kept.1.wrapping_add(if is_equal { later.1 } else { 0 });
        is_equal
    });
}

/// Consolidates in place of growing, so that the memory follows the number of distinct values.
fn add(counts: &mut Counts, value: f64, frequency: i64) {
    if counts.len() == counts.capacity() && counts.len() >= 64 {
        consolidate(counts);
        counts.reserve(counts.len());
    }
    counts.push((if value.is_nan() { f64::NAN } else { value }, frequency));
}

impl Aggregate for Percentile {
    type State = Counts;
    const SMALL: bool = false;

    fn inputs(&self) -> usize {
        1 + usize::from(self.frequency.is_some())
    }

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Binary]
    }

    fn update(
        &self,
        states: &mut States<Counts>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let values = nearest_doubles(&arguments[0], &self.input);
        let frequencies = arguments.get(1).map(longs);
        let mut negative = None;
        states.fold(
            groups,
            any_null(arguments).as_ref(),
            |counts, row| match frequencies
                .as_ref()
                .map_or(1, |frequencies| frequencies[row])
            {
                0 => {}
                frequency @ 1.. => add(counts, values[row], frequency),
                frequency => negative = negative.or(Some(frequency)),
            },
        );
        match negative.zip(self.frequency.as_ref()) {
            None => Ok(()),
            Some((value, expression)) => {
                let error = SparkError::new(
                    "SparkIllegalArgumentException",
                    "NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION",
                );
                Err(error
                    .with("frequencyExpression", expression)
                    .with("negativeValue", format!("{value}L"))
                    .into())
            }
        }
    }

    fn merge(
        &self,
        states: &mut States<Counts>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let others = buffers[0].as_binary_view();
        states.fold(groups, None, |counts, row| {
            for &[value, frequency] in words_of(others.value(row)).as_chunks().0 {
                add(counts, f64::from_bits(value), frequency as i64);
            }
        });
        Ok(())
    }

    /// A buffer does not show the order of the input, or a retry would change a shuffle's checksum.
    fn buffers(&self, states: &[Counts]) -> Result<Vec<ArrayRef>> {
        let pair = |&(value, frequency): &(f64, i64)| [value.to_bits(), frequency as u64];
        Ok(opaque(states.iter().cloned().map(|mut counts| {
            consolidate(&mut counts);
            bytes_of(counts.iter().flat_map(pair))
        })))
    }

    fn evaluate(&self, states: &[Counts]) -> Result<ArrayRef> {
        results(
            states
                .iter()
                .map(|counts| self.percentiles(counts))
                .collect(),
            &self.result,
        )
    }
}

/// Each group's percentiles, as an array or a single value of the result's type. None give null.
pub fn results(groups: Vec<Vec<f64>>, result: &SqlType) -> Result<ArrayRef> {
    let SqlType::Array(element) = result else {
        return Ok(narrowed(
            groups.iter().map(|values| values.first().copied()),
            result,
        ));
    };
    let lengths: Vec<_> = groups.iter().map(Vec::len).collect();
    let nulls: NullBuffer = lengths.iter().map(|&length| length > 0).collect();
    lists(
        narrowed(groups.into_iter().flatten().map(Some), element),
        &lengths,
        Some(nulls),
    )
}

/// Converts as Java does. A decimal must have so few digits that a double holds it.
fn narrowed(values: impl Iterator<Item = Option<f64>>, to: &SqlType) -> ArrayRef {
    match to {
        SqlType::Double => numbers::<Float64Type>(values),
        SqlType::Float => numbers::<Float32Type>(values.map(|value| Some(value? as f32))),
        SqlType::Decimal { scale, .. } => {
            let unit = 10i64.pow((*scale).into()) as f64;
            integers(
                to,
                values.map(|value| Some((value? * unit).round() as i128)),
            )
        }
        _ => integers(to, values.map(|value| Some((value? as i64).into()))),
    }
}
