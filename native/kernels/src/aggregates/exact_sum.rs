//! The forms of `sum` and `avg` that remember an overflow: decimals, intervals and `try_sum`.

use arrow::array::{ArrayRef, AsArray};
use arrow::buffer::NullBuffer;
use arrow::datatypes::{Decimal128Type, Int64Type, i256};

use super::accumulator::Aggregate;
use super::columns::{flags, integers, longs, numbers};
use super::groups::{Groups, State, States};
use crate::decimal::Rounding::HalfUp;
use crate::decimal::{Digits, fits, plain, pow10, wide_divide_half_up};
use crate::declare::{Call, Mode, Result, SparkError, SqlType};
use crate::number::overflow;

#[derive(Clone, Copy, Default)]
pub struct Total {
    sum: i128,
    count: i64,
    /// How many times 2^128 is missing from `sum`.
    wraps: i32,
    /// Spark's sum has turned null, and stays so.
    lost: bool,
}

impl State for Total {}

/// Spark's buffer columns.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Null while there are no values.
    Sum,
    /// In these two, a null sum has overflowed.
    SumAndEmpty,
    SumAndCount,
}

pub struct ExactSum {
    layout: Layout,
    mode: Mode,
    input: SqlType,
    sum_type: SqlType,
    result: SqlType,
    least: i128,
    most: i128,
    /// Whether a sum is lost as soon as it leaves its range, even if it would come back.
    bounded: bool,
}

impl ExactSum {
    pub fn new(call: &Call, averages: bool, bounded_buffers: bool) -> Self {
        let input = call.arguments[0].clone();
        let (sum_type, least, most) = match input {
            SqlType::Decimal { precision, scale } => {
                let precision = (precision + 10).min(38);
                let most = pow10(precision) - 1;
                (SqlType::decimal(precision, scale), -most, most)
            }
            SqlType::YearMonthInterval => (input.clone(), i32::MIN.into(), i32::MAX.into()),
            _ => (call.result.clone(), i64::MIN.into(), i64::MAX.into()),
        };
        let is_decimal = input.digits().is_some();
        let layout = match averages {
            true => Layout::SumAndCount,
            false if is_decimal || call.mode == Mode::Try => Layout::SumAndEmpty,
            false => Layout::Sum,
        };
        let (mode, result, bounded) = (
            call.mode,
            call.result.clone(),
            bounded_buffers || !is_decimal,
        );
        Self {
            layout,
            mode,
            input,
            sum_type,
            result,
            least,
            most,
            bounded,
        }
    }

    /// Adds the values that are not null. Each stands for `weight` rows.
    fn add(
        &self,
        states: &mut States<Total>,
        values: &ArrayRef,
        groups: Groups,
        checked: bool,
        weight: impl Fn(usize) -> i64,
    ) -> Result<()> {
        let lost = match values.as_primitive_opt::<Decimal128Type>() {
            Some(wide) => {
                let wide: &[i128] = wide.values();
                self.add_rows(states, values.nulls(), groups, checked, |row| {
                    (wide[row], weight(row))
                })
            }
            None => {
                let narrow: &[i64] = &longs(values);
                self.add_rows(states, values.nulls(), groups, checked, |row| {
                    (narrow[row].into(), weight(row))
                })
            }
        };
        let is_interval = matches!(
            self.input,
            SqlType::YearMonthInterval | SqlType::DayTimeInterval
        );
        if lost && is_interval && self.mode != Mode::Try {
            let error = SparkError::arithmetic("INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION");
            return Err(error.with("functionName", "`try_add`").into());
        }
        Ok(())
    }

    /// Returns whether a sum was lost.
    fn add_rows(
        &self,
        states: &mut States<Total>,
        nulls: Option<&NullBuffer>,
        groups: Groups,
        checked: bool,
        read: impl Fn(usize) -> (i128, i64),
    ) -> bool {
        let (least, span) = (self.least, self.most.abs_diff(self.least));
        let mut any_lost = false;
        if checked {
            states.fold(groups, nulls, |total, row| {
                let (value, weight) = read(row);
                // Two values in range never wrap so far that they are in range again.
                total.sum = total.sum.wrapping_add(value);
                total.count += weight;
                if total.sum.wrapping_sub(least) as u128 > span {
                    std::hint::cold_path();
                    (total.lost, any_lost) = (true, true);
                }
            });
        } else {
            states.fold(groups, nulls, |total, row| {
                let (value, weight) = read(row);
                let (sum, wrapped) = total.sum.overflowing_add(value);
                total.sum = sum;
                total.count += weight;
                if wrapped {
                    std::hint::cold_path();
                    total.wraps += value.signum() as i32;
                }
            });
        }
        any_lost
    }

    /// The sum, if its type can hold it.
    fn settled(&self, total: &Total) -> Option<i128> {
        (!total.lost && total.wraps == 0 && (self.least..=self.most).contains(&total.sum))
            .then_some(total.sum)
    }

