//! Functions that join, repeat, replace or choose among texts.

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::buffer::BooleanBuffer;

use super::batch::{build, ints, texts};
use super::slices::{write_subarray, write_substring};
use super::{check_size, utf8};
use crate::declare::order::Step;
use crate::declare::*;
use crate::size::check_value;
use crate::variations::{Variation, holds};

pub(super) fn kernels() -> Vec<Kernel> {
    let concat_row = |signature| generic(signature, concat).strict().infallible();
    let concat_ws_row = |signature| generic(signature, concat_ws).infallible();
    let elt_row = |signature| {
        bound(signature, bind_elt)
            .null_unless_ansi()
            .order(elt_order)
    };
    vec![
        kernel(
            "concat",
            [
                "(string, [string]...) -> string",
                "(binary, [binary]...) -> binary",
            ]
            .map(concat_row),
        ),
        kernel(
            "concat_ws",
            [
                "(string, [string]...) -> string",
                "(string, [array<string>]...) -> string",
            ]
            .map(concat_ws_row),
        ),
        kernel(
            "elt",
            [
                "(int, string, [string]...) -> string",
                "(int, binary, [binary]...) -> binary",
            ]
            .map(elt_row),
        ),
        kernel(
            "overlay",
            [
                row((STRING, STRING, INT, INT), STRING).write(|text, new, at, length, out| {
                    overlay(
                        text,
                        new,
                        at,
                        if length < 0 {
                            utf8::count(new) as i32
                        } else {
                            length
                        },
                        write_substring,
                        out,
                    )
                }),
                row((BINARY, BINARY, INT, INT), BINARY).write(|bytes, new, at, length, out| {
                    overlay(
                        bytes,
                        new,
                        at,
                        if length < 0 { new.len() as i32 } else { length },
                        write_subarray,
                        out,
                    )
                }),
            ],
        )
        .naming("text, replacement, position, length"),
        kernel("quote", [row((STRING,), STRING).write(quote).infallible()]),
        kernel("repeat", [row((STRING, INT), STRING).write(repeat)]),
        kernel(
            "replace",
            [row((STRING, STRING, STRING), STRING)
                .write(replace)
                .infallible()],
        )
        .naming("text, search, replacement"),
        kernel(
            "space",
            [row((INT,), STRING).write(|count, out| repeat(b" ", count, out))],
        ),
        kernel(
            "empty_to_null",
            [row((STRING,), STRING)
                .write(|text, out| (!text.is_empty()).then(|| out.extend_from_slice(text)))],
        ),
    ]
}

fn concat(_: &Call, args: &Args) -> Result<ArrayRef> {
    let pieces: Vec<_> = (0..args.values.len())
        .map(|position| texts(args, position))
        .collect();
    let nulls = args.nulls();
    build(args, |row, out| {
        let is_valid = nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row));
        if is_valid {
            for piece in &pieces {
                append(piece(row), out)?;
            }
        }
        Ok(is_valid)
    })
}

/// Skips null pieces, and takes an array's elements as pieces.
fn concat_ws(_: &Call, args: &Args) -> Result<ArrayRef> {
    let columns = args.values[1..].iter().map(|datum| {
        let lists = datum.inner().as_list_opt::<i32>();
        let pieces = lists
            .map_or(datum.inner(), |lists| lists.values())
            .as_binary_view();
        (
            datum.inner().nulls(),
            datum.index_mask(),
            lists.map(|lists| lists.value_offsets()),
            pieces,
        )
    });
    let columns: Vec<_> = columns.collect();
    let (separator, no_separator) = (texts(args, 0), args.values[0].nulls(args.rows));
    build(args, |row, out| {
        let mut before: &[u8] = &[];
        for (nulls, mask, offsets, pieces) in &columns {
            let at = row & mask;
            if nulls.is_some_and(|nulls| nulls.is_null(at)) {
                continue;
            }
            let range = offsets.map_or(at..at + 1, |ends| ends[at] as usize..ends[at + 1] as usize);
            for piece in range.filter(|piece| pieces.is_valid(*piece)) {
                out.extend_from_slice(before);
                append(pieces.value(piece), out)?;
                before = separator(row);
            }
        }
        Ok(no_separator
            .as_ref()
            .is_none_or(|nulls| nulls.is_valid(row)))
    })
}

