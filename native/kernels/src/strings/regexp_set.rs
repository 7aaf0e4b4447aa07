//! Finds the matches of a pattern that is one set of characters, such as `,`, `\s+` or `[^a-z]`.
//!
//! They are many and short, and the regex engine takes longer to start than to find one.

use std::ops::Range;

use regex_syntax::hir::{Class, HirKind};

use super::{short, utf8};

pub struct CharacterSet {
    /// For each byte. The set has either all characters beyond ASCII, or none.
    has: [bool; 256],
    repeats: bool,
    /// Its member, if it has only one.
    only: Option<u8>,
}

impl CharacterSet {
    pub fn of(pattern: &str) -> Option<Self> {
        let whole = regex_syntax::parse(pattern).ok()?;
        let (one, repeats) = match whole.kind() {
            HirKind::Repetition(run) if run.min == 1 && run.max.is_none() && run.greedy => {
                (run.sub.kind(), true)
            }
            one => (one, false),
        };
        let mut has = [false; 256];
        match one {
            HirKind::Literal(text) if text.0.len() == 1 => has[usize::from(text.0[0])] = true,
            HirKind::Class(Class::Unicode(class)) => {
                for range in class.ranges() {
                    let end = match range.end() {
                        char::MAX if range.start() <= '\u{80}' => 0xff,
                        end if end.is_ascii() => end as usize,
                        _ => return None,
                    };
                    has[range.start() as usize..=end].fill(true);
                }
            }
            _ => return None,
        }
        let mut members = (0..=u8::MAX).filter(|&byte| has[usize::from(byte)]);
        let only = members.next().filter(|_| members.next().is_none());
        Some(Self { has, repeats, only })
    }

    /// Every match at once, if the text is short and each of its characters is one byte.
    #[inline]
    pub fn find_all(&self, text: &[u8]) -> Option<impl Iterator<Item = Range<usize>> + use<>> {
        if text.len() > short::LONGEST || !utf8::is_ascii(text) {
            return None;
        }
        let places = match self.only {
            Some(byte) => short::places(text, byte),
            None => short::places_where(text, |byte| self.has[usize::from(byte)]),
        };
        let (firsts, lasts) = match self.repeats {
            true => (places & !(places << 1), places & !(places >> 1)),
            false => (places, places),
        };
        let ends = short::each(firsts).zip(short::each(lasts));
        Some(ends.map(|(first, last)| first..last + 1))
    }

    #[inline]
    pub fn find(&self, text: &str, from: usize) -> Option<Range<usize>> {
        let has = |byte: &u8| self.has[usize::from(*byte)];
        let start = from + text.as_bytes()[from..].iter().position(has)?;
        let length = if self.repeats {
            text.as_bytes()[start..]
                .iter()
                .take_while(|byte| has(byte))
                .count()
        } else {
            text[start..].chars().next()?.len_utf8()
        };
        Some(start..start + length)
    }
}

#[cfg(test)]
mod tests {
    use regex::Regex;

    use super::*;

    #[test]
    fn finds_what_the_regex_engine_finds() {
        let text = "  Año 2,\t€ 😀😀 ok,,\u{80}\u{7f}\n";
        for pattern in [
            ",",
            ",+",
            "[ \t]+",
            "[^a-z]",
            "[^ ]+",
            "(?s).",
            "[^\\x00-\\x7f]",
        ] {
            let (set, regex) = (
                CharacterSet::of(pattern).unwrap(),
                Regex::new(pattern).unwrap(),
            );
            let ascii = ",, a 2,\t  ok,,\u{7f}\n".repeat(5);
            for end in 0..=short::LONGEST {
                let expected = regex.find_iter(&ascii[..end]).map(|found| found.range());
                assert!(
                    set.find_all(&ascii.as_bytes()[..end]).unwrap().eq(expected),
                    "{pattern}"
                );
            }
            assert!(set.find_all(text.as_bytes()).is_none());
            for from in (0..=text.len()).filter(|&from| text.is_char_boundary(from)) {
                let expected = regex.find_at(text, from).map(|found| found.range());
                assert_eq!(set.find(text, from), expected, "{pattern} from {from}");
            }
        }
    }

    #[test]
    fn leaves_every_other_pattern() {
        for pattern in [
            "", "ab", "a*", "a+?", "a{2,}", "(a)", "^a", "é", "[aé]", "[^é]", "(?i)k",
        ] {
            assert!(CharacterSet::of(pattern).is_none(), "{pattern}");
        }
    }
}
