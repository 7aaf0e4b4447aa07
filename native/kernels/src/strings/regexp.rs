//! Regular expressions that the serde has translated from Java's dialect.
//!
//! Java's group N is named `gN`. Java's `$` stops before a final line break without consuming it;
//! here a group whose name starts with `end` consumes it, and the match is cut back to that group.
//! Functions that find every match get only patterns that cannot match nothing.

use std::ops::Range;

use arrow::array::{ArrayRef, BinaryViewBuilder};
use regex::{CaptureLocations, Regex};

use super::append;
use super::batch::{ints, lists, prepared};
use super::regexp_set::CharacterSet;
use super::{tables, utf8};
use crate::declare::*;
use crate::error::malformed;

pub(super) fn kernels() -> Vec<Kernel> {
    let (pattern, group) = (REGEX, INT.constant());
    let rlike = row((STRING, pattern), BOOLEAN)
        .prepare(|call| Pattern::new(call, 1))
        .map(|pattern, text, _| pattern.regex.is_match(&utf8::decode(text)));
    let mut scratch = None;
    let instr = row((STRING, pattern), INT)
        .prepare(|call| Pattern::new(call, 1))
        .map(move |pattern, text, _| {
            let text = utf8::decode(text);
            let found = pattern.find(&text, 0, false, &mut scratch);
            found.map_or(0, |found| {
                text[..found.whole.start].chars().count() as i32 + 1
            })
        });
    let mut scratch = None;
    let extract = row((STRING, pattern, group), STRING)
        .prepare(Extractor::new)
        .write(move |extractor, text, _, _, out| {
            let Extractor { pattern, slot } = extractor;
            let text = utf8::decode(text);
            if let Some(found) = pattern.find(&text, 0, *slot > 0, &mut scratch) {
                out.extend_from_slice(found.group(*slot).as_bytes());
            }
        });
    let mut scratch = None;
    let replace = row((STRING, pattern, TEXTS), STRING)
        .prepare(Replacer::new)
        .write(move |replacer, text, _, _, out| {
            replacer.replace(&utf8::decode(text), &mut scratch, out)
        })
        .infallible();
    let extract_all = "(string, const regex, const int) -> array<string>";
    let split = "(string, int, const regex) -> array<string>";
    vec![
        kernel("rlike", [rlike]),
        kernel("regexp_instr", [instr]),
        kernel("regexp_extract", [extract]),
        kernel(
            "regexp_extract_all",
            [prepared(
                extract_all,
                Extractor::new,
                Extractor::extract_all,
            )],
        ),
        kernel("regexp_replace", [replace]),
        kernel(
            "split",
            [prepared(
                split,
                |call| Pattern::new(call, 2),
                Pattern::split,
            )],
        ),
    ]
}

struct Pattern {
    regex: Regex,
    set: Option<CharacterSet>,
    /// The slots of the groups that stand for `$`.
    ends: Vec<usize>,
}

/// Made on first use, and kept for a batch.
type Scratch = Option<CaptureLocations>;

struct Found<'a> {
    text: &'a str,
    whole: Range<usize>,
    groups: Option<&'a CaptureLocations>,
}

impl<'a> Found<'a> {
    /// Empty when the group took no part in the match.
    fn group(&self, slot: usize) -> &'a str {
        let whole = Some((self.whole.start, self.whole.end));
        let span = if slot == 0 {
            whole
        } else {
            self.groups.and_then(|groups| groups.get(slot))
        };
        span.map_or("", |(start, end)| {
            &self.text[start..end.min(self.whole.end)]
        })
    }
}

impl Pattern {
    fn new(call: &Call, position: usize) -> Result<Self> {
        let regex =
            Regex::new(&utf8::decode(call.constant(position, STRING)?)).map_err(malformed)?;
        let names = regex.capture_names().enumerate();
        let ends = names
            .filter_map(|(slot, name)| name?.starts_with("end").then_some(slot))
            .collect();
        let set = CharacterSet::of(regex.as_str());
        Ok(Self { regex, set, ends })
    }

    /// The slot of one of Java's groups. A slot beyond the last captures nothing.
    fn slot(&self, group: impl std::fmt::Display) -> usize {
        let wanted = format!("g{group}");
        let found = self
            .regex
            .capture_names()
            .position(|name| name.unwrap_or("g0") == wanted);
        found.unwrap_or(self.regex.captures_len())
    }

