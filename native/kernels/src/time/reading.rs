//! What the readers of timestamps share: the parts of the text, and the loop over a batch.

use arrow::array::{ArrayRef, NullBufferBuilder};

use super::calendar::{Clock, SECOND};
use super::zone::Zone;
use crate::declare::*;
use crate::strings::texts;

#[derive(Clone, Copy)]
pub enum Answer {
    Value(i64),
    Null,
    Declined,
}

/// A wall clock, and the seconds by which its text says that it is ahead of UTC.
pub struct Reading {
    pub clock: Clock,
    pub offset: Option<i64>,
}

impl Reading {
    /// Its microseconds. Without a zone it is a `timestamp_ntz`, which ignores the offset.
    #[inline]
    pub fn in_zone(self, zone: Option<&Zone>) -> Answer {
        let utc = match (zone, self.offset) {
            (None, _) => self.clock,
            (Some(_), Some(offset)) => self.clock.plus(-offset),
            (Some(zone), None) => zone.to_utc(self.clock),
        };
        let whole = utc.seconds.checked_mul(SECOND);
        let micros = whole.and_then(|whole| whole.checked_add(utc.micros));
        micros.map_or(Answer::Declined, Answer::Value)
    }
}

/// Applies `rule` to each value of the first argument that is not null.
#[inline]
pub fn each_text(args: &Args, rule: impl Fn(&[u8]) -> Answer) -> ArrayRef {
    let (text, nulls) = (texts(args, 0), args.nulls());
    let mut values = vec![0; args.rows];
    let mut valid = NullBufferBuilder::new(args.rows);
    for (row, slot) in values.iter_mut().enumerate() {
        let is_null = nulls.as_ref().is_some_and(|nulls| nulls.is_null(row));
        let answer = if is_null {
            Answer::Null
        } else {
            rule(text(row))
        };
        match answer {
            Answer::Value(value) => *slot = value,
            Answer::Null => {}
            Answer::Declined => args.decline(row),
        }
        valid.append(matches!(answer, Answer::Value(_)));
    }
    i64::array(values, valid.finish())
}

/// The value of a run of ASCII digits.
#[inline]
pub fn number(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0_i64, |value, byte| {
        value
            .checked_mul(10)?
            .checked_add(char::from(*byte).to_digit(10)?.into())
    })
}

/// Takes from one to `most` digits of a second, and gives the whole microseconds in them.
#[inline]
pub fn fraction(text: &mut &[u8], most: usize) -> Option<i64> {
    const UNITS: [i64; 6] = [100_000, 10_000, 1000, 100, 10, 1];
    let digits = text.iter().take(most);
    let count = digits.take_while(|byte| byte.is_ascii_digit()).count();
    let places = text.split_off(..count)?.iter().zip(UNITS);
    let micros = places.map(|(digit, unit)| i64::from(digit - b'0') * unit);
    (count > 0).then(|| micros.sum())
}

/// The seconds of `+01`, `+0130` or `+01:30`, up to Java's limit of 18 hours.
#[inline]
pub fn offset(text: &[u8]) -> Option<i64> {
    let (sign, hours, minutes) = match *text {
        [sign, a, b] => (sign, [a, b], *b"00"),
        [sign, a, b, c, d] | [sign, a, b, b':', c, d] => (sign, [a, b], [c, d]),
        _ => return None,
    };
    let minutes = number(&minutes).filter(|minutes| *minutes < 60)?;
    let size = Some(number(&hours)? * 3600 + minutes * 60).filter(|size| *size <= 18 * 3600)?;
    match sign {
        b'+' => Some(size),
        b'-' => Some(-size),
        _ => None,
    }
}
