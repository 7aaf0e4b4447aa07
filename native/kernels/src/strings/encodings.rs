//! Hexadecimal and Base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{illegal_argument, utf8};
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let of_bytes = |marker| {
        row((marker,), STRING)
            .write(|bytes: &[u8], out: &mut Vec<u8>| out.extend(bytes.iter().flat_map(hex_digits)))
    };
    let mut line = String::new();
    let base64 = row((BINARY, BOOLEAN), STRING)
        .write(move |bytes, in_lines, out| base64(bytes, in_lines, &mut line, out));
    vec![
        kernel(
            "hex",
            [
                row((LONG,), STRING).write(hex_of_long),
                of_bytes(STRING),
                of_bytes(BINARY),
            ],
        ),
        kernel("unhex", [row((STRING, BOOLEAN), BINARY).write(unhex)]),
        kernel("base64", [base64]),
        kernel("unbase64", [row((STRING, BOOLEAN), BINARY).write(unbase64)]),
    ]
}

pub(super) fn hex_digits(byte: &u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|nibble| b"0123456789ABCDEF"[usize::from(nibble)])
}

fn hex_of_long(value: i64, out: &mut Vec<u8>) {
    let zeros = (value | 1).leading_zeros() as usize / 4;
    out.extend(value.to_be_bytes().iter().flat_map(hex_digits).skip(zeros));
}

/// With an odd number of digits, the first makes a byte of its own.
fn unhex(text: &[u8], is_strict: bool, out: &mut Vec<u8>) -> Result<Option<()>> {
    let done = text.rchunks(2).rev().try_for_each(|digits| {
        let value = digits.iter().try_fold(0, |value, digit| {
            Some(value << 4 | char::from(*digit).to_digit(16)?)
        })?;
        out.push(value as u8);
        Some(())
    });
    if done.is_none() && is_strict {
        Err(invalid_input(text, "'HEX'"))
    } else {
        Ok(done)
    }
}

/// MIME lines hold 57 bytes. `line` is scratch space.
fn base64(bytes: &[u8], in_lines: bool, line: &mut String, out: &mut Vec<u8>) {
    for (number, chunk) in bytes
        .chunks(if in_lines { 57 } else { usize::MAX })
        .enumerate()
    {
        line.clear();
        line.push_str(if number > 0 { "\r\n" } else { "" });
        STANDARD.encode_string(chunk, line);
        out.extend_from_slice(line.as_bytes());
    }
}

fn sextet(byte: u8) -> Option<u32> {
    let value = match byte {
        b'A'..=b'Z' => byte - b'A',
        b'a'..=b'z' => byte - b'a' + 26,
        b'0'..=b'9' => byte - b'0' + 52,
        b'+' => 62,
        b'/' => 63,
        _ => return None,
    };
    Some(value.into())
}

/// Java's MIME decoder skips whatever is not in the alphabet, and needs no padding.
fn unbase64(text: &[u8], is_strict: bool, out: &mut Vec<u8>) -> Result<()> {
    if is_strict && !is_clean_base64(text) {
        return Err(invalid_input(text, "'BASE64'"));
    }
    let (data, padding) = split_padding(text);
    let (mut bits, mut pending) = (0u32, 0);
    for value in data.iter().filter_map(|byte| sextet(*byte)) {
        (bits, pending) = (bits << 6 | value, pending + 6);
        if pending >= 8 {
            pending -= 8;
            out.push((bits >> pending) as u8);
        }
    }
    let problem = match (pending, padding) {
        (0, [_, ..]) | (4, [_]) => "Input byte array has wrong 4-byte ending unit",
        (4, [_, second, ..]) if *second != b'=' => "Input byte array has wrong 4-byte ending unit",
        (6, _) => "Last unit does not have enough valid bits",
        _ if padding.iter().any(|byte| sextet(*byte).is_some()) => {
            "Input byte array has incorrect ending byte"
        }
        _ => return Ok(()),
    };
    Err(SparkError::java("java.lang.IllegalArgumentException", problem).into())
}

fn split_padding(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(memchr::memchr(b'=', text).unwrap_or(text.len()))
}

/// What `to_binary` accepts: the alphabet and white space, then the right padding or none.
fn is_clean_base64(text: &[u8]) -> bool {
    let (data, padding) = split_padding(text);
    let mut symbols = 0;
    let is_clean = utf8::decode(data)
        .chars()
        .filter(|each| !is_java_whitespace(*each))
        .all(|each| {
            symbols += 1;
            u8::try_from(each).ok().and_then(sextet).is_some()
        });
    is_clean
        && matches!(
            (symbols % 4, padding),
            (0 | 2 | 3, b"") | (2, b"==") | (3, b"=")
        )
}

fn is_java_whitespace(character: char) -> bool {
    match character {
        '\u{1c}'..='\u{1f}' => true,
        '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}' => false,
        _ => character.is_whitespace(),
    }
}

fn invalid_input(text: &[u8], format: &str) -> Error {
    let literal = utf8::decode(text)
        .replace('\\', "\\\\")
        .replace('\'', "\\'");
    illegal_argument("CONVERSION_INVALID_INPUT")
        .with("str", format!("'{literal}'"))
        .with("fmt", format)
        .with("targetType", "\"BINARY\"")
        .with("suggestion", "`try_to_binary`")
        .into()
}

#[cfg(test)]
mod tests {
    use super::super::written;
    use super::*;

    #[test]
    fn base64_may_hold_noise_but_no_broken_ending() {
        assert_eq!(
            written(|out| unbase64(b"Y!W\nI", false, out).unwrap()),
            "ab"
        );
        for broken in ["Y", "YQ=", "YQ= =", "YWJj=", "YWI=Y"] {
            assert!(
                unbase64(broken.as_bytes(), false, &mut Vec::new()).is_err(),
                "{broken}"
            );
        }
    }
}
