//! Parses timestamps as Java's strict parser does, for patterns of `yyyy`, `MM`, `dd`, `HH`, `mm`,
//! `ss` and plain text. The serde admits no others.

use super::calendar::{Clock, DAY_SECONDS, Date, SECOND};
use super::format::{Token, set_up};
use super::zone::Zone;
use crate::declare::*;

const PATTERN: Marker<Bytes> = STRING.constant();
/// The function that an error advises.
const SUGGESTION: Marker<Bytes> = STRING.constant();
const NAMES: &str = "value, pattern, suggestion, zone";

pub(super) fn kernels() -> Vec<Kernel> {
    let modes = |row: Row| row.modes(&[Mode::Legacy, Mode::Ansi]);
    // Spark divides here, where its casts round down.
    let to_seconds = |time| {
        row((time, PATTERN, SUGGESTION, ZONE), LONG).map(|micros: i64, _, _, _| micros / SECOND)
    };
    let of_date = row((DATE, PATTERN, SUGGESTION, ZONE), LONG)
        .prepare(Zone::last)
        .map(|zone, days, _, _, _| zone.start_of_day(days.into()).map(|micros| micros / SECOND));
    vec![
        kernel(
            "parse_timestamp",
            [parser(TIMESTAMP, 1), parser(TIMESTAMP_NTZ, 1)].map(modes),
        )
        .naming(NAMES),
        kernel(
            "unix_timestamp",
            [
                parser(LONG, SECOND),
                to_seconds(TIMESTAMP),
                to_seconds(TIMESTAMP_NTZ),
                of_date,
            ]
            .map(modes),
        )
        .naming(NAMES),
    ]
}

fn parser(result: Marker<i64>, unit: i64) -> Row {
    row((STRING, PATTERN, SUGGESTION, ZONE), result)
        .prepare(|call| Ok((set_up(call)?, call.mode == Mode::Ansi)))
        .map(
            move |((pattern, zone), ansi), text, _, suggestion, _| match parse(pattern, text) {
                // A time that parses and then overflows is an error in every mode.
                Some(clock) => zone
                    .to_utc(clock)
                    .to_micros()
                    .map(|micros| Some(micros / unit)),
                None if *ansi => Err(unparsable(text, suggestion)),
                None => Ok(None),
            },
        )
}

#[cold]
fn unparsable(text: &[u8], suggestion: &[u8]) -> Error {
    SparkError::new("SparkDateTimeException", "CANNOT_PARSE_TIMESTAMP")
        .with(
            "message",
            format!(
                "Text '{}' could not be parsed",
                String::from_utf8_lossy(text)
            ),
        )
        .with("func", format!("`{}`", String::from_utf8_lossy(suggestion)))
        .into()
}

fn parse(pattern: &[Token], mut text: &[u8]) -> Option<Clock> {
    let (mut year, mut month, mut day, mut seconds) = (1970, 1, 1, 0);
    for (i, &token) in pattern.iter().enumerate() {
        match token {
            Token::Text(byte) => text
                .split_off_first()
                .filter(|found| found.eq_ignore_ascii_case(&byte))
                .map(drop)?,
            Token::Field(b'y', _) => {
                let adjacent = pattern[i + 1..]
                    .iter()
                    .take_while(|next| matches!(next, Token::Field(..)));
                year = parse_year(&mut text, 2 * adjacent.count())?;
            }
            Token::Field(letter, _) => match (letter, number(text.split_off(..2)?)?) {
                (b'M', value) => month = value,
                (b'd', value) => day = value,
                (b'H', value @ ..24) => seconds += value * 3600,
                (b'm', value @ ..60) => seconds += value * 60,
                (b's', value @ ..60) => seconds += value,
                _ => return None,
            },
        }
    }
    let days = Date::checked(year, month, day)
        .filter(|_| text.is_empty())?
        .days();
    Some(Clock {
        seconds: days * DAY_SECONDS + seconds,
        micros: 0,
    })
}

/// Takes the digits that the fields right after it do not need. More than four need a sign.
fn parse_year(text: &mut &[u8], reserved: usize) -> Option<i64> {
    let sign = text
        .first()
        .copied()
        .filter(|byte| matches!(byte, b'+' | b'-'));
    *text = &text[usize::from(sign.is_some())..];
    let digits = text
        .iter()
        .take(19 + reserved)
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let length = digits.saturating_sub(reserved).max(4);
    let year = number(text.split_off(..length)?)?;
    match sign {
        Some(b'-') => (year != 0).then_some(-year),
        _ => (sign.is_some() == (length > 4)).then_some(year),
    }
}

/// The value of a run of ASCII digits.
pub fn number(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0_i64, |value, byte| {
        value
            .checked_mul(10)?
            .checked_add(char::from(*byte).to_digit(10)?.into())
    })
}
