//! `lpad` and `rpad`, and the rules of `CHAR` and `VARCHAR` columns.

use super::building::repeat;
use super::slices::{write_subarray, write_substring};
use super::{check_size, utf8};
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    vec![
        kernel("lpad", pad_rows::<true>()),
        kernel("rpad", pad_rows::<false>()),
        kernel(
            "char_read",
            [row((STRING, INT), STRING).write(fill_with_spaces)],
        ),
        kernel(
            "char_write",
            [row((STRING, INT), STRING).write(|text, limit, out| {
                fit(text, limit).map(|text| fill_with_spaces(text, limit, out))
            })],
        ),
        kernel(
            "varchar_write",
            [row((STRING, INT), STRING).write(|text, limit, out| {
                fit(text, limit).map(|text| out.extend_from_slice(text))
            })],
        ),
    ]
}

fn pad_rows<const LEFT: bool>() -> [Row; 2] {
    let string = row((STRING, INT, STRING), STRING).write(|text, length, filler, out| {
        pad::<LEFT>(text, length, filler, utf8::count, write_substring, out)
    });
    let binary = row((BINARY, INT, BINARY), BINARY).write(|bytes, length, filler, out| {
        pad::<LEFT>(bytes, length, filler, <[u8]>::len, write_subarray, out)
    });
    [string, binary]
}

/// `count` and `write_part` measure in the unit of `length`.
fn pad<const LEFT: bool>(
    text: &[u8],
    length: i32,
    filler: &[u8],
    count: impl Fn(&[u8]) -> usize,
    write_part: impl Fn(&[u8], i32, i32, &mut Vec<u8>),
    out: &mut Vec<u8>,
) -> Result<()> {
    let missing = (length.max(0) as usize).saturating_sub(count(text));
    if missing == 0 || filler.is_empty() {
        write_part(text, 1, length, out);
        return Ok(());
    }
    let (times, mut rest) = (missing / count(filler), Vec::new());
    write_part(filler, 1, (missing % count(filler)) as i32, &mut rest);
    check_size(text.len() + times * filler.len() + rest.len())?;
    out.extend_from_slice(if LEFT { &[] } else { text });
    repeat(filler, times as i32, out)?;
    out.extend_from_slice(&rest);
    out.extend_from_slice(if LEFT { text } else { &[] });
    Ok(())
}

fn fill_with_spaces(text: &[u8], length: i32, out: &mut Vec<u8>) {
    out.extend_from_slice(text);
    out.resize(
        text.len() + (length.max(0) as usize).saturating_sub(utf8::count(text)),
        b' ',
    );
}

/// A text that is too long may lose trailing spaces, and nothing else.
fn fit(text: &[u8], limit: i32) -> Result<&[u8]> {
    let excess = |text| utf8::count(text).saturating_sub(limit.max(0) as usize);
    let spaces = text
        .iter()
        .rev()
        .take(excess(text))
        .take_while(|byte| **byte == b' ')
        .count();
    let text = &text[..text.len() - spaces];
    match excess(text) {
        0 => Ok(text),
        _ => Err(SparkError::runtime("EXCEED_LIMIT_LENGTH")
            .with("limit", limit)
            .into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spaces_beyond_the_limit_are_dropped() {
        assert_eq!(fit("é    ".as_bytes(), 3).unwrap(), "é  ".as_bytes());
        let error = fit(b"abcd ", 3).unwrap_err();
        assert_eq!(
            SparkError::find(&error).unwrap().condition,
            "EXCEED_LIMIT_LENGTH"
        );
    }
}
