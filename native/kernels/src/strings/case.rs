//! Case mapping as ICU does it outside the few languages with rules of their own.

use super::tables::{Mapping, Ranges};
use super::utf8;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let (mapping, ranges) = (TEXTS, STRING.constant());
    let upper = row((STRING, mapping), STRING)
        .prepare(|call| Ok(Mapping::new(call.constant(1, BINARY)?)))
        .write(|upper, text, _, out| to_upper(upper, text, out));
    let lower = row((STRING, mapping, ranges, ranges), STRING)
        .prepare(Lowering::new)
        .write(|lowering, text, _, _, _, out| lowering.to_lower(text, out));
    let initcap = row((STRING, mapping, ranges, ranges, mapping), STRING)
        .prepare(|call| {
            Ok((
                Lowering::new(call)?,
                Mapping::new(call.constant(4, BINARY)?),
            ))
        })
        .write(|(lowering, title), text, _, _, _, _, out| lowering.to_title(title, text, out));
    vec![
        kernel("upper", [upper]),
        kernel("lower", [lower]).naming("text, lower, cased, ignorable"),
        kernel("initcap", [initcap]).naming("text, lower, cased, ignorable, title"),
    ]
}

fn to_upper(upper: &Mapping, text: &[u8], out: &mut Vec<u8>) {
    if utf8::is_ascii(text) {
        return map_bytes(text, u8::to_ascii_uppercase, out);
    }
    String::from_utf8_lossy(text)
        .chars()
        .for_each(|character| upper.apply(character, out));
}

/// Goes by 16 bytes at a time, of which the last overlap those before them.
#[inline]
fn map_bytes(text: &[u8], rule: impl Fn(&u8) -> u8, out: &mut Vec<u8>) {
    let Some(last) = text.last_chunk::<16>() else {
        return out.extend(text.iter().map(rule));
    };
    let end = out.len() + text.len();
    for part in text.as_chunks::<16>().0 {
        out.extend_from_slice(&part.map(|byte| rule(&byte)));
    }
    out.truncate(end - 16);
    out.extend_from_slice(&last.map(|byte| rule(&byte)));
}

struct Lowering {
    lower: Mapping,
    cased: Ranges,
    case_ignorable: Ranges,
}

impl Lowering {
    fn new(call: &Call) -> Result<Self> {
        Ok(Self {
            lower: Mapping::new(call.constant(1, BINARY)?),
            cased: Ranges::new(call.constant(2, STRING)?),
            case_ignorable: Ranges::new(call.constant(3, STRING)?),
        })
    }

    fn to_lower(&self, text: &[u8], out: &mut Vec<u8>) {
        if utf8::is_ascii(text) {
            return map_bytes(text, u8::to_ascii_lowercase, out);
        }
        let text = String::from_utf8_lossy(text);
        text.char_indices()
            .for_each(|(at, character)| self.lower_at(&text, at, character, out));
    }

    /// Only a space separates words.
    fn to_title(&self, title: &Mapping, text: &[u8], out: &mut Vec<u8>) {
        let starts_word = |text: &[u8], at: usize| at == 0 || text[at - 1] == b' ';
        if utf8::is_ascii(text) {
            return out.extend(text.iter().enumerate().map(|(at, byte)| {
                match starts_word(text, at) {
                    true => byte.to_ascii_uppercase(),
                    false => byte.to_ascii_lowercase(),
                }
            }));
        }
        let text = String::from_utf8_lossy(text);
        for (at, character) in text.char_indices() {
            if starts_word(text.as_bytes(), at) {
                title.apply(character, out);
            } else {
                self.lower_at(&text, at, character, out);
            }
        }
    }

    /// A sigma has a form of its own at the end of a word.
    fn lower_at(&self, text: &str, at: usize, character: char, out: &mut Vec<u8>) {
        if character == 'Σ'
            && self.meets_letter(text[..at].chars().rev())
            && !self.meets_letter(text[at..].chars().skip(1))
        {
            utf8::push('ς', out);
        } else {
            self.lower.apply(character, out);
        }
    }

    fn meets_letter(&self, mut characters: impl Iterator<Item = char>) -> bool {
        let next = characters.find(|each| !self.case_ignorable.contains(*each));
        next.is_some_and(|each| self.cased.contains(each))
    }
}
