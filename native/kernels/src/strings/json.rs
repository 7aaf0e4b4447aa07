//! `get_json_object`, `json_array_length` and `json_object_keys`. Each reads the first value of a
//! document to its end, gives null if that is malformed, and ignores whatever follows.

use arrow::array::ArrayRef;

use super::batch::lists;
use super::encodings::hex_digits;
use super::json_reader::{Reader, Text, Token};
use super::{tables, utf8};
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let get = row((STRING, TEXTS), STRING)
        .prepare(|call| {
            Ok(tables::unpack(call.constant(1, BINARY)?)
                .map(Step::new)
                .collect::<Vec<_>>())
        })
        .write(|path, document, _, out| get(document, path, out));
    let keys = generic("(string) -> array<string>", object_keys)
        .strict()
        .infallible();
    vec![
        kernel("get_json_object", [get]),
        kernel("json_array_length", [row((STRING,), INT).map(array_length)]),
        kernel("json_object_keys", [keys]),
    ]
}

enum Step {
    Field(String),
    Element(u64),
}

impl Step {
    /// A step is `[` and an index, or `.` and a name.
    fn new(step: &[u8]) -> Self {
        let step = utf8::decode(step);
        match step.strip_prefix('[').and_then(|index| index.parse().ok()) {
            Some(index) => Self::Element(index),
            None => Self::Field(step.chars().skip(1).collect()),
        }
    }
}

fn get(document: &[u8], path: &[Step], out: &mut Vec<u8>) -> Option<()> {
    let document = utf8::decode(document);
    let reader = &mut Reader::new(&document);
    let root = reader.token()?;
    follow(reader, root, path, out)?.then_some(())
}

/// Reads the value that `token` starts, writes what the path selects in it, and says whether it did.
fn follow(reader: &mut Reader, token: Token, path: &[Step], out: &mut Vec<u8>) -> Option<bool> {
    let mut found = false;
    match (token, path) {
        (token, []) => return write_value(reader, token, out).map(|()| true),
        // Of the fields with one name, the first in which the path leads somewhere counts.
        (Token::Object, [Step::Field(wanted), rest @ ..]) => reader.fields(|reader, name| {
            match reader.token()? {
                Token::Word("null") => {}
                token if !found && name.is(wanted) => found = follow(reader, token, rest, out)?,
                token => reader.skip_rest(&token)?,
            }
            Some(())
        })?,
        (Token::Array, [Step::Element(wanted), rest @ ..]) => {
            let mut indices = 0..;
            reader.elements(|reader| {
                match reader.token()? {
                    token if indices.next() == Some(*wanted) => {
                        found = follow(reader, token, rest, out)?
                    }
                    token => reader.skip_rest(&token)?,
                }
                Some(())
            })?;
        }
        (token, _) => reader.skip_rest(&token)?,
    }
    Some(found)
}

/// Writes a selected value: a string without its quotes, and anything else as JSON.
pub(super) fn write_value(reader: &mut Reader, token: Token, out: &mut Vec<u8>) -> Option<()> {
    match token {
        Token::String(text) => write_bare(text.read()?, out),
        token => copy(reader, token, out),
    }
}

/// Jackson fails unless a low surrogate follows each surrogate, but does not check that the first of
/// the two is a high one. Two low ones give four bytes beyond Unicode.
fn write_bare(text: Text, out: &mut Vec<u8>) -> Option<()> {
    if let Some(plain) = text.plain() {
        out.extend_from_slice(plain.as_bytes());
        return Some(());
    }
    let mut units = text.units().map(u32::from);
    while let Some(unit) = units.next() {
        if let Some(character) = char::from_u32(unit) {
            utf8::push(character, out);
            continue;
        }
        let low = units.next().filter(|low| (0xdc00..0xe000).contains(low))?;
        let code = 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00);
        out.push(0xf0 | (code >> 18) as u8);
        out.extend([12, 6, 0].map(|shift| 0x80 | (code >> shift) as u8 & 0x3f));
    }
    Some(())
}

/// Writes a value as Jackson does: without white space, and with numbers and escapes in its own form.
fn copy(reader: &mut Reader, token: Token, out: &mut Vec<u8>) -> Option<()> {
    let start = out.len();
    let separate = |out: &mut Vec<u8>| out.extend((out.len() > start + 1).then_some(b','));
    let copy_next = |reader: &mut Reader, out: &mut Vec<u8>| {
        reader.token().and_then(|token| copy(reader, token, out))
    };
    match token {
        Token::Object => {
            out.push(b'{');
            reader.fields(|reader, name| {
                separate(out);
                write_quoted(name, out);
                out.push(b':');
                copy_next(reader, out)
            })?;
            out.push(b'}');
        }
        Token::Array => {
            out.push(b'[');
            reader.elements(|reader| {
                separate(out);
                copy_next(reader, out)
            })?;
            out.push(b']');
        }
        Token::String(text) => write_quoted(text.read()?, out),
        Token::Integer("-0") => out.push(b'0'),
        Token::Integer(text) | Token::Word(text) => out.extend_from_slice(text.as_bytes()),
        Token::Float(text) => {
            let value: f64 = text.parse().ok()?;
            let quote = value.is_infinite().then_some(b'"');
            out.extend(quote);
            super::java_float::write_double(value, out);
            out.extend(quote);
        }
    }
    Some(())
}

fn write_quoted(text: Text, out: &mut Vec<u8>) {
    out.push(b'"');
    for unit in text.units() {
        match char::from_u32(unit.into()) {
            Some(quoted @ ('"' | '\\')) => out.extend([b'\\', quoted as u8]),
            Some('\u{8}') => out.extend(b"\\b"),
            Some('\t') => out.extend(b"\\t"),
            Some('\n') => out.extend(b"\\n"),
            Some('\u{c}') => out.extend(b"\\f"),
            Some('\r') => out.extend(b"\\r"),
            Some(plain @ ' '..) => utf8::push(plain, out),
            _ => out.extend(
                b"\\u"
                    .iter()
                    .copied()
                    .chain(unit.to_be_bytes().iter().flat_map(hex_digits)),
            ),
        }
    }
    out.push(b'"');
}

fn array_length(document: &[u8]) -> Option<i32> {
    let document = utf8::decode(document);
    let (mut reader, mut length) = (Reader::new(&document), 0);
    matches!(reader.token()?, Token::Array).then_some(())?;
    reader.elements(|reader| {
        length += 1;
        reader.skip_value()
    })?;
    Some(length)
}

fn object_keys(_: &Call, args: &Args) -> Result<ArrayRef> {
    let mut key = Vec::new();
    lists(args, |_, document, keys| {
        let document = utf8::decode(document);
        let (mut reader, mut names) = (Reader::new(&document), Vec::new());
        matches!(reader.token()?, Token::Object).then_some(())?;
        reader.fields(|reader, name| {
            names.push(name);
            reader.skip_value()
        })?;
        for name in names {
            key.clear();
            utf8::push_utf16(name.units(), &mut key);
            keys.append_value(&key);
        }
        Some(())
    })
}
