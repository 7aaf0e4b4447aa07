//! The plain dates and times in records of CSV and JSON. Spark reads any other.

use halley_wire::RecordFormat;

use super::format::{Token, tokens};
use super::reading::{Answer, Reading};
use super::zone::Zone;
use super::{from_text, parse};
use crate::error::Result;

/// A pattern without tokens stands for Spark's default.
pub struct Spellings {
    date: Vec<Token>,
    timestamp: Vec<Token>,
    timestamp_ntz: Vec<Token>,
    zone: Zone,
}

impl Spellings {
    pub fn new(format: &RecordFormat) -> Result<Self> {
        Ok(Self {
            date: tokens(format.date_pattern.as_bytes()),
            timestamp: tokens(format.timestamp_pattern.as_bytes()),
            timestamp_ntz: tokens(format.timestamp_ntz_pattern.as_bytes()),
            zone: Zone::of(&format.zone)?,
        })
    }

    pub fn date(&self, text: &[u8]) -> Option<i64> {
        let is_whole = !self.date.is_empty() || text.len() == "yyyy-MM-dd".len();
        let days = read(&self.date, text).filter(|_| is_whole)?.clock.days();
        i32::try_from(days).ok().map(i64::from)
    }

    pub fn timestamp(&self, text: &[u8]) -> Option<i64> {
        micros(read(&self.timestamp, text)?, Some(&self.zone))
    }

    pub fn timestamp_ntz(&self, text: &[u8]) -> Option<i64> {
        let reading = read(&self.timestamp_ntz, text)?;
        reading.offset.is_none().then(|| micros(reading, None))?
    }
}

#[inline]
fn read(pattern: &[Token], text: &[u8]) -> Option<Reading> {
    match pattern {
        [] => from_text::read(text),
        _ => parse::parse(pattern, text),
    }
}

fn micros(reading: Reading, zone: Option<&Zone>) -> Option<i64> {
    match reading.in_zone(zone) {
        Answer::Value(micros) => Some(micros),
        _ => None,
    }
}
