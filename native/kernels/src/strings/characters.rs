//! Functions that measure, read or rewrite a text character by character.

use std::collections::HashMap;

use arrow::array::{ArrayRef, AsArray, MAX_INLINE_VIEW_LEN};

use super::tables::Ranges;
use super::utf8;
use crate::declare::*;
use crate::variations::{Variation, holds};

pub(super) fn kernels() -> Vec<Kernel> {
    let size = |marker| row((marker,), INT).map(|bytes: &[u8]| bytes.len() as i32);
    let bits =
        |marker| row((marker,), INT).map(|bytes: &[u8]| (bytes.len() as i32).wrapping_mul(8));
    let mut dictionary = Dictionary::default();
    let translate = row((STRING, STRING, STRING), STRING)
        .write(move |text, from, to, out| dictionary.translate(text, from, to, out));
    let constant = STRING.constant();
    let mask = row((STRING, constant, constant, constant, TEXTS), STRING)
        .prepare(Mask::new)
        .write(|mask, text, _, _, _, _, out| mask.apply(text, out));
    vec![
        kernel(
            "length",
            [
                generic("(string) -> int", length).strict().infallible(),
                size(BINARY),
            ],
        ),
        kernel("octet_length", [STRING, BINARY].map(size)),
        kernel("bit_length", [STRING, BINARY].map(bits)),
        kernel("ascii", [row((STRING,), INT).map(first_code_point)]),
        kernel("chr", [row((LONG,), STRING).write(chr)]),
        kernel("luhn_check", [row((STRING,), BOOLEAN).map(passes_luhn)]),
        kernel("mask", [mask]).naming("text, upper, lower, digits, masks"),
        kernel("reverse", [row((STRING,), STRING).write(reverse)]),
        kernel("soundex", [row((STRING,), STRING).write(soundex)]),
        kernel("translate", [translate]).naming("text, from, to"),
    ]
}

/// A short string lies in its view, where one test finds any byte beyond ASCII.
fn length(_: &Call, args: &Args) -> Result<ArrayRef> {
    const HIGH_BITS: u128 = u128::from_le_bytes([0x80; 16]);
    let texts = args.array(0)?;
    let texts = texts.as_binary_view();
    let lengths = texts.views().iter().enumerate().map(|(row, &view)| {
        match view as u32 <= MAX_INLINE_VIEW_LEN && view & HIGH_BITS == 0 {
            true => view as i32,
            false => utf8::count(texts.value(row)) as i32,
        }
    });
    Ok(i32::array(lengths.collect(), args.nulls()))
}

fn first_code_point(text: &[u8]) -> i32 {
    utf8::decode(&text[..utf8::offset(text, 1)])
        .chars()
        .next()
        .map_or(0, |first| first as i32)
}

fn chr(code: i64, out: &mut Vec<u8>) {
    if code >= 0 {
        utf8::push(char::from(code as u8), out);
    }
}

fn passes_luhn(text: &[u8]) -> bool {
    let sum = utf8::decode(text)
        .chars()
        .rev()
        .enumerate()
        .try_fold(0, |sum, (at, character)| {
            let value = utf8::digit(character)? << (at % 2);
            Some((sum + value / 10 + value) % 10)
        });
    !text.is_empty() && sum == Some(0)
}

fn reverse(text: &[u8], out: &mut Vec<u8>) {
    if utf8::is_ascii(text) {
        out.extend_from_slice(text);
    } else {
        utf8::characters(text).for_each(|character| out.extend(character.iter().rev()));
    }
    out.reverse();
}

