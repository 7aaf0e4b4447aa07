//! Casts from strings to booleans and numbers. Each target has its own idea of white space.

use super::errors::invalid_input;
use super::numeric::target;
use crate::decimal::{Digits, MAX_PRECISION, Rounding, fits};
use crate::declare::*;
use crate::number::{Float, Integer, each_float, each_integer};
use crate::numeral::{Numeral, split_point, split_sign};

pub fn rows() -> impl Iterator<Item = Row> {
    let mut numeral = Numeral::default();
    let decimal = row((STRING,), DECIMAL)
        .prepare(target)
        .map(move |to, text| to_decimal(text, *to, &mut numeral));
    let boolean = parser(BOOLEAN, "SparkRuntimeException", to_boolean);
    each_integer!(integer)
        .chain(each_float!(float))
        .chain([boolean, decimal.null_unless_ansi()])
}

const NUMBER_FORMAT: &str = "SparkNumberFormatException";

/// Builds no error where it would only be turned into null.
fn parser<T>(
    marker: Marker<T>,
    class: &'static str,
    parse: impl Fn(&[u8]) -> Option<<Marker<T> as Output>::Value> + Clone + Send + Sync + 'static,
) -> Row
where
    Marker<T>: Output,
{
    let prepared =
        row((STRING,), marker).prepare(|call| Ok(call.raises.then(|| call.result.clone())));
    let rule = move |raises_for: &Option<SqlType>, text: &[u8]| match (parse(text), raises_for) {
        (None, Some(to)) => Err(invalid_input(class, text, to)),
        (parsed, _) => Ok(parsed),
    };
    prepared.map(rule).null_unless_ansi()
}

fn integer<T: Integer>() -> [Row; 2] {
    // Only legacy mode allows a fraction, which it drops. It even reads "." as zero.
    let legacy = |text: &[u8]| {
        let (negative, digits) = signed_digits(text)?;
        let (whole, fraction) = split_point(digits);
        to_integer::<T>(negative, whole).filter(|_| fraction.iter().all(u8::is_ascii_digit))
    };
    let exact = |text: &[u8]| {
        signed_digits(text).and_then(|(negative, digits)| to_integer::<T>(negative, digits))
    };
    [
        row((STRING,), T::MARKER).map(legacy),
        parser(T::MARKER, NUMBER_FORMAT, exact).modes(&[Mode::Ansi, Mode::Try]),
    ]
}

fn float<F: Float>() -> [Row; 1] {
    [parser(F::MARKER, NUMBER_FORMAT, to_float::<F>)]
}

fn trim(text: &[u8], is_blank: fn(u8) -> bool) -> &[u8] {
    let start = text
        .iter()
        .position(|byte| !is_blank(*byte))
        .unwrap_or(text.len());
    let end = text
        .iter()
        .rposition(|byte| !is_blank(*byte))
        .map_or(start, |last| last + 1);
    &text[start..end]
}

/// `String.trim`.
fn java_trim(text: &[u8]) -> &[u8] {
    trim(text, |byte| byte <= b' ')
}

/// `UTF8String.trimAll`, which also drops the delete character.
pub fn trim_all(text: &[u8]) -> &[u8] {
    trim(text, |byte| byte <= b' ' || byte == 0x7f)
}

fn to_boolean(text: &[u8]) -> Option<bool> {
    let is_among = |words: [&str; 5]| {
        words
            .iter()
            .any(|word| trim_all(text).eq_ignore_ascii_case(word.as_bytes()))
    };
    if is_among(["t", "true", "y", "yes", "1"]) {
        return Some(true);
    }
    is_among(["f", "false", "n", "no", "0"]).then_some(false)
}

fn signed_digits(text: &[u8]) -> Option<(bool, &[u8])> {
    Some(split_sign(trim_all(text))).filter(|(_, digits)| !digits.is_empty())
}

