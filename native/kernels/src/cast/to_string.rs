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
        row((T::MARKER,), STRING)
            .write(|value: T, out| out.extend(itoa::Buffer::new().format(value.long()).bytes())),
        row((T::MARKER,), BINARY)
            .write(|value: T, out| out.extend(&value.long().to_be_bytes()[8 - size_of::<T>()..])),
    ]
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
