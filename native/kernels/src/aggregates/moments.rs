//! Variance, skewness, kurtosis, covariance and correlation, by Welford's and Pébay's updates.
//!
//! Each operation is in the order of Spark's, so that the results agree to the bit.

use arrow::array::ArrayRef;
use arrow::datatypes::Float64Type;

use super::accumulator::{Aggregate, aggregate};
use super::columns::{any_null, doubles, numbers};
use super::groups::{Groups, State, States};
use crate::declare::{BOOLEAN, Kernel, Mode, Result, SparkError, SqlType, kernel};
use crate::variations::{Variation, holds};

/// A function's value for a group that has rows.
enum Value {
    Is(f64),
    Null,
    /// Too few rows, or no spread: null, or NaN under `spark.sql.legacy.statisticalAggregate`.
    Undefined,
    /// A division that may meet a zero, which is an error in ANSI mode.
    Quotient(f64, f64, fn(f64) -> f64),
}

use Value::{Is, Null, Quotient, Undefined};

/// The count, the mean, and the sums of the second to fourth powers of the deviations; or the
/// count, both means, and the sums of the deviations' product and of each one's square.
type Sums = [f64; 6];

impl State for Sums {}

pub fn kernels() -> Vec<Kernel> {
    vec![
        declare("var_pop", 1, 3, |[n, _, m2, ..]| Is(m2 / n)),
        declare("var_samp", 1, 3, |[n, _, m2, ..]| {
            unless(n == 1.0, Is(m2 / (n - 1.0)))
        }),
        declare("stddev_pop", 1, 3, |[n, _, m2, ..]| Is((m2 / n).sqrt())),
        declare("stddev_samp", 1, 3, |[n, _, m2, ..]| {
            unless(n == 1.0, Is((m2 / (n - 1.0)).sqrt()))
        }),
        declare("sum_of_squares", 1, 3, |[_, _, m2, ..]| Is(m2)),
        declare("skewness", 1, 4, |[n, _, m2, m3, ..]| {
            unless(
                m2 == 0.0,
                Quotient(n.sqrt() * m3, (m2 * m2 * m2).sqrt(), |ratio| ratio),
            )
        }),
        declare("kurtosis", 1, 5, |[n, _, m2, _, m4, _]| {
            unless(m2 == 0.0, Quotient(n * m4, m2 * m2, |ratio| ratio - 3.0))
        }),
        declare("covar_pop", 2, 4, |[n, _, _, xy, ..]| Is(xy / n)),
        declare("covar_samp", 2, 4, |[n, _, _, xy, ..]| {
            unless(n == 1.0, Is(xy / (n - 1.0)))
        }),
        declare("regr_sxy", 2, 4, |[_, _, _, xy, ..]| Is(xy)),
        declare("corr", 2, 6, |[n, _, _, xy, xx, yy]| {
            if n != 1.0 && (xx == 0.0 || yy == 0.0) && holds(Variation::NullCorrelation) {
                return Null;
            }
            unless(n == 1.0, Quotient(xy, (xx * yy).sqrt(), |ratio| ratio))
        }),
        // Its first argument is the dependent variable.
        declare("regr_r2", 2, 6, |[_, _, _, xy, yy, xx]| {
            match (xx == 0.0, yy == 0.0) {
                (true, _) => Null,
                (_, true) => Is(1.0),
                _ => Quotient(xy, (xx * yy).sqrt(), |ratio| ratio * ratio),
            }
        }),
    ]
}

fn unless(undefined: bool, value: Value) -> Value {
    if undefined { Undefined } else { value }
}

/// The last argument says whether an undefined value is null.
fn declare(name: &'static str, inputs: usize, width: usize, value: fn(Sums) -> Value) -> Kernel {
    let signature = format!("({}const boolean) -> double", "double, ".repeat(inputs));
    let row = aggregate(&signature, move |call| {
        let undefined = (!call.constant(inputs, BOOLEAN)?).then_some(f64::NAN);
        Moments {
            inputs,
            width,
            value,
            undefined,
            raises: call.mode == Mode::Ansi,
        }
        .start()
    });
    kernel(name, [row.modes(&[Mode::Legacy, Mode::Ansi])])
}

struct Moments {
    inputs: usize,
    /// How many of the sums are in the buffer.
    width: usize,
    value: fn(Sums) -> Value,
    undefined: Option<f64>,
    raises: bool,
}

impl Aggregate for Moments {
    type State = Sums;

