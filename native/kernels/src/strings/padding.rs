//! `lpad` and `rpad`, and the rules of `CHAR` and `VARCHAR` columns.

use super::building::repeat;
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
        pad::<LEFT>(
            text,
            length.max(0) as usize,
            filler,
            utf8::count,
            utf8::offset,
            out,
        )
    });
    let binary = row((BINARY, INT, BINARY), BINARY).write(|bytes, length, filler, out| {
        let offset = |bytes: &[u8], count: usize| count.min(bytes.len());
        pad::<LEFT>(
            bytes,
            length.max(0) as usize,
            filler,
            <[u8]>::len,
            offset,
            out,
        )
    });
    [string, binary]
}

/// `count` and `offset` measure in the unit of `length`.
fn pad<const LEFT: bool>(
    text: &[u8],
    length: usize,
    filler: &[u8],
    count: impl Fn(&[u8]) -> usize,
    offset: impl Fn(&[u8], usize) -> usize,
    out: &mut Vec<u8>,
) -> Result<()> {
    let missing = length.saturating_sub(count(text));
    if missing == 0 || filler.is_empty() {
        out.extend_from_slice(&text[..offset(text, length)]);
        return Ok(());
    }
    let (times, rest) = (
        missing / count(filler),
        offset(filler, missing % count(filler)),
    );
    check_size(text.len() + times * filler.len() + rest)?;
    out.extend_from_slice(if LEFT { &[] } else { text });
    repeat(filler, times as i32, out)?;
    out.extend_from_slice(&filler[..rest]);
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
