//! A number as decimal digits of any length: what Java's `BigDecimal` reads from text.

use crate::decimal::{MAX_PRECISION, Rounding, pow10};
use crate::strings::java_float::write_double;

/// The zero of each other script in the basic plane. `BigDecimal` accepts their digits too.
const ZEROS: [u32; 36] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6,
    0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90, 0x1b50,
    0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0xff10,
];

/// It is read again for each row, and keeps its buffers.
#[derive(Clone, Default)]
pub struct Numeral {
    negative: bool,
    /// Without leading zeros.
    digits: Vec<u8>,
    scale: i64,
    printed: Vec<u8>,
}

impl Numeral {
    pub fn read(&mut self, text: &[u8]) -> Option<&Self> {
        if !text.is_ascii() {
            let ascii = str::from_utf8(text).ok()?.chars().map(ascii_digit);
            return self.read(&ascii.collect::<Option<Vec<_>>>()?);
        }
        let (negative, text) = split_sign(text);
        let (mantissa, exponent) = match text.iter().position(|byte| matches!(byte, b'e' | b'E')) {
            Some(at) => (
                &text[..at],
                str::from_utf8(&text[at + 1..]).ok()?.parse::<i32>().ok()?,
            ),
            None => (text, 0),
        };
        let (whole, fraction) = split_point(mantissa);
        let digits = whole.iter().chain(fraction);
        if whole.len() + fraction.len() == 0 || !digits.clone().all(u8::is_ascii_digit) {
            return None;
        }
        self.negative = negative;
        self.scale = i32::try_from(fraction.len() as i64 - i64::from(exponent))
            .ok()?
            .into();
        self.digits.clear();
        self.digits.extend(
            digits
                .map(|digit| digit - b'0')
                .skip_while(|digit| *digit == 0),
        );
        Some(self)
    }

    /// `BigDecimal.valueOf`, which takes the digits that Java prints. `None` unless finite.
    pub fn read_double(&mut self, value: f64) -> Option<&Self> {
        let mut printed = std::mem::take(&mut self.printed);
        printed.clear();
        write_double(value, &mut printed);
        let is_number = self.read(&printed).is_some();
        self.printed = printed;
        is_number.then_some(self)
    }

    pub fn scale(&self) -> i64 {
        self.scale
    }

    /// Precision less scale. Zero has none, whatever its exponent.
    pub fn whole_digits(&self) -> i64 {
        match self.digits.len() {
            0 => 0,
            count => count as i64 - self.scale,
        }
    }

    /// The unscaled value at a scale, if it has at most 38 digits before it is rounded.
    pub fn unscaled(&self, scale: i32, rounding: Rounding) -> Option<i128> {
        let count = self.whole_digits() + i64::from(scale);
        if self.digits.is_empty() {
            return Some(0);
        } else if count > MAX_PRECISION.into() {
            return None;
        }
        let (kept, dropped) = self
            .digits
            .split_at(self.digits.len().min(count.max(0) as usize));
        let size = kept
            .iter()
            .fold(0, |size, digit| size * 10 + i128::from(*digit));
        let size = size * pow10((count.max(0) as usize - kept.len()) as u8);

        // Rounding depends only on the last digit kept, the next one, and whether any others follow.
        let (next, rest) = match dropped.split_first() {
            Some((next, rest)) if count >= 0 => (*next, rest),
            _ => (0, dropped),
        };
        let parity = size & 1;
        let tail =
            parity * 100 + i128::from(next) * 10 + i128::from(rest.iter().any(|digit| *digit != 0));
        let sign = if self.negative { -1 } else { 1 };
        Some(sign * (size - parity) + rounding.divide(sign * tail, 100))
    }
}

/// The unscaled value of a double, when it is so far from a tie that the digits Java would print for
/// it cannot matter.
#[inline]
pub fn clearly_nearest(value: f64, scale: i32) -> Option<i128> {
    let factor = pow10(u8::try_from(scale).ok().filter(|scale| *scale <= 18)?);
    let scaled = value * factor as i64 as f64;
    let nearest = scaled.round_ties_even();
    (scaled.abs() < 1e12 && (scaled - nearest).abs() < 0.49).then_some((nearest as i64).into())
}

/// Whether there is a minus sign, and the text after any sign.
pub fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

/// The text before and after the first point.
pub fn split_point(text: &[u8]) -> (&[u8], &[u8]) {
    match text.iter().position(|byte| *byte == b'.') {
        Some(at) => (&text[..at], &text[at + 1..]),
        None => (text, &[]),
    }
}

fn ascii_digit(character: char) -> Option<u8> {
    let code = u32::from(character);
    match ZEROS
        .iter()
        .find(|zero| (**zero..**zero + 10).contains(&code))
    {
        Some(zero) => Some(b'0' + (code - zero) as u8),
        None => character.is_ascii().then_some(code as u8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unscaled(text: &str, scale: i32, rounding: Rounding) -> Option<i128> {
        Numeral::default()
            .read(text.as_bytes())?
            .unscaled(scale, rounding)
    }

    #[test]
    fn far_digits_break_a_tie() {
        assert_eq!(unscaled("-2.5", 0, Rounding::HalfEven), Some(-2));
        assert_eq!(
            unscaled(
                "-2.5000000000000000000000000000000000000000001",
                0,
                Rounding::HalfEven
            ),
            Some(-3)
        );
        assert_eq!(unscaled("5e-3", 2, Rounding::HalfUp), Some(1));
        assert_eq!(unscaled("5e-4", 2, Rounding::HalfUp), Some(0));
        assert_eq!(unscaled("١٢e1", 1, Rounding::HalfUp), Some(1200));
    }

    #[test]
    fn malformed_text_is_refused() {
        for text in [
            "",
            ".",
            "-",
            "1e",
            "1.2.3",
            "e1",
            "1e99999999999",
            "1 2",
            "½",
        ] {
            assert_eq!(unscaled(text, 0, Rounding::HalfUp), None, "{text}");
        }
    }
}