fn to_integer<T: Integer>(negative: bool, digits: &[u8]) -> Option<T> {
    if digits.len() <= 18 {
        let values = digits.iter().map(|digit| digit.wrapping_sub(b'0'));
        let (size, greatest) = values.fold((0_i64, 0), |(size, greatest), digit| {
            (
                size.wrapping_mul(10).wrapping_add(digit.into()),
                digit.max(greatest),
            )
        });
        return (greatest < 10).then(|| T::exact(if negative { -size } else { size }))?;
    }
    // Counts downwards, because the lowest long has no positive twin.
    let negated = digits.iter().try_fold(0i64, |value, digit| {
        let digit = digit.is_ascii_digit().then(|| digit - b'0')?;
        value.checked_mul(10)?.checked_sub(digit.into())
    })?;
    T::exact(if negative {
        negated
    } else {
        negated.checked_neg()?
    })
}

fn to_decimal(text: &[u8], to: Digits, numeral: &mut Numeral) -> Result<i128> {
    let Some(numeral) = numeral.read(java_trim(text)) else {
        return Err(invalid_input(
            NUMBER_FORMAT,
            text,
            &SqlType::decimal(to.precision, to.scale),
        ));
    };
    if numeral.whole_digits() > MAX_PRECISION.into() {
        let error = SparkError::arithmetic("NUMERIC_OUT_OF_SUPPORTED_RANGE");
        return Err(error.with("value", String::from_utf8_lossy(text)).into());
    }
    let unscaled = numeral.unscaled(to.scale.into(), Rounding::HalfUp);
    let error = || to.out_of_range(String::from_utf8_lossy(java_trim(text)).into_owned());
    unscaled
        .filter(|unscaled| fits(*unscaled, to.precision))
        .ok_or_else(error)
}

/// Java's `Double.valueOf`, and then Spark's own spellings of infinity and NaN.
fn to_float<F: Float>(text: &[u8]) -> Option<F> {
    let text = java_trim(text);
    let (negative, unsigned) = split_sign(text);
    let number = match unsigned {
        [number @ .., b'f' | b'F' | b'd' | b'D'] => number,
        _ => unsigned,
    };
    let size = match number {
        [b'0', b'x' | b'X', hexadecimal @ ..] => from_hexadecimal(hexadecimal)?,
        [b'0'..=b'9' | b'.', ..] => str::from_utf8(number).ok()?.parse().ok()?,
        _ if unsigned == b"NaN" || text.eq_ignore_ascii_case(b"nan") => return Some(F::NAN),
        _ if unsigned.eq_ignore_ascii_case(b"inf")
            || unsigned.eq_ignore_ascii_case(b"infinity") =>
        {
            F::narrow(f64::INFINITY)
        }
        _ => return None,
    };
    Some(if negative { -size } else { size })
}

/// Reads what follows `0x`, such as `1.8p3`.
fn from_hexadecimal<F: Float>(text: &[u8]) -> Option<F> {
    let marker = text.iter().position(|byte| matches!(byte, b'p' | b'P'))?;
    let (whole, fraction) = split_point(&text[..marker]);
    let (negative, power) = split_sign(&text[marker + 1..]);
    if whole.len() + fraction.len() == 0
        || power.is_empty()
        || !power.iter().all(u8::is_ascii_digit)
    {
        return None;
    }
    let power = to_integer::<i32>(false, power).unwrap_or(i32::MAX);
    let mut exponent = i64::from(if negative { -power } else { power }) - 4 * fraction.len() as i64;
    let mut bits = 0i128;
    for digit in whole.iter().chain(fraction) {
        let digit = char::from(*digit).to_digit(16)?;
        if bits >> 64 == 0 {
            bits = bits << 4 | i128::from(digit);
        } else {
            // Digits beyond the precision only break a tie.
            bits |= i128::from(digit != 0);
            exponent += 4;
        }
    }
    let smallest = if F::PRECISION == f64::MANTISSA_DIGITS {
        -1074
    } else {
        -149
    };
    let excess = i64::from(i128::BITS - bits.leading_zeros()) - i64::from(F::PRECISION);
    let dropped = excess.max(smallest - exponent).clamp(0, 100);
    let rounded = Rounding::HalfEven.divide(bits, 1 << dropped);
    Some(F::narrow(libm::scalbn(
        rounded as f64,
        (exponent + dropped).clamp(-5000, 5000) as i32,
    )))
}
