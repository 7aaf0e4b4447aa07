//! `format_string`, for `%s`, `%d`, `%x`, `%X` and `%f` with a width, a precision and the flags `-`,
//! `0` and `,`. The serde admits no others, and matches each with its argument's type.

use std::io::Write;

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::datatypes::DataType;

use super::batch::build;
use super::java_float::{write_double, write_float};
use super::{append, utf8};
use crate::declare::*;
use crate::nested::Lists;

pub(super) fn kernels() -> Vec<Kernel> {
    // A variable cannot stand for values of several types, so each comes as an array of one.
    let row = bound("(const string, [array]...) -> string", |call| {
        let format = Format::parse(utf8::decode(call.constant(0, STRING)?).as_bytes());
        Ok(Function::new(move |args| format.run(args)))
    });
    let has_scalars = |call: &Call| {
        use SqlType::*;
        let mut elements = call.arguments.iter().flat_map(SqlType::members);
        elements.all(|each| {
            matches!(
                each,
                Boolean | Byte | Short | Int | Long | Float | Double | String
            )
        })
    };
    vec![kernel("format_string", [row.infallible()]).only_if(
        "each array has one boolean, integer, float or string",
        has_scalars,
    )]
}

#[derive(Default)]
struct Format {
    /// Each with the text before it.
    fields: Vec<(Vec<u8>, Field)>,
    rest: Vec<u8>,
}

#[derive(Default)]
struct Field {
    is_left: bool,
    has_zeros: bool,
    has_commas: bool,
    width: usize,
    precision: Option<usize>,
    letter: u8,
}

impl Format {
    fn parse(pattern: &[u8]) -> Self {
        let (mut format, mut bytes) = (Self::default(), pattern.iter().copied());
        while let Some(byte) = bytes.next() {
            match (byte == b'%').then(|| Field::parse(&mut bytes)) {
                Some(field) if field.letter != b'%' => {
                    let before = std::mem::take(&mut format.rest);
                    format.fields.push((before, field));
                }
                _ => format.rest.push(byte),
            }
        }
        format
    }

    fn run(&self, args: &Args) -> Result<ArrayRef> {
        let boxes: Vec<_> = args.values[1..].iter().map(Lists::of).collect();
        let mut text = Vec::new();
        build(args, |row, out| {
            for ((before, field), boxed) in self.fields.iter().zip(&boxes) {
                out.extend(before);
                text.clear();
                let position = boxed.get(row).and_then(|mut elements| elements.next());
                let is_number = match position.filter(|at| boxed.values().is_valid(*at)) {
                    Some(at) => field.write(boxed.values(), at, &mut text),
                    None => field.write_null(&mut text),
                };
                field.pad(&text, is_number, out)?;
            }
            out.extend(&self.rest);
            Ok(true)
        })
    }
}

impl Field {
    fn parse(bytes: &mut impl Iterator<Item = u8>) -> Self {
        let mut field = Self::default();
        for byte in bytes {
            match byte {
                b'-' => field.is_left = true,
                b',' => field.has_commas = true,
                b'.' => field.precision = Some(0),
                b'0' if field.width == 0 && field.precision.is_none() => field.has_zeros = true,
                b'0'..=b'9' => {
                    let number = field.precision.as_mut().unwrap_or(&mut field.width);
                    *number = *number % 1000 * 10 + usize::from(byte - b'0');
                }
                _ => {
                    field.letter = byte;
                    break;
                }
            }
        }
        field
    }

    /// Java cuts the word to the precision, even in place of a number.
    fn write_null(&self, text: &mut Vec<u8>) -> bool {
        text.extend(if self.letter == b'X' {
            b"NULL"
        } else {
            b"null"
        });
        text.truncate(self.precision.unwrap_or(usize::MAX));
        false
    }

    /// Gives whether the text is a number, which zeros may pad.
    fn write(&self, values: &ArrayRef, at: usize, text: &mut Vec<u8>) -> bool {
        match values.data_type() {
            DataType::Int8 => self.write_integer(i8::values(values)[at].into(), 8, text),
            DataType::Int16 => self.write_integer(i16::values(values)[at].into(), 16, text),
            DataType::Int32 => self.write_integer(i32::values(values)[at].into(), 32, text),
            DataType::Int64 => self.write_integer(i64::values(values)[at], 64, text),
            DataType::Float32 if self.letter == b's' => write_float(f32::values(values)[at], text),
            DataType::Float64 if self.letter == b's' => write_double(f64::values(values)[at], text),
            DataType::Float32 => return self.write_fixed(f32::values(values)[at].into(), text),
            DataType::Float64 => return self.write_fixed(f64::values(values)[at], text),
            DataType::Boolean if values.as_boolean().value(at) => text.extend(b"true"),
            DataType::Boolean => text.extend(b"false"),
            _ => text.extend(utf8::decode(values.as_binary_view().value(at)).as_bytes()),
        }
        self.letter != b's'
    }

