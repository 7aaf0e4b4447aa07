//! Casts from strings to timestamps, for the forms that programs write. Spark reads the others:
//! short fields, names of zones, a time alone, and years of more than four digits.

use arrow::array::ArrayRef;

use super::calendar::{Clock, DAY_SECONDS, Date};
use super::reading::{Answer, Reading, each_text, fraction, number, offset};
use super::zone::Zone;
use crate::cast::trim_all;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let rows = ["timestamp", "timestamp_ntz"].map(|result| {
        let signature = format!("(string, const zone) -> {result}");
        declining(&signature, Cast::new, Cast::run).null_unless_ansi()
    });
    vec![kernel("cast_to_timestamp", rows)]
}

struct Cast {
    zone: Option<Zone>,
    raises: bool,
}

impl Cast {
    fn new(call: &Call) -> Result<Self> {
        Ok(Self {
            zone: Some(Zone::last(call)?).filter(|_| call.result == SqlType::Timestamp),
            raises: call.raises,
        })
    }

    fn run(&self, args: &Args) -> Result<ArrayRef> {
        Ok(each_text(args, |text| match read(trim_all(text)) {
            Some(reading) => reading.in_zone(self.zone.as_ref()),
            None if self.raises || text.iter().any(u8::is_ascii_digit) => Answer::Declined,
            None => Answer::Null,
        }))
    }
}

/// `yyyy-MM-dd`, then perhaps `HH:mm` after a space or a `T`, and then perhaps more.
#[inline]
pub fn read(text: &[u8]) -> Option<Reading> {
    let (&[y1, y2, y3, y4, b'-', m1, m2, b'-', d1, d2], rest) = text.split_first_chunk()? else {
        return None;
    };
    let year = number(&[y1, y2, y3, y4])?;
    let date = Date::checked(year, number(&[m1, m2])?, number(&[d1, d2])?)?;
    let mut reading = Reading {
        clock: Clock {
            seconds: date.days() * DAY_SECONDS,
            micros: 0,
        },
        offset: None,
    };
    match *rest {
        [] => {}
        [b' ' | b'T', h1, h2, b':', m1, m2, ref rest @ ..] => {
            reading.clock.seconds += below(24, [h1, h2])? * 3600 + below(60, [m1, m2])? * 60;
            if !rest.is_empty() {
                read_from_seconds(rest, &mut reading)?;
            }
        }
        _ => return None,
    }
    Some(reading)
}

/// `:ss`, with an optional fraction and an optional offset.
#[inline]
fn read_from_seconds(text: &[u8], reading: &mut Reading) -> Option<()> {
    let (&[b':', s1, s2], mut rest) = text.split_first_chunk()? else {
        return None;
    };
    reading.clock.seconds += below(60, [s1, s2])?;
    if let [b'.', digits @ ..] = rest {
        rest = digits;
        reading.clock.micros = fraction(&mut rest, 9)?;
    }
    reading.offset = match rest.strip_prefix(b" ").unwrap_or(rest) {
        b"" => None,
        b"Z" | b"UTC" => Some(0),
        written => Some(offset(written)?),
    };
    Some(())
}

#[inline]
fn below(limit: i64, digits: [u8; 2]) -> Option<i64> {
    number(&digits).filter(|value| *value < limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Declining gives Spark's answer too, so no query can tell which texts are read here.
    #[test]
    fn the_forms_that_programs_write_are_read() {
        for (text, seconds, micros, offset) in [
            ("1970-01-02", 86_400, 0, None),
            ("1970-01-01 01:02", 3720, 0, None),
            ("1970-01-01T00:00:03.5Z", 3, 500_000, Some(0)),
            ("1970-01-01 00:00:03 UTC", 3, 0, Some(0)),
            (
                "1970-01-01T00:00:00.123456789-01:30",
                0,
                123_456,
                Some(-5400),
            ),
            ("1970-01-01 00:00:00+02", 0, 0, Some(7200)),
        ] {
            let found = read(text.as_bytes()).expect(text);
            let found = (found.clock.seconds, found.clock.micros, found.offset);
            assert_eq!(found, (seconds, micros, offset), "{text}");
        }
    }
}
