//! Casts from booleans and numbers to strings and binaries.

use crate::decimal::{Digits, write_plain};
use crate::declare::*;
use crate::number::{Integer, each_integer};
use crate::strings::java_float::{write_double, write_float};

pub fn rows() -> impl Iterator<Item = Row> {
    let same_bytes = [
        "(string) -> string",
        "(string) -> binary",
        "(binary) -> string",
        "(binary) -> binary",
    ]
    .map(|signature| generic(signature, |_, args| args.array(0)).infallible());
    let decimal = row((DECIMAL,), STRING)
        .prepare(|call| Ok((Digits::of(&call.arguments[0])?.scale, call.mode)))
        .write(|(scale, mode), value, out| {
            if let (Ok(small), ..=6) = (i64::try_from(value), *scale) {
                return write_long(small, *scale, out);
            }
            let write = if *mode == Mode::Legacy {
                write_scientific
            } else {
                write_plain
            };
            write(itoa::Buffer::new().format(value), *scale, out);
        });
    let others = [
        row((BOOLEAN,), STRING)
            .write(|value, out| out.extend(if value { "true" } else { "false" }.bytes())),
        row((FLOAT,), STRING).write(write_float),
        row((DOUBLE,), STRING).write(write_double),
        decimal,
    ];
    each_integer!(integer)
        .chain(same_bytes)
        .chain(others)
        .map(Row::all_modes)
}

fn integer<T: Integer>() -> [Row; 2] {
    [
        row((T::MARKER,), STRING).write(|value: T, out| write_long(value.long(), 0, out)),
        row((T::MARKER,), BINARY)
            .write(|value: T, out| out.extend(&value.long().to_be_bytes()[8 - size_of::<T>()..])),
    ]
}

/// An unscaled value. At a scale of up to six, no mode prints an exponent.
#[inline]
fn write_long(unscaled: i64, scale: u8, out: &mut Vec<u8>) {
    const WORD: u64 = 100_000_000;
    if unscaled < 0 {
        out.push(b'-');
    }
    let size = unscaled.unsigned_abs();
    let (high, low) = (size / WORD, eight_digits((size % WORD) as u32));
    let mut zeros = 0;
    if high > 0 {
        out.extend_from_slice(itoa::Buffer::new().format(high).as_bytes());
    } else {
        zeros = (low.trailing_zeros() as u8 / 8).min(7 - scale);
    }
    let digits = low | u64::from_le_bytes([b'0'; 8]);
    let write = |skipped: u8, end: u8, out: &mut Vec<u8>| {
        let length = out.len() + usize::from(end - skipped);
        out.extend_from_slice(&(digits >> (8 * skipped)).to_le_bytes());
        out.truncate(length);
    };
    write(zeros, 8 - scale, out);
    if scale > 0 {
        out.push(b'.');
        write(8 - scale, 8, out);
    }
}

/// A digit in each byte, the first in the lowest. Each step halves all groups of digits at once.
#[inline]
fn eight_digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (twos - tens * 10) << 8
}

/// `BigDecimal.toString`, which takes to an exponent below a millionth.
pub fn write_scientific(unscaled: &str, scale: u8, out: &mut Vec<u8>) {
    let after_first = unscaled.trim_start_matches('-').len() as u8 - 1;
    let exponent = i32::from(after_first) - i32::from(scale);
    if exponent >= -6 {
        return write_plain(unscaled, scale, out);
    }
    write_plain(unscaled, after_first, out);
    out.push(b'E');
    out.extend(itoa::Buffer::new().format(exponent).bytes());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decimal::printed;

    #[test]
    fn a_long_is_printed_as_a_wide_value_is() {
        let powers = (0..19).flat_map(|zeros| [10_i64.pow(zeros), 1 - 10_i64.pow(zeros)]);
        let groups = (0..10_000).map(|group| group * 10_001);
        for value in powers.chain(groups).chain([i64::MIN, i64::MAX]) {
            for scale in 0..=6 {
                assert_eq!(
                    printed(|out| write_long(value, scale, out)),
                    printed(|out| write_scientific(&value.to_string(), scale, out))
                );
            }
        }
    }
}