/// Only the chosen argument is evaluated. A test is a plain function, so it learns which argument it
/// guards from the number of times that it is handed the index.
fn elt_order(call: &Call) -> Vec<Step> {
    fn is_chosen(_: &Call, args: &Args) -> Result<BooleanBuffer> {
        let indices = ints(args, 0);
        let chosen = BooleanBuffer::collect_bool(args.rows, |row| {
            indices[row] as usize == args.values.len()
        });
        Ok(&chosen & &args.values[0].valid(args.rows))
    }
    let choice = |at| {
        [
            Step::Narrow(is_chosen, vec![0; at]),
            Step::Evaluate(at),
            Step::Widen,
        ]
    };
    [Step::Evaluate(0)]
        .into_iter()
        .chain((1..call.arguments.len()).flat_map(choice))
        .collect()
}

fn bind_elt(call: &Call) -> Result<Function> {
    let raises = call.raises;
    let function = Function::new(move |args| {
        let (indices, has_index) = (ints(args, 0), args.values[0].valid(args.rows));
        let choices = &args.values[1..];
        build(args, |row, out| {
            match choices.get((indices[row] as usize).wrapping_sub(1)) {
                _ if !has_index.value(row) => Ok(false),
                Some(choice) => {
                    let (values, at) = (choice.inner().as_binary_view(), row & choice.index_mask());
                    out.extend_from_slice(values.value(at));
                    Ok(values.is_valid(at))
                }
                None if raises => Err(SparkError::new(
                    "SparkArrayIndexOutOfBoundsException",
                    "INVALID_ARRAY_INDEX",
                )
                .with("indexValue", indices[row])
                .with("arraySize", choices.len())
                .into()),
                None => Ok(false),
            }
        })
    });
    Ok(function.can_fail(raises))
}

fn overlay(
    text: &[u8],
    new: &[u8],
    position: i32,
    length: i32,
    write_part: fn(&[u8], i32, i32, &mut Vec<u8>),
    out: &mut Vec<u8>,
) {
    let (before, after) = if holds(Variation::ClampedOverlay) {
        (
            position.saturating_sub(1),
            position.saturating_add(length).max(-i32::MAX),
        )
    } else {
        (position.wrapping_sub(1), position.wrapping_add(length))
    };
    write_part(text, 1, before, out);
    out.extend_from_slice(new);
    write_part(text, after, i32::MAX, out);
}

fn quote(text: &[u8], out: &mut Vec<u8>) -> Result<()> {
    out.push(b'\'');
    replace(utf8::decode(text).as_bytes(), b"'", b"\\'", out)?;
    out.push(b'\'');
    Ok(())
}

pub(super) fn repeat(text: &[u8], times: i32, out: &mut Vec<u8>) -> Result<()> {
    let size = text.len() * times.max(0) as usize;
    check_size(size)?;
    let start = out.len();
    out.extend_from_slice(&text[..text.len().min(size)]);
    while out.len() - start < size {
        let written = out.len() - start;
        out.extend_from_within(start..start + written.min(size - written));
    }
    Ok(())
}

/// For a rule that may append without bound.
#[inline]
pub(crate) fn append(bytes: &[u8], out: &mut Vec<u8>) -> Result<()> {
    if out.capacity() - out.len() < bytes.len() {
        check_value(out.len() + bytes.len())?;
    }
    out.extend_from_slice(bytes);
    Ok(())
}

fn replace(mut text: &[u8], old: &[u8], new: &[u8], out: &mut Vec<u8>) -> Result<()> {
    while let Some(at) = super::search::find(text, old).filter(|_| !old.is_empty()) {
        out.extend_from_slice(&text[..at]);
        append(new, out)?;
        text = &text[at + old.len()..];
    }
    append(text, out)
}

#[cfg(test)]
mod tests {
    use super::super::written;
    use super::*;

    #[test]
    fn repeat_refuses_a_result_beyond_a_java_array() {
        assert_eq!(written(|out| repeat(b"ab", 3, out)), "ababab");
        assert!(repeat(b"ab", i32::MAX, &mut Vec::new()).is_err());
    }
}