/// A text that starts with anything but an ASCII letter is its own code.
fn soundex(text: &[u8], out: &mut Vec<u8>) {
    /// By letter. A zero parts equal codes, and a hyphen does not.
    const CODES: &[u8; 26] = b"0123012-02245501262301-202";
    let code = |byte: &u8| {
        *CODES
            .get(usize::from(byte.to_ascii_uppercase().wrapping_sub(b'A')))
            .unwrap_or(&b'0')
    };
    let Some(first) = text.first().filter(|byte| byte.is_ascii_alphabetic()) else {
        return out.extend_from_slice(text);
    };
    out.push(first.to_ascii_uppercase());
    let mut previous = code(first);
    let codes = text[1..].iter().map(code).filter(|code| *code != b'-');
    out.extend(
        codes
            .filter(|code| std::mem::replace(&mut previous, *code) != *code && *code != b'0')
            .take(3),
    );
    out.resize(4, b'0');
}

/// The replacements for the latest arguments of `translate`, which seldom change between rows.
#[derive(Clone, Default)]
struct Dictionary {
    from: Vec<u8>,
    to: Vec<u8>,
    /// `None` removes a character.
    replacements: HashMap<char, Option<char>, foldhash::fast::FixedState>,
}

impl Dictionary {
    fn translate(&mut self, text: &[u8], from: &[u8], to: &[u8], out: &mut Vec<u8>) {
        if self.from != from || self.to != to {
            *self = Self {
                from: from.to_vec(),
                to: to.to_vec(),
                ..Self::default()
            };
            let to = utf8::decode(to);
            let mut to = to.chars();
            for old in utf8::decode(from).chars() {
                // Where Spark marks a removal with NUL, a character that maps to NUL goes too.
                let new = to
                    .next()
                    .filter(|new| *new != '\0' || holds(Variation::TranslateToNul));
                self.replacements.entry(old).or_insert(new);
            }
        }
        for character in utf8::decode(text).chars() {
            if let Some(new) = self
                .replacements
                .get(&character)
                .unwrap_or(&Some(character))
            {
                utf8::push(*new, out);
            }
        }
    }
}

struct Mask {
    /// Upper-case letters, lower-case letters and digits.
    kinds: [Ranges; 3],
    /// For each kind, and then for other characters. `None` keeps the character.
    masks: Vec<Option<char>>,
}

impl Mask {
    fn new(call: &Call) -> Result<Self> {
        let kind = |position| call.constant(position, STRING).map(Ranges::new);
        let masks = super::tables::unpack(call.constant(4, BINARY)?);
        let masks = masks
            .map(|mask| utf8::decode(mask).chars().next())
            .collect();
        Ok(Self {
            kinds: [kind(1)?, kind(2)?, kind(3)?],
            masks,
        })
    }

    fn of(&self, character: Option<char>) -> Option<char> {
        let kind =
            character.and_then(|each| self.kinds.iter().position(|kind| kind.contains(each)));
        *self.masks.get(kind.unwrap_or(self.kinds.len()))?
    }

    fn apply(&self, text: &[u8], out: &mut Vec<u8>) {
        let text = utf8::decode(text);
        if holds(Variation::MaskByCodePoint) {
            return text
                .chars()
                .for_each(|each| utf8::push(self.of(Some(each)).unwrap_or(each), out));
        }
        // Both halves of a surrogate pair count as other characters, and a mask is its first half.
        let mask = |unit: u16| {
            let mask = self.of(char::from_u32(unit.into()));
            mask.map_or(unit, |mask| mask.encode_utf16(&mut [0; 2])[0])
        };
        utf8::push_utf16(text.encode_utf16().map(mask), out);
    }
}

#[cfg(test)]
mod tests {
    use super::super::written;
    use super::*;

    #[test]
    fn only_a_vowel_parts_equal_soundex_codes() {
        assert_eq!(written(|out| soundex(b"Ashcraft", out)), "A261");
        assert_eq!(written(|out| soundex(b"tymczak", out)), "T522");
    }

    #[test]
    fn the_first_replacement_of_a_character_counts() {
        assert_eq!(
            written(|out| Dictionary::default().translate(b"abc", b"aab", "é2".as_bytes(), out)),
            "éc"
        );
    }
}
