//! The plain spellings of single values, which CSV and JSON share.

use std::str::FromStr;

use super::column::{Column, Values};
use crate::SqlType;
use crate::decimal::{MAX_PRECISION, fits, pow10};
use crate::numeral::{split_point, split_sign};
use crate::time::Spellings;

/// Appends the value that `text` spells. A string's text must be UTF-8.
#[inline]
pub fn push(column: &mut Column, text: &[u8], times: &Spellings) -> Option<()> {
    match (&mut column.values, &column.sql_type) {
        (Values::Text(texts), _) => texts.push(text),
        (Values::Whole(values), sql_type) => values.push(match *sql_type {
            SqlType::Long => whole(text)?,
            SqlType::Int => i32::try_from(whole(text)?).ok()?.into(),
            SqlType::Short => i16::try_from(whole(text)?).ok()?.into(),
            SqlType::Byte => i8::try_from(whole(text)?).ok()?.into(),
            SqlType::Decimal { precision, scale } => decimal(text, precision, scale)? as i64,
            SqlType::Boolean if text.eq_ignore_ascii_case(b"true") => 1,
            SqlType::Boolean if text.eq_ignore_ascii_case(b"false") => 0,
            SqlType::Date => times.date(text)?,
            SqlType::Timestamp => times.timestamp(text)?,
            SqlType::TimestampNtz => times.timestamp_ntz(text)?,
            _ => return None,
        }),
        (Values::Wide(values), SqlType::Decimal { precision, scale }) => {
            values.push(decimal(text, *precision, *scale)?);
        }
        (Values::Real(values), sql_type) => {
            let value = match sql_type {
                SqlType::Float => parsed::<f32>(text)?.into(),
                _ => parsed::<f64>(text)?,
            };
            values.push(Some(value).filter(|value| value.is_finite())?);
        }
        _ => return None,
    }
    column.valid.append_non_null();
    Some(())
}

fn parsed<T: FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

#[inline]
pub fn whole(text: &[u8]) -> Option<i64> {
    match split_sign(text) {
        (_, []) => None,
        (_, digits) if digits.len() > SqlType::MAX_LONG_DIGITS.into() => parsed(text),
        (negative, digits) => short(digits).map(|value| if negative { -value } else { value }),
    }
}

/// The value of at most 18 digits.
#[inline]
fn short(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0, |value, byte| {
        let digit = byte.wrapping_sub(b'0');
        (digit < 10).then(|| value * 10 + i64::from(digit))
    })
}

/// The value of at most 38 digits.
#[inline]
fn long(digits: &[u8]) -> Option<i128> {
    let mut parts = digits.chunks(SqlType::MAX_LONG_DIGITS.into());
    parts.try_fold(0, |value, part| {
        Some(value * pow10(part.len() as u8) + i128::from(short(part)?))
    })
}

/// Digits with an optional point, rounded half up.
fn decimal(text: &[u8], precision: u8, scale: u8) -> Option<i128> {
    let (negative, digits) = split_sign(text);
    let (before, after) = split_point(digits);
    let (kept, dropped) = after.split_at(after.len().min(scale.into()));
    if (before.is_empty() && after.is_empty())
        || before.len() + usize::from(scale) > MAX_PRECISION as usize
        || dropped.len() > MAX_PRECISION as usize
        || !dropped.iter().all(u8::is_ascii_digit)
    {
        return None;
    }
    let unscaled = long(before)? * pow10(scale)
        + long(kept)? * pow10(scale - kept.len() as u8)
        + i128::from(dropped.first() >= Some(&b'5'));
    fits(unscaled, precision).then_some(if negative { -unscaled } else { unscaled })
}
