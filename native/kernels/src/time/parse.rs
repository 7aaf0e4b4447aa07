//! Parses timestamps as Java's strict parser does, for patterns of `yyyy`, `MM`, `dd`, `HH`, `mm`,
//! `ss`, a fraction, an offset and plain text. The serde admits no others.

use arrow::array::ArrayRef;

use super::calendar::{Clock, DAY_SECONDS, Date, SECOND};
use super::format::{Token, set_up};
use super::reading::{Answer, Reading, each_text, fraction, number, offset};
use super::zone::Zone;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    const PATTERN: Marker<Bytes> = STRING.constant();
    let modes = |row: Row| row.modes(&[Mode::Legacy, Mode::Ansi]);
    let parser = |result: &str| {
        let signature = format!("(string, const string, const zone) -> {result}");
        declining(&signature, Parser::new, Parser::run)
    };
    // Spark divides here, where its casts round down.
    let to_seconds =
        |time| row((time, PATTERN, ZONE), LONG).map(|micros: i64, _, _| micros / SECOND);
    let of_date = row((DATE, PATTERN, ZONE), LONG)
        .prepare(Zone::last)
        .map(|zone, days, _, _| zone.start_of_day(days.into()).map(|micros| micros / SECOND));
    vec![
        kernel(
            "parse_timestamp",
            [parser("timestamp"), parser("timestamp_ntz")].map(modes),
        ),
        kernel(
            "unix_timestamp",
            [
                parser("long"),
                to_seconds(TIMESTAMP),
                to_seconds(TIMESTAMP_NTZ),
                of_date,
            ]
            .map(modes),
        ),
    ]
}

struct Parser {
    pattern: Vec<Token>,
    zone: Zone,
    result: SqlType,
    /// What becomes of a text that does not parse here.
    otherwise: Answer,
}

impl Parser {
    fn new(call: &Call) -> Result<Self> {
        let (pattern, zone) = set_up(call)?;
        // Java reads more forms of an offset than this does, and words its own errors.
        let has_offset = pattern
            .iter()
            .any(|token| matches!(token, Token::Field(b'X' | b'Z', _)));
        Ok(Self {
            otherwise: match has_offset || call.mode == Mode::Ansi {
                true => Answer::Declined,
                false => Answer::Null,
            },
            pattern,
            zone,
            result: call.result.clone(),
        })
    }

    fn run(&self, args: &Args) -> Result<ArrayRef> {
        let zone = (self.result != SqlType::TimestampNtz).then_some(&self.zone);
        let in_seconds = self.result == SqlType::Long;
        Ok(each_text(args, |text| {
            match parse(&self.pattern, text).map(|reading| reading.in_zone(zone)) {
                Some(Answer::Value(micros)) if in_seconds => Answer::Value(micros / SECOND),
                answer => answer.unwrap_or(self.otherwise),
            }
        }))
    }
}

#[inline]
pub fn parse(pattern: &[Token], mut text: &[u8]) -> Option<Reading> {
    let (mut year, mut month, mut day, mut seconds) = (1970, 1, 1, 0);
    let (mut micros, mut written_offset) = (0, None);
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
            Token::Field(b'S', most) => micros = fraction(&mut text, most)?,
            Token::Field(letter @ (b'X' | b'Z'), length) => {
                written_offset = Some(parse_offset(&mut text, letter, length)?);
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
    let date = Date::checked(year, month, day).filter(|_| text.is_empty())?;
    Some(Reading {
        clock: Clock {
            seconds: date.days() * DAY_SECONDS + seconds,
            micros,
        },
        offset: written_offset,
    })
}

/// Takes the digits that the fields right after it do not need. More than four need a sign.
#[inline]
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

/// An offset ends its pattern. `X` is `+01` or `+0130`, `XX` is `+0130`, and `XXX` is `+01:30`; each
/// takes `Z` too. The letter `Z` takes only `+0130`.
fn parse_offset(text: &mut &[u8], letter: u8, length: usize) -> Option<i64> {
    let rest = std::mem::take(text);
    let fits = match (letter, length) {
        (b'X', _) if rest == b"Z" => return Some(0),
        (b'X', 1) => matches!(rest.len(), 3 | 5),
        (b'X', 3) => rest.len() == 6,
        _ => rest.len() == 5,
    };
    offset(rest).filter(|_| fits)
}
