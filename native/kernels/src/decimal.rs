//! Arithmetic on the unscaled values of decimals.

use arrow::datatypes::i256;

use crate::declare::*;
use crate::error::malformed;

pub const MAX_PRECISION: u8 = 38;

const POWERS: [i128; 39] = {
    let mut powers = [1; 39];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

/// For exponents up to 38.
#[inline]
pub fn pow10(exponent: u8) -> i128 {
    POWERS[usize::from(exponent)]
}

/// For exponents up to 76.
pub fn wide_pow10(exponent: u8) -> i256 {
    let half = exponent / 2;
    i256::from_i128(pow10(half)).wrapping_mul(i256::from_i128(pow10(exponent - half)))
}

#[inline]
pub fn fits(unscaled: i128, precision: u8) -> bool {
    unscaled.unsigned_abs() < pow10(precision).unsigned_abs()
}

/// The quotient and remainder, by the much faster 64-bit instruction where it serves.
#[inline]
pub fn divide(dividend: i128, divisor: i128) -> (i128, i128) {
    match (i64::try_from(dividend), i64::try_from(divisor)) {
        (Ok(dividend), Ok(divisor)) if divisor != -1 => {
            ((dividend / divisor).into(), (dividend % divisor).into())
        }
        _ => (dividend / divisor, dividend % divisor),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    HalfUp,
    HalfEven,
    Floor,
    Ceiling,
}

impl Rounding {
    #[inline]
    pub fn divide(self, dividend: i128, divisor: i128) -> i128 {
        let (quotient, remainder) = divide(dividend, divisor);
        let sign = remainder.signum() * divisor.signum();
        let to_half = (remainder.unsigned_abs() * 2).cmp(&divisor.unsigned_abs());
        let away = match self {
            Self::HalfUp => to_half.is_ge(),
            Self::HalfEven => to_half.is_gt() || (to_half.is_eq() && quotient & 1 == 1),
            Self::Floor => sign < 0,
            Self::Ceiling => sign > 0,
        };
        quotient + if away { sign } else { 0 }
    }
}

pub fn wide_divide_half_up(dividend: i256, divisor: i256) -> i256 {
    let quotient = dividend.wrapping_div(divisor);
    let remainder = dividend.wrapping_sub(quotient.wrapping_mul(divisor));
    let size = remainder.wrapping_abs();
    if size < divisor.wrapping_abs().wrapping_sub(size) {
        return quotient;
    }
    quotient.wrapping_add(remainder.signum().wrapping_mul(divisor.signum()))
}

/// The precision and scale of a decimal type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digits {
    pub precision: u8,
    pub scale: u8,
}

impl Digits {
    pub fn of(sql_type: &SqlType) -> Result<Self> {
        let digits = sql_type
            .digits()
            .map(|(precision, scale)| Self { precision, scale });
        digits.ok_or_else(|| malformed(format!("{sql_type} is no decimal")))
    }

    /// The digits before the point.
    pub fn whole(self) -> u8 {
        self.precision - self.scale
    }

    pub fn is_small(self) -> bool {
        self.precision <= SqlType::MAX_LONG_DIGITS
    }

    /// Spark's `toPrecision`: rounds half up from a scale of at most 76, and checks the precision.
    #[inline]
    pub fn convert(self, unscaled: i128, scale: u8) -> Result<i128> {
        let converted = match scale.checked_sub(self.scale) {
            Some(0) => Some(unscaled),
            Some(dropped @ ..=MAX_PRECISION) => {
                Some(Rounding::HalfUp.divide(unscaled, pow10(dropped)))
            }
            Some(_) => Some(0),
            None => unscaled.checked_mul(pow10(self.scale - scale)),
        };
        match converted {
            Some(converted) if fits(converted, self.precision) => Ok(converted),
            _ => Err(self.out_of_range(plain(unscaled, scale))),
        }
    }

    /// [`Digits::convert`] for an intermediate result that needs more than 128 bits.
    pub fn convert_wide(self, unscaled: i256, scale: u8) -> Result<i128> {
        let dropped = scale.saturating_sub(self.scale);
        match wide_divide_half_up(unscaled, wide_pow10(dropped)).to_i128() {
            Some(rounded) => self.convert(rounded, scale - dropped),
            None => Err(self.out_of_range(plain(unscaled, scale))),
        }
    }

    #[cold]
    pub fn out_of_range(self, value: String) -> Error {
        let error = SparkError::arithmetic("NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION");
        let error = error.with("value", value).with("precision", self.precision);
        error
            .with("scale", self.scale)
            .with_ansi_setting("config")
            .into()
    }
}

/// Java's `toPlainString`.
#[cold]
pub fn plain(unscaled: impl ToString, scale: u8) -> String {
    printed(|out| write_plain(&unscaled.to_string(), scale, out))
}

/// What a function writes, for a message.
pub fn printed(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut text = Vec::new();
    write(&mut text);
    String::from_utf8_lossy(&text).into_owned()
}

pub fn write_plain(unscaled: &str, scale: u8, out: &mut Vec<u8>) {
    let (sign, digits) = unscaled
        .as_bytes()
        .split_at(usize::from(unscaled.starts_with('-')));
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(scale.into()));
    out.extend_from_slice(sign);
    out.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
    if scale > 0 {
        out.push(b'.');
        out.resize(out.len() + usize::from(scale) - fraction.len(), b'0');
        out.extend_from_slice(fraction);
    }
}

