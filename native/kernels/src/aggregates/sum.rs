//! `sum` and `avg`, and their forms whose total is a long or a double.

use arrow::array::ArrayRef;
use arrow::datatypes::{Float64Type, Int64Type};

use super::accumulator::{Aggregate, aggregate, bounded_aggregate};
use super::columns::{doubles, longs, numbers};
use super::exact_sum::ExactSum;
use super::groups::{Groups, State, States};
use crate::declare::{Kernel, Mode, Result, SqlType, kernel};
use crate::number::overflow;

pub fn kernels() -> Vec<Kernel> {
    let exact = |averages| {
        ["decimal", "year_month_interval", "day_time_interval"].map(|of| {
            let start = move |call: &_, bounded| ExactSum::new(call, averages, bounded).start();
            let row = bounded_aggregate(&format!("({of}) -> {of}"), start);
            match (of, averages) {
                ("decimal", false) => row.only_if(
                    "the result has the value's scale and ten more digits, up to 38",
                    |call| {
                        let wider =
                            |(precision, scale): (u8, u8)| ((precision + 10).min(38), scale);
                        call.result.digits() == call.arguments[0].digits().map(wider)
                    },
                ),
                ("decimal", true) => row.only_if(
                    "the result has the value's scale, or up to four more places",
                    |call| {
                        call.digits().is_some_and(|(from, to)| {
                            (from.scale..=from.scale + 4).contains(&to.scale)
                        })
                    },
                ),
                _ => row,
            }
        })
    };
    let integral = bounded_aggregate("(T) -> long where T: INTEGRAL", |call, bounded| match call
        .mode
    {
        Mode::Try => ExactSum::new(call, false, bounded).start(),
        mode => LongSum {
            raises: mode == Mode::Ansi,
        }
        .start(),
    });
    let floating = aggregate("(T) -> double where T: FLOATING", |_| {
        DoubleSum { averages: false }.start()
    });
    let mean = aggregate("(T) -> double where T: INTEGRAL|FLOATING", |_| {
        DoubleSum { averages: true }.start()
    });
    vec![
        kernel(
            "sum",
            [integral, floating]
                .into_iter()
                .chain(exact(false))
                .map(|row| row.all_modes()),
        ),
        kernel(
            "avg",
            [mean]
                .into_iter()
                .chain(exact(true))
                .map(|row| row.all_modes()),
        ),
    ]
}

#[derive(Clone, Copy, Default)]
struct Total<T> {
    sum: T,
    count: i64,
}

impl<T: Copy + Default + Send + 'static> State for Total<T> {}

impl<T: Copy> Total<T> {
    fn unless_empty(&self) -> Option<T> {
        (self.count > 0).then_some(self.sum)
    }
}

struct LongSum {
    raises: bool,
}

impl Aggregate for LongSum {
    type State = Total<i64>;

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Long]
    }

    fn regroups(&self, arguments: &[ArrayRef], rows: usize) -> bool {
        let most = i64::MAX.unsigned_abs() / rows as u64;
        !self.raises
            || longs(&arguments[0])
                .iter()
                .all(|value| value.unsigned_abs() <= most)
    }

    fn update(
        &self,
        states: &mut States<Total<i64>>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let values: &[i64] = &longs(&arguments[0]);
        let mut overflowed = false;
        states.fold(groups, arguments[0].nulls(), |total, row| {
            let (sum, wrapped) = total.sum.overflowing_add(values[row]);
            *total = Total { sum, count: 1 };
            overflowed |= wrapped;
        });
        if overflowed && self.raises {
            return Err(overflow("long overflow", "try_add"));
        }
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Total<i64>>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        self.update(states, buffers, groups)
    }

    fn buffers(&self, states: &[Total<i64>]) -> Result<Vec<ArrayRef>> {
        Ok(vec![self.evaluate(states)?])
    }

    fn evaluate(&self, states: &[Total<i64>]) -> Result<ArrayRef> {
        Ok(numbers::<Int64Type>(states.iter().map(Total::unless_empty)))
    }
}

struct DoubleSum {
    averages: bool,
}

impl Aggregate for DoubleSum {
    type State = Total<f64>;

    fn buffer_types(&self) -> Vec<SqlType> {
        [SqlType::Double]
            .into_iter()
            .chain(self.averages.then_some(SqlType::Long))
            .collect()
    }

    fn update(
        &self,
        states: &mut States<Total<f64>>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let values: &[f64] = &doubles(&arguments[0]);
        states.fold(groups, arguments[0].nulls(), |total, row| {
            total.sum += values[row];
            total.count += 1;
        });
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Total<f64>>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let [sums, counts] = buffers else {
            return self.update(states, buffers, groups);
        };
        let (sums, counts) = (doubles(sums), longs(counts));
        states.fold(groups, None, |total, row| {
            total.sum += sums[row];
            total.count += counts[row];
        });
        Ok(())
    }

    fn buffers(&self, states: &[Total<f64>]) -> Result<Vec<ArrayRef>> {
        if !self.averages {
            return Ok(vec![self.evaluate(states)?]);
        }
        Ok(vec![
            numbers::<Float64Type>(states.iter().map(|total| Some(total.sum))),
            numbers::<Int64Type>(states.iter().map(|total| Some(total.count))),
        ])
    }

    fn evaluate(&self, states: &[Total<f64>]) -> Result<ArrayRef> {
        let divisor = |total: &Total<f64>| {
            if self.averages {
                total.count as f64
            } else {
                1.0
            }
        };
        Ok(numbers::<Float64Type>(
            states
                .iter()
                .map(|total| Some(total.unless_empty()? / divisor(total))),
        ))
    }
}