    fn write_integer(&self, value: i64, bits: u32, text: &mut Vec<u8>) {
        if matches!(self.letter, b'x' | b'X') {
            let unsigned = value.cast_unsigned() & (u64::MAX >> (64 - bits));
            write!(text, "{unsigned:x}").expect("a vector takes any text");
            if self.letter == b'X' {
                text.make_ascii_uppercase();
            }
        } else {
            text.extend((value < 0).then_some(b'-'));
            let mut digits = itoa::Buffer::new();
            self.write_whole(digits.format(value.unsigned_abs()).as_bytes(), text);
        }
    }

    fn write_fixed(&self, value: f64, text: &mut Vec<u8>) -> bool {
        if !value.is_finite() {
            write_double(value, text);
            return false;
        }
        let places = self.precision.unwrap_or(6);
        let digits = scaled_digits(value.abs(), places);
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        text.extend(value.is_sign_negative().then_some(b'-'));
        self.write_whole(if whole.is_empty() { b"0" } else { whole }, text);
        text.extend((places > 0).then_some(b'.'));
        text.resize(text.len() + places - fraction.len(), b'0');
        text.extend(fraction);
        true
    }

    fn write_whole(&self, digits: &[u8], text: &mut Vec<u8>) {
        if !self.has_commas {
            return text.extend(digits);
        }
        for (i, group) in digits.rchunks(3).rev().enumerate() {
            text.extend((i > 0).then_some(b','));
            text.extend(group);
        }
    }

    /// The width counts UTF-16 units.
    fn pad(&self, text: &[u8], is_number: bool, out: &mut Vec<u8>) -> Result<()> {
        let units = |byte: &u8| usize::from(*byte & 0xc0 != 0x80) + usize::from(*byte >= 0xf0);
        let length = text.iter().take(4 * self.width).map(units).sum();
        let (filler, before) = match (self.has_zeros && is_number, self.is_left) {
            (true, _) => (b'0', usize::from(text.starts_with(b"-"))),
            (false, true) => (b' ', text.len()),
            (false, false) => (b' ', 0),
        };
        append(&text[..before], out)?;
        out.resize(out.len() + self.width.saturating_sub(length), filler);
        append(&text[before..], out)
    }
}

/// The digits of `size` times ten to the `places`, without leading zeros. Java rounds the text of a
/// double half up, and not its exact value: 2.675 gives 2.68, although the double is below 2.675.
fn scaled_digits(size: f64, places: usize) -> Vec<u8> {
    // Far from a tie, any text that reads back as the double rounds as this product does.
    let scaled = size * 10_f64.powi(places as i32);
    if places <= 15 && scaled < 1e12 && (scaled.fract() - 0.5).abs() > 0.01 {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(scaled.round() as u64);
        return digits.trim_start_matches('0').into();
    }
    let mut text = Vec::new();
    write_double(size, &mut text);
    let text = String::from_utf8_lossy(&text);
    let (mantissa, exponent) = text.split_once('E').unwrap_or((&text, "0"));
    let point = mantissa.find('.').unwrap_or(mantissa.len()) as isize;
    let kept = point + exponent.parse().unwrap_or(0) + places as isize;
    let Ok(kept) = usize::try_from(kept) else {
        return Vec::new();
    };
    // A leading zero takes the carry.
    let mut digits = vec![b'0'];
    digits.extend(mantissa.bytes().filter(u8::is_ascii_digit));
    let rounds_up = digits.get(kept + 1).is_some_and(|next| *next >= b'5');
    digits.resize(kept + 1, b'0');
    if rounds_up {
        let last = digits.iter().rposition(|digit| *digit != b'9').unwrap_or(0);
        digits[last] += 1;
        digits[last + 1..].fill(b'0');
    }
    let zeros = digits.iter().take_while(|digit| **digit == b'0').count();
    digits.split_off(zeros)
}
