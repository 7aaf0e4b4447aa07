//! Division and remainders. Spark evaluates the divisor first, and outside ANSI mode never evaluates
//! the dividend of a zero.

use arrow::array::new_null_array;
use arrow::buffer::BooleanBuffer;
use arrow::datatypes::i256;

use super::decimals::Operands;
use crate::compare::{Relation, relate};
use crate::decimal::{
    Digits, MAX_PRECISION, Rounding, divide, pow10, wide_divide_half_up, wide_pow10,
};
use crate::declare::order::Step;
use crate::declare::*;
use crate::number::{Float, Integer, each_float, each_integer, overflow};

pub fn kernels() -> impl Iterator<Item = Kernel> {
    let decimals = |result| row((DECIMAL, DECIMAL), result).prepare(Operands::of);
    let double = |a: f64, b: f64| nonzero(b == 0.0, DIVIDE, || a / b);
    let long = |a: i64, b: i64| nonzero(b == 0, DIVIDE, || a.wrapping_div(b));
    let checked_long = move |a, b| match (a, b) {
        (i64::MIN, -1) => Err(overflow("Overflow in integral divide", "try_divide")),
        _ => long(a, b),
    };
    let others = [
        division("divide", row((DOUBLE, DOUBLE), DOUBLE).map(double)),
        division("divide", decimals(DECIMAL).map(divide_decimals)),
        division(
            "remainder",
            decimals(DECIMAL).map(|types, a, b| decimal_remainder(types, a, b, false)),
        ),
        division(
            "pmod",
            decimals(DECIMAL).map(|types, a, b| decimal_remainder(types, a, b, true)),
        ),
        // The first row that fits wins, so the next one serves only legacy mode.
        kernel(
            "integral_divide",
            [row((LONG, LONG), LONG)
                .map(checked_long)
                .modes(&[Mode::Ansi])
                .order(divisor_first)],
        ),
        division("integral_divide", row((LONG, LONG), LONG).map(long)),
        division(
            "integral_divide",
            row((DECIMAL, DECIMAL), LONG)
                .prepare(whole_quotient)
                .map(integral_divide),
        ),
    ];
    each_integer!(integers)
        .chain(each_float!(floats))
        .chain(others)
}

const DIVIDE: &str = "DIVIDE_BY_ZERO";
const REMAINDER: &str = "REMAINDER_BY_ZERO";

/// Try mode is legacy mode here, and only the two operators with a `try_` function have it.
fn division(name: &'static str, row: Row) -> Kernel {
    let row = row.null_unless_ansi().order(divisor_first);
    match name {
        "divide" | "remainder" => kernel(name, [row]),
        _ => kernel(name, [row.modes(&[Mode::Legacy, Mode::Ansi])]),
    }
}

fn divisor_first(call: &Call) -> Vec<Step> {
    let test = if call.raises {
        order::is_not_null
    } else {
        is_not_zero
    };
    vec![
        Step::Evaluate(1),
        Step::Narrow(test, vec![1]),
        Step::Evaluate(0),
    ]
}

fn is_not_zero(call: &Call, args: &Args) -> Result<BooleanBuffer> {
    // The slot of a fresh null array is zeroed.
    let zero = new_null_array(&call.arguments[1].arrow(), 1)
        .to_data()
        .into_builder()
        .nulls(None);
    let zero = Datum::Scalar(arrow::array::make_array(zero.build()?));
    Ok(relate(Relation::Equal, &args.values[0], &zero)?.rows_where(false, args.rows))
}

#[inline]
fn nonzero<T>(is_zero: bool, condition: &'static str, result: impl FnOnce() -> T) -> Result<T> {
    if is_zero {
        Err(by_zero(condition))
    } else {
        Ok(result())
    }
}

#[cold]
fn by_zero(condition: &'static str) -> Error {
    SparkError::arithmetic(condition)
        .with_ansi_setting("config")
        .into()
}

fn integers<T: Integer>() -> [Kernel; 2] {
    // Java adds in at least 32 bits, and that sum may wrap.
    let positive = |a: T, b: T| match a.mod_wrapping(b) {
        negative if negative < T::ZERO && T::BITS < 32 => {
            T::wrap((negative.long() + b.long()) % b.long())
        }
        negative if negative < T::ZERO => negative.add_wrapping(b).mod_wrapping(b),
        remainder => remainder,
    };
    remainders(T::MARKER, T::mod_wrapping, positive)
}

