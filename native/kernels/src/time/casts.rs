//! Casts from and to dates and timestamps.

use super::calendar::{Clock, DAY, Date, SECOND, exact_micros};
use super::format::{write_number, write_year};
use super::zone::Zone;
use crate::cast::errors::invalid_input;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let plain = [
        row((DATE,), STRING).write(|days, out: &mut Vec<u8>| write_date(days.into(), out)),
        row((TIMESTAMP_NTZ,), STRING)
            .write(|micros, out: &mut Vec<u8>| write_clock(Clock::of(micros), out)),
        row((TIMESTAMP_NTZ,), DATE).map(|micros: i64| micros.div_euclid(DAY) as i32),
        row((DATE,), TIMESTAMP_NTZ).map(|days| exact_micros(i128::from(days) * i128::from(DAY))),
        row((TIMESTAMP,), LONG).map(|micros: i64| micros.div_euclid(SECOND)),
    ];
    let parse = |text: &[u8]| {
        parse_date(text)
            .ok_or_else(|| invalid_input("SparkDateTimeException", text, &SqlType::Date))
    };
    let zoned = [
        row((TIMESTAMP, ZONE), DATE)
            .prepare(Zone::last)
            .map(|zone, instant, _| zone.clock(instant).days() as i32),
        row((DATE, ZONE), TIMESTAMP)
            .prepare(Zone::last)
            .map(|zone, days, _| zone.start_of_day(days.into())),
        row((TIMESTAMP, ZONE), TIMESTAMP_NTZ)
            .prepare(Zone::last)
            .map(|zone, instant, _| zone.clock(instant).to_micros()),
        row((TIMESTAMP_NTZ, ZONE), TIMESTAMP)
            .prepare(Zone::last)
            .map(|zone, local, _| zone.to_utc(Clock::of(local)).to_micros()),
        row((TIMESTAMP, ZONE), STRING)
            .prepare(Zone::last)
            .write(|zone, instant, _, out: &mut Vec<u8>| write_clock(zone.clock(instant), out)),
    ];
    vec![
        kernel("cast", plain.map(Row::all_modes)),
        kernel("cast", [row((STRING,), DATE).map(parse).null_unless_ansi()]),
        kernel("cast_in_zone", zoned.map(Row::all_modes)),
    ]
}

pub fn write_date(days: i64, out: &mut Vec<u8>) {
    let date = Date::of(days);
    write_year(date.year, out);
    for part in [date.month, date.day] {
        out.push(b'-');
        write_number(part.into(), 2, out);
    }
}

/// The date and the time, up to whole seconds.
pub fn write_seconds(clock: Clock, between: u8, out: &mut Vec<u8>) {
    write_date(clock.days(), out);
    let seconds = clock.second_of_day();
    for (separator, part) in [
        (between, seconds / 3600),
        (b':', seconds / 60 % 60),
        (b':', seconds % 60),
    ] {
        out.push(separator);
        write_number(part, 2, out);
    }
}

/// The fraction has no trailing zeros.
fn write_clock(clock: Clock, out: &mut Vec<u8>) {
    write_seconds(clock, b' ', out);
    if clock.micros != 0 {
        out.push(b'.');
        write_number(clock.micros, 6, out);
        while out.pop_if(|digit| *digit == b'0').is_some() {}
    }
}

/// `[+-]yyyy[-m[-d]]`, where anything may follow a whole date after a space or a `T`.
fn parse_date(text: &[u8]) -> Option<i32> {
    if let &[a, b, c, d, b'-', e, f, b'-', g, h] = text
        && let digits = [a, b, c, d, e, f, g, h].map(|byte| byte.wrapping_sub(b'0'))
        && digits.iter().all(|&digit| digit < 10)
    {
        let pair = |at: usize| i64::from(digits[at] * 10 + digits[at + 1]);
        return Some(Date::checked(pair(0) * 100 + pair(2), pair(4), pair(6))?.days() as i32);
    }
    let is_text = |byte: &u8| *byte > b' ' && *byte != 0x7F;
    let text = &text[text.iter().position(is_text)?..=text.iter().rposition(is_text)?];
    let (sign, text) = match text {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] => (1, rest),
        _ => (1, text),
    };
    let end = text
        .iter()
        .position(|byte| matches!(byte, b' ' | b'T'))
        .unwrap_or(text.len());
    let mut parts = [1; 3];
    let mut count = 0;
    for digits in text[..end].splitn(3, |byte| *byte == b'-') {
        let lengths = if count == 0 { 4..=7 } else { 1..=2 };
        parts[count] =
            super::reading::number(digits).filter(|_| lengths.contains(&digits.len()))?;
        count += 1;
    }
    if count < 3 && end < text.len() {
        return None;
    }
    Date::checked(sign * parts[0], parts[1], parts[2])?
        .days()
        .try_into()
        .ok()
}
