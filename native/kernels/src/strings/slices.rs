//! Functions whose result is a part of their first argument.

use std::ops::Range;

use arrow::array::{Array, ArrayRef};
use memchr::memmem;

use super::batch::{build, ints, parts, texts, try_parts};
use super::{search, utf8};
use crate::declare::*;
use crate::variations::{Variation, holds};

pub(super) fn kernels() -> Vec<Kernel> {
    let infallible = |signature, run| generic(signature, run).strict().infallible();
    vec![
        kernel(
            "substring",
            [
                infallible("(string, int, int) -> string", substrings),
                infallible("(binary, int, int) -> binary", subarrays),
            ],
        )
        .naming("text, position, length"),
        kernel(
            "substring_index",
            [bound("(string, string, int) -> string", bind_index).strict()],
        ),
        kernel("trim", trim_rows::<true, true>()),
        kernel("ltrim", trim_rows::<true, false>()),
        kernel("rtrim", trim_rows::<false, true>()),
    ]
}

fn substrings(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (positions, lengths) = (ints(args, 1), ints(args, 2));
    let mut needs_zeros = false;
    let shared = parts(args, |row, text| {
        let (range, zeros) = substring(text, positions[row], lengths[row]);
        needs_zeros |= zeros > 0;
        range
    })?;
    if !needs_zeros {
        return Ok(shared);
    }
    let text = texts(args, 0);
    build(args, |row, out| {
        write_substring(text(row), positions[row], lengths[row], out);
        Ok(shared.is_valid(row))
    })
}

fn subarrays(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (positions, lengths) = (ints(args, 1), ints(args, 2));
    parts(args, |row, bytes| {
        subarray(bytes, positions[row], lengths[row])
    })
}

/// Positions count from one, or from the end when negative, and zero means one. A start before the
/// beginning still uses up length.
#[inline]
fn span(position: i32, length: i32, total: impl FnOnce() -> usize) -> (usize, usize) {
    let start = match i64::from(position) {
        position @ ..0 => total() as i64 + position,
        position => (position - 1).max(0),
    };
    let end = start + i64::from(length);
    (start.max(0) as usize, (end - start.max(0)).max(0) as usize)
}

/// The part, and how many zeros follow it. Unless it is asked for all the rest, Spark copies a last
/// character at its full width even when the text ends sooner, and its padding holds zeros.
#[inline]
fn substring(text: &[u8], position: i32, length: i32) -> (Range<usize>, usize) {
    let (skip, take) = span(position, length, || utf8::count(text));
    let start = utf8::offset(text, skip);
    let end = start + utf8::offset(&text[start..], take);
    let may_overrun =
        end == text.len() && (skip + take < i32::MAX as usize || holds(Variation::PaddedRest));
    let zeros = if may_overrun {
        utf8::shortfall(&text[start..])
    } else {
        0
    };
    (start..end, zeros)
}

pub(super) fn write_substring(text: &[u8], position: i32, length: i32, out: &mut Vec<u8>) {
    let (range, zeros) = substring(text, position, length);
    out.extend_from_slice(&text[range]);
    out.resize(out.len() + zeros, 0);
}

fn subarray(bytes: &[u8], position: i32, length: i32) -> Range<usize> {
    let (skip, take) = span(position, length, || bytes.len());
    skip.min(bytes.len())..(skip + take).min(bytes.len())
}

pub(super) fn write_subarray(bytes: &[u8], position: i32, length: i32, out: &mut Vec<u8>) {
    out.extend_from_slice(&bytes[subarray(bytes, position, length)]);
}

fn bind_index(call: &Call) -> Result<Function> {
    let function = Function::new(|args| {
        let (delimiter, counts) = (texts(args, 1), ints(args, 2));
        try_parts(args, |row, text| {
            substring_index(text, delimiter(row), counts[row])
        })
    });
    Ok(function.can_fail(!call.constant(2, INT).is_ok_and(|count| count != i32::MIN)))
}

