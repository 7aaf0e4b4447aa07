//! Dates and times in records.
use crate::error::Result;
use halley_wire as wire;
pub struct Times(bool);
impl Times {
    pub fn new(format: &wire::RecordFormat) -> Result<Self> {
        Ok(Self(format.date_pattern.is_empty()))
    }
    pub fn date(&self, text: &[u8]) -> Option<i64> {
        let [y @ .., b'-', m1, m2, b'-', d1, d2] = text else {
            return None;
        };
        if !self.0
            || y.len() != 4
            || !y[0].is_ascii_digit()
            || !m1.is_ascii_digit()
            || !d1.is_ascii_digit()
        {
            return None;
        }
        let n = super::scalars::whole;
        Some(crate::time::calendar::Date::checked(n(y)?, n(&[*m1, *m2])?, n(&[*d1, *d2])?)?.days())
    }
    pub fn timestamp(&self, _text: &[u8]) -> Option<i64> {
        None
    }
    pub fn timestamp_ntz(&self, _text: &[u8]) -> Option<i64> {
        None
    }
}
