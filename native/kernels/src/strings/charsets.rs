//! Checks and repairs UTF-8, and converts between it and the charsets of one byte per character.

use super::{illegal_argument, utf8};
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let repair = |text: &[u8], out: &mut Vec<u8>| {
        out.extend_from_slice(String::from_utf8_lossy(text).as_bytes())
    };
    let (name, highest) = (STRING.constant(), INT.constant());
    vec![
        kernel(
            "is_valid_utf8",
            [row((STRING,), BOOLEAN).map(|text| str::from_utf8(text).is_ok())],
        ),
        kernel("make_valid_utf8", [row((STRING,), STRING).write(repair)]),
        kernel(
            "try_validate_utf8",
            [row((STRING,), STRING).write(copy_if_valid)],
        ),
        kernel("validate_utf8", [row((STRING,), STRING).write(validate)]),
        kernel(
            "encode",
            [row((STRING, name, highest), BINARY).write(encode)],
        ),
        kernel(
            "decode",
            [row((BINARY, name, highest), STRING).write(decode)],
        ),
    ]
}

fn copy_if_valid(text: &[u8], out: &mut Vec<u8>) -> Option<()> {
    str::from_utf8(text)
        .ok()
        .map(|_| out.extend_from_slice(text))
}

fn validate(text: &[u8], out: &mut Vec<u8>) -> Result<()> {
    copy_if_valid(text, out).ok_or_else(|| {
        let bytes: Vec<_> = text.iter().map(|byte| format!("\\x{byte:02X}")).collect();
        illegal_argument("INVALID_UTF8_STRING")
            .with("str", bytes.concat())
            .into()
    })
}

/// The highest code point of a charset tells US-ASCII, ISO-8859-1 and UTF-8 apart.
fn encode(text: &[u8], name: &[u8], highest: i32, out: &mut Vec<u8>) -> Result<()> {
    let text = utf8::decode(text);
    if highest > 0xff {
        out.extend_from_slice(text.as_bytes());
    } else if text.chars().all(|character| character as i32 <= highest) {
        out.extend(text.chars().map(|character| character as u8));
    } else {
        return Err(malformed_coding("`encode`", name));
    }
    Ok(())
}

fn decode(bytes: &[u8], name: &[u8], highest: i32, out: &mut Vec<u8>) -> Result<()> {
    let decoded = if highest > 0xff {
        copy_if_valid(bytes, out)
    } else {
        let mut bytes = bytes.iter();
        bytes.try_for_each(|&byte| {
            (i32::from(byte) <= highest).then(|| utf8::push(byte.into(), out))
        })
    };
    decoded.ok_or_else(|| malformed_coding("`decode`", name))
}

fn malformed_coding(function: &str, charset: &[u8]) -> Error {
    let error = SparkError::runtime("MALFORMED_CHARACTER_CODING");
    error
        .with("function", function)
        .with("charset", utf8::decode(charset))
        .into()
}
