//! Decimal sums and products, in the narrowest integers that the precisions allow.

use arrow::array::ArrayRef;
use arrow::datatypes::i256;

use crate::decimal::{Digits, MAX_PRECISION, Width, pow10, scale_up, wide_pow10};
use crate::declare::*;

pub fn kernels() -> Vec<Kernel> {
    let binary = || row((DECIMAL, DECIMAL), DECIMAL).prepare(Operands::of);
    let unary = |row: Row| [row.modes(&[Mode::Legacy, Mode::Ansi])];
    let keeps_digits = |row: Row| {
        unary(row.only_if(
            "the result has the argument's scale, and no fewer digits",
            |call| {
                call.digits().is_some_and(|(from, to)| {
                    to.scale == from.scale && to.precision >= from.precision
                })
            },
        ))
    };
    let make = row((LONG,), DECIMAL)
        .prepare(|call| Digits::of(&call.result))
        .map(|digits, unscaled| digits.convert(unscaled.into(), digits.scale));
    vec![
        kernel(
            "add",
            [binary()
                .map(add)
                .shortcut(exact_sum::<false>)
                .null_unless_ansi()],
        ),
        kernel(
            "subtract",
            [binary()
                .map(|types, a, b| add(types, a, -b))
                .shortcut(exact_sum::<true>)
                .null_unless_ansi()],
        ),
        kernel(
            "multiply",
            [binary()
                .map(multiply)
                .shortcut(exact_product)
                .null_unless_ansi()],
        ),
        kernel(
            "negate",
            keeps_digits(row((DECIMAL,), DECIMAL).map(i128::wrapping_neg)),
        ),
        kernel(
            "abs",
            keeps_digits(row((DECIMAL,), DECIMAL).map(i128::wrapping_abs)),
        ),
        kernel(
            "unscaled_value",
            [generic("(decimal(..18)) -> long", |_, args| args.array(0)).infallible()],
        ),
        kernel("make_decimal", unary(make.null_unless_ansi())),
    ]
}

pub struct Operands {
    pub left: Digits,
    pub right: Digits,
    pub result: Digits,
}

impl Operands {
    pub fn of(call: &Call) -> Result<Self> {
        let (left, right) = (
            Digits::of(&call.arguments[0])?,
            Digits::of(&call.arguments[1])?,
        );
        Ok(Self {
            left,
            right,
            result: Digits::of(&call.result)?,
        })
    }

    pub fn common_scale(&self) -> u8 {
        self.left.scale.max(self.right.scale)
    }

    /// The zeros that bring each operand to the common scale.
    fn padding(&self) -> (u8, u8) {
        (
            self.common_scale() - self.left.scale,
            self.common_scale() - self.right.scale,
        )
    }

    #[inline]
    pub fn aligned(&self, a: i128, b: i128) -> Option<(i128, i128)> {
        let pad = |value: i128, zeros| {
            if zeros == 0 {
                Some(value)
            } else {
                value.checked_mul(pow10(zeros))
            }
        };
        let (left, right) = self.padding();
        pad(a, left).zip(pad(b, right))
    }

    pub fn aligned_wide(&self, a: i128, b: i128) -> (i256, i256) {
        let pad = |value, zeros| i256::from_i128(value).wrapping_mul(wide_pow10(zeros));
        let (left, right) = self.padding();
        (pad(a, left), pad(b, right))
    }
}

#[inline]
fn add(types: &Operands, a: i128, b: i128) -> Result<i128> {
    match types.aligned(a, b).and_then(|(a, b)| a.checked_add(b)) {
        Some(sum) => types.result.convert(sum, types.common_scale()),
        None => {
            let (a, b) = types.aligned_wide(a, b);
            types
                .result
                .convert_wide(a.wrapping_add(b), types.common_scale())
        }
    }
}

#[inline]
fn multiply(types: &Operands, a: i128, b: i128) -> Result<i128> {
    let scale = types.left.scale + types.right.scale;
    match a.checked_mul(b) {
        Some(product) => types.result.convert(product, scale),
        None => types
            .result
            .convert_wide(i256::from_i128(a).wrapping_mul(i256::from_i128(b)), scale),
    }
}

/// Unless Spark had to cap the result's precision, a sum neither rounds nor overflows.
fn exact_sum<const SUBTRACT: bool>(call: &Call) -> Result<Option<Shortcut>> {
    fn sum<T: Width, const SUBTRACT: bool>(args: &Args, zeros: (u8, u8)) -> ArrayRef {
        let aligned = [
            scale_up::<T>(&args.values[0], zeros.0),
            scale_up::<T>(&args.values[1], zeros.1),
        ];
        zip_all(&Args::new(args.rows, &aligned), |a: T, b: T| {
            if SUBTRACT {
                a.sub_wrapping(b)
            } else {
                a.add_wrapping(b)
            }
        })
    }
    let types = Operands::of(call)?;
    let (result, zeros) = (types.result, types.padding());
    let exact = result.scale == types.common_scale()
        && result.whole() > types.left.whole().max(types.right.whole());
    let run = if result.is_small() {
        sum::<i64, SUBTRACT>
    } else {
        sum::<i128, SUBTRACT>
    };
    Ok(exact.then(|| Shortcut::new(move |args| Some(run(args, zeros))).infallible(true)))
}

fn exact_product(call: &Call) -> Result<Option<Shortcut>> {
    let Operands {
        left,
        right,
        result,
    } = Operands::of(call)?;
    let always_fits = left.precision + right.precision <= result.precision;
    if result.scale != left.scale + right.scale
        || !(always_fits || result.precision == MAX_PRECISION)
    {
        return Ok(None);
    }
    let shortcut = match (left.is_small(), right.is_small()) {
        _ if result.is_small() => Shortcut::new(|args| Some(zip_all(args, i64::wrapping_mul))),
        (true, true) => Shortcut::new(product_of_longs::<i64, i64>),
        (true, false) => Shortcut::new(product_of_longs::<i64, i128>),
        (false, true) => Shortcut::new(product_of_longs::<i128, i64>),
        (false, false) => Shortcut::new(product_of_longs::<i128, i128>),
    };
    Ok(Some(shortcut.infallible(always_fits)))
}

/// Wide decimals mostly hold values that fit a long, and the product of two longs has at most 38 digits.
fn product_of_longs<L: Width, R: Width>(args: &Args) -> Option<ArrayRef> {
    let mut lost_bits = 0;
    let products = zip_all(args, |a: L, b: R| {
        let (a, b): (i128, i128) = (a.into(), b.into());
        let (low_a, low_b) = (i128::from(a as i64), i128::from(b as i64));
        lost_bits |= (((a ^ low_a) | (b ^ low_b)) >> 64) as i64;
        low_a * low_b
    });
    (lost_bits == 0).then_some(products)
}
