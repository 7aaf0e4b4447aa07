//! The form encoding of Java's `URLEncoder` and `URLDecoder`.

use super::encodings::hex_digits;
use super::{illegal_argument, utf8};
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let decoder =
        row((STRING, BOOLEAN), STRING).write(|text, is_strict, out| -> Result<Option<()>> {
            let text = utf8::decode(text);
            match decode(&text, out) {
                None if is_strict => Err(illegal_argument("CANNOT_DECODE_URL")
                    .with("url", text)
                    .into()),
                done => Ok(done),
            }
        });
    vec![
        kernel("url_encode", [row((STRING,), STRING).write(encode)]),
        kernel("url_decode", [decoder]),
    ]
}

fn encode(text: &[u8], out: &mut Vec<u8>) {
    for byte in utf8::decode(text).bytes() {
        match byte {
            b' ' => out.push(b'+'),
            _ if byte.is_ascii_alphanumeric() || b".-*_".contains(&byte) => out.push(byte),
            _ => out.extend([b'%'].into_iter().chain(hex_digits(&byte))),
        }
    }
}

/// Java decodes each run of escapes apart. Decoding once at the end is the same, because whole
/// characters stand between the runs.
fn decode(text: &str, out: &mut Vec<u8>) -> Option<()> {
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '+' => out.push(b' '),
            '%' => out.push(escaped_byte(characters.next()?, characters.next()?)? as u8),
            _ => utf8::push(character, out),
        }
    }
    if str::from_utf8(out).is_err() {
        *out = utf8::decode(out).into_owned().into_bytes();
    }
    Some(())
}

/// Java 17 reads an escape with `Integer.parseInt`, which takes a sign and the digits of any script.
fn escaped_byte(high: char, low: char) -> Option<u32> {
    let digit = |character: char| match character {
        'Ａ'..='Ｆ' => Some(character as u32 - 'Ａ' as u32 + 10),
        'ａ'..='ｆ' => Some(character as u32 - 'ａ' as u32 + 10),
        _ => character.to_digit(16).or_else(|| utf8::digit(character)),
    };
    match (high, digit(low)?) {
        ('+', low) | ('-', low @ 0) => Some(low),
        (_, low) => Some(digit(high)? << 4 | low),
    }
}
