//! The text of `Double.toString` and `Float.toString` in Java 17 and 18.
//!
//! It is not always the shortest text that reads back as the same number: 2e23 prints as
//! `1.9999999999999998E23`. So the digits come from the same steps that Java takes, which generate
//! them one by one until the rest is within half a unit of the last binary place.

use std::cmp::Ordering;

use num_bigint::BigUint;

pub fn write_double(value: f64, out: &mut Vec<u8>) {
    write(value, f64::MANTISSA_DIGITS, f64::MIN_EXP, out);
}

pub fn write_float(value: f32, out: &mut Vec<u8>) {
    write(value.into(), f32::MANTISSA_DIGITS, f32::MIN_EXP, out);
}

fn write(value: f64, precision: u32, min_exponent: i32, out: &mut Vec<u8>) {
    if value.is_nan() {
        return out.extend(b"NaN");
    }
    out.extend(value.is_sign_negative().then_some(b'-'));
    if value.is_infinite() {
        return out.extend(b"Infinity");
    }
    if value == 0.0 {
        return out.extend(b"0.0");
    }
    let (fraction, exponent) = libm::frexp(value.abs());
    let binary = Binary {
        significand: (fraction * (1u64 << 53) as f64) as u64,
        exponent: exponent - 1,
        precision: precision as i32 - (min_exponent - exponent).max(0),
    };
    let start = out.len();
    let point = match binary.exponent {
        0..=62 if value.fract() == 0.0 => binary.integer_digits(value.abs() as u64, out),
        _ => binary.general_digits(out),
    };
    place_point(point, start, out);
}

/// The number is 0.digits times ten to the power of `point`, and its digits are `out[start..]`.
fn place_point(point: i32, start: usize, out: &mut Vec<u8>) {
    if let -2..=0 = point {
        out.splice(
            start..start,
            b"0.00"[..(2 - point) as usize].iter().copied(),
        );
        return;
    }
    let is_plain = matches!(point, 1..=7);
    let whole_end = start + if is_plain { point as usize } else { 1 };
    out.resize(out.len().max(whole_end + 1), b'0');
    out.insert(whole_end, b'.');
    if !is_plain {
        out.push(b'E');
        out.extend(itoa::Buffer::new().format(point - 1).bytes());
    }
}

/// A positive number: the significand's 53 bits, with the binary point after the first.
struct Binary {
    significand: u64,
    exponent: i32,
    /// How many of those bits the type holds at this magnitude.
    precision: i32,
}

impl Binary {
    /// A whole number keeps its digits, except those well below its last binary place.
    fn integer_digits(&self, value: u64, out: &mut Vec<u8>) -> i32 {
        let dropped = (1u64 << (self.exponent - self.precision - 1).max(0)).ilog10();
        let unit = 10u64.pow(dropped);
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format((value + unit / 2) / unit);
        out.extend(digits.trim_end_matches('0').bytes());
        digits.len() as i32 + dropped as i32
    }

    fn general_digits(&self, out: &mut Vec<u8>) -> i32 {
        let odd = self.significand >> self.significand.trailing_zeros();
        let bits = odd.ilog2() as i32 + 1;
        let fraction = self.significand as f64 / (1u64 << 52) as f64;
        #[expect(
            clippy::approx_constant,
            reason = "the estimate must be Java's to the last bit"
        )]
        let log = (fraction - 1.5) * 0.289529654
            + 0.176091259
            + f64::from(self.exponent) * 0.301029995663981;
        let estimate = log.floor() as i32;

        // The value over ten to the estimate is rest / unit, and margin / unit is half a last place.
        let (fives, unit_fives) = ((-estimate).max(0), estimate.max(0));
        let rest_twos = fives + self.exponent - (bits - 1);
        let margin_twos = fives + self.exponent - self.precision - i32::from(bits == 1);
        let common = rest_twos.min(unit_fives).min(margin_twos);
        let [rest_twos, unit_twos, margin_twos] =
            [rest_twos, unit_fives, margin_twos].map(|twos| twos - common);

        let width = (bits + rest_twos + bits_of_five_to(fives))
            .max(unit_twos + 1 + bits_of_five_to(unit_fives + 1));
        if width < 64 {
            let scaled = |factor: u64, fives: i32, twos: i32| {
                ((factor * 5u64.pow(fives as u32)) << twos) as i64
            };
            let mut state = Fixed {
                rest: scaled(odd, fives, rest_twos),
                unit: scaled(1, unit_fives, unit_twos),
                margin: scaled(1, fives, margin_twos),
                spare_bits: if width < 32 { 32 } else { 0 },
            };
            generate(&mut state, estimate, out)
        } else {
            let scaled = |factor: u64, fives: i32, twos: i32| {
                (BigUint::from(5u8).pow(fives as u32) * factor) << twos
            };
            let mut state = Big {
                rest: scaled(odd, fives, rest_twos),
                unit: scaled(1, unit_fives, unit_twos),
                margin: scaled(1, fives, margin_twos),
            };
            generate(&mut state, estimate, out)
        }
    }
}

