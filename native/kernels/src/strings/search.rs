//! Functions that look for one text in another, or compare two.

use arrow::array::ArrayRef;
use arrow::buffer::NullBuffer;
use memchr::memmem;

use super::batch::{ints, lists, texts};
use super::{short, utf8};
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let locate_row = generic("(string, string, int) -> int", locate)
        .order(|_| order::chain([2, 0, 1], order::is_not_null));
    let (mut costs, mut bounded_costs) = (Vec::new(), Vec::new());
    vec![
        kernel(
            "instr",
            [row((STRING, STRING), INT).map(|text, needle| position(text, needle, 0))],
        ),
        kernel("locate", [locate_row.infallible()]),
        kernel("find_in_set", [row((STRING, STRING), INT).map(find_in_set)]),
        kernel(
            "split_at_text",
            [generic("(string, string) -> array<string>", split_at_text)
                .strict()
                .infallible()],
        ),
        kernel(
            "levenshtein",
            [
                row((STRING, STRING), INT).map(move |a, b| distance(a, b, i32::MAX, &mut costs)),
                row((STRING, STRING, INT), INT)
                    .map(move |a, b, most| distance(a, b, most, &mut bounded_costs)),
            ],
        ),
    ]
}

/// Where `needle` first occurs. In a short text that takes less time than making a searcher.
#[inline]
pub fn find(text: &[u8], needle: &[u8]) -> Option<usize> {
    match (needle.first(), needle.last()) {
        _ if text.len() < needle.len() => None,
        (Some(&first), Some(&last)) if text.len() <= short::LONGEST => {
            let ends = short::places(text, last) >> (needle.len() - 1);
            short::each(short::places(text, first) & ends)
                .find(|&at| text[at..].iter().zip(needle).all(|(a, b)| a == b))
        }
        _ => memmem::find(text, needle),
    }
}

/// A null start gives zero, whatever the other arguments are.
fn locate(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (needle, text, starts) = (texts(args, 0), texts(args, 1), ints(args, 2));
    let [has_needle, has_text, has_start] = [0, 1, 2].map(|at| args.values[at].valid(args.rows));
    let positions = (0..args.rows).map(|row| match starts[row] {
        start @ 1.. if has_start.value(row) => position(text(row), needle(row), start as usize - 1),
        _ => 0,
    });
    let valid = &(&has_needle & &has_text) | &!&has_start;
    Ok(i32::array(
        positions.collect(),
        Some(NullBuffer::new(valid)),
    ))
}

/// Counts characters from one, and gives zero for no match. An empty needle is always at one.
fn position(text: &[u8], needle: &[u8], skip: usize) -> i32 {
    if needle.is_empty() {
        return 1;
    }
    let mut rest = &text[utf8::offset(text, skip)..];
    let found = if utf8::is_ascii(rest) {
        find(rest, needle)
    } else {
        utf8::characters(rest).position(|character| {
            let here = rest;
            rest = &rest[character.len()..];
            here.starts_with(needle)
        })
    };
    found.map_or(0, |at| (skip + at + 1) as i32)
}

fn find_in_set(word: &[u8], set: &[u8]) -> i32 {
    let found = set
        .split(|byte| *byte == b',')
        .position(|member| member == word);
    found.map_or(0, |at| at as i32 + 1)
}

/// The array behind `split_part`. Only an empty delimiter leaves invalid UTF-8 as it is.
fn split_at_text(_: &Call, args: &Args) -> Result<ArrayRef> {
    let delimiter = texts(args, 1);
    lists(args, |row, text, parts| {
        match &*utf8::decode(delimiter(row)) {
            "" => parts.append_value(text),
            delimiter => utf8::decode(text)
                .split(delimiter)
                .for_each(|part| parts.append_value(part)),
        }
        Some(())
    })
}

/// The edit distance in characters, or -1 when it is above `most`. `costs` is scratch space.
fn distance(left: &[u8], right: &[u8], most: i32, costs: &mut Vec<i32>) -> i32 {
    let distance = if utf8::is_ascii(left) && utf8::is_ascii(right) {
        edit_distance(left, right, most, costs)
    } else {
        let [left, right] = [left, right].map(|text| utf8::characters(text).collect::<Vec<_>>());
        edit_distance(&left, &right, most, costs)
    };
    distance.unwrap_or(-1)
}

fn edit_distance<T: PartialEq>(
    left: &[T],
    right: &[T],
    most: i32,
    costs: &mut Vec<i32>,
) -> Option<i32> {
    // A cell further than this from the diagonal is above `most`, and so is what stays in it.
    let band = usize::try_from(most)
        .ok()
        .filter(|band| left.len().abs_diff(right.len()) <= *band)?;
    costs.clear();
    costs.extend(0..=right.len() as i32);
    for (row, wanted) in left.iter().enumerate() {
        let (first, end) = (row.saturating_sub(band), right.len().min(row + band + 1));
        let mut diagonal = std::mem::replace(&mut costs[first], row as i32 + 1);
        let mut before = costs[first];
        for (cost, found) in costs[first + 1..=end].iter_mut().zip(&right[first..]) {
            before = (diagonal + i32::from(wanted != found)).min(before.min(*cost) + 1);
            diagonal = std::mem::replace(cost, before);
        }
    }
    costs.last().copied().filter(|distance| *distance <= most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_starts_at_a_character() {
        assert_eq!(position("añb".as_bytes(), b"b", 1), 3);
        assert_eq!(position(b"\xe9abab", b"ab", 0), 2);
    }

    #[test]
    fn a_threshold_only_cuts_the_distance_off() {
        let words: [&[u8]; 7] = [
            b"", b"a", b"kitten", b"sitting", b"abcdefg", b"cdefgab", b"gfedcba",
        ];
        let costs = &mut Vec::new();
        assert_eq!(distance(b"kitten", b"sitting", i32::MAX, costs), 3);
        for (left, right) in words
            .iter()
            .flat_map(|left| words.map(|right| (left, right)))
        {
            let full = distance(left, right, i32::MAX, costs);
            for most in -1..8 {
                assert_eq!(
                    distance(left, right, most, costs),
                    if full <= most { full } else { -1 }
                );
            }
        }
    }
}