    /// The value of a group that has rows, unless it is a sum that its type can hold.
    fn quotient_or_overflow(&self, total: &Total) -> Result<Option<i128>> {
        let averages = self.layout == Layout::SumAndCount;
        let raises = self.mode == Mode::Ansi;
        if total.lost || (self.bounded && self.settled(total).is_none()) {
            let advice = if averages { "try_avg" } else { "try_sum" };
            return if raises {
                Err(overflow("Overflow in sum of decimals", advice))
            } else {
                Ok(None)
            };
        }
        let (Some((precision, scale)), Some((_, input_scale))) =
            (self.result.digits(), self.input.digits())
        else {
            return Ok(Some(HalfUp.divide(total.sum, total.count.into())));
        };
        let value = scaled_quotient(
            total,
            scale - input_scale,
            if averages { total.count } else { 1 },
        );
        match value.to_i128().filter(|&value| fits(value, precision)) {
            None if raises => Err(Digits { precision, scale }.out_of_range(plain(value, scale))),
            fitting => Ok(fitting),
        }
    }
}

impl Aggregate for ExactSum {
    type State = Total;

    fn buffer_types(&self) -> Vec<SqlType> {
        let second = match self.layout {
            Layout::Sum => None,
            Layout::SumAndEmpty => Some(SqlType::Boolean),
            Layout::SumAndCount => Some(SqlType::Long),
        };
        [self.sum_type.clone()].into_iter().chain(second).collect()
    }

    fn regroups(&self, arguments: &[ArrayRef], rows: usize) -> bool {
        let is_safe = |value: i128| value.unsigned_abs() <= self.most.unsigned_abs() / rows as u128;
        match arguments[0].as_primitive_opt::<Decimal128Type>() {
            Some(wide) => wide.values().iter().copied().all(is_safe),
            None => longs(&arguments[0])
                .iter()
                .all(|&value| is_safe(value.into())),
        }
    }

    fn update(
        &self,
        states: &mut States<Total>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        // With ten spare digits, a group needs 10^10 rows to overflow. `settled` still sees that.
        let has_room = self
            .input
            .digits()
            .is_some_and(|(precision, _)| precision + 10 <= 38);
        self.add(
            states,
            &arguments[0],
            groups,
            self.bounded && !has_room,
            |_| 1,
        )
    }

    fn merge(
        &self,
        states: &mut States<Total>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let weights = match self.layout {
            Layout::Sum => return self.update(states, buffers, groups),
            Layout::SumAndEmpty => buffers[1]
                .as_boolean()
                .values()
                .iter()
                .map(|empty| i64::from(!empty))
                .collect(),
            Layout::SumAndCount => longs(&buffers[1]),
        };
        self.add(states, &buffers[0], groups, self.bounded, |row| {
            weights[row]
        })?;
        if let Some(nulls) = buffers[0].nulls().filter(|nulls| nulls.null_count() > 0) {
            states.fold(
                groups,
                Some(&NullBuffer::new(!nulls.inner())),
                |total, row| {
                    total.count += weights[row];
                    total.lost |= weights[row] > 0;
                },
            );
        }
        Ok(())
    }

    fn buffers(&self, states: &[Total]) -> Result<Vec<ArrayRef>> {
        let second = match self.layout {
            Layout::Sum => return Ok(vec![self.evaluate(states)?]),
            Layout::SumAndEmpty => flags(states.iter().map(|total| total.count == 0)),
            Layout::SumAndCount => {
                numbers::<Int64Type>(states.iter().map(|total| Some(total.count)))
            }
        };
        Ok(vec![
            integers(
                &self.sum_type,
                states.iter().map(|total| self.settled(total)),
            ),
            second,
        ])
    }

    fn evaluate(&self, states: &[Total]) -> Result<ArrayRef> {
        let mut failure = None;
        let values = states.iter().map(|total| match self.settled(total) {
            _ if total.count == 0 => None,
            Some(sum) if self.layout != Layout::SumAndCount => Some(sum),
            _ => self
                .quotient_or_overflow(total)
                .map_err(|error| _ = failure.get_or_insert(error))
                .ok()?,
        });
        let values = integers(&self.result, values);
        failure.map_or(Ok(values), Err)
    }
}

/// The sum with at most four more decimal places, divided and rounded.
fn scaled_quotient(total: &Total, places: u8, divisor: i64) -> i256 {
    if let (0, Ok(sum)) = (total.wraps, i64::try_from(total.sum)) {
        return i256::from_i128(HalfUp.divide(i128::from(sum) * pow10(places), divisor.into()));
    }
    let sum = i256::from_i128(total.sum) + i256::from_parts(0, total.wraps.into());
    wide_divide_half_up(sum * i256::from_i128(pow10(places)), divisor.into())
}
