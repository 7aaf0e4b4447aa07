//! How Spark reads bytes as characters. It has three ways, which differ only on invalid UTF-8:
//! stepping by first bytes, decoding to a Java string, and its own repair, which is
//! [`String::from_utf8_lossy`].

use std::borrow::Cow;

/// The width that a first byte announces. A byte that cannot start a character is one of its own.
#[inline]
fn width(first: u8) -> usize {
    match first {
        0xc2..=0xdf => 2,
        0xe0..=0xef => 3,
        0xf0..=0xf4 => 4,
        _ => 1,
    }
}

/// Splits by first bytes. The last character may be cut short.
pub fn characters(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (character, rest) = text.split_at(width(*text.first()?).min(text.len()));
        text = rest;
        Some(character)
    })
}

/// Reads a string of everyday length in overlapping words, with no loop to mispredict.
#[inline]
pub fn is_ascii(text: &[u8]) -> bool {
    fn all_bits<const N: usize>(text: &[u8]) -> [u8; N] {
        let part = |index: usize| text[(N * index).min(text.len() - N)..].first_chunk::<N>();
        let either = |all: [u8; N], part: &[u8; N]| std::array::from_fn(|at| all[at] | part[at]);
        (0..4).filter_map(part).fold([0; N], either)
    }
    match text.len() {
        length @ 1..4 => text[0] | text[length / 2] | text[length - 1] < 0x80,
        4..16 => u32::from_le_bytes(all_bits(text)) & 0x8080_8080 == 0,
        16..=64 => u128::from_le_bytes(all_bits(text)) & u128::from_le_bytes([0x80; 16]) == 0,
        _ => text.is_ascii(),
    }
}

#[inline]
pub fn count(text: &[u8]) -> usize {
    if is_ascii(text) {
        text.len()
    } else {
        characters(text).count()
    }
}

/// The bytes that the first `count` characters take.
#[inline]
pub fn offset(text: &[u8], count: usize) -> usize {
    if count >= text.len() {
        text.len()
    } else if is_ascii(&text[..count]) {
        count
    } else {
        characters(text).take(count).map(<[u8]>::len).sum()
    }
}

/// How many bytes the last character lacks.
#[inline]
pub fn shortfall(text: &[u8]) -> usize {
    if text.iter().rev().take(3).all(|byte| width(*byte) == 1) {
        return 0;
    }
    characters(text)
        .last()
        .map_or(0, |last| width(last[0]) - last.len())
}

/// The text of Java's `new String(bytes, UTF_8)`.
#[inline]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if is_ascii(bytes) {
        // SAFETY: ASCII is UTF-8.
        return Cow::Borrowed(unsafe { str::from_utf8_unchecked(bytes) });
    }
    str::from_utf8(bytes).map_or_else(|_| Cow::Owned(decode_invalid(bytes)), Cow::Borrowed)
}

#[cold]
fn decode_invalid(mut bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    while let Some(chunk) = bytes.utf8_chunks().next() {
        text.push_str(chunk.valid());
        bytes = &bytes[chunk.valid().len()..];
        // Java takes an encoded surrogate for one fault, where Unicode counts one per byte.
        let fault = match bytes {
            [] => break,
            [0xed, 0xa0..=0xbf, 0x80..=0xbf, ..] => 3,
            [0xed, 0xa0..=0xbf, ..] => 2,
            _ => chunk.invalid().len(),
        };
        text.push(char::REPLACEMENT_CHARACTER);
        bytes = &bytes[fault..];
    }
    text
}

#[inline]
pub fn push(character: char, out: &mut Vec<u8>) {
    out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
}

/// Encodes as Java does, with a question mark for half a surrogate pair.
pub fn push_utf16(units: impl IntoIterator<Item = u16>, out: &mut Vec<u8>) {
    char::decode_utf16(units).for_each(|unit| push(unit.unwrap_or('?'), out));
}

/// The value of a decimal digit of any script, as Java's `Character.digit` gives it for one UTF-16
/// unit. The Basic Multilingual Plane has gained no digit since Unicode 7.
pub fn digit(character: char) -> Option<u32> {
    const ZEROS: [u32; 37] = [
        0x0030, 0x0660, 0x06f0, 0x07c0, 0x0966, 0x09e6, 0x0a66, 0x0ae6, 0x0b66, 0x0be6, 0x0c66,
        0x0ce6, 0x0d66, 0x0de6, 0x0e50, 0x0ed0, 0x0f20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946,
        0x19d0, 0x1a80, 0x1a90, 0x1b50, 0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0,
        0xa9f0, 0xaa50, 0xabf0, 0xff10,
    ];
    ZEROS
        .iter()
        .map(|zero| u32::from(character).wrapping_sub(*zero))
        .find(|&value| value < 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_byte_claims_what_follows_it() {
        assert_eq!(count(b"a\xe9bcd"), 3);
        assert_eq!(offset(b"a\xe9bcd", 2), 4);
        assert_eq!(count(b"\x80\xff\xc0"), 3);
    }

    #[test]
    fn a_high_byte_is_found_anywhere() {
        for length in 0..80 {
            assert!(is_ascii(&vec![0x7f; length]));
            for place in 0..length {
                let mut text = vec![b'a'; length];
                text[place] = 0x80;
                assert!(!is_ascii(&text), "{place} of {length}");
            }
        }
    }

    #[test]
    fn a_cut_character_ends_with_the_text() {
        assert_eq!(characters(b"a\xf0\x9f").last(), Some(&b"\xf0\x9f"[..]));
    }

    #[test]
    fn an_encoded_surrogate_is_one_fault() {
        assert_eq!(
            decode(b"\xed\xa0\x80a\xed\xa0b\xf0\x9f"),
            "\u{fffd}a\u{fffd}b\u{fffd}"
        );
    }
}
