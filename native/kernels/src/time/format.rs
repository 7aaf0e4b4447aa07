//! Formats timestamps by the common letters of Java's patterns. The serde admits no others.

use super::calendar::{Clock, Date, MONTHS, SECOND, WEEKDAYS, weekday};
use super::zone::Zone;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let format = |name, input, unit: i64| {
        let rows = [row((input, STRING.constant(), ZONE), STRING)
            .prepare(set_up)
            .write(move |(pattern, zone), time: i64, _, _, out: &mut Vec<u8>| {
                write(pattern, zone.clock(time.wrapping_mul(unit)), out)
            })];
        kernel(name, rows)
    };
    vec![
        format("date_format", TIMESTAMP, 1),
        format("from_unix_time", LONG, SECOND),
    ]
}

#[derive(Clone, Copy)]
pub enum Token {
    /// A letter, and how often it is repeated.
    Field(u8, usize),
    Text(u8),
}

/// The set-up step of a kernel whose arguments are a value, a pattern and a zone.
pub fn set_up(call: &Call) -> Result<(Vec<Token>, Zone)> {
    Ok((tokens(call.constant(1, STRING)?), Zone::last(call)?))
}

pub fn tokens(pattern: &[u8]) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (i, part) in pattern.split(|byte| *byte == b'\'').enumerate() {
        for run in part.chunk_by(|left, right| left == right) {
            if i % 2 == 0 && run[0].is_ascii_alphabetic() {
                tokens.push(Token::Field(run[0], run.len()));
            } else {
                tokens.extend(run.iter().copied().map(Token::Text));
            }
        }
    }
    tokens
}

fn write(pattern: &[Token], clock: Clock, out: &mut Vec<u8>) {
    let date = Date::of(clock.days());
    let seconds = clock.second_of_day();
    let name =
        |full: &'static str, length| &full.as_bytes()[..if length < 4 { 3 } else { full.len() }];
    for &token in pattern {
        match token {
            Token::Text(byte) => out.push(byte),
            Token::Field(b'y', 4) => write_year(date.year, out),
            Token::Field(b'M', length @ 3..) => {
                out.extend(name(MONTHS[date.month as usize - 1], length))
            }
            Token::Field(b'E', length) => out.extend(name(WEEKDAYS[weekday(clock.days())], length)),
            Token::Field(b'a', _) => out.extend(if seconds < 12 * 3600 { b"AM" } else { b"PM" }),
            Token::Field(b'S', length) => {
                let end = out.len() + length;
                write_number(clock.micros, 6, out);
                out.resize(end, b'0');
            }
            Token::Field(letter, length) => {
                let number = match letter {
                    b'y' => date.year.abs() % 100,
                    b'M' => date.month.into(),
                    b'd' => date.day.into(),
                    b'H' => seconds / 3600,
                    b'h' => (seconds / 3600 + 11) % 12 + 1,
                    b'm' => seconds / 60 % 60,
                    _ => seconds % 60,
                };
                write_number(number, length, out);
            }
        }
    }
}

/// At least four digits, and a sign unless there are exactly four.
pub fn write_year(year: i64, out: &mut Vec<u8>) {
    match year {
        0..10_000 => {
            let year = year as u32;
            let digits = [year / 1000, year / 100 % 10, year / 10 % 10, year % 10];
            return out.extend(digits.map(|digit| b'0' + digit as u8));
        }
        ..0 => out.push(b'-'),
        10_000.. => out.push(b'+'),
    }
    write_number(year.abs(), 4, out);
}

/// A number that is not negative, padded with zeros.
#[inline]
pub fn write_number(number: i64, width: usize, out: &mut Vec<u8>) {
    if width == 2 && number < 100 {
        return out.extend([b'0' + number as u8 / 10, b'0' + number as u8 % 10]);
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    out.extend(std::iter::repeat_n(
        b'0',
        width.saturating_sub(digits.len()),
    ));
    out.extend(digits);
}