/// Occurrences of the delimiter may overlap.
fn substring_index(text: &[u8], delimiter: &[u8], count: i32) -> Result<Range<usize>> {
    if delimiter.is_empty() || count == 0 {
        return Ok(0..0);
    }
    if count == i32::MIN && !holds(Variation::LeastSubstringIndex) {
        return Err(SparkError::java("java.lang.NegativeArraySizeException", "-1").into());
    }
    let skipped = count.unsigned_abs() as usize - 1;
    Ok(if count > 0 {
        let find = |from: usize| search::find(&text[from..], delimiter).map(|at| from + at);
        let found = std::iter::successors(find(0), |at| find(at + 1)).nth(skipped);
        0..found.unwrap_or(text.len())
    } else {
        let find =
            |end: usize| memmem::rfind(&text[..end], delimiter).map(|at| at + delimiter.len());
        let found = std::iter::successors(find(text.len()), |end| find(end - 1)).nth(skipped);
        found.unwrap_or(0)..text.len()
    })
}

fn trim_rows<const LEFT: bool, const RIGHT: bool>() -> [Row; 2] {
    let spaces = generic("(string) -> string", |_, args| {
        parts(args, |_, text| {
            trim_bytes::<LEFT, RIGHT>(text, |byte| byte == b' ')
        })
    });
    let chosen = generic("(string, string) -> string", |_, args| {
        let set = texts(args, 1);
        parts(args, |row, text| trim::<LEFT, RIGHT>(text, set(row)))
    });
    [spaces, chosen].map(|row| row.strict().infallible())
}

#[inline]
fn trim_bytes<const LEFT: bool, const RIGHT: bool>(
    text: &[u8],
    goes: impl Fn(u8) -> bool,
) -> Range<usize> {
    let start = if LEFT {
        text.iter().take_while(|byte| goes(**byte)).count()
    } else {
        0
    };
    let rest = text[start..].iter().rev();
    let trailing = if RIGHT {
        rest.take_while(|byte| goes(**byte)).count()
    } else {
        0
    };
    start..text.len() - trailing
}

/// A character goes when its bytes occur anywhere in `set`.
fn trim<const LEFT: bool, const RIGHT: bool>(text: &[u8], set: &[u8]) -> Range<usize> {
    if utf8::is_ascii(text) {
        return trim_bytes::<LEFT, RIGHT>(text, |byte| set.contains(&byte));
    }
    let (mut kept, mut at) = (None, 0);
    for character in utf8::characters(text) {
        if memmem::find(set, character).is_none() {
            kept = Some((kept.map_or(at, |(start, _)| start), at + character.len()));
        }
        at += character.len();
    }
    kept.map_or(0..0, |(start, end)| {
        (if LEFT { start } else { 0 })..if RIGHT { end } else { at }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_before_the_beginning_uses_up_length() {
        assert_eq!(substring(b"garden", -8, 4), (0..2, 0));
        assert_eq!(substring(b"garden", i32::MIN, i32::MAX), (0..5, 0));
        assert_eq!(substring("añejo".as_bytes(), 2, i32::MAX), (1..6, 0));
    }

    #[test]
    fn a_cut_character_keeps_its_width_unless_all_the_rest_is_taken() {
        assert_eq!(substring(b"a\xe7", 1, 3), (0..2, 2));
        assert_eq!(substring(b"a\xe7", 1, 1), (0..1, 0));
        assert_eq!(substring(b"a\xe7", 3, 1), (2..2, 0));
        assert_eq!(substring(b"a\xe7", 2, i32::MAX), (1..2, 0));
        assert_eq!(substring(b"\xc3\xe7", 1, 1), (0..2, 0));
    }

    #[test]
    fn delimiters_overlap() {
        assert_eq!(substring_index(b"aaaa", b"aa", 2).unwrap(), 0..1);
        assert_eq!(substring_index(b"aaaa", b"aa", -2).unwrap(), 3..4);
    }
}