fn floats<T: Float>() -> [Kernel; 2] {
    let positive = |a: T, b: T| match a % b {
        negative if negative < T::ZERO => (negative + b) % b,
        remainder => remainder,
    };
    remainders(T::MARKER, |a, b| a % b, positive)
}

trait Operator<T>: Fn(T, T) -> T + Copy + Send + Sync + 'static {}
impl<T, F: Fn(T, T) -> T + Copy + Send + Sync + 'static> Operator<T> for F {}

fn remainders<T: Native>(
    marker: Marker<T>,
    signed: impl Operator<T>,
    positive: impl Operator<T>,
) -> [Kernel; 2] {
    fn declare<T: Native>(
        name: &'static str,
        marker: Marker<T>,
        operator: impl Operator<T>,
    ) -> Kernel {
        let rule = move |a: T, b: T| nonzero(b == T::ZERO, REMAINDER, || operator(a, b));
        division(name, row((marker, marker), marker).map(rule))
    }
    [
        declare("remainder", marker, signed),
        declare("pmod", marker, positive),
    ]
}

fn divide_decimals(types: &Operands, a: i128, b: i128) -> Result<i128> {
    nonzero(b == 0, DIVIDE, || ())?;
    let result = types.result;
    let (up, down) = (result.scale + types.right.scale, types.left.scale);
    let (up, down) = (up.saturating_sub(down), down.saturating_sub(up));
    if up <= MAX_PRECISION
        && down == 0
        && let Some(dividend) = a.checked_mul(pow10(up))
    {
        return result.convert(Rounding::HalfUp.divide(dividend, b), result.scale);
    }
    // A dividend beyond 256 bits gives a quotient beyond 38 digits.
    let Some(dividend) = i256::from_i128(a).checked_mul(wide_pow10(up)) else {
        let (a, b) = types.aligned_wide(a, b);
        return Err(result.out_of_range(a.wrapping_div(b).to_string()));
    };
    let divisor = i256::from_i128(b).wrapping_mul(wide_pow10(down));
    result.convert_wide(wide_divide_half_up(dividend, divisor), result.scale)
}

fn decimal_remainder(types: &Operands, a: i128, b: i128, positive: bool) -> Result<i128> {
    nonzero(b == 0, REMAINDER, || ())?;
    // Adding a negative divisor to a negative remainder, as pmod does, leaves the remainder as it is.
    let shifts = |is_negative: bool| positive && is_negative && b > 0;
    if let Some((a, b)) = types.aligned(a, b) {
        let remainder = divide(a, b).1;
        let remainder = if shifts(remainder < 0) {
            remainder + b
        } else {
            remainder
        };
        return types.result.convert(remainder, types.common_scale());
    }
    let (a, b) = types.aligned_wide(a, b);
    let remainder = a.wrapping_rem(b);
    let remainder = if shifts(remainder.is_negative()) {
        remainder.wrapping_add(b)
    } else {
        remainder
    };
    types.result.convert_wide(remainder, types.common_scale())
}

fn whole_quotient(call: &Call) -> Result<Operands> {
    let (left, right) = (
        Digits::of(&call.arguments[0])?,
        Digits::of(&call.arguments[1])?,
    );
    let precision = (left.whole() + right.scale).clamp(1, MAX_PRECISION);
    Ok(Operands {
        left,
        right,
        result: Digits {
            precision,
            scale: 0,
        },
    })
}

/// The quotient is checked as a decimal, and then wraps into a long, even in ANSI mode.
fn integral_divide(types: &Operands, a: i128, b: i128) -> Result<i64> {
    nonzero(b == 0, DIVIDE, || ())?;
    let quotient = match types.aligned(a, b) {
        Some((a, b)) => types.result.convert(divide(a, b).0, 0)?,
        None => {
            let (a, b) = types.aligned_wide(a, b);
            types.result.convert_wide(a.wrapping_div(b), 0)?
        }
    };
    Ok(quotient as i64)
}
