//! The text of `Double.toString` and `Float.toString`, from their specification.
//!
//! From Java 19 on, that is the shortest decimal that reads back as the number, and of those the
//! nearest. Earlier JVMs sometimes print more digits, as in `1.9999999999999998E23` for 2e23. On
//! those, only short numbers are printed here, and the JVM prints the rest.

use std::ops::Range;
use std::sync::OnceLock;

/// The `toString` of a JVM whose digits are not always the shortest.
pub trait Printer: Send + Sync {
    fn double(&self, value: f64, out: &mut Vec<u8>);
    fn float(&self, value: f32, out: &mut Vec<u8>);
}

pub static OLDER_JVM: OnceLock<Box<dyn Printer>> = OnceLock::new();

/// The numbers that every JVM prints alike, by their shortest decimals.
struct Agreed {
    most_digits: usize,
    points: Range<i32>,
}

/// The specification has a JVM stop at the first digit that tells a number from its neighbours, and
/// no two decimals of up to 15 digits read back as the same double. That leaves room for more digits
/// only if the short decimal lies exactly halfway between two doubles, and below 10^15 every such
/// point has over 15 digits. The limit is two digits lower for a margin. A power of two has a nearer
/// neighbour on one side, so `FloatTextTest` tries each.
const DOUBLES: Agreed = Agreed {
    most_digits: 13,
    points: -12..16,
};

/// `FloatTextTest` tries every one of these.
const FLOATS: Agreed = Agreed {
    most_digits: 6,
    points: -2..8,
};

pub fn write_double(value: f64, out: &mut Vec<u8>) {
    write(value, value.abs(), &DOUBLES, out, |jvm, out| {
        jvm.double(value, out)
    });
}

pub fn write_float(value: f32, out: &mut Vec<u8>) {
    write(value.into(), value.abs(), &FLOATS, out, |jvm, out| {
        jvm.float(value, out)
    });
}

fn write(
    value: f64,
    size: impl ryu::Float,
    agreed: &Agreed,
    out: &mut Vec<u8>,
    ask: impl FnOnce(&dyn Printer, &mut Vec<u8>),
) {
    if value.is_nan() {
        return out.extend(b"NaN");
    }
    let before = out.len();
    out.extend(value.is_sign_negative().then_some(b'-'));
    if value.is_infinite() {
        return out.extend(b"Infinity");
    } else if value == 0.0 {
        return out.extend(b"0.0");
    }
    let start = out.len();
    let mut point = digits(ryu::Buffer::new().format_finite(size), out);
    let count = out.len() - start;
    if count > agreed.most_digits || !agreed.points.contains(&point) {
        if let Some(jvm) = OLDER_JVM.get() {
            out.truncate(before);
            return ask(jvm.as_ref(), out);
        }
        // Two digits are printed anyway, so the nearest two win. That tells among subnormals.
        if count == 1 {
            out.truncate(start);
            point = digits(&format!("{:.1e}", value.abs()), out);
        }
    }
    lay_out(point, start, out);
}

/// Appends a positive decimal's digits without the zeros at either end. The number is 0.digits times
/// ten to the power that this returns.
fn digits(decimal: &str, out: &mut Vec<u8>) -> i32 {
    let (mantissa, exponent) = decimal.split_once('e').unwrap_or((decimal, "0"));
    let whole = mantissa.find('.').unwrap_or(mantissa.len());
    let all = mantissa
        .trim_end_matches(['0', '.'])
        .bytes()
        .filter(u8::is_ascii_digit);
    let zeros = all.clone().take_while(|&digit| digit == b'0').count();
    out.extend(all.skip(zeros));
    whole as i32 - zeros as i32 + exponent.parse().unwrap_or(0)
}

/// Writes the digits in `out[start..]` plainly from 0.001 up to ten million, and otherwise with an
/// exponent. Either way there is a digit on each side of the point.
fn lay_out(point: i32, start: usize, out: &mut Vec<u8>) {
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

#[cfg(test)]
mod tests {
    use super::super::written;
    use super::*;

    #[test]
    fn doubles_print_as_the_specification_says() {
        let expected = [
            (-0.0, "-0.0"),
            (0.001, "0.001"),
            (0.0009, "9.0E-4"),
            (100.0, "100.0"),
            (1234567.5, "1234567.5"),
            (1e7, "1.0E7"),
            (2e23, "2.0E23"),
            (5e-324, "4.9E-324"),
            (1e-323, "9.9E-324"),
            (f64::MAX, "1.7976931348623157E308"),
        ];
        for (value, text) in expected {
            assert_eq!(written(|out| write_double(value, out)), text);
        }
    }

    #[test]
    fn floats_print_as_the_specification_says() {
        for (value, text) in [(0.1, "0.1"), (1e-45, "1.4E-45"), (f32::MAX, "3.4028235E38")] {
            assert_eq!(written(|out| write_float(value, out)), text);
        }
    }
}