/// As Java reckons it when it chooses the width of its arithmetic.
fn bits_of_five_to(power: i32) -> i32 {
    match power {
        0 => 0,
        1..=26 => 5u64.pow(power as u32).ilog2() as i32 + 1,
        _ => power * 3,
    }
}

struct Digit {
    value: u8,
    /// The digits so far are close enough.
    may_stop: bool,
    /// They would be close enough with the last one raised.
    may_round_up: bool,
}

trait Division {
    fn next_digit(&mut self) -> Digit;
    /// How the rest compares with half a unit of the last digit.
    fn rest_to_half(&self) -> Ordering;
}

fn generate(division: &mut impl Division, mut estimate: i32, out: &mut Vec<u8>) -> i32 {
    let start = out.len();
    let mut digit = division.next_digit();
    if digit.value == 0 && !digit.may_round_up {
        estimate -= 1;
    } else {
        out.push(b'0' + digit.value);
    }
    // Scientific notation has a digit after the point, so Java computes it.
    let mut wants_more = !(-3..8).contains(&estimate);
    while std::mem::take(&mut wants_more) || !(digit.may_stop || digit.may_round_up) {
        digit = division.next_digit();
        out.push(b'0' + digit.value);
    }
    let is_nearer_above = || {
        division
            .rest_to_half()
            .then((digit.value % 2).cmp(&0))
            .is_gt()
    };
    if digit.may_round_up && (!digit.may_stop || is_nearer_above()) {
        let nines = out[start..]
            .iter()
            .rev()
            .take_while(|digit| **digit == b'9')
            .count();
        let kept = out.len() - nines;
        out[kept..].fill(b'0');
        out[start.max(kept.saturating_sub(1))] += 1;
        estimate += i32::from(kept == start);
    }
    estimate + 1
}

/// Java's `int` or `long` arithmetic. Its overflows show in the digits, so they are kept.
struct Fixed {
    rest: i64,
    unit: i64,
    margin: i64,
    spare_bits: u32,
}

impl Fixed {
    fn wrap(&self, value: i64) -> i64 {
        value << self.spare_bits >> self.spare_bits
    }
}

impl Division for Fixed {
    fn next_digit(&mut self) -> Digit {
        let value = (self.rest / self.unit) as u8;
        self.rest = self.rest % self.unit * 10;
        self.margin = self.wrap(self.margin.wrapping_mul(10));
        let overflowed = self.margin <= 0;
        Digit {
            value,
            may_stop: overflowed || self.rest < self.margin,
            may_round_up: overflowed
                || self.wrap(self.rest.wrapping_add(self.margin)) > self.unit * 10,
        }
    }

    fn rest_to_half(&self) -> Ordering {
        self.rest.cmp(&(self.unit * 5))
    }
}

struct Big {
    rest: BigUint,
    unit: BigUint,
    margin: BigUint,
}

impl Division for Big {
    fn next_digit(&mut self) -> Digit {
        let mut value = 0;
        while self.rest >= self.unit {
            self.rest -= &self.unit;
            value += 1;
        }
        self.rest *= 10u8;
        self.margin *= 10u8;
        Digit {
            value,
            may_stop: self.rest < self.margin,
            may_round_up: &self.rest + &self.margin >= &self.unit * 10u8,
        }
    }

    fn rest_to_half(&self) -> Ordering {
        self.rest.cmp(&(&self.unit * 5u8))
    }
}

#[cfg(test)]
mod tests {
    use super::super::written;
    use super::*;

    #[test]
    fn doubles_print_as_in_java_17() {
        let expected = [
            (-0.0, "-0.0"),
            (0.001, "0.001"),
            (0.0009, "9.0E-4"),
            (100.0, "100.0"),
            (1234567.5, "1234567.5"),
            (1e7, "1.0E7"),
            (2e23, "1.9999999999999998E23"),
            (5e-324, "4.9E-324"),
            (f64::MAX, "1.7976931348623157E308"),
        ];
        for (value, text) in expected {
            assert_eq!(written(|out| write_double(value, out)), text);
        }
    }

    #[test]
    fn floats_print_as_in_java_17() {
        for (value, text) in [(0.1, "0.1"), (1e-45, "1.4E-45"), (f32::MAX, "3.4028235E38")] {
            assert_eq!(written(|out| write_float(value, out)), text);
        }
    }
}