/// The two widths in which unscaled values are stored.
pub trait Width: Native + Into<i128> {
    fn low_bits(value: i128) -> Self;
}

impl Width for i64 {
    #[inline]
    fn low_bits(value: i128) -> Self {
        value as i64
    }
}

impl Width for i128 {
    #[inline]
    fn low_bits(value: i128) -> Self {
        value
    }
}

/// Appends zeros to integers or unscaled values, which the caller knows to fit in `T`.
pub fn scale_up<T: Width>(datum: &Datum, zeros: u8) -> Datum {
    fn multiply<S: Native + Into<i128>, T: Width>(
        array: &arrow::array::ArrayRef,
        zeros: u8,
    ) -> Vec<T> {
        let values = S::values(array)
            .iter()
            .map(|value| T::low_bits((*value).into()));
        let factor = T::low_bits(pow10(zeros));
        match zeros {
            0 => values.collect(),
            _ => values.map(|value| value.mul_wrapping(factor)).collect(),
        }
    }
    let array = datum.inner();
    let values = match array.data_type().primitive_width() {
        Some(width) if width == size_of::<T>() && zeros == 0 => return datum.clone(),
        Some(1) => multiply::<i8, T>(array, zeros),
        Some(2) => multiply::<i16, T>(array, zeros),
        Some(4) => multiply::<i32, T>(array, zeros),
        Some(8) => multiply::<i64, T>(array, zeros),
        _ => multiply::<i128, T>(array, zeros),
    };
    datum.with(T::array(values, array.nulls().cloned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_round_by_mode() {
        let round = |mode: Rounding| [25, -25, 35, 24].map(|value| mode.divide(value, 10));
        assert_eq!(round(Rounding::HalfUp), [3, -3, 4, 2]);
        assert_eq!(round(Rounding::HalfEven), [2, -2, 4, 2]);
        assert_eq!(round(Rounding::Floor), [2, -3, 3, 2]);
        assert_eq!(round(Rounding::Ceiling), [3, -2, 4, 3]);
    }

    #[test]
    fn rounding_can_carry_into_an_overflow() {
        let digits = Digits {
            precision: 3,
            scale: 1,
        };
        assert_eq!(digits.convert(9994, 2).ok(), Some(999));
        assert!(digits.convert(-9995, 2).is_err());
        assert_eq!(plain(-5, 3), "-0.005");
    }
}