    fn inputs(&self) -> usize {
        self.inputs
    }

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Double; self.width]
    }

    fn regroups(&self, _: &[ArrayRef], _: usize) -> bool {
        false
    }

    fn update(
        &self,
        states: &mut States<Sums>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let (x, nulls) = (doubles(&arguments[0]), any_null(arguments));
        match arguments.get(1).map(doubles) {
            Some(y) => states.fold(groups, nulls.as_ref(), |sums, row| {
                *sums = add_pair(*sums, x[row], y[row])
            }),
            None => states.fold(groups, nulls.as_ref(), |sums, row| {
                *sums = add_value(*sums, x[row])
            }),
        }
        Ok(())
    }

    fn merge(&self, states: &mut States<Sums>, buffers: &[ArrayRef], groups: Groups) -> Result<()> {
        let columns: Vec<_> = buffers.iter().map(doubles).collect();
        let combine = if self.inputs == 1 {
            merge_values
        } else {
            merge_pairs
        };
        states.fold(groups, None, |sums, row| {
            *sums = combine(
                *sums,
                std::array::from_fn(|i| columns.get(i).map_or(0.0, |column| column[row])),
            );
        });
        Ok(())
    }

    fn buffers(&self, states: &[Sums]) -> Result<Vec<ArrayRef>> {
        Ok((0..self.width)
            .map(|i| numbers::<Float64Type>(states.iter().map(|sums| Some(sums[i]))))
            .collect())
    }

    fn evaluate(&self, states: &[Sums]) -> Result<ArrayRef> {
        let mut met_zero = false;
        let values = states.iter().map(|&sums| {
            match if sums[0] == 0.0 {
                Null
            } else {
                (self.value)(sums)
            } {
                Is(value) => Some(value),
                Null => None,
                Undefined => self.undefined,
                Quotient(dividend, divisor, finish) => {
                    met_zero |= divisor == 0.0;
                    (divisor != 0.0).then(|| finish(dividend / divisor))
                }
            }
        });
        let values = numbers::<Float64Type>(values);
        if met_zero && self.raises {
            return Err(SparkError::arithmetic("DIVIDE_BY_ZERO")
                .with_ansi_setting("config")
                .into());
        }
        Ok(values)
    }
}

/// A difference per row, of `n` rows.
fn share(difference: f64, n: f64) -> f64 {
    if n == 0.0 { 0.0 } else { difference / n }
}

fn add_value([n, mean, m2, m3, m4, _]: Sums, x: f64) -> Sums {
    let d = x - mean;
    let s = d / (n + 1.0);
    let m2 = m2 + d * (d - s);
    let m3 = m3 - 3.0 * s * m2 + d * (d * d - s * s);
    let m4 = m4 - 4.0 * s * m3 - 6.0 * (s * s) * m2 + d * (d * (d * d) - s * (s * s));
    [n + 1.0, mean + s, m2, m3, m4, 0.0]
}

fn merge_values([a, mean, a2, a3, a4, _]: Sums, [b, other_mean, b2, b3, b4, _]: Sums) -> Sums {
    let d = other_mean - mean;
    let s = share(d, a + b);
    let m2 = a2 + b2 + d * s * a * b;
    let m3 = a3 + b3 + s * s * d * a * b * (a - b) + 3.0 * s * (a * b2 - b * a2);
    let m4 = a4
        + b4
        + s * s * s * d * a * b * (a * a - a * b + b * b)
        + 6.0 * s * s * (a * a * b2 + b * b * a2)
        + 4.0 * s * (a * b3 - b * a3);
    [a + b, mean + s * b, m2, m3, m4, 0.0]
}

fn add_pair([n, mean_x, mean_y, xy, xx, yy]: Sums, x: f64, y: f64) -> Sums {
    let (n, dx, dy) = (n + 1.0, x - mean_x, y - mean_y);
    let (mean_x, mean_y) = (mean_x + dx / n, mean_y + dy / n);
    [
        n,
        mean_x,
        mean_y,
        xy + dx * (y - mean_y),
        xx + dx * (x - mean_x),
        yy + dy * (y - mean_y),
    ]
}

fn merge_pairs([a, mean_x, mean_y, xy, xx, yy]: Sums, other: Sums) -> Sums {
    let (b, dx, dy) = (other[0], other[1] - mean_x, other[2] - mean_y);
    let (sx, sy) = (share(dx, a + b), share(dy, a + b));
    [
        a + b,
        mean_x + sx * b,
        mean_y + sy * b,
        xy + other[3] + dx * sy * a * b,
        xx + other[4] + dx * sx * a * b,
        yy + other[5] + dy * sy * a * b,
    ]
}