    /// Capturing is slow, so it happens only for groups or for a line break to give back.
    #[inline]
    fn find<'a>(
        &self,
        text: &'a str,
        from: usize,
        with_groups: bool,
        scratch: &'a mut Scratch,
    ) -> Option<Found<'a>> {
        let has_break = || text.ends_with(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
        if !with_groups && (self.ends.is_empty() || !has_break()) {
            let whole = match &self.set {
                Some(set) => set.find(text, from)?,
                None => self.regex.find_at(text, from)?.range(),
            };
            return Some(Found {
                text,
                whole,
                groups: None,
            });
        }
        let groups = scratch.get_or_insert_with(|| self.regex.capture_locations());
        let found = self.regex.captures_read_at(groups, text, from)?;
        let end = self
            .ends
            .iter()
            .find_map(|slot| groups.get(*slot))
            .map_or(found.end(), |(end, _)| end);
        Some(Found {
            text,
            whole: found.start()..end,
            groups: Some(groups),
        })
    }

    /// Visits at most `limit` matches with the text before each, and returns the text after them.
    fn each_match<'a>(
        &self,
        text: &'a str,
        limit: usize,
        with_groups: bool,
        scratch: &mut Scratch,
        mut visit: impl FnMut(&str, Found),
    ) -> &'a str {
        let mut from = 0;
        if let Some(all) = self
            .set
            .as_ref()
            .and_then(|set| set.find_all(text.as_bytes()))
        {
            for whole in all.take(limit) {
                let before = &text[std::mem::replace(&mut from, whole.end)..whole.start];
                visit(
                    before,
                    Found {
                        text,
                        whole,
                        groups: None,
                    },
                );
            }
            return &text[from..];
        }
        for _ in 0..limit {
            let Some(found) = self
                .find(text, from, with_groups, scratch)
                .filter(|found| !found.whole.is_empty())
            else {
                break;
            };
            let before = &text[from..found.whole.start];
            from = found.whole.end;
            visit(before, found);
        }
        &text[from..]
    }

    /// A positive limit bounds the number of parts, and the last part takes the rest.
    fn split(&self, args: &Args) -> Result<ArrayRef> {
        let (limits, mut scratch) = (ints(args, 1), None);
        lists(args, |row, text, parts| {
            let cuts = if limits[row] > 0 {
                limits[row] as usize - 1
            } else {
                usize::MAX
            };
            if self.regex.as_str().is_empty() {
                split_into_characters(text, cuts, parts);
            } else {
                let text = utf8::decode(text);
                let rest = self.each_match(&text, cuts, false, &mut scratch, |before, _| {
                    parts.append_value(before)
                });
                parts.append_value(rest);
            }
            Some(())
        })
    }
}

/// Spark does this itself for the empty pattern, without decoding.
fn split_into_characters(text: &[u8], cuts: usize, parts: &mut BinaryViewBuilder) {
    let mut rest = text;
    for character in utf8::characters(text).take(cuts.min(utf8::count(text).saturating_sub(1))) {
        parts.append_value(character);
        rest = &rest[character.len()..];
    }
    parts.append_value(rest);
}

struct Extractor {
    pattern: Pattern,
    slot: usize,
}

impl Extractor {
    fn new(call: &Call) -> Result<Self> {
        let pattern = Pattern::new(call, 1)?;
        Ok(Self {
            slot: pattern.slot(call.constant(2, INT)?),
            pattern,
        })
    }

    fn extract_all(&self, args: &Args) -> Result<ArrayRef> {
        let mut scratch = None;
        lists(args, |_, text, groups| {
            let append = |_: &str, found: Found| groups.append_value(found.group(self.slot));
            self.pattern.each_match(
                &utf8::decode(text),
                usize::MAX,
                self.slot > 0,
                &mut scratch,
                append,
            );
            Some(())
        })
    }
}

struct Replacer {
    pattern: Pattern,
    /// Plain text, and the slot of the group that follows it.
    pieces: Vec<(Vec<u8>, Option<usize>)>,
}

impl Replacer {
    /// The replacement is a list in which plain text and group numbers alternate.
    fn new(call: &Call) -> Result<Self> {
        let pattern = Pattern::new(call, 1)?;
        let mut items = tables::unpack(call.constant(2, BINARY)?);
        let pieces = std::iter::from_fn(|| {
            Some((
                items.next()?.to_vec(),
                items.next().map(|group| pattern.slot(utf8::decode(group))),
            ))
        });
        Ok(Self {
            pieces: pieces.collect(),
            pattern,
        })
    }

    fn replace(&self, text: &str, scratch: &mut Scratch, out: &mut Vec<u8>) -> Result<()> {
        let mut written = Ok(());
        let with_groups = self.pieces.iter().any(|(_, slot)| *slot > Some(0));
        let rest =
            self.pattern
                .each_match(text, usize::MAX, with_groups, scratch, |before, found| {
                    out.extend_from_slice(before.as_bytes());
                    if written.is_ok() {
                        written = self.pieces.iter().try_for_each(|(plain, slot)| {
                            append(plain, out)?;
                            append(slot.map_or("", |slot| found.group(slot)).as_bytes(), out)
                        });
                    }
                });
        written.and_then(|()| append(rest.as_bytes(), out))
    }
}
